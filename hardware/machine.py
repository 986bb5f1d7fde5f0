"""The computer itself: its health, devices and power switch. What cannot be told here is None."""

import ctypes.util
import logging
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Machine:
    """What the computer says of its screen, sound, power and heat, in the system's files under `root`."""

    root: Path = Path("/")

    def model(self) -> str | None:
        """Return the board's own name, such as "Raspberry Pi 5 Model B". A PC has none."""
        return self.read("proc/device-tree/model")

    def is_a_pi(self) -> bool:
        return (self.model() or "").startswith("Raspberry Pi")

    def is_short_of_power(self) -> bool | None:
        """Tell whether a Pi's supply has dipped in the last couple of seconds."""
        for monitor in self.root.glob("sys/class/hwmon/*"):
            if self.read(monitor / "name") == "rpi_volt" and (
                alarm := self.read(monitor / "in0_lcrit_alarm")
            ):
                return alarm == "1"
        return None

    def celsius(self) -> float | None:
        """Return the processor's temperature."""
        reading = self.read("sys/class/thermal/thermal_zone0/temp") or ""
        return int(reading) / 1000 if reading.isdecimal() else None

    def has_desktop(self) -> bool:
        """Tell whether a window system is running, as opposed to a bare console."""
        return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))

    def has_screen(self) -> bool:
        if self.has_desktop():
            return True
        return any(self.read(port) == "connected" for port in self.root.glob("sys/class/drm/*/status"))

    def has_opengl(self) -> bool:
        return sys.platform != "linux" or any(map(ctypes.util.find_library, ("GL", "GLESv2")))

    def has_sound(self) -> bool:
        return sys.platform != "linux" or any(self.root.glob("dev/snd/pcm*p"))

    def usb_stick(self) -> Path | None:
        """Return the folder of the first mounted stick that can be written to."""
        folders = sorted([*self.root.glob("media/*"), *self.root.glob("media/*/*")])
        return next((path for path in folders if os.path.ismount(path) and os.access(path, os.W_OK)), None)

    def read(self, path: Path | str) -> str | None:
        """Return the trimmed text of one of the system's files, or None if it cannot be read."""
        try:
            return (self.root / path).read_text().strip("\0\n ")
        except OSError:
            return None


def power_off() -> None:
    """Ask systemd to shut the machine down. It then sends SIGTERM, on which the app closes as usual."""
    try:
        subprocess.run(["systemctl", "poweroff"], check=True, timeout=5, capture_output=True, text=True)
    except (OSError, subprocess.SubprocessError) as error:
        log.error("The Pi cannot be shut down: %s", getattr(error, "stderr", None) or error)
