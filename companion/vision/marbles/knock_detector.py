"""Watching one piece from frame to frame, so that a quick hand cannot hide what a marble did."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from companion.vision.marbles.flight import PlanPoint
from companion.vision.pieces.detector import Detection
from companion.vision.pieces.looks import DARK_FLOOR

# The share of a piece's pattern that is left when it is exactly in place, about in place, and gone.
# Raising them notices smaller shoves, and takes more noise and wobble for one.
EXACT, THERE, GONE = 0.93, 0.75, 0.6
# The weight of lightness beside colour. Raising it helps with grey pieces, and lets a shadow knock one.
SHADE_WEIGHT = 0.3
# A marble this close may be passing in front of the piece. Raising it delays knocks, and avoids false ones.
MARBLE_OVER_MM = 24

_LOG = np.log(np.arange(256, dtype=np.float32) + DARK_FLOOR)


class KnockDetector:
    """Notes when a piece was last seen in place, and whether it left with no hand near."""

    def __init__(self, piece: Detection, rest: Picture, px_per_mm: float) -> None:
        self.piece = piece
        self.unmoved_at = -math.inf  # when it was last seen about in place
        self.exact_at = -math.inf  # when it was last seen not to have shifted by even a millimetre
        self.knocked_at: float | None = None  # when it left with no hand near
        self.left_at: float | None = None  # when it first left, by whatever cause, even if it is back
        self.handled_at = -math.inf  # when an arm was last over it
        mask = np.zeros(rest.shape[:2], np.uint8)
        mask[*(np.array(piece.pixels) * px_per_mm).astype(int)] = 1
        with_rim = cv2.dilate(mask, np.ones((3, 3), np.uint8))
        left, top, width, height = cv2.boundingRect(with_rim)
        rows, columns = np.nonzero(with_rim[top : top + height, left : left + width])
        self._pixels = rows + top, columns + left
        self._indices = 3 * np.ravel_multi_index(self._pixels, mask.shape)[:, None] + np.arange(3)
        self._pattern = _pattern(_LOG[rest[self._pixels]], rows, columns)
        self._cells: Array | None = None  # where its pixels are in the mask of arms
        self._gone_since: float | None = None
        self._hand_came = False  # whether an arm has been over it since it was last seen in place

    @property
    def handled(self) -> bool:
        return self.handled_at > -math.inf

    def look(self, time: float, plan: Picture, arms: Array, marbles: Sequence[PlanPoint]) -> None:
        """Take in one frame. `arms` is a mask over the same ground, of the same size each time."""
        if self._cells is None:
            rows, columns = (axis[::4] * len(arms) // len(plan) for axis in self._pixels)
            self._cells = rows * arms.shape[1] + columns
        if np.count_nonzero(arms.take(self._cells)):
            self.handled_at, self._hand_came, self._gone_since = time, True, None
        elif (left := float(np.vdot(self._pattern, _LOG.take(plan.take(self._indices))))) > THERE:
            if self.knocked_at is not None and self.handled_at < self.knocked_at:
                self.knocked_at = None  # no hand has put it back, so it only seemed to leave
            self.exact_at = time if left > EXACT else self.exact_at
            self.unmoved_at, self._gone_since, self._hand_came = time, None, False
        elif left > GONE or any(math.dist(marble, self.piece.middle) < MARBLE_OVER_MM for marble in marbles):
            return
        elif self._gone_since is None:
            self._gone_since = time
        else:
            self.left_at = self._gone_since if self.left_at is None else self.left_at
            if not self._hand_came and self.knocked_at is None:
                self.knocked_at = self._gone_since


def _pattern(logs: Array, rows: Array, columns: Array) -> Array:
    """Return weights that give 1 for these very pixels, and 0 for any even or sloping change of light."""
    slopes = np.column_stack([np.ones(len(rows)), rows, columns])
    detail = logs - slopes @ np.linalg.lstsq(slopes, logs, rcond=None)[0]
    weights = detail - (1 - SHADE_WEIGHT) * detail.mean(axis=1, keepdims=True)
    return np.asarray(weights / max(np.vdot(weights, logs), 1e-6), np.float32)
