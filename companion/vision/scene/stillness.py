"""Telling, from the small pictures alone, when the table has come to rest."""

from collections.abc import Sequence
from functools import reduce

import cv2
import numpy as np

from calibration.arrays import Array, Picture

WATCH_WIDTH = 384  # pixels; a pawn is at least three and a half wide
SETTLE_S = 0.25  # raising it delays every move, and lowering it reads the board while a hand pauses
NOISE = 20  # levels by which a pixel may change unheeded; well above the grain of a shrunk picture
# Something has moved if the changes within one square of a pawn's size add up to this many grey levels.
# Raising it ignores more compression noise, and overlooks a pawn that is more like its ground.
MOVEMENT, PAWN_WINDOW = 170, (5, 5)
RINGING = 0.1  # compression blurs and sharpens print by this share of its contrast, which is also unheeded
LIGHT_WINDOW = (9, 9)  # a change that is smooth over this many pixels is light or shade
_TREMBLE = np.ones((3, 3), np.uint8)  # a camera on a stand shakes, and so does a resting hand


class Stillness:
    """Compares each picture with the first still one, not the last, so that it catches a hand that creeps."""

    def __init__(self) -> None:
        self._mask: Array | None = None
        self._anchor: Picture | None = None  # the first picture since anything moved
        self._since = 0.0

    def settled(self, small: Picture, time: float) -> bool:
        """Take in one frame, and say whether the table has been still for long enough to be read."""
        scale = WATCH_WIDTH / small.shape[1]
        picture = cv2.resize(small, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        if self._mask is not None and self._mask.shape != picture.shape[:2]:
            self._mask = None
        if (
            self._anchor is None
            or self._anchor.shape != picture.shape
            or self._has_moved(self._anchor, picture)
        ):
            self._anchor, self._since = picture, time
        return time - self._since >= SETTLE_S

    def lasted_s(self, time: float) -> float:
        """Return the seconds for which nothing has moved."""
        return time - self._since

    def disturb(self) -> None:
        """Start the wait again without looking at a frame, because something is known to be moving."""
        self._anchor = None

    def watch(self, outline: Array | None) -> None:
        """Heed only this polygon, given in fractions of the picture's width, or with None everything."""
        self._mask = None
        if outline is not None and self._anchor is not None:
            self._mask = np.zeros(self._anchor.shape[:2], np.uint8)
            cv2.fillPoly(self._mask, [np.rint(outline * WATCH_WIDTH).astype(np.int32)], (255,))

    def _has_moved(self, before: Picture, now: Picture) -> bool:
        moved = _movements(cv2.absdiff(before, now), self._mask)
        if not cv2.countNonZero(moved):
            return False
        # Mostly a hand is moving, and a glance at the middle of the change is enough to say so.
        points = cv2.findNonZero(moved).reshape(-1, 2)
        glance = (*points[len(points) // 2].tolist(), 1, 1)
        return self._moves_in(glance, before, now) or self._moves_in(cv2.boundingRect(moved), before, now)

    def _moves_in(self, rectangle: Sequence[int], before: Picture, now: Picture) -> bool:
        (left, top, width, height), margin = rectangle, 2 * LIGHT_WINDOW[0]
        box = np.s_[
            max(top - margin, 0) : top + height + margin, max(left - margin, 0) : left + width + margin
        ]
        mask = None if self._mask is None else self._mask[box]
        return bool(cv2.countNonZero(_movements(_beyond_light_and_tremble(before[box], now[box]), mask)))


def _beyond_light_and_tremble(before: Picture, now: Picture) -> Picture:
    light = cv2.divide(cv2.blur(before, LIGHT_WINDOW), cv2.blur(now, LIGHT_WINDOW), scale=64)
    relit = cv2.multiply(now, light, scale=1 / 64)
    lowest, highest = cv2.erode(before, _TREMBLE), cv2.dilate(before, _TREMBLE)
    beyond = cv2.max(cv2.subtract(relit, highest), cv2.subtract(lowest, relit))
    return cv2.addWeighted(beyond, 1, cv2.subtract(highest, lowest), -RINGING, 0)


def _movements(difference: Picture, mask: Array | None) -> Array:
    """Return a mask of where the changes are dense enough.

    A blue pawn on green may differ in one channel alone.
    """
    changes = cv2.threshold(reduce(cv2.max, cv2.split(difference)), NOISE, 0, cv2.THRESH_TOZERO)[1]
    heeded = changes if mask is None else changes & mask
    if not cv2.countNonZero(heeded):
        return heeded
    return cv2.threshold(
        cv2.boxFilter(heeded, -1, PAWN_WINDOW, normalize=False), MOVEMENT, 1, cv2.THRESH_BINARY
    )[1]
