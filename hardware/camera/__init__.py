"""One camera interface, with back ends for a Pi's module, a USB camera and files."""

import re
from pathlib import Path

from hardware import HardwareError
from hardware.camera.files import FileCamera
from hardware.camera.frame import Camera
from hardware.camera.pi import PiCamera
from hardware.camera.usb import UsbCamera


def open_camera(name: str) -> Camera:
    """Open `pi`, `usb:N`, a video file or a folder of pictures."""
    if name == "pi":
        return PiCamera()
    if usb := re.fullmatch(r"usb:(\d{1,3})", name):
        return UsbCamera(int(usb[1]))
    if not Path(name).exists():
        raise HardwareError(f'"{name}" is not a camera: give pi, usb:N, a video file or a folder of pictures')
    return FileCamera(Path(name))
