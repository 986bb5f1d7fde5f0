"""The Pi's 40-pin header, through gpiozero on lgpio."""

import importlib
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hardware import HardwareError

DEVICES = Path("/dev")
# The header's chip changes number from one kernel to the next, but keeps its label.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # Pi 5, Pi 4, earlier


def pi_pin_factory(chip: int | None = None) -> Any:
    """Return a gpiozero pin factory for the header, or for the numbered `chip` if that is given.

    The factory is built here: left alone, gpiozero hides the reason for a failure and tries other back ends.
    """
    chips = _chips_present()
    if not chips:
        raise HardwareError("no GPIO pins here: this is not a Raspberry Pi")
    if chip is not None and chip not in chips:
        raise HardwareError(
            "there is no GPIO chip {chip}, only {chips}", chip=chip, chips=", ".join(map(str, chips))
        )
    lgpio = _library()
    if chip is None:
        chip = _header_chip(lgpio, chips)
    try:
        return _factory_on(lgpio, chip)
    except Exception as error:  # lgpio's errors share no base class with gpiozero's
        raise HardwareError("GPIO chip {chip} cannot be used ({error})", chip=chip, error=error) from error


def _chips_present() -> list[int]:
    numbers = (device.name.removeprefix("gpiochip") for device in DEVICES.glob("gpiochip*"))
    return sorted(int(number) for number in numbers if number.isdecimal())


def _library() -> Any:
    try:
        # On import, lgpio makes a pipe in the working directory, and fails if it may not write there.
        with TemporaryDirectory() as scratch, chdir(scratch):
            return importlib.import_module("lgpio")
    except (ImportError, OSError) as error:
        raise HardwareError(
            "lgpio cannot be loaded ({error}); on a Pi, install python3-lgpio", error=error
        ) from error


def _header_chip(lgpio: Any, chips: list[int]) -> int:
    seen = []
    for chip in chips:
        try:
            label = _label(lgpio, chip)
        except Exception as error:  # noqa: BLE001 - another chip may still be the header's
            seen.append(f"gpiochip{chip}: {error}")
            continue
        if label in HEADER_LABELS:
            return chip
        seen.append(f"gpiochip{chip}: {label}")
    raise HardwareError(
        "the Pi's GPIO header was not found ({chips}); on a Pi, join the group gpio", chips="; ".join(seen)
    )


def _label(lgpio: Any, chip: int) -> str:
    handle = lgpio.gpiochip_open(chip)
    try:
        _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
    finally:
        lgpio.gpiochip_close(handle)
    return str(label)


def _factory_on(lgpio: Any, chip: int) -> Any:
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

    class ChipFactory(LGPIOFactory):  # type: ignore[misc]
        def __init__(self) -> None:
            # In gpiozero 2.0.1, LGPIOFactory's constructor ignores `chip` and opens its own guess.
            super(LGPIOFactory, self).__init__()
            self.board_info  # noqa: B018 - on an unknown board, fail now and not at the first button
            self._handle = lgpio.gpiochip_open(chip)
            self._chip = chip
            self.pin_class = LGPIOPin

    return ChipFactory()
