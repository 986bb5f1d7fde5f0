"""Finding touch panels, for when no desktop turns their touches into clicks."""

import os
from pathlib import Path

from hardware.machine import Machine

ABS_MT_POSITION_X = 0x35  # the bit that a multi-touch panel sets among its axes


def must_read_panels(machine: Machine) -> bool:
    """Tell whether the app must read touch panels itself.

    With no desktop, SDL makes no clicks of touches. With one, reading them too would double each touch.
    """
    if route := os.environ.get("VULKAR_TOUCH"):
        return route == "mtdev"
    if driver := os.environ.get("SDL_VIDEODRIVER"):
        return driver.lower() == "kmsdrm"
    return not machine.has_desktop()


def touch_panels(machine: Machine) -> list[Path]:
    """List the multi-touch devices that can be read now. One just plugged in is root's for a moment."""
    panels = []
    for event in sorted(machine.root.glob("sys/class/input/event*")):
        # These are 64-bit words, the highest first.
        axes = (machine.read(event / "device/capabilities/abs") or "0").split()
        device = machine.root / "dev/input" / event.name
        if int(axes[-1], 16) >> ABS_MT_POSITION_X & 1 and os.access(device, os.R_OK):
            panels.append(device)
    return panels
