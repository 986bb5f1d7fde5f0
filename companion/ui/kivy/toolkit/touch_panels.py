"""Reading touch panels directly. Kivy's own search runs once, and so misses one that is plugged in late."""

from pathlib import Path
from typing import Any

from kivy.input.factory import MotionEventFactory

from hardware.machine import Machine
from hardware.touch import touch_panels


class TouchPanels:
    """Keeps one of Kivy's readers running for each panel."""

    def __init__(self, event_loop: Any, machine: Machine) -> None:
        self._event_loop = event_loop
        self._machine = machine
        self._readers: dict[Path, Any] = {}

    def look_again(self, *_: object) -> None:
        """Start a reader for each new panel, and again for one whose reader has died while opening it."""
        for device, reader in list(self._readers.items()):
            if not reader.thread.is_alive():
                self._event_loop.remove_input_provider(self._readers.pop(device))
        provider = MotionEventFactory.get("mtdev")  # None without libmtdev, of which Kivy has warned
        for device in touch_panels(self._machine) if provider else ():
            if device not in self._readers:
                self._readers[device] = reader = provider(device.name, str(device))
                reader.start()
                self._event_loop.add_input_provider(reader)
