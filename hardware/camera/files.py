"""A video, or a folder of pictures, played as if it were a camera."""

import errno
import os
import re
import time
import warnings
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps

from calibration.arrays import Picture
from hardware import EndOfRecordingError, HardwareError
from hardware.camera.frame import Frame

SUFFIXES = (".jpg", ".jpeg", ".png")
VIDEO_SUFFIXES = (
    ".mp4",
    ".m4v",
    ".mov",
    ".avi",
    ".mkv",
    ".webm",
    ".mpg",
    ".mpeg",
    ".wmv",
    ".ts",
    ".h264",
    ".mjpeg",
)
MAX_MEGAPIXELS = 64
FRAME_S = 0.1
FRAMES_PER_STILL = 20  # long enough for the board to count as settled

Reel = Generator[tuple[Picture, float], None, None]  # each picture, and how long it lasts


class FileCamera:
    """A video or a folder of pictures, played as if it were live."""

    lens_position: float | None = None

    def __init__(
        self,
        path: Path,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._path = path
        self._clock = clock
        self._sleep = sleep
        self._reel = _stills(path) if path.is_dir() else _video(path)
        self._first = next(self._reel, None)  # read now, so that a bad path fails here
        if self._first is None:
            raise HardwareError("{path} holds no pictures", path=path)
        self._due = clock()

    def capture(self) -> Frame:
        shot, self._first = self._first or next(self._reel, None), None
        if shot is None:
            raise EndOfRecordingError("{path} has no more pictures", path=self._path)
        picture, seconds = shot
        self._sleep(max(0.0, self._due - self._clock()))
        self._due += seconds
        return Frame.shrunk_from(picture, self._clock())

    def meter(self, mains_hz: int, *, focus: bool = False) -> None:
        """A recording's exposure is what it is."""

    def unlock(self) -> None:
        """Nothing was locked."""

    def close(self) -> None:
        self._reel.close()


def read_picture(path: Path) -> Picture:
    """Read a photo the right way up. Pillow, unlike OpenCV, tells its size first and sees it cut short."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=["JPEG", "PNG"]) as photo:
            if photo.width * photo.height > MAX_MEGAPIXELS * 1e6:
                raise _too_large(path)
            return cv2.cvtColor(np.asarray(ImageOps.exif_transpose(photo).convert("RGB")), cv2.COLOR_RGB2BGR)
    except Image.DecompressionBombError as error:
        raise _too_large(path) from error
    except (OSError, ValueError, SyntaxError) as error:
        if reason := getattr(error, "strerror", None):
            raise HardwareError("{path}: {reason}", path=path, reason=reason) from error
        raise HardwareError("{path}: it is not a JPEG or PNG picture, or is damaged", path=path) from error


def _too_large(path: Path) -> HardwareError:
    return HardwareError("{path} is over the limit of {limit} megapixels", path=path, limit=MAX_MEGAPIXELS)


def is_a_video(path: Path) -> bool:
    return path.suffix.lower() in VIDEO_SUFFIXES


def read_video(path: Path, hold_s: float) -> Iterator[Frame]:
    """Its frames, timed from its start. The last one stays for `hold_s` more."""
    now, frame = 0.0, None
    for picture, seconds in _video(path):
        yield (frame := Frame.shrunk_from(picture, now))
        now += seconds
    if frame is None:
        raise HardwareError("{path} holds no pictures", path=path)
    for wait in np.arange(0, hold_s, FRAME_S).tolist():
        yield replace(frame, time=now + wait)


def _stills(folder: Path) -> Reel:
    def numbers_in_order(path: Path) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.name)

    for path in sorted((p for p in folder.iterdir() if p.suffix.lower() in SUFFIXES), key=numbers_in_order):
        yield from [(read_picture(path), FRAME_S)] * FRAMES_PER_STILL


def _video(path: Path) -> Reel:
    if not path.exists():
        raise HardwareError("{path}: {reason}", path=path, reason=os.strerror(errno.ENOENT))
    video = cv2.VideoCapture(str(path))
    try:
        if not video.isOpened():
            raise HardwareError("{path} is not a video that OpenCV can read", path=path)
        if video.get(cv2.CAP_PROP_FRAME_WIDTH) * video.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_MEGAPIXELS * 1e6:
            raise _too_large(path)
        rate = video.get(cv2.CAP_PROP_FPS)
        while (read := video.read())[0]:
            yield read[1], 1 / rate if rate > 0 else FRAME_S
            del read  # so as not to hold two pictures
    finally:
        video.release()
