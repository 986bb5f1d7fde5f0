"""One camera interface, with back ends for a Pi's module, a USB camera, a stream and files."""

import os
import re
from pathlib import Path

from hardware import HardwareError
from hardware.camera.files import FileCamera
from hardware.camera.frame import Camera
from hardware.camera.pi import PiCamera, pi_cameras
from hardware.camera.stream import StreamCamera, is_a_stream, without_password
from hardware.camera.usb import UsbCamera, usb_cameras, usb_model


def cameras_present() -> list[str]:
    """List the names of the modules and webcams that are plugged in, as `open_camera` takes them."""
    return [f"pi:{n}" if n else "pi" for n in pi_cameras()] + [f"usb:{n}" for n in usb_cameras()]


def model_of(name: str) -> str | None:
    """Return what identifies a webcam when replugging has changed its number, or None if nothing does."""
    usb = re.fullmatch(r"usb:(\d{1,3})", name)
    return usb_model(int(usb[1])) if usb else None


def open_camera(name: str) -> Camera:
    """Open `pi` (or `pi:N`), `usb:N`, a stream's address, a video file or a folder of pictures."""
    if pi := re.fullmatch(r"pi(?::(\d))?", name):
        return PiCamera(int(pi[1] or 0))
    if usb := re.fullmatch(r"usb:(\d{1,3})", name):
        return UsbCamera(int(usb[1]))
    if is_a_stream(name):
        return StreamCamera(name)
    if not os.path.exists(name):  # noqa: PTH110  (Path's raises on a name that is too long)
        raise HardwareError(
            '"{name}" is not a camera: give pi, usb:N, a stream address, a video or a folder of pictures',
            name=without_password(name),
        )
    return FileCamera(Path(name))
