"""Noticing that the picture has gone soft, as it does while a webcam hunts for its focus."""

import math

import cv2

from calibration.arrays import Picture

# A frame with less than this share of the usual sharpness is blurred. Raising it catches gentler
# hunts, and makes the table wait for nothing when the light or a sleeve changes the picture's grain.
SHARP_ENOUGH = 0.75
# A picture that stays blurred for this long is read as it is, and becomes the usual one. Raising it
# outlasts slower hunts, and keeps the players waiting longer, once, when a lens has been knocked.
LONGEST_BLUR_S = 3.0
ROW_STEP = 16  # a few dozen rows tell as much as the whole picture


class Focus:
    """Compares the sharpness of each small picture with that of the one that was last read."""

    def __init__(self) -> None:
        self._usual: float | None = None
        self._blurred_since = math.inf

    def sharpness(self, small: Picture) -> float:
        """Return about 1 for a picture that is as sharp as usual, and under 0.5 for a blur of 2 mm."""
        return _fine_detail(small) / self._usual if self._usual else 1.0

    def is_worth_waiting_for(self, small: Picture, time: float) -> bool:
        """Say whether this picture is blurred, and the blur is recent enough to pass by itself."""
        is_blurred = self.sharpness(small) < SHARP_ENOUGH
        self._blurred_since = min(self._blurred_since, time) if is_blurred else math.inf
        return is_blurred and time - self._blurred_since < LONGEST_BLUR_S

    def take_as_usual(self, small: Picture) -> None:
        self._usual, self._blurred_since = _fine_detail(small), math.inf


def _fine_detail(small: Picture) -> float:
    """Return fine detail over coarse detail, which neither light nor the board's position changes."""
    rows = small[::ROW_STEP]
    one, two, five = (cv2.norm(rows[:, step:], rows[:, :-step], cv2.NORM_L2SQR) for step in (1, 2, 5))
    curvature = max(4 * one - two, 0)  # the energy of the second differences, without making them
    return math.sqrt(curvature / (five + 1))
