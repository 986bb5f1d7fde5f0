"""The computer itself: its health, its devices and its power switch. None means "cannot be told here"."""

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
    """What the computer says of its screen, sound, power and heat."""

    root: Path = Path("/")

    def model(self) -> str | None:
        return self.read("proc/device-tree/model")

    def is_a_pi(self) -> bool:
        return (self.model() or "").startswith("Raspberry Pi")

    def is_short_of_power(self) -> bool | None:
        """The kernel holds this alarm for a couple of seconds after each dip."""
        for monitor in self.root.glob("sys/class/hwmon/*"):
            if self.read(monitor / "name") == "rpi_volt" and (
                alarm := self.read(monitor / "in0_lcrit_alarm")
            ):
                return alarm == "1"
        return None

    def celsius(self) -> float | None:
        reading = self.read("sys/class/thermal/thermal_zone0/temp") or ""
        return int(reading) / 1000 if reading.isdecimal() else None

    def has_desktop(self) -> bool:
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
        folders = sorted([*self.root.glob("media/*"), *self.root.glob("media/*/*")])
        return next((path for path in folders if os.path.ismount(path) and os.access(path, os.W_OK)), None)

    def read(self, path: Path | str) -> str | None:
        try:
            return (self.root / path).read_text().strip("\0\n ")
        except OSError:
            return None


def power_off() -> None:
    """systemd answers with SIGTERM, on which the app closes as usual."""
    try:
        subprocess.run(["systemctl", "poweroff"], check=True, timeout=5, capture_output=True, text=True)
    except (OSError, subprocess.SubprocessError) as error:
        log.error("The Pi cannot be shut down: %s", getattr(error, "stderr", None) or error)
