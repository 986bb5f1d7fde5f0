"""The button box.

Wire each button between its pin and ground, and each LED from its pin through a resistor to ground.

    box = ButtonBox(pins, when_pressed=presses.put, pin_factory=pi_pin_factory())
    box.light({0})
"""

from collections.abc import Callable, Collection
from contextlib import ExitStack
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import gpiozero

from hardware import HardwareError

BOUNCE_S = 0.03


class Key(Enum):
    ROLL = auto()
    OK = auto()
    UNDO = auto()


Button = Key | int  # a player's button is their seat


@dataclass(frozen=True)
class Pins:
    """BCM numbers."""

    roll: int
    ok: int
    undo: int
    player_buttons: tuple[int, ...]
    player_leds: tuple[int, ...]

    @property
    def buttons(self) -> dict[Button, int]:
        keys: dict[Button, int] = {Key.ROLL: self.roll, Key.OK: self.ok, Key.UNDO: self.undo}
        return keys | dict(enumerate(self.player_buttons))


class ButtonBox:
    def __init__(self, pins: Pins, when_pressed: Callable[[Button], None], pin_factory: Any) -> None:
        """`when_pressed` runs on the one thread that serves every pin: it should only queue the press."""
        with ExitStack() as devices:
            try:
                for button, pin in pins.buttons.items():
                    switch = gpiozero.Button(pin, bounce_time=BOUNCE_S, pin_factory=pin_factory)
                    devices.enter_context(switch)
                    switch.when_pressed = _calling(when_pressed, button)
                self._leds = [
                    devices.enter_context(gpiozero.LED(pin, pin_factory=pin_factory))
                    for pin in pins.player_leds
                ]
            except Exception as error:  # lgpio's errors share no base class with gpiozero's
                raise HardwareError(f"the button box cannot use its pins: {error}") from error
            self._devices = devices.pop_all()

    def light(self, seats: Collection[int]) -> None:
        for seat, led in enumerate(self._leds):
            led.value = seat in seats

    def close(self) -> None:
        self._devices.close()


def pi_pin_factory() -> Any:
    """Built by name: left to itself, gpiozero hides the reason for a failure and tries other back ends."""
    try:
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory()
    except Exception as error:  # a missing module, a missing chip, or no right to open it
        raise HardwareError(f"no GPIO pins here ({error})") from error


def _calling(when_pressed: Callable[[Button], None], button: Button) -> Callable[[], None]:
    return lambda: when_pressed(button)
