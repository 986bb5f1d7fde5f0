"""The owner's own picture of the board, turned north up and cropped, with the places marked on it."""

import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array, Picture
from calibration.layout import Layout
from calibration.lens import Lens
from calibration.model import Calibration
from calibration.plan import Plan

MARGIN_MM = 30
PX_PER_MM = 2.0
GROUND = (67, 93, 47)  # blue, green and red of a chart with no picture

Mark = tuple[float, float]  # fractions of a picture's width and height


class Chart:
    """The board drawn north up, which converts between its own marks, millimetres and the camera's pixels."""

    def __init__(self, lens: Lens, points: Array, picture: Picture) -> None:
        level = Plan.level_of(lens, points)
        self._corners = (level.min(axis=0) - MARGIN_MM, level.max(axis=0) + MARGIN_MM)
        self._plan = Plan(lens, *self._corners, PX_PER_MM)
        self._live_plan: Plan | None = None
        self.picture = self._plan.draw(picture) * self._plan.in_view[..., None]

    @classmethod
    def of(cls, calibration: Calibration) -> "Chart":
        return cls(calibration.lens, calibration.points, calibration.bare_board)

    @classmethod
    def blank(cls, layout: Layout) -> "Chart":
        """Return a chart of plain ground, for an owner with no camera."""
        width, depth = layout.size_mm
        lens = Lens(
            (800, 800), focal_px=1e5, rvec=(0, 0, 0), tvec=(-width / 2, -depth / 2, 1e5 * width / 700)
        )
        return cls(lens, layout.points, np.full((800, 800, 3), GROUND, np.uint8))

    def live(self, small: Picture) -> Picture:
        if self._live_plan is None:
            lens = self._plan.lens.scaled_to((small.shape[1], small.shape[0]))
            self._live_plan = Plan(lens, *self._corners, PX_PER_MM / 2)
        return self._live_plan.draw(small)[: self._plan.size[1] // 2, : self._plan.size[0] // 2]

    def mark(self, point: ArrayLike) -> Mark:
        x, y = (self._plan.locate(point) / self._plan.size).tolist()
        return x, y

    def marks(self, calibration: Calibration) -> dict[str, Mark]:
        return {name: self.mark(place.point) for name, place in calibration.places.items()}

    def pixel(self, mark: Mark) -> Array:
        """Return where a mark on the chart is in the camera's own picture."""
        return self._plan.pixels(np.multiply(mark, self._plan.size))

    def point(self, mark: Mark, height: float) -> Array:
        return self._plan.point_at(np.multiply(mark, self._plan.size), np.array(height))
