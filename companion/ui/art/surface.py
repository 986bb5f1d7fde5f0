"""What the map is drawn on: the table's screen, or a phone's page."""

from collections.abc import Sequence
from typing import Protocol

from calibration.arrays import Picture
from companion.ui.art.grid import Box, Point
from companion.ui.art.theme import Colour


class Surface(Protocol):
    """Takes shapes in the units of a grid, each over the last."""

    def fill(self, box: Box, colour: Colour, corner: float = ...) -> None: ...

    def disc(self, centre: Point, radius: float, colour: Colour) -> None: ...

    def ring(self, centre: Point, radius: float, colour: Colour, width: float = ...) -> None: ...

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None: ...

    def picture(self, box: Box, picture: Picture, part: Box = ...) -> None:
        """Stretch a picture over a box, or only a `part` of it, which is given in fractions."""

    def icon(self, name: str, centre: Point, side: float, colour: Colour = ...) -> None: ...

    def letter(self, centre: Point, letter: str, size: float, colour: Colour) -> None:
        """Write a bold character or two."""
