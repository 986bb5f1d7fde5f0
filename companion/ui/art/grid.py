"""The grid on which every screen is laid out, from its top left corner."""

from typing import NamedTuple

SCREEN = (800, 480)
FINGER = 50  # 9 mm on a 7-inch screen: no touch area is smaller

Point = tuple[float, float]


class Box(NamedTuple):
    """A rectangle of the screen's grid."""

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

    def inset(self, margin: float) -> "Box":
        return Box(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)

    def columns(self, count: int, gap: float = 6) -> list["Box"]:
        step = (self.width + gap) / max(count, 1)
        return [Box(self.x + index * step, self.y, step - gap, self.height) for index in range(count)]

    def cells(self, count: int, across: int, gap: float = 6) -> list["Box"]:
        """Row by row."""
        return [cell for row in self.rows(-(-count // across), gap) for cell in row.columns(across, gap)][
            :count
        ]

    def rows(self, count: int, gap: float = 6) -> list["Box"]:
        step = (self.height + gap) / max(count, 1)
        return [Box(self.x, self.y + index * step, self.width, step - gap) for index in range(count)]
