"""A USB camera, through OpenCV."""

import sys
import time
import zlib
from collections.abc import Callable
from pathlib import Path

import cv2

from hardware import HardwareError
from hardware.camera.exposure import FRAME_RATE
from hardware.camera.frame import Frame
from hardware.camera.usb_locking import PictureLock

WANTED_SIZE = (1920, 1080)
BUFFERS = 3  # with one, every other frame comes while it is being decoded, and is lost
FROZEN_FRAMES = 60  # identical ones in a row; fewer notices a freeze sooner, and may condemn a slow webcam
VIDEO_DEVICES = Path("/sys/class/video4linux")


class UsbCamera:
    """A webcam, known by its number."""

    lens_position: float | None = None  # webcams do not say whether they found their focus

    def __init__(self, index: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._index = index
        self._clock = clock
        self._fingerprint: int | None = None
        self._device = cv2.VideoCapture(index)
        if not self._device.isOpened():
            raise HardwareError("USB camera {number} is missing, or in use by another program", number=index)
        # USB 2 carries this size at a useful rate only when it is compressed.
        self._device.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._device.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
        self._device.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
        self._device.set(cv2.CAP_PROP_FPS, FRAME_RATE)
        self._device.set(cv2.CAP_PROP_BUFFERSIZE, BUFFERS)
        # Drivers differ too much for this to be done blind, so it is done under Linux alone.
        is_known = self._device.getBackendName() == "V4L2"
        self._lock = PictureLock(self._device, self.capture) if is_known else None

    def capture(self) -> Frame:
        """Wait for a picture that differs from the last. A live one has noise, unless it is all one shade."""
        for _ in range(FROZEN_FRAMES):
            delivered, picture = self._device.read()
            if not delivered:
                raise HardwareError(
                    "USB camera {number} sends no pictures: check its cable", number=self._index
                )
            frame = Frame.shrunk_from(picture, self._clock())
            before, self._fingerprint = self._fingerprint, zlib.crc32(frame.small[::8].tobytes())
            if before not in (None, self._fingerprint) or (frame.small == frame.small[0, 0]).all():
                return frame
        raise HardwareError("USB camera {number} is frozen on one picture", number=self._index)

    def meter(self, mains_hz: int, *, focus: bool = False) -> None:
        if self._lock:
            self._lock.lock(mains_hz, focus=focus)

    def unlock(self) -> None:
        if self._lock:
            self._lock.unlock(focus=True)

    def close(self) -> None:
        self._device.release()


def usb_cameras() -> list[int]:
    """List the webcams' numbers without opening any, which can take over 10 s each on Windows."""
    if sys.platform == "linux":  # a Pi has many video devices that are not cameras, and a webcam has two
        nodes = VIDEO_DEVICES.glob("video*")
        webcams = [node for node in nodes if (node / "device/driver").resolve().name == "uvcvideo"]
        return sorted(int(node.name[5:]) for node in webcams if (node / "index").read_text().strip() == "0")
    from cv2_enumerate_cameras import enumerate_cameras

    backend = cv2.CAP_MSMF if sys.platform == "win32" else cv2.CAP_AVFOUNDATION  # OpenCV's own first choice
    return [camera.index for camera in enumerate_cameras(backend)]


def usb_model(index: int) -> str | None:
    """Return a webcam's vendor and product numbers, which replugging keeps. Outside Linux, return None."""
    device = (VIDEO_DEVICES / f"video{index}/device").resolve().parent
    try:
        return ":".join((device / name).read_text().strip() for name in ("idVendor", "idProduct"))
    except OSError:
        return None
