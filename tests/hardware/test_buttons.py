from contextlib import closing
from dataclasses import replace

import pytest

from hardware import HardwareError
from hardware.buttons import ButtonBox, Key
from hardware.mock.pins import MockPins
from tests.support.stock import PINS


@pytest.fixture
def fingers():
    fingers = MockPins(PINS)
    yield fingers
    fingers.factory.reset()


def test_each_pin_is_its_own_button_and_counts_once_a_press(fingers):
    presses = []
    with closing(ButtonBox(PINS, lambda *change: presses.append(change), fingers.factory)):
        for number in (4, 5, 6, 12, 13, 16, 17):
            fingers.factory.pin(number).drive_low()
            fingers.factory.pin(number).drive_high()
    assert presses == [(button, down) for button in (*Key, *range(4)) for down in (True, False)]


def test_the_leds_follow_the_seats_given(fingers):
    with closing(ButtonBox(PINS, print, fingers.factory)) as box:
        box.light({0, 3})
        assert [fingers.factory.pin(number).state for number in (22, 23, 24, 25)] == [
            True,
            False,
            False,
            True,
        ]
        box.light({1})
        assert fingers.lit() == {1}


def test_a_bad_pin_is_named_and_frees_the_others(fingers):
    with pytest.raises(HardwareError, match="99"):
        ButtonBox(replace(PINS, undo=99), print, fingers.factory)
    ButtonBox(PINS, print, fingers.factory).close()


def test_a_callback_that_raises_costs_one_press_and_no_more(fingers, caplog):
    presses, failures = [], []
    box = ButtonBox(
        PINS,
        lambda button, down: presses.append(1 / button),
        fingers.factory,
        when_failed=lambda: failures.append(True),
    )
    with closing(box):
        fingers.hold(0)
        fingers.hold(2)
        assert (presses, failures, box.held(), "ZeroDivisionError" in caplog.text) == (
            [0.5],
            [True],
            [0, 2],
            True,
        )
