"""Reading photos and videos, and playing a video or a folder of photos as if it were a camera."""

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

PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".heif")
VIDEO_SUFFIXES = (
    ".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mpg", ".mpeg", ".wmv", ".ts", ".h264", ".mjpeg",
)  # fmt: skip
MAX_MEGAPIXELS = 64
REPEAT_S = 0.1  # how often a picture that stays is given again, so that the table can be seen to be at rest
FRAMES_PER_STILL = 20  # long enough for the board to count as settled
LONGEST_GAP_S = 60  # between two frames; a longer one is taken for a jump of the video's clock
# A machine further behind a video than this stops catching up. More keeps the video's pace longer.
LONGEST_LAG_S = 1


TimedPictures = Generator[tuple[Picture, float], None, None]  # each with its seconds since the first


class FileCamera:
    """A video or a folder of photos, played at its own pace as if it were live."""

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
        self._pictures = _photos_in(path) if path.is_dir() else _pictures_of_video(path)
        self._first = next(self._pictures, None)  # read now, so that a bad path fails here
        if self._first is None:
            raise HardwareError("{path} holds no pictures", path=path)
        self._began = -np.inf  # on the clock

    def capture(self) -> Frame:
        timed, self._first = self._first or next(self._pictures, None), None
        if timed is None:
            raise EndOfRecordingError("{path} has no more pictures", path=self._path)
        picture, seconds = timed
        if self._clock() - (self._began + seconds) > LONGEST_LAG_S:
            self._began = self._clock() - seconds
        self._sleep(max(0.0, self._began + seconds - self._clock()))
        # A frame that is read late keeps its own time, or a marble would seem to stop and then leap.
        return Frame.shrunk_from(picture, self._began + seconds)

    def meter(self, mains_hz: int, *, focus: bool = False) -> None:
        """Do nothing, since a recording's exposure cannot be changed."""

    def unlock(self) -> None:
        """Do nothing, since nothing was locked."""

    def close(self) -> None:
        self._pictures.close()


def read_picture(path: Path) -> Picture:
    """Read a photo the right way up. Pillow, unlike OpenCV, tells its size first and sees it cut short."""
    from pillow_heif import register_heif_opener  # its decoders are large, and a game seldom reads a photo

    register_heif_opener()
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=["JPEG", "PNG", "HEIF"]) as photo,
        ):
            if photo.width * photo.height > MAX_MEGAPIXELS * 1e6:
                raise _too_large(path)
            return cv2.cvtColor(np.asarray(ImageOps.exif_transpose(photo).convert("RGB")), cv2.COLOR_RGB2BGR)
    except Image.DecompressionBombError as error:
        raise _too_large(path) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        if reason := getattr(error, "strerror", None):
            raise HardwareError("{path}: {reason}", path=path, reason=reason) from error
        raise HardwareError(
            "{path}: it is not a JPEG, PNG or HEIC picture, or is damaged", path=path
        ) from error


def is_a_video(path: Path) -> bool:
    """Tell a video from a photo by its name."""
    return path.suffix.lower() in VIDEO_SUFFIXES


def read_video(path: Path, hold_s: float) -> Iterator[Frame]:
    """Yield a video's frames without waiting, timed from its start. The last one stays for `hold_s` more."""
    frame = None
    for picture, seconds in _pictures_of_video(path):
        yield (frame := Frame.shrunk_from(picture, seconds))
    if frame is None:
        raise HardwareError("{path} holds no pictures", path=path)
    for wait in np.arange(0, hold_s, REPEAT_S).tolist():
        yield replace(frame, time=frame.time + REPEAT_S + wait)


def _photos_in(folder: Path) -> TimedPictures:
    def numbers_in_order(path: Path) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.name)

    # On a stick, a Mac leaves a hidden file of the same ending beside each photo.
    photos = (path for path in folder.glob("[!.]*") if path.suffix.lower() in PHOTO_SUFFIXES)
    for number, path in enumerate(sorted(photos, key=numbers_in_order)):
        picture = read_picture(path)
        for repeat in range(FRAMES_PER_STILL):
            yield picture, (number * FRAMES_PER_STILL + repeat) * REPEAT_S


def _pictures_of_video(path: Path) -> TimedPictures:
    """Time each picture by its own stamp: phones and browsers skip frames, and misstate their rate."""
    video = _opened(path)
    try:
        rate = video.get(cv2.CAP_PROP_FPS)
        usual_gap = 1 / rate if 1 <= rate <= 240 else 1 / 30  # for a frame whose stamp makes no sense
        shown, seconds, stamp = None, 0.0, 0.0
        while video.grab():
            earlier, stamp = stamp, video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if shown is not None:
                gap = stamp - earlier if 0 < stamp - earlier <= LONGEST_GAP_S else usual_gap
                for wait in np.arange(REPEAT_S, gap - REPEAT_S / 2, REPEAT_S).tolist():
                    yield shown, seconds + wait
                seconds += gap
            shown = None  # so as not to hold two pictures
            decoded, shown = video.retrieve()
            if not decoded:
                return
            yield shown, seconds
    finally:
        video.release()


def _opened(path: Path) -> cv2.VideoCapture:
    if not path.exists():
        raise HardwareError("{path}: {reason}", path=path, reason=os.strerror(errno.ENOENT))
    video = cv2.VideoCapture(str(path))
    if not video.isOpened():
        raise HardwareError("{path} is not a video that OpenCV can read", path=path)
    if video.get(cv2.CAP_PROP_FRAME_WIDTH) * video.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_MEGAPIXELS * 1e6:
        raise _too_large(path)
    video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # OpenCV 4.11 does not turn a video upright unless asked
    return video


def _too_large(path: Path) -> HardwareError:
    return HardwareError("{path} is over the limit of {limit} megapixels", path=path, limit=MAX_MEGAPIXELS)
