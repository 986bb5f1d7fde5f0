"""The grid on which every screen is laid out, and the boxes into which it is cut.

A screen is laid out by cutting one box into smaller ones. In a list of sizes, `...` takes the room left over:

>>> title, body, keys = Box(0, 0, 800, 480).rows([50, ..., 60], gap=10)
>>> body
Box(x=0, y=60, width=800, height=350.0)
>>> [key.width for key in keys.columns(2, gap=10)]
[395.0, 395.0]
"""

from collections.abc import Iterator, Sequence
from types import EllipsisType
from typing import NamedTuple

SCREEN = (800, 480)
FINGER = 50  # 9 mm on a 7-inch screen: no touch area is smaller
GAP = 6

Point = tuple[float, float]
Sizes = int | Sequence[float | EllipsisType]  # a number of equal parts, or the size of each


class Box(NamedTuple):
    """A rectangle of the grid, measured from the screen's top left corner."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, radius: float) -> "Box":
        return cls(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius)

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x <= self.width and 0 <= point[1] - self.y <= self.height

    def rows(self, heights: Sizes, gap: float = GAP) -> list["Box"]:
        return [self._replace(y=y, height=height) for y, height in _cut(self.y, self.height, heights, gap)]

    def columns(self, widths: Sizes, gap: float = GAP) -> list["Box"]:
        return [self._replace(x=x, width=width) for x, width in _cut(self.x, self.width, widths, gap)]

    def cells(self, count: int, across: int, gap: float = GAP, *, downwards: bool = False) -> list["Box"]:
        """Cut a grid that is `across` cells wide. They are given row by row, or else column by column."""
        down = -(-count // across)
        if downwards:
            return [cell for column in self.columns(across, gap) for cell in column.rows(down, gap)][:count]
        return [cell for row in self.rows(down, gap) for cell in row.columns(across, gap)][:count]

    def inset(self, sides: float, ends: float | None = None) -> "Box":
        """Leave a margin all round, or one at the sides and another at the top and bottom."""
        ends = sides if ends is None else ends
        return Box(self.x + sides, self.y + ends, self.width - 2 * sides, self.height - 2 * ends)

    def top(self, height: float) -> "Box":
        return self._replace(height=height)

    def bottom(self, height: float) -> "Box":
        return self._replace(y=self.y + self.height - height, height=height)

    def left(self, width: float) -> "Box":
        return self._replace(width=width)

    def right(self, width: float) -> "Box":
        return self._replace(x=self.x + self.width - width, width=width)

    def middle(self, width: float, height: float) -> "Box":
        return self.inset((self.width - width) / 2, (self.height - height) / 2)


PAGE = Box(0, 0, *SCREEN).inset(GAP)  # the screen, less its margin


def _cut(start: float, length: float, sizes: Sizes, gap: float) -> Iterator[tuple[float, float]]:
    parts: Sequence[float | EllipsisType] = [...] * sizes if isinstance(sizes, int) else sizes
    spare = length - gap * (len(parts) - 1) - sum(part for part in parts if part is not ...)
    for part in parts:
        size = spare / parts.count(...) if part is ... else part
        yield start, size
        start += size + gap
