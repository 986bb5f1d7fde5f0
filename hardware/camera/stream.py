"""A camera on the network, such as a phone with a webcam app."""

import re
import threading
import time
from collections.abc import Callable

import cv2

from calibration.arrays import Picture
from hardware import HardwareError
from hardware.camera.frame import Frame

PATIENCE_S = 6  # for a connection, and for a picture
RETRY_S = 0.3
DECODING_THREADS = 2  # each one more delays the picture by a frame


def is_a_stream(name: str | None) -> bool:
    return bool(name and re.match(r"(https?|rtsp)://", name))


def without_password(address: str) -> str:
    """An address as it may be shown, logged or reported. Apps take a password before it, or in its query."""
    return re.sub(r"(?<=://).*@|\?.*", "", address)


class StreamCamera:
    """A thread reads the stream as it comes, so that a slow reader gets the newest picture, not a backlog."""

    lens_position: float | None = None

    def __init__(self, address: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._address = address
        self._clock = clock
        self._newest: tuple[Picture, float] | None = None
        self._arrival = threading.Condition()
        self._closed = threading.Event()
        stream = self._connect()
        if not stream.isOpened():
            raise HardwareError(
                "no video comes from {address}: start the camera's app, and check its address and Wi-Fi",
                address=without_password(address),
            )
        self._reader = threading.Thread(target=self._read, args=[stream], name="stream", daemon=True)
        self._reader.start()

    def capture(self) -> Frame:
        with self._arrival:
            newest = self._arrival.wait_for(lambda: self._newest, PATIENCE_S)
            self._newest = None
        if not newest:
            raise HardwareError(
                "{address} has no more pictures for now", address=without_password(self._address)
            )
        return Frame.shrunk_from(*newest)

    def meter(self, mains_hz: int, *, focus: bool = False) -> None:
        """Only the phone's own app can lock its exposure."""

    def unlock(self) -> None:
        """Nothing was locked."""

    def close(self) -> None:
        self._closed.set()
        self._reader.join(1)  # most apps serve one viewer at a time

    def _connect(self) -> cv2.VideoCapture:
        options = {
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: 1000 * PATIENCE_S,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC: 1000 * PATIENCE_S // 2,
            cv2.CAP_PROP_N_THREADS: DECODING_THREADS,
        }
        return cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, [n for pair in options.items() for n in pair])

    def _read(self, stream: cv2.VideoCapture) -> None:
        while not self._closed.is_set():
            delivered, picture = stream.read()
            if delivered:
                with self._arrival:
                    self._newest = picture, self._clock()
                    self._arrival.notify()
            else:
                stream.release()
                if not self._closed.wait(RETRY_S):
                    stream = self._connect()
        stream.release()
