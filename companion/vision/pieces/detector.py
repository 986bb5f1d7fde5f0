"""What any detector of pieces takes and gives. Positions are on the plan, where a pixel is a millimetre."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.model import Bgr

# A patch is unchanged if it has this correlation with the bare board, differs by less than this in its
# shares of blue, green and red, and by less than this factor in contrast. Loosening them takes less paint
# for marbles, and overlooks more pieces that are like their ground.
SAME_PATTERN, SAME_TINT, SAME_CONTRAST = 0.8, 0.05, 1.45


class PieceKind(Enum):
    """What a thing on the board is."""

    STANDING = auto()  # a pawn
    LYING = auto()
    MARBLE = auto()
    JEWEL = auto()
    OTHER = auto()  # a token, a die, a sweet


@dataclass(frozen=True)
class TopView:
    """A picture redrawn from above, lined up with the bare board and given its light."""

    picture: Picture
    bare: Picture
    lean: Array  # 2 x rows x columns: how far an upright thing shifts for each millimetre of its height

    def is_unchanged(self, at: Array, within_mm: int) -> bool:
        """Say whether the bare board has the same pattern and colour there, give or take a millimetre."""
        now, before = (
            cv2.getRectSubPix(picture, (2 * half,) * 2, (float(at[0]), float(at[1])))
            for picture, half in ((self.picture, within_mm), (self.bare, within_mm + 1))
        )
        tints = [np.divide(mean, sum(mean) + 30) for mean in (cv2.mean(now), cv2.mean(before[1:-1, 1:-1]))]
        same_pattern = cv2.matchTemplate(before, now, cv2.TM_CCOEFF_NORMED).max() > SAME_PATTERN
        contrasts = [cv2.meanStdDev(patch)[1].sum() + 10 for patch in (now, before)]
        same_pattern &= max(contrasts) < SAME_CONTRAST * min(contrasts)  # not a black pawn on a dark slab
        return bool(same_pattern and np.linalg.norm(tints[0] - tints[1]) < SAME_TINT)


@dataclass(frozen=True, eq=False)
class Detection:
    """One thing on the board."""

    probability: float  # that anything is there
    kinds: Mapping[PieceKind, float]  # if so; they add up to 1
    middle: Array  # of what shows of it
    foot: Array  # the point of the ground that it rests on
    foot_error_mm: float  # one standard deviation
    colour: Bgr
    two_colours: tuple[Bgr, Bgr]  # of its two most different parts: a pawn and what it carries, say
    width_mm: float  # the shorter way across
    was_there: bool  # the bare board shows the same
    pixels: tuple[Array, Array]  # rows and columns

    @property
    def spinning_colour(self) -> Bgr:
        """The colour that it would show if it rolled, which blends its stripes and highlights."""
        blue, green, red = np.mean([self.colour, *self.two_colours], axis=0).tolist()
        return blue, green, red

    @property
    def pawn(self) -> float:
        """The probability that it is a pawn, by its shape alone."""
        return self.kinds[PieceKind.STANDING] + self.kinds[PieceKind.LYING]


class Detector(Protocol):
    """Finds the things on the board. It may remember the last view, to look only at what has changed."""

    def detect(self, view: TopView) -> list[Detection]: ...
