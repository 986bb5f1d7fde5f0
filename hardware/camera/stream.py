"""A camera on the network, such as a phone with a webcam app.

PyAV decodes it. When a stream changes size, OpenCV squashes its pictures or repeats the last one.
"""

import logging
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from hardware import HardwareError
from hardware.camera.frame import Frame

if TYPE_CHECKING:
    from av import VideoFrame
    from av.container import InputContainer

PATIENCE_S = 6  # for a connection, and for a picture; more rides out bad Wi-Fi, and delays play by touch
RETRY_S = 0.3  # between attempts to connect again
DECODING_THREADS = 2  # each one more delays the picture by a frame
# Over TCP no part of a picture is lost. Left alone, FFmpeg would study the stream for 5 s before decoding.
FFMPEG_OPTIONS = {"rtsp_flags": "prefer_tcp", "analyzeduration": "500000"}


def is_a_stream(name: str | None) -> bool:
    """Tell whether a camera's name is a network address."""
    return bool(name and re.match(r"(https?|rtsp)://", name))


def without_password(address: str) -> str:
    """Make an address safe to show or log. Apps take a password before the host, or in the query."""
    return re.sub(r"(?<=://).*@|\?.*", "", address)


class StreamCamera:
    """A network stream. A thread reads it as it comes, so that a slow reader gets the newest picture."""

    lens_position: float | None = None

    def __init__(self, address: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._address = address
        self._clock = clock
        self._newest: tuple[VideoFrame, float] | None = None
        self._arrival = threading.Condition()
        self._closed = threading.Event()
        if not (stream := self._connect()):
            raise HardwareError(
                "no video comes from {address}: start the camera's app, and check its address and Wi-Fi",
                address=without_password(address),
            )
        self._reader = threading.Thread(target=self._keep_reading, args=[stream], name="stream", daemon=True)
        self._reader.start()

    def capture(self) -> Frame:
        with self._arrival:
            newest = self._arrival.wait_for(lambda: self._newest, PATIENCE_S)
            self._newest = None
        if not newest:
            raise HardwareError(
                "{address} has no more pictures for now", address=without_password(self._address)
            )
        decoded, arrived_at = newest
        return Frame.shrunk_from(
            np.ascontiguousarray(decoded.to_ndarray(format="bgr24"), np.uint8), arrived_at
        )

    def meter(self, mains_hz: int, *, focus: bool = False) -> None:
        """Do nothing, since only the phone's own app can lock its exposure."""

    def unlock(self) -> None:
        """Do nothing, since nothing was locked."""

    def close(self) -> None:
        self._closed.set()
        self._reader.join(1)  # most apps serve one viewer at a time

    def _connect(self) -> "InputContainer | None":
        import av  # 17 MB, which other cameras need not pay

        logging.getLogger("libav").setLevel(logging.CRITICAL)  # its messages may quote the password
        try:
            stream = av.open(self._address, "r", options=FFMPEG_OPTIONS, timeout=(PATIENCE_S, PATIENCE_S / 2))
        except (av.FFmpegError, ValueError):
            return None
        if not stream.streams.video:
            stream.close()
            return None
        decoder = stream.streams.video[0].codec_context
        decoder.thread_type, decoder.thread_count = "AUTO", DECODING_THREADS
        return stream

    def _keep_reading(self, stream: "InputContainer | None") -> None:
        while True:
            if stream:
                self._read_until_it_ends(stream)
            if self._closed.wait(RETRY_S):
                return
            stream = self._connect()

    def _read_until_it_ends(self, stream: "InputContainer") -> None:
        import av

        with stream, suppress(av.FFmpegError):
            for packet in stream.demux(stream.streams.video[0]):
                if self._closed.is_set():
                    return
                with suppress(av.InvalidDataError):  # one damaged picture is no reason to reconnect
                    for decoded in packet.decode():
                        with self._arrival:
                            self._newest = decoded, self._clock()
                            self._arrival.notify()
