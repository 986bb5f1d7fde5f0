"""A window onto a picture of the board, whole or magnified."""

import math
from collections.abc import Mapping

from calibration.arrays import Picture
from calibration.chart import Mark
from companion.ui.art.grid import Box, Point
from companion.ui.art.surface import Surface


class Viewport:
    """Fits a picture into a box, perhaps enlarged. A `Mark` is on the picture, a `Point` on the screen."""

    def __init__(self, box: Box, picture: Picture, zoom: float = 1, centre: Mark = (0.5, 0.5)) -> None:
        self._picture = picture
        rows, columns = picture.shape[:2]
        scale = zoom * min(box.width / columns, box.height / rows)
        self.size = (columns * scale, rows * scale)  # of the whole picture, on the screen
        width, height = min(box.width, self.size[0]), min(box.height, self.size[1])
        self.box = Box(box.centre[0] - width / 2, box.centre[1] - height / 2, width, height)
        across, down = width / self.size[0], height / self.size[1]
        left = min(max(centre[0] - across / 2, 0), 1 - across)
        top = min(max(centre[1] - down / 2, 0), 1 - down)
        self._part = Box(left, top, across, down)

    def draw(self, surface: Surface) -> None:
        surface.picture(self.box, self._picture, self._part)

    def point(self, mark: Mark) -> Point:
        x, y = (mark[0] - self._part.x) * self.size[0], (mark[1] - self._part.y) * self.size[1]
        return self.box.x + x, self.box.y + y

    def mark(self, point: Point) -> Mark:
        x, y = (point[0] - self.box.x) / self.size[0], (point[1] - self.box.y) / self.size[1]
        return min(max(self._part.x + x, 0), 1), min(max(self._part.y + y, 0), 1)

    def visible(self, marks: Mapping[str, Mark], margin: float = 3) -> dict[str, Point]:
        points = {name: self.point(mark) for name, mark in marks.items()}
        return {name: point for name, point in points.items() if self.box.inset(margin).holds(point)}

    def nearest(self, marks: Mapping[str, Mark], point: Point, within: float) -> str | None:
        gaps = {name: math.dist(point, at) for name, at in self.visible(marks).items()}
        return min((name for name in gaps if gaps[name] < within), key=gaps.__getitem__, default=None)
