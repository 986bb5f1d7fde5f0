"""Telling, from the small pictures alone, when the table has come to rest."""

import cv2
import numpy as np

from calibration.arrays import Array, Picture

WATCH_WIDTH = 384
SETTLE_S = 0.25
CHANGE = 14  # grey levels: well above a camera's noise once the picture has been shrunk
CHANGED_PIXELS = 5  # a third of a pawn, at the lowest resolution that we support
LIGHT_WINDOW = (9, 9)  # a change that is smooth over this many pixels is light or shade
_TREMBLE = np.ones((3, 3), np.uint8)  # a camera on a stand shakes, and so does a resting hand


class Stillness:
    """Compares each picture with the first still one, not the last, so that it catches a hand that creeps."""

    def __init__(self) -> None:
        self._mask: Array | None = None
        self._anchor: Picture | None = None  # the first picture since anything moved
        self._since = 0.0

    def settled(self, small: Picture, time: float) -> bool:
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
        """For how long nothing has moved."""
        return time - self._since

    def disturb(self) -> None:
        """Something is known to be on the move, so this frame need not be looked at."""
        self._anchor = None

    def watch(self, outline: Array | None) -> None:
        """Heed only this polygon, in fractions of the picture's width."""
        self._mask = None
        if outline is not None and self._anchor is not None:
            self._mask = np.zeros(self._anchor.shape[:2], np.uint8)
            cv2.fillPoly(self._mask, [np.rint(outline * WATCH_WIDTH).astype(np.int32)], (1,))

    def _has_moved(self, before: Picture, now: Picture) -> bool:
        changed = _changed(cv2.absdiff(before, now))
        if self._mask is not None:
            changed &= self._mask
        if cv2.countNonZero(changed) < CHANGED_PIXELS:
            return False
        (left, top, width, height), margin = cv2.boundingRect(changed), LIGHT_WINDOW[0]
        box = np.s_[
            max(top - margin, 0) : top + height + margin, max(left - margin, 0) : left + width + margin
        ]
        moved = _changed(_beyond_light_and_tremble(before[box], now[box]))
        return bool(
            np.count_nonzero(moved if self._mask is None else moved & self._mask[box]) >= CHANGED_PIXELS
        )


def _beyond_light_and_tremble(before: Picture, now: Picture) -> Picture:
    light = cv2.divide(cv2.blur(before, LIGHT_WINDOW), cv2.blur(now, LIGHT_WINDOW), scale=64)
    relit = cv2.multiply(now, light, scale=1 / 64)
    lowest, highest = cv2.erode(before, _TREMBLE), cv2.dilate(before, _TREMBLE)
    return cv2.max(cv2.subtract(relit, highest), cv2.subtract(lowest, relit))


def _changed(difference: Picture) -> Array:
    return cv2.threshold(cv2.cvtColor(difference, cv2.COLOR_BGR2GRAY), CHANGE, 1, cv2.THRESH_BINARY)[1]
