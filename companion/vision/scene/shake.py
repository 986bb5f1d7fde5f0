"""Holding the picture steady between two readings, while the camera wobbles or the board is nudged."""

from functools import cached_property

import cv2
import numpy as np

from calibration.arrays import Array, Picture

TILES = 7  # along each side; in each tile, one edge is watched for each axis
MARGIN_PX = 16  # left out all round, since the tablecloth stays behind when the board slides
REACH_PX, FAINTEST_EDGE = 2, 20  # how far to each side an edge is read, and its least step in grey levels
# The picture has shifted once most edges have slid by this share of their contrast, which takes about
# a millimetre. Lowering it steadies smaller shakes, and costs time whenever the picture is merely noisy.
SLID = 0.22
LANDMARKS, FEWEST_LANDMARKS = 60, 12
AGREEING = 0.4  # the share of the landmarks that must tell of one shift, so that an arm is not followed


class Steadier:
    """Lays each plan over that of the table at rest. One that has not shifted costs next to nothing."""

    def __init__(self, rest: Picture) -> None:
        self._green = green = cv2.extractChannel(rest, 1)
        level, upright = _gauges(green, 0), _gauges(green, 1)
        self._gauges, self._level_edges = np.hstack([level, upright]), level.shape[1]
        self._at_rest = self._edge_positions(rest)
        self._shift: Array | None = None  # from the table at rest to the latest plan that had shifted

    def steadied(self, plan: Picture) -> Picture | None:
        """Return the plan with its shift undone, or None if it is too shaken to be lined up."""
        if self._lines_up(plan):
            return plan
        if self._shift is not None and self._lines_up(undone := _undone(plan, self._shift)):
            return undone
        self._shift = self._shift_of(plan)
        return None if self._shift is None else _undone(plan, self._shift)

    def _lines_up(self, plan: Picture) -> bool:
        slid = abs(self._edge_positions(plan) - self._at_rest) > SLID
        by_axis = slid[: self._level_edges], slid[self._level_edges :]
        return all(np.count_nonzero(edges) <= len(edges) / 2 for edges in by_axis)

    def _edge_positions(self, plan: Picture) -> Array:
        """Return how far each edge's middle is from one side's level to the other's, in any light."""
        one_side, middle, other_side = plan.take(self._gauges).astype(np.float32)
        return np.asarray((middle - one_side) / (other_side - one_side + 0.5))

    @cached_property
    def _landmarks(self) -> Array | None:
        inside = np.zeros_like(self._green)
        inside[MARGIN_PX:-MARGIN_PX, MARGIN_PX:-MARGIN_PX] = 1
        return cv2.goodFeaturesToTrack(self._green, LANDMARKS, 0.02, 15, mask=inside)

    def _shift_of(self, plan: Picture) -> Array | None:
        landmarks = self._landmarks
        if landmarks is None or len(landmarks) < FEWEST_LANDMARKS:
            return None
        found, _, _ = cv2.calcOpticalFlowPyrLK(
            self._green,
            cv2.extractChannel(plan, 1),
            landmarks,
            landmarks.copy(),
            winSize=(11, 11),
            maxLevel=2,
        )
        shift, agreeing = cv2.estimateAffine2D(landmarks, found, ransacReprojThreshold=0.8)
        return shift if shift is not None and agreeing.mean() >= AGREEING else None


def _gauges(green: Array, axis: int) -> Array:
    """Indices into a colour plan, of one side, the middle and the other side of each tile's best edge."""
    height, width = (np.subtract(green.shape, 2 * MARGIN_PX) // TILES).tolist()
    down, across = (REACH_PX, 0) if axis == 0 else (0, REACH_PX)
    one_side, middle, other_side = (
        green[MARGIN_PX + side * down :, MARGIN_PX + side * across :][: TILES * height, : TILES * width]
        for side in (-1, 0, 1)
    )
    # An edge is best read halfway up, where a blur does not move it.
    halfway = cv2.min(cv2.absdiff(middle, one_side), cv2.absdiff(middle, other_side))
    strength = cv2.min(halfway, cv2.absdiff(one_side, other_side) // 2)
    tiles = strength.reshape(TILES, height, TILES, width).swapaxes(1, 2).reshape(TILES, TILES, -1)
    rows, columns = np.indices((TILES, TILES)) * [[[height]], [[width]]] + np.divmod(
        tiles.argmax(axis=2), width
    )
    middles = ((rows + MARGIN_PX) * green.shape[1] + columns + MARGIN_PX)[
        tiles.max(axis=2) > FAINTEST_EDGE / 2
    ]
    return np.asarray(3 * (middles + np.array([[-1], [0], [1]]) * (down * green.shape[1] + across)) + 1)


def _undone(plan: Picture, shift: Array) -> Picture:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(plan, shift, plan.shape[1::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE)
