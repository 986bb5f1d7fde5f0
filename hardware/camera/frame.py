"""The interface that every kind of camera has, and the frames that it gives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import cv2

from calibration.arrays import Picture
from calibration.plan import shrunk

SMALL_WIDTH = 768  # a multiple of 128, which suits the row alignment of both the Pi 4 and the Pi 5


@dataclass(frozen=True)
class Frame:
    """A small picture for watching, and the full one on demand. Call `full` before the next capture."""

    time: float  # when it was taken, in seconds on the app's clock
    small: Picture
    full: Callable[[], Picture]

    @classmethod
    def shrunk_from(cls, picture: Picture, time: float) -> "Frame":
        """Make a frame from a full picture, for a camera that gives no small one of its own."""
        size = small_size(picture.shape[1], picture.shape[0])
        # Averaging is several times quicker by halves, and what is left is too little to need it.
        halved = shrunk(picture, 1 << max(picture.shape[1] // SMALL_WIDTH, 1).bit_length() - 1)
        return cls(time, cv2.resize(halved, size), lambda: picture)


class Camera(Protocol):
    """Anything that gives frames."""

    # Where a focus motor last gave a sharp picture, in dioptres. Set it to have that focus held.
    lens_position: float | None

    def capture(self) -> Frame:
        """Wait for the next frame. Raises HardwareError when none comes."""

    def meter(self, mains_hz: int, *, focus: bool = False) -> None:
        """Let exposure and white balance settle, then lock them. Focus too, if asked or never done."""

    def unlock(self) -> None:
        """Go back to following the light, as while the camera is being aimed."""

    def close(self) -> None: ...


def small_size(width: int, height: int) -> tuple[int, int]:
    """Return the small picture's size for a full one. Its height is even, as video formats need."""
    return SMALL_WIDTH, max(2, 2 * round(height * SMALL_WIDTH / width / 2))
