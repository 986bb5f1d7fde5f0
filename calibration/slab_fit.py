"""One round of pulling the places on to the slabs that a picture shows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array, Picture
from calibration.layout import Layout
from calibration.lens import Lens
from calibration.plan import Plan
from calibration.slabs import REACH, Slabs
from calibration.warp import Ruggedness, Warp

# The standard error beyond which a place is not made out. More hides fewer places, and trusts worse ones.
UNSURE_MM = 4.5


@dataclass(frozen=True)
class Fit:
    """Where the points are, and how far to believe it."""

    lens: Lens
    points: Array  # the layout's places, then any others that were asked about
    agreement: float
    unsure: tuple[int, ...]  # places that could not be found
    covered: tuple[int, ...]  # slabs that something is over
    odd: tuple[int, ...]  # slabs that something may be over


class SlabFit:
    """Pulls `points` on to a picture's slabs, through a lens that may be `pose_error_mm` off."""

    def __init__(
        self,
        layout: Layout,
        picture: Picture,
        lens: Lens,
        points: Array,
        pose_error_mm: float,
        relief: Ruggedness,
    ) -> None:
        self._plan = plan = Plan(lens, (-REACH, -REACH), np.add(layout.size_mm, REACH), px_per_mm=1)
        self._slabs = Slabs(layout, plan.draw(picture), plan.in_view)
        self._expected, self._heights = plan.locate(points), points[:, 2]
        self._warp = Warp(self._expected, plan.leans(points), pose_error_mm, relief)
        self._allowed_mm = np.array([UNSURE_MM + place.radius_mm / 2 for place in layout.places])

    def pin(self, indices: Sequence[int], pixels: Array, error_mm: float) -> None:
        pinned = self._plan.locate(self._plan.lens.point_under(pixels, self._heights[indices]))
        for index, at in zip(indices, pinned, strict=True):
            self._warp.pin(index, at, error_mm)

    def follow_slabs(self, *, tint_known: bool, cluttered: bool) -> None:
        self._warp.follow(
            self._slabs, self._slabs.scores(self._expected, tint_known=tint_known, cluttered=cluttered)
        )

    def result(self) -> Fit:
        positions, doubts = self._warp.positions, self._warp.doubts[: len(self._allowed_mm)]
        return Fit(
            self._plan.lens,
            self._plan.point_at(positions, self._heights),
            self._slabs.agreement(positions),
            tuple(np.flatnonzero(doubts > self._allowed_mm).tolist()),
            tuple(self._slabs.covered(positions)),
            tuple(self._slabs.odd(positions)),
        )
