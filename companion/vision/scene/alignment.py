"""Lining a picture up with the bare board, wherever the board has got to."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.layout import Layout
from calibration.marbles import has_colour
from calibration.model import Calibration
from calibration.plan import Plan
from calibration.reframing import reframed
from calibration.relocation import Relocator
from companion.vision.scene.bare_board import BareBoard

# A smaller nudge is undone by a flat warp. Beyond it the relief shows, and the pose is found afresh.
# Raising it saves seconds of searching, and misplaces high ground by more.
FLAT_NUDGE_MM = 16
SLACK_MM = 0.5  # a smaller nudge is not worth the time of drawing the plan again
SAME_SHAPE = 0.01  # two sizes of one view differ in proportions by rounding alone


class LinedUp(NamedTuple):
    """A picture redrawn so that it lies over the bare board, and the plan that drew it."""

    plan: Plan
    picture: Picture


class Aligner:
    """Finds the board in each picture. After a shove, `calibration` and `board` are of its new pose."""

    def __init__(self, calibration: Calibration, layout: Layout | None = None) -> None:
        self.calibration = self._first = calibration
        self._layout = layout
        self.board = BareBoard(calibration)
        # It always starts from the first picture, so that errors do not add up.
        self._relocator = Relocator(calibration, layout)
        self._plan = self.board.plan  # the one that last lined the board up

    def line_up(self, picture: Picture) -> LinedUp | None:
        """Return the picture laid over the bare board, or None if the board is gone or cannot be made out."""
        if not has_colour(picture):
            return None
        if not _has_shape(picture, self.calibration.lens.size):
            return self._reframed(picture)
        picture = _sized(picture, self.calibration.lens.size)
        found = _nudged(self.board, self._plan, picture)
        if not (found and self.board.reach_mm(found.plan.nudge) < FLAT_NUDGE_MM):
            found = self._relocated(picture) or found
        self._plan = found.plan if found else self.board.plan
        return found

    def _reframed(self, picture: Picture) -> LinedUp | None:
        """Follow a camera whose picture has been turned, or cut to another shape."""
        first = self._first
        suited = first if _has_shape(picture, first.lens.size) else reframed(first, picture)
        aligner = Aligner(suited, self._layout) if suited else None
        if not (aligner and (found := aligner.line_up(picture))):
            return None
        self.calibration = replace(aligner.calibration, version=self.calibration.version + 1)
        self.board, self._plan, self._relocator = aligner.board, aligner._plan, aligner._relocator
        return found

    def _relocated(self, picture: Picture) -> LinedUp | None:
        moved = self._relocator.relocate(picture)
        if moved is None:
            return None
        board = BareBoard(moved)
        if found := _nudged(board, board.plan, picture):
            self.calibration, self.board = replace(moved, version=self.calibration.version + 1), board
        return found


def _nudged(board: BareBoard, plan: Plan, picture: Picture) -> LinedUp | None:
    drawn = plan.draw(picture)
    nudge = board.nudge_in(drawn)
    if nudge is None:
        return None
    if board.reach_mm(nudge) < SLACK_MM:
        return LinedUp(plan, drawn)
    plan = plan.nudged(nudge)
    return LinedUp(plan, plan.draw(picture))


def _has_shape(picture: Picture, size: tuple[int, int]) -> bool:
    height, width = picture.shape[:2]
    return bool(abs(np.log(width / height * size[1] / size[0])) <= SAME_SHAPE)


def _sized(picture: Picture, size: tuple[int, int]) -> Picture:
    height, width = picture.shape[:2]
    if (width, height) == size:
        return picture
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if width > size[0] else cv2.INTER_CUBIC)
