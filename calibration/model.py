"""All that is known of one camera over one board."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array, Picture
from calibration.layout import BoardPoint, Layout, as_point
from calibration.lens import Lens

Bgr = tuple[float, float, float]  # a colour in a picture: blue, green and red, from 0 to 255


@dataclass(frozen=True)
class Look:
    """The colour and size of a pawn, as the owner showed it to the camera."""

    colour: Bgr  # under the light of the bare board's picture
    width_mm: float | None = None  # not known in calibrations of format 1
    pawn_shaped: float = 1.0  # how sure the detector was that it is a pawn: a drum may pass for a counter


@dataclass(frozen=True)
class CalibratedPlace:
    """A place as found: the lens projects `point` onto its centre in the picture."""

    point: BoardPoint
    radius_mm: float = 0.0
    visits: int = 0  # confirmed moves that have refined `point`


@dataclass(frozen=True, eq=False, kw_only=True)
class Calibration:
    """Where each place is in one camera's picture, and what the pawns look like."""

    lens: Lens
    places: dict[str, CalibratedPlace]
    perches: dict[str, BoardPoint]  # those that had a marble
    idol: BoardPoint
    jewel: BoardPoint | None  # None if it was not on the board
    bare_board: Picture
    agreement: float  # between the fit and the slabs' shades, from 0.5 (chance) to 1
    hidden: frozenset[str] = frozenset()  # places that this camera cannot see
    pawns: dict[str, Look] = field(default_factory=dict)
    clutter: tuple[BoardPoint, ...] = ()  # pawns that were left on in the picture of the bare board
    version: int = 1  # rises with each change, so that a sighting can name the calibration behind it

    @cached_property
    def points(self) -> Array:
        return np.array([place.point for place in self.places.values()])

    def pixels(self) -> dict[str, list[float]]:
        return dict(zip(self.places, self.lens.project(self.points).round(1).tolist(), strict=True))

    def changed(self, **fields: Any) -> "Calibration":
        return replace(self, version=self.version + 1, **fields)

    def with_points(self, points: Mapping[str, ArrayLike]) -> "Calibration":
        """Move these places, or give them their first position."""
        moved = {
            name: replace(self.places.get(name) or CalibratedPlace(as_point(point)), point=as_point(point))
            for name, point in points.items()
        }
        return self.changed(places=self.places | moved)

    def suited_to(self, layout: Layout) -> "Calibration":
        """Return the calibration without the places that the board file no longer has."""
        return replace(
            self, places={name: place for name, place in self.places.items() if name in layout.by_id}
        )
