"""The calibration's picture, redrawn from above at one pixel to the millimetre."""

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.flow import texture_of
from calibration.model import Calibration
from calibration.plan import Plan, shrunk
from companion.vision.pieces.detector import TopView
from companion.vision.scene.light import CELL, relit
from companion.vision.scene.smudging import smudged

MARGIN_MM = 44  # round the outermost places: room for a pawn that leans or lies
SHORE_MM = 12  # beyond the outermost places; farther out are steep cliffs, and tablecloth
CLUTTER_MM = 21  # what is rubbed out round a pawn that was left on the board
# Corners of the print that show a nudge. Asking for fewer accepts a board that is more hidden, less surely.
LANDMARKS, FEWEST_LANDMARKS = 100, 20


class BareBoard:
    """What each picture is lined up with and compared with."""

    def __init__(self, calibration: Calibration) -> None:
        level = Plan.level_of(calibration.lens, calibration.points)
        self.plan = plan = Plan(
            calibration.lens, level.min(axis=0) - MARGIN_MM, level.max(axis=0) + MARGIN_MM, 1
        )
        self.picture = plan.draw(calibration.bare_board)
        if calibration.clutter:
            self.picture = smudged(
                self.picture, [(at, CLUTTER_MM) for at in plan.locate(calibration.clutter)]
            )
        self.coarse = shrunk(self.picture, CELL)
        cells = np.indices(plan.size[::-1], np.float32)[::-1].transpose(1, 2, 0)
        self.lean = plan.lean_at(cells).astype(np.float16).transpose(2, 0, 1)

        outline = cv2.convexHull(plan.locate(calibration.points).astype(np.int32))
        inland = cv2.fillConvexPoly(np.zeros(plan.size[::-1], np.uint8), outline, (1,))
        self.island = cv2.polylines(inland.copy(), [outline], True, (1,), 2 * SHORE_MM)
        self._texture = texture_of(self.picture)
        # Only the island may show a nudge: a patterned tablecloth stays behind when the board moves.
        heeded = (inland * plan.in_view)[::2, ::2].copy()
        self._landmarks = cv2.goodFeaturesToTrack(self._texture, LANDMARKS, 0.02, 15, mask=heeded)

    def view_of(self, lined_up: Picture) -> TopView:
        """Return what a detector is shown of a picture that has been lined up."""
        return TopView(relit(lined_up, self.coarse), self.picture, self.lean)

    def nudge_in(self, plan_picture: Picture) -> Array | None:
        """Return the homography from the bare board to that picture. None if the board cannot be made out."""
        if self._landmarks is None or len(self._landmarks) < FEWEST_LANDMARKS:
            return None
        found, tracked, _ = cv2.calcOpticalFlowPyrLK(
            self._texture, texture_of(plan_picture), self._landmarks, self._landmarks.copy(),
            winSize=(11, 11), maxLevel=2,
        )  # fmt: skip
        kept = tracked.ravel() == 1
        if kept.sum() < FEWEST_LANDMARKS:
            return None
        nudge, agreeing = cv2.findHomography(self._landmarks[kept] * 2, found[kept] * 2, cv2.RANSAC, 1.2)
        return nudge if nudge is not None and agreeing.sum() >= len(self._landmarks) / 3 else None

    def reach_mm(self, nudge: Array) -> float:
        """Return the most that a nudge moves any part of the island."""
        moved = cv2.perspectiveTransform(self._landmarks * 2, nudge) - self._landmarks * 2
        return float(np.linalg.norm(moved, axis=-1).max())
