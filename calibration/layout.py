"""The board's plain geometry, with no rules attached."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array

BoardPoint = tuple[float, float, float]  # millimetres east, south and up from the north-west corner

MARBLE_RADIUS_MM = 8.5


def as_point(values: ArrayLike) -> BoardPoint:
    east, south, height = np.asarray(values, float).tolist()
    return east, south, height


@dataclass(frozen=True)
class MapPlace:
    """A place where a pawn can stand."""

    id: str
    kind: str
    mm: BoardPoint
    shade: str | None = None  # "light" or "dark" for a painted slab
    radius_mm: float = 0.0  # of a place with room for several pawns


@dataclass(frozen=True, eq=False)
class Layout:
    """Where the board file puts each place, marble and fixture."""

    size_mm: tuple[float, float]
    places: tuple[MapPlace, ...]
    links: tuple[tuple[str, str], ...]
    perches: dict[str, BoardPoint]
    idol: BoardPoint
    jewel: BoardPoint

    @cached_property
    def by_id(self) -> dict[str, MapPlace]:
        return {place.id: place for place in self.places}

    @cached_property
    def points(self) -> Array:
        return np.array([place.mm for place in self.places], float)

    def linked_to(self, name: str) -> list[MapPlace]:
        return [self.by_id[b if a == name else a] for a, b in self.links if name in (a, b)]
