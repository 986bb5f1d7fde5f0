"""Icons as pixels, drawn enlarged and then shrunk to smooth the edges."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from companion.ui.art.grid import Point
from companion.ui.art.pen import Pen
from companion.ui.art.theme import Colour

OVERSAMPLING = 4


class PixelPen(Pen):
    """Draws on a square picture."""

    def __init__(self, pixels: int) -> None:
        self._pixels = pixels
        self._scale = pixels * OVERSAMPLING / 100
        self._image = Image.new("RGBA", (pixels * OVERSAMPLING,) * 2)
        self._draw = ImageDraw.Draw(self._image)

    def picture(self) -> Image.Image:
        return self._image.resize((self._pixels,) * 2, Image.Resampling.LANCZOS)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self._draw.line(self._scaled(points), _rgba(colour), max(1, round(width * self._scale)))
        for x, y in points:
            self._disc(x, y, width / 2, colour)

    def _disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._draw.ellipse(self._scaled([(x - radius, y - radius), (x + radius, y + radius)]), _rgba(colour))

    def _polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        self._draw.polygon(self._scaled(corners), _rgba(colour))

    def _rectangle(self, first: Point, last: Point, rounding: float, colour: Colour) -> None:
        self._draw.rounded_rectangle(self._scaled([first, last]), rounding * self._scale, _rgba(colour))

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]


def _rgba(colour: Colour) -> tuple[int, ...]:
    return tuple(round(255 * value) for value in colour)
