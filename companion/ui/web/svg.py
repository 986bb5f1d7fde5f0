"""The table's own icons and map, as SVG."""

from collections.abc import Sequence
from functools import cache

from calibration.arrays import Picture
from companion.ui.art import theme
from companion.ui.art.grid import Box, Point
from companion.ui.art.icons import ICONS
from companion.ui.art.pen import Pen
from companion.ui.art.theme import Colour, as_hex
from companion.ui.web.messages import Drawing, SvgElement

CURRENT_COLOUR: Colour = (0, 0, 0, 0)  # stands for the colour that an icon's user gives it
WHOLE = Box(0, 0, 1, 1)


@cache
def icon_sheet() -> str:
    """Return every icon as an SVG symbol, which the page uses as #icon-NAME."""
    symbols = []
    for name, draw in ICONS.items():
        draw(pen := _SvgPen(), CURRENT_COLOUR)
        style = 'viewBox="0 0 100 100" stroke-linecap="round" stroke-linejoin="round"'
        symbols.append(f'<symbol id="icon-{name}" {style}>{"".join(pen.elements)}</symbol>')
    return "".join(symbols)


class SvgSurface:
    """A `Surface` that notes what is drawn on it. It takes one picture, which hides all that came before."""

    def __init__(self, box: Box) -> None:
        self.ground: Picture | None = None
        self._box, self._frame, self._part = box, box, WHOLE
        self._shapes: list[SvgElement] = []

    def drawing(self) -> Drawing:
        return Drawing((self._box.width, self._box.height), self._frame, self._part, tuple(self._shapes))

    def picture(self, box: Box, picture: Picture, part: Box = WHOLE) -> None:
        self.ground, self._shapes = picture, []
        self._frame, self._part = Box(*map(float, box)), Box(*map(float, part))

    def fill(self, box: Box, colour: Colour, corner: float = 8) -> None:
        self._add("rect", **box._asdict(), rx=corner, fill=as_hex(colour), opacity=colour[3])

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self._add("circle", cx=centre[0], cy=centre[1], r=radius, fill=as_hex(colour))

    def ring(self, centre: Point, radius: float, colour: Colour, width: float = 2) -> None:
        x, y = centre
        self._add("circle", cx=x, cy=y, r=radius, fill="none", stroke=as_hex(colour), stroke_width=width)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self._add("polyline", points=_listed(points), stroke=as_hex(colour), stroke_width=width)

    def icon(self, name: str, centre: Point, side: float, colour: Colour = theme.TEXT) -> None:
        self._add("use", **Box.around(centre, side / 2)._asdict(), href=f"#icon-{name}", color=as_hex(colour))

    def letter(self, centre: Point, letter: str, size: float, colour: Colour) -> None:
        self._add("text", letter, x=centre[0], y=centre[1] + 0.36 * size, font_size=size, fill=as_hex(colour))

    def _add(self, tag: str, text: str = "", /, **attributes: str | float) -> None:
        plain = {
            name.replace("_", "-"): value if isinstance(value, str) else round(float(value), 1)
            for name, value in attributes.items()
        }
        self._shapes.append(SvgElement(tag, plain, text))


class _SvgPen(Pen):
    """Draws an icon as a list of SVG elements."""

    def __init__(self) -> None:
        self.elements: list[str] = []

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        stroke = f'fill="none" stroke="{_paint(colour)}" stroke-width="{width:g}"'
        self.elements.append(f'<polyline points="{_listed(points)}" {stroke}/>')

    def _disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self.elements.append(f'<circle cx="{x:.3g}" cy="{y:.3g}" r="{radius:.3g}" fill="{_paint(colour)}"/>')

    def _polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        self.elements.append(f'<polygon points="{_listed(corners)}" fill="{_paint(colour)}"/>')

    def _rectangle(self, first: Point, last: Point, rounding: float, colour: Colour) -> None:
        (left, top), (right, bottom) = first, last
        place = f'x="{left:g}" y="{top:g}" width="{right - left:g}" height="{bottom - top:g}"'
        self.elements.append(f'<rect {place} rx="{rounding:g}" fill="{_paint(colour)}"/>')


def _paint(colour: Colour) -> str:
    return "currentColor" if colour == CURRENT_COLOUR else as_hex(colour)


def _listed(points: Sequence[Point]) -> str:
    return " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in points)
