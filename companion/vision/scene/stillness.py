"""Telling, from the small pictures alone, when the table has come to rest."""

from collections import deque

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from companion.vision.scene.arms import Backdrop

WATCH_WIDTH = 384
SETTLE_S = 0.25
RESTING_S = 1.2  # a hand that stops for less than this is still at work
CHANGE = 14  # grey levels: well above a camera's noise once the picture has been shrunk
CHANGED_PIXELS = 5  # a third of a pawn, at the lowest resolution that we support
LIGHT_WINDOW = (9, 9)  # a change that is smooth over this many pixels is light or shade
ARM_SHARE = 0.012  # of the area watched
ALIKE = np.zeros(3), np.full(3, 8.0)  # grey levels
_TREMBLE = np.ones((3, 3), np.uint8)  # a camera on a stand shakes, and so does a resting hand


class Stillness:
    def __init__(self) -> None:
        self._mask: Array | None = None
        self._anchor: Picture | None = None  # the first picture since anything moved
        self._since = 0.0
        self._wait: float | None = None
        self._clear: deque[Picture] = deque(maxlen=4)  # the latest ones at rest with no hand over the island
        self._rested: Picture | None = None  # the latest table at rest
        self._lately: deque[tuple[float, Picture]] = deque(maxlen=6)  # reaches back over RESTING_S

    def settled(self, small: Picture, time: float, *, stirring: bool = False) -> bool:
        """`stirring` says that something is already known to be on the move."""
        scale = WATCH_WIDTH / small.shape[1]
        picture = cv2.resize(small, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        if self._anchor is not None and self._anchor.shape != picture.shape:
            self._anchor = self._mask = self._rested = None
            self._clear.clear()
            self._lately.clear()
        if not self._lately or time - self._lately[-1][0] >= RESTING_S / 4:
            self._lately.append((time, picture))
        # Comparing with the first still picture, not the last one, catches a hand that creeps.
        if self._anchor is None or stirring or self._has_moved(self._anchor, picture):
            self._anchor, self._since, self._wait = picture, time, None
        if time - self._since < SETTLE_S:
            return False
        if self._wait is None:
            self._wait = RESTING_S if self._has_a_new_arm(picture) else SETTLE_S
        if time - self._since < self._wait:
            return False
        self._rested = self._anchor
        return True

    def watch(self, outline: Array | None, *, clear: bool = False) -> None:
        """Heed only this polygon, in fractions of the picture's width. `clear` says that no hand is in it."""
        self._mask = None
        if clear and self._rested is not None:
            self._clear.append(self._rested)
        if outline is not None and self._anchor is not None:
            self._mask = np.zeros(self._anchor.shape[:2], np.uint8)
            cv2.fillPoly(self._mask, [np.rint(outline * WATCH_WIDTH).astype(np.int32)], (1,))

    def _has_moved(self, before: Picture, now: Picture) -> bool:
        if not self._is_much(cv2.absdiff(before, now)):
            return False
        light = cv2.divide(cv2.blur(before, LIGHT_WINDOW), cv2.blur(now, LIGHT_WINDOW), scale=64)
        relit = cv2.multiply(now, light, scale=1 / 64)
        lowest, highest = cv2.erode(before, _TREMBLE), cv2.dilate(before, _TREMBLE)
        return self._is_much(cv2.max(cv2.subtract(relit, highest), cv2.subtract(lowest, relit)))

    def _is_much(self, difference: Picture) -> bool:
        grey = cv2.cvtColor(difference, cv2.COLOR_BGR2GRAY)
        changed = cv2.threshold(grey, CHANGE, 1, cv2.THRESH_BINARY)[1]
        heeded = changed if self._mask is None else cv2.bitwise_and(changed, self._mask)
        return cv2.countNonZero(heeded) >= CHANGED_PIXELS

    def _has_a_new_arm(self, now: Picture) -> bool:
        """One that is not in the table at rest, and was not lying there a moment ago."""
        if self._rested is None:
            return False
        heeded = np.ones(now.shape[:2], np.uint8) if self._mask is None else self._mask
        arm_pixels = ARM_SHARE * cv2.countNonZero(heeded) / 4
        arm: Array | bool = True
        for before in (self._rested, self._lately[0][1], *self._clear):
            within, coarse = cv2.pyrDown(cv2.copyTo(now, heeded, before.copy())), cv2.pyrDown(before)
            if (
                cv2.countNonZero(cv2.inRange(cv2.absdiff(within, coarse), *ALIKE))
                > within[..., 0].size - arm_pixels / 2
            ):
                return False  # too little has changed, which is quickly told
            arm = arm & (Backdrop(coarse).intruders(within, arm_pixels) > 0)
            if np.count_nonzero(arm) <= arm_pixels / 2:
                return False
        return True
