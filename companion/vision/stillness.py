"""Telling, from the small pictures alone, when the table has come to rest."""

import cv2
import numpy as np

from calibration.arrays import Array, Picture

WATCH_WIDTH = 384
SETTLE_S = 0.25
CHANGE = 14  # grey levels: well above a camera's noise once the picture has been shrunk
CHANGED_PIXELS = 5  # a third of a pawn, at the lowest resolution that we support


class Stillness:
    def __init__(self) -> None:
        self._mask: Array | None = None
        self._anchor: Picture | None = None
        self._since = 0.0

    def settled(self, small: Picture, time: float) -> bool:
        scale = WATCH_WIDTH / small.shape[1]
        picture = cv2.resize(small, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        # Comparing with the first still picture, not the last one, catches a hand that creeps.
        if (
            self._anchor is None
            or self._anchor.shape != picture.shape
            or self._changed(self._anchor, picture) >= CHANGED_PIXELS
        ):
            self._anchor, self._since = picture, time
        return time - self._since >= SETTLE_S

    def watch(self, outline: Array | None) -> None:
        """Heed only this polygon, given in fractions of the picture's width. With None, heed everything."""
        self._mask = None
        if outline is not None and self._anchor is not None:
            self._mask = np.zeros(self._anchor.shape[:2], np.uint8)
            cv2.fillPoly(self._mask, [np.rint(outline * WATCH_WIDTH).astype(np.int32)], (255,))

    def _changed(self, before: Picture, now: Picture) -> int:
        difference = cv2.cvtColor(cv2.absdiff(before, now), cv2.COLOR_BGR2GRAY)
        changed = cv2.threshold(difference, CHANGE, 255, cv2.THRESH_BINARY)[1]
        return cv2.countNonZero(changed if self._mask is None else cv2.bitwise_and(changed, self._mask))
