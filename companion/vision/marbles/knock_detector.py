"""Keeping an eye on one piece from frame to frame, so that a quick hand cannot hide what a marble did."""

import math

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.comparison import NOISE, tones_of
from companion.vision.marbles.flight import Position

GONE = 0.24  # the share of its pixels that must change colour
MARBLE_OVER_MM = 26  # a marble this close may be passing in front of it


class KnockDetector:
    def __init__(self, at: Position, pixels: tuple[Array, ...], rest: Picture) -> None:
        self.at = at
        self.unmoved_at = -math.inf  # when it was last seen as it had been
        self.knocked_at: float | None = None
        self.handled = False
        self.has_left = False  # however it went, and even if it is back
        self._pixels = pixels
        self._colours = rest[pixels]
        self._tints = _tints(self._colours)
        self._tolerance = 0.16 + 0.2 * np.linalg.norm(self._tints, axis=1)
        self._gone_since: float | None = None
        self._hand_came = False  # since it was last seen unmoved

    def look(self, time: float, plan: Picture, hands: Array, marbles: list[Position]) -> None:
        if hands[self._pixels].any():
            self.handled = self._hand_came = True
            self._gone_since = None
        elif any(math.dist(marble, self.at) < MARBLE_OVER_MM for marble in marbles):
            return
        elif self._is_there(plan[self._pixels]):
            if not self.handled:
                self.knocked_at = None  # something only passed over it
            self.unmoved_at, self._gone_since, self._hand_came = time, None, False
        elif self._gone_since is None:
            self._gone_since = time
        else:
            self.has_left = True
            if not self._hand_came and self.knocked_at is None:
                self.knocked_at = self._gone_since

    def _is_there(self, colours: Array) -> bool:
        if cv2.norm(colours, self._colours, cv2.NORM_L1) <= NOISE * colours.size:
            return True
        return bool((np.linalg.norm(_tints(colours) - self._tints, axis=1) > self._tolerance).mean() < GONE)


def _tints(colours: Array) -> Array:
    return np.asarray(tones_of(colours[None])[0, :, 1:])
