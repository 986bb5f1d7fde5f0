"""Drawing on a square of 100 units, enlarged and then shrunk to smooth the edges."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from companion.ui.kivy.theme import INK, Colour

OVERSAMPLING = 4

Point = tuple[float, float]


class Pen:
    """Draws the shapes of an icon."""

    def __init__(self, pixels: int) -> None:
        self._pixels = pixels
        self._scale = pixels * OVERSAMPLING / 100
        self._image = Image.new("RGBA", (pixels * OVERSAMPLING,) * 2)
        self._draw = ImageDraw.Draw(self._image)

    def picture(self) -> Image.Image:
        return self._image.resize((self._pixels,) * 2, Image.Resampling.LANCZOS)

    def disc(self, x: float, y: float, radius: float, colour: Colour, edge: float = 0) -> None:
        if edge:
            self.disc(x, y, radius + edge, INK)
        self._draw.ellipse(self._scaled([(x - radius, y - radius), (x + radius, y + radius)]), _rgba(colour))

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self._draw.line(self._scaled(points), _rgba(colour), max(1, round(width * self._scale)))
        for x, y in points:
            self.disc(x, y, width / 2, colour)

    def shape(self, corners: Sequence[Point], colour: Colour, edge: float = 0) -> None:
        if edge:
            self.line([*corners, corners[0]], INK, 2 * edge)
        self._draw.polygon(self._scaled(corners), _rgba(colour))

    def slab(
        self, left: float, top: float, right: float, bottom: float, colour: Colour, edge: float = 0
    ) -> None:
        if edge:
            self.slab(left - edge, top - edge, right + edge, bottom + edge, INK)
        corner = min(right - left, bottom - top) * self._scale / 5
        self._draw.rounded_rectangle(self._scaled([(left, top), (right, bottom)]), corner, _rgba(colour))

    def arrow(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        (x, y), (from_x, from_y) = points[-1], points[-2]
        heading = math.atan2(y - from_y, x - from_x)
        head = [
            (x + 1.5 * width * math.cos(heading + turn), y + 1.5 * width * math.sin(heading + turn))
            for turn in (0, 2, -2)
        ]
        self.line(points, colour, width)
        self.shape(head, colour)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]


def arc(x: float, y: float, radius: float, from_degrees: float, to_degrees: float) -> list[Point]:
    angles = np.radians(np.linspace(from_degrees, to_degrees, 24))
    return list(zip(x + radius * np.cos(angles), y + radius * np.sin(angles), strict=True))


def rounded(corners: Sequence[Point]) -> list[Point]:
    """A closed curve, by cutting the corners again and again. A corner given twice stays sharp."""
    points = np.array(corners, float)
    for _ in range(3):
        following = np.roll(points, -1, axis=0)
        points = np.stack([0.75 * points + 0.25 * following, 0.25 * points + 0.75 * following], 1).reshape(
            -1, 2
        )
    return [(x, y) for x, y in points]


def _rgba(colour: Colour) -> tuple[int, ...]:
    return tuple(round(255 * value) for value in colour)
