"""A USB camera, through OpenCV."""

import time
from collections.abc import Callable

import cv2

from hardware import HardwareError
from hardware.camera.frame import Frame

WANTED_SIZE = (1920, 1080)


class UsbCamera:
    def __init__(self, index: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._index = index
        self._clock = clock
        self._device = cv2.VideoCapture(index)
        if not self._device.isOpened():
            raise HardwareError(f"USB camera {index} is missing, or in use by another program")
        # USB 2 carries this size at a useful rate only when it is compressed.
        self._device.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._device.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
        self._device.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
        self._device.set(cv2.CAP_PROP_BUFFERSIZE, 1)

    def capture(self) -> Frame:
        delivered, picture = self._device.read()
        if not delivered:
            raise HardwareError(f"USB camera {self._index} sends no pictures: check its cable")
        return Frame.shrunk_from(picture, self._clock())

    def close(self) -> None:
        self._device.release()
