"""The button box.

Wire each button between its pin and ground, and each LED from its pin through a resistor to ground.

    box = ButtonBox(pins, lambda button, down: print(button, down), pi_pin_factory())
    box.light({0})
"""

import logging
from collections.abc import Callable, Set
from contextlib import ExitStack
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from typing import Any

import gpiozero

from hardware import HardwareError

log = logging.getLogger(__name__)

BOUNCE_S = 0.03  # how long a contact must hold; more calms a worn button, and delays every press as much
BLINK_S = 0.25  # on, and then off


class Key(StrEnum):
    """The buttons that belong to no player."""

    ROLL = auto()
    OK = auto()
    UNDO = auto()


Button = Key | int  # a player's button is their seat


@dataclass(frozen=True)
class Pins:
    """The GPIO pin of each button and LED, by its BCM number. The players' are in the order of the seats."""

    roll: int
    ok: int
    undo: int
    player_buttons: tuple[int, ...]
    player_leds: tuple[int, ...]

    @property
    def buttons(self) -> dict[Button, int]:
        """The pin of each button."""
        keys: dict[Button, int] = {Key.ROLL: self.roll, Key.OK: self.ok, Key.UNDO: self.undo}
        return keys | dict(enumerate(self.player_buttons))


class ButtonBox:
    """Seven buttons and four LEDs on GPIO pins."""

    def __init__(
        self,
        pins: Pins,
        when_changed: Callable[[Button, bool], None],
        pin_factory: Any,
        when_failed: Callable[[], None] = lambda: None,
    ) -> None:
        """Claim the pins. `when_changed` is told of each press and release, on the pins' one thread."""
        self._when_failed = when_failed
        self._when_changed = when_changed
        self._shown: object = None
        self._switches: dict[Button, Any] = {}
        with ExitStack() as devices:
            try:
                for button, pin in pins.buttons.items():
                    # Not a gpiozero.Button, which runs a thread to time holds: the referee does that.
                    switch = gpiozero.DigitalInputDevice(
                        pin, pull_up=True, bounce_time=BOUNCE_S, pin_factory=pin_factory
                    )
                    self._switches[button] = devices.enter_context(switch)
                    switch.when_activated = partial(self._report, button, True)
                    switch.when_deactivated = partial(self._report, button, False)
                self._leds = [
                    devices.enter_context(gpiozero.LED(pin, pin_factory=pin_factory))
                    for pin in pins.player_leds
                ]
            except Exception as error:  # lgpio's errors share no base class with gpiozero's
                raise HardwareError("the button box cannot use its pins: {error}", error=error) from error
            self._devices = devices.pop_all()

    def light(self, steady: Set[int], blinking: Set[int] = frozenset()) -> None:
        """Light these seats' LEDs, and switch the others off."""
        if (steady, blinking) == self._shown:
            return
        self._shown = steady, blinking
        for seat, led in enumerate(self._leds):
            if seat in blinking:
                led.blink(BLINK_S, BLINK_S)
            else:
                led.value = seat in steady

    def held(self) -> list[Button]:
        """List the buttons that are down now."""
        return [button for button, switch in self._switches.items() if switch.is_active]

    def close(self) -> None:
        self._devices.close()

    def _report(self, button: Button, down: bool) -> None:
        try:
            self._when_changed(button, down)
        except Exception:  # an error that got out would end lgpio's thread, and with it every button
            log.exception("A press was lost")
            self._when_failed()
