"""Pressing the real ButtonBox's buttons, through gpiozero's mock pins."""

from gpiozero.pins.mock import MockFactory

from hardware.buttons import Button, Pins


class MockPins:
    """Presses the mock buttons, and reads the mock LEDs."""

    def __init__(self, pins: Pins) -> None:
        self.factory = MockFactory()
        self._pins = pins

    def press(self, button: Button) -> None:
        self.hold(button)
        self.release(button)

    def hold(self, button: Button) -> None:
        self.factory.pin(self._pins.buttons[button]).drive_low()

    def release(self, button: Button) -> None:
        pin = self.factory.pin(self._pins.buttons[button])
        pin.drive_high()
        pin.clear_states()  # the mock would otherwise keep every edge

    def lit(self) -> set[int]:
        return {seat for seat, pin in enumerate(self._pins.player_leds) if self.factory.pin(pin).state}
