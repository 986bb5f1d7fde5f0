"""A USB camera, through OpenCV."""

import sys
import time
import zlib
from collections.abc import Callable
from pathlib import Path

import cv2

from hardware import HardwareError
from hardware.camera.exposure import steady_exposure
from hardware.camera.frame import Frame

WANTED_SIZE = (1920, 1080)
SETTLING_FRAMES = 20
FROZEN_S = 3
V4L2_MANUAL, V4L2_AUTO, V4L2_EXPOSURE_US = 1, 3, 100


class UsbCamera:
    """A webcam."""

    def __init__(self, index: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._index = index
        self._clock = clock
        self._fingerprint, self._changed_at = -1, 0.0
        self._device = cv2.VideoCapture(index)
        if not self._device.isOpened():
            raise HardwareError("USB camera {number} is missing, or in use by another program", number=index)
        # USB 2 carries this size at a useful rate only when it is compressed.
        self._device.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._device.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
        self._device.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
        self._device.set(cv2.CAP_PROP_BUFFERSIZE, 1)

    def capture(self) -> Frame:
        delivered, picture = self._device.read()
        if not delivered:
            raise HardwareError("USB camera {number} sends no pictures: check its cable", number=self._index)
        frame = Frame.shrunk_from(picture, self._clock())
        # A live picture always has some noise, unless it is all black or all white.
        fingerprint = zlib.crc32(frame.small[::8].tobytes())
        if fingerprint != self._fingerprint or frame.small.min() == frame.small.max():
            self._fingerprint, self._changed_at = fingerprint, frame.time
        elif frame.time - self._changed_at > FROZEN_S:
            raise HardwareError("USB camera {number} is frozen on one picture", number=self._index)
        return frame

    def meter(self, mains_hz: int, *, focus: bool = False) -> None:
        """Drivers differ too much to do this blind, so it is done under Linux alone."""
        if self._device.getBackendName() != "V4L2":
            return
        self._follow_light(focus=focus)
        for _ in range(SETTLING_FRAMES):
            automatic = self.capture().small.mean()
        exposure_us = self._device.get(cv2.CAP_PROP_EXPOSURE) * V4L2_EXPOSURE_US
        self._device.set(cv2.CAP_PROP_AUTO_WB, 0)
        self._device.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        if exposure_us > 0:
            self._device.set(cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_MANUAL)
            self._device.set(
                cv2.CAP_PROP_EXPOSURE, steady_exposure(exposure_us, 1, mains_hz)[0] / V4L2_EXPOSURE_US
            )
        for _ in range(SETTLING_FRAMES // 2):
            locked = self.capture().small.mean()
        if not 0.6 * automatic <= locked <= 1.6 * automatic:  # some webcams misreport what they chose
            self._follow_light(focus=False)

    def unlock(self) -> None:
        if self._device.getBackendName() == "V4L2":
            self._follow_light(focus=True)

    def _follow_light(self, *, focus: bool) -> None:
        self._device.set(cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_AUTO)
        self._device.set(cv2.CAP_PROP_AUTO_WB, 1)
        if focus:
            self._device.set(cv2.CAP_PROP_AUTOFOCUS, 1)

    def close(self) -> None:
        self._device.release()


def usb_cameras() -> list[int]:
    if sys.platform == "linux":  # a Pi has many video devices that are not cameras, and a webcam has two
        nodes = Path("/sys/class/video4linux").glob("video*")
        webcams = [node for node in nodes if (node / "device/driver").resolve().name == "uvcvideo"]
        return sorted(int(node.name[5:]) for node in webcams if (node / "index").read_text().strip() == "0")
    return [index for index in range(3) if cv2.VideoCapture(index).isOpened()]
