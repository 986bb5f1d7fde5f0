"""The real gpiozero, over a stand-in for lgpio."""

import importlib
import sys
from pathlib import Path
from unittest.mock import MagicMock

import gpiozero
import pytest

from hardware import HardwareError, gpio
from hardware.gpio import pi_pin_factory

PI_5 = 0xD04170
HANDLE = 100  # lgpio's handle for a chip is this plus its number


@pytest.fixture
def chips(tmp_path, monkeypatch):
    """Call it with each chip's label, or with the error that opening it raises."""
    lgpio = MagicMock()
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setattr(gpio, "DEVICES", tmp_path)
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: PI_5)

    def plug(labels):
        def opened(chip):
            if isinstance(labels[chip], Exception):
                raise labels[chip]
            return HANDLE + chip

        for chip in labels:
            (tmp_path / f"gpiochip{chip}").touch()
        lgpio.gpiochip_open.side_effect = opened
        lgpio.gpio_get_chip_info.side_effect = lambda handle: [0, 54, "gpiochip", labels[handle - HANDLE]]
        return lgpio

    yield plug
    sys.modules.pop("gpiozero.pins.lgpio", None)  # it holds on to this test's stand-in


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({4: "gpio-brcmstb@107d508500", 11: OSError("can not open gpiochip"), 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_header_is_found_by_its_label(chips, labels, header):
    lgpio = chips(labels)
    factory = pi_pin_factory()
    with gpiozero.LED(22, pin_factory=factory):
        lgpio.gpio_claim_output.assert_called_once_with(HANDLE + header, 22)
    factory.close()
    refused = sum(isinstance(label, Exception) for label in labels.values())
    assert lgpio.gpiochip_close.call_count == lgpio.gpiochip_open.call_count - refused


def test_a_chip_can_be_named(chips):
    chips({0: "pinctrl-rp1", 2: "unheard-of"})
    assert pi_pin_factory(2).chip == 2


@pytest.mark.parametrize(
    ("labels", "chip", "message"),
    [
        ({}, None, "not a Raspberry Pi"),
        ({0: "pinctrl-rp1"}, 3, "no GPIO chip 3, only 0"),
        ({0: "INT34C5:00"}, None, "gpiochip0: INT34C5"),
        ({0: OSError("can not open gpiochip")}, None, "can not open.*group gpio"),
        ({0: OSError("can not open gpiochip")}, 0, "chip 0 cannot be used"),
    ],
)
def test_a_failure_says_why(chips, labels, chip, message):
    chips(labels)
    with pytest.raises(HardwareError, match=message):
        pi_pin_factory(chip)


def test_a_missing_lgpio_names_its_package(chips, monkeypatch):
    chips({0: "pinctrl-rp1"})
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(HardwareError, match="python3-lgpio"):
        pi_pin_factory()


def test_lgpio_makes_its_pipe_away_from_the_working_directory(chips, monkeypatch):
    lgpio = chips({0: "pinctrl-rp1"})
    here, imported_in = Path.cwd(), []
    monkeypatch.setattr(importlib, "import_module", lambda _: imported_in.append(Path.cwd()) or lgpio)
    pi_pin_factory()
    assert imported_in[0] != here == Path.cwd()
