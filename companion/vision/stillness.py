"""Telling, from the small pictures alone, when the table has come to rest."""

import cv2
import numpy as np

from calibration.arrays import Array, Picture

WATCH_WIDTH = 384
SETTLE_S = 0.25
CHANGE = 14  # grey levels: well above a camera's noise once the picture has been shrunk
CHANGED_PIXELS = 5  # a third of a pawn, at the lowest resolution that we support


class Stillness:
    def __init__(self, outline: Array | None = None) -> None:
        """`outline` is the polygon to watch, in fractions of the picture's width. By default, all of it."""
        self._outline = outline
        self._mask: Array | None = None
        self._anchor: Picture | None = None
        self._since = 0.0

    def settled(self, small: Picture, time: float) -> bool:
        scale = WATCH_WIDTH / small.shape[1]
        picture = cv2.resize(small, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        # Comparing with the first still picture, not the last one, catches a hand that creeps.
        if self._anchor is None or self._changed(self._anchor, picture) >= CHANGED_PIXELS:
            self._anchor, self._since = picture, time
        return time - self._since >= SETTLE_S

    def _changed(self, before: Picture, now: Picture) -> int:
        if self._mask is None:
            self._mask = np.full(now.shape[:2], 255 if self._outline is None else 0, np.uint8)
            if self._outline is not None:
                cv2.fillPoly(self._mask, [np.rint(self._outline * WATCH_WIDTH).astype(np.int32)], (255,))
        difference = cv2.cvtColor(cv2.absdiff(before, now), cv2.COLOR_BGR2GRAY)
        return cv2.countNonZero(cv2.threshold(difference, CHANGE, 255, cv2.THRESH_BINARY)[1] & self._mask)
