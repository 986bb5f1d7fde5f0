"""The pen with which icons are drawn, on a square of 100 units."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from companion.ui.art.grid import Point
from companion.ui.art.theme import INK, Colour


class Pen(ABC):
    """Draws the shapes of an icon. An `edge` is a dark outline of that width."""

    def disc(self, x: float, y: float, radius: float, colour: Colour, edge: float = 0) -> None:
        if edge:
            self._disc(x, y, radius + edge, INK)
        self._disc(x, y, radius, colour)

    def shape(self, corners: Sequence[Point], colour: Colour, edge: float = 0) -> None:
        if edge:
            self.line([*corners, corners[0]], INK, 2 * edge)
        self._polygon(corners, colour)

    def slab(
        self, left: float, top: float, right: float, bottom: float, colour: Colour, edge: float = 0
    ) -> None:
        if edge:
            self.slab(left - edge, top - edge, right + edge, bottom + edge, INK)
        self._rectangle((left, top), (right, bottom), min(right - left, bottom - top) / 5, colour)

    def arrow(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        (x, y), (from_x, from_y) = points[-1], points[-2]
        heading = math.atan2(y - from_y, x - from_x)
        head = [
            (x + 1.5 * width * math.cos(heading + turn), y + 1.5 * width * math.sin(heading + turn))
            for turn in (0, 2, -2)
        ]
        self.line(points, colour, width)
        self.shape(head, colour)

    @abstractmethod
    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None: ...

    @abstractmethod
    def _disc(self, x: float, y: float, radius: float, colour: Colour) -> None: ...

    @abstractmethod
    def _polygon(self, corners: Sequence[Point], colour: Colour) -> None: ...

    @abstractmethod
    def _rectangle(self, first: Point, last: Point, rounding: float, colour: Colour) -> None: ...


def arc(x: float, y: float, radius: float, from_degrees: float, to_degrees: float) -> list[Point]:
    angles = np.radians(np.linspace(from_degrees, to_degrees, 24))
    return list(zip(x + radius * np.cos(angles), y + radius * np.sin(angles), strict=True))


def rounded(corners: Sequence[Point]) -> list[Point]:
    """Smooth a polygon by cutting its corners again and again. A corner given twice stays sharp."""
    points = np.array(corners, float)
    for _ in range(3):
        following = np.roll(points, -1, axis=0)
        points = np.stack([0.75 * points + 0.25 * following, 0.25 * points + 0.75 * following], 1).reshape(
            -1, 2
        )
    return [(x, y) for x, y in points]
