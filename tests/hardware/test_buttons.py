import sys
from contextlib import closing
from dataclasses import replace

import pytest

from hardware import HardwareError
from hardware.buttons import ButtonBox, Key, pi_pin_factory
from hardware.mock.pins import MockPins
from tests.stock import PINS


@pytest.fixture
def fingers():
    fingers = MockPins(PINS)
    yield fingers
    fingers.factory.reset()


def test_each_pin_is_its_own_button_and_counts_once_a_press(fingers):
    presses = []
    with closing(ButtonBox(PINS, presses.append, fingers.factory)):
        for number in (4, 5, 6, 12, 13, 16, 17):
            fingers.factory.pin(number).drive_low()
            fingers.factory.pin(number).drive_high()
    assert presses == [Key.ROLL, Key.OK, Key.UNDO, 0, 1, 2, 3]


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


def test_a_machine_without_gpio_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", None)
    with pytest.raises(HardwareError, match="no GPIO"):
        pi_pin_factory()
