"""Where the marbles and the jewel belong, and what they looked like there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.model import Look
from companion.vision.pieces.detector import Detection, PieceKind, TopView
from companion.vision.pieces.looks import likeness

MARBLE_MM = 17.0
USUAL_MARBLE, USUAL_JEWEL = Look((30, 40, 190), MARBLE_MM), Look((35, 25, 140), 15)
SEATED_MM = 9  # from a mount's centre; raising it takes a marble that has been nudged off for one in place
CORE_MM = 5  # well within the smallest piece
MORE_LIKELY_THAN_NOT = 0.5
# How much of a mount another thing covers if it touches it, and if it hides it. Raising the second calls
# more marbles gone that are only behind a pawn.
TOUCHING_MM2, HIDING_MM2 = 20, 90
LEFT_SHOWING = 0.6  # the share of its colour that shows a piece to be there, behind a pawn


@dataclass(frozen=True)
class Mount:
    """A perch, or the jewel's place on the idol."""

    at: Array
    look: Look

    @classmethod
    def on(cls, bare: Picture, at: Array) -> "Mount":
        """Make the mount at this point of the plan, with the look that the set-up picture shows there."""
        blue, green, red = np.sort(_square(bare, at, CORE_MM), axis=0)[2 * CORE_MM**2].tolist()
        return cls(at, Look((blue, green, red), MARBLE_MM))

    def holds(self, thing: Detection) -> bool:
        return math.dist(thing.middle, self.at) < SEATED_MM

    def is_taken(self, things: Sequence[Detection], is_its_kind: Array, view: TopView) -> bool | None:
        """Say whether its piece is on it, or None if it is hidden.

        `is_its_kind` has a probability by thing.
        """
        if is_its_kind @ [self.holds(thing) for thing in things] > MORE_LIKELY_THAN_NOT or view.is_unchanged(
            self.at, SEATED_MM
        ):
            return True
        if any(self._is_partly_in_sight(thing) for thing in things):
            return True
        covered = sum(self._covered_by(thing) for thing in things if thing.probability > MORE_LIKELY_THAN_NOT)
        if covered > TOUCHING_MM2 and self._shows_its_colour(view):
            return True
        return None if covered > HIDING_MM2 else False

    def _is_partly_in_sight(self, thing: Detection) -> bool:
        """Say whether this thing is a sliver of the mount's piece, showing from behind a pawn."""
        is_round = (
            thing.kinds[PieceKind.MARBLE] + thing.kinds[PieceKind.JEWEL] > 0.9 and thing.probability > 0.25
        )
        return bool(
            is_round and self.holds(thing) and likeness(thing.colour, 0, Look(self.look.colour)) > 0.1
        )

    def _covered_by(self, thing: Detection) -> int:
        """Return how many square millimetres of the mount this thing covers."""
        rows, columns = thing.pixels
        near = np.count_nonzero(np.hypot(columns - self.at[0], rows - self.at[1]) < SEATED_MM)
        return int(near) if thing.width_mm > CORE_MM + 3 else 0

    def _shows_its_colour(self, view: TopView) -> bool:
        look = Look(self.look.colour)
        now, before = (
            np.mean(likeness(_square(one, self.at, CORE_MM), 0, look) > 0.3)
            for one in (view.picture, view.bare)
        )
        return bool(now > LEFT_SHOWING * before)


def _square(picture: Picture, at: Array, half_side: int) -> Array:
    """Return the pixels of a square round a point, as a list of colours."""
    return cv2.getRectSubPix(picture, (2 * half_side,) * 2, (float(at[0]), float(at[1]))).reshape(-1, 3)
