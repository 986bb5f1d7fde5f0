"""The plan: the camera's picture redrawn as if from straight above, so that sizes are in millimetres."""

from functools import cached_property, lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array, Picture
from calibration.lens import Lens

LEVEL_MM = 40.0  # about halfway up the island, where relief shifts things least
GRID = 8  # the lens is smooth, so it is worked out once in every 8 x 8 pixels
_NO_MAP = np.empty(0, np.uint16)


class Plan:
    """Redraws pictures from above, over the rectangle from `corner` to `far_corner` in millimetres."""

    def __init__(
        self,
        lens: Lens,
        corner: ArrayLike,
        far_corner: ArrayLike,
        px_per_mm: float,
        nudge: Array | None = None,
    ) -> None:
        self.lens = lens
        self.px_per_mm = px_per_mm
        self.nudge = np.eye(3) if nudge is None else nudge
        self.corner, self.far_corner = np.asarray(corner, float), np.asarray(far_corner, float)
        columns, rows = np.ceil((self.far_corner - self.corner) * px_per_mm / GRID).astype(int)
        self.size = (int(columns * GRID), int(rows * GRID))

        # One more cell all round, since resizing does not extrapolate.
        cells = (
            np.dstack(np.meshgrid(np.arange(-1, columns + 1), np.arange(-1, rows + 1))) + 0.5
        ) * GRID - 0.5
        pixels = self.pixels(cells)
        inside = ((pixels >= 0) & (pixels <= np.subtract(lens.size, 1))).all(axis=2)
        self.in_view = _enlarged(np.where(inside, 255, 0).astype(np.uint8)) == 255
        # Sampling a much sharper picture directly would turn its fine grain into false patterns.
        self._shrink = step = max(1, int(lens.px_per_mm([*self.corner, LEVEL_MM]) / px_per_mm))
        whole = np.array(lens.size) // step
        low = np.clip(pixels.min(axis=(0, 1)) // step, 0, whole - 2).astype(int)
        high = np.clip(pixels.max(axis=(0, 1)) // step + 2, low + 2, whole).astype(int)
        (left, top), (right, bottom) = step * low, step * high
        self._cutting = np.s_[top:bottom, left:right]
        source = _enlarged(((pixels + 0.5) / step - 0.5 - low).astype(np.float32))
        self._maps = cv2.convertMaps(source, np.empty(0, np.float32), cv2.CV_16SC2)

    def nudged(self, homography: Array) -> "Plan":
        """Return a plan that draws a slightly moved board where this one drew it before the move."""
        return Plan(self.lens, self.corner, self.far_corner, self.px_per_mm, self.nudge @ homography)

    def draw(self, picture: Picture) -> Picture:
        return self.draw_cutting(self.cut(picture))

    def sketch(self, picture: Picture) -> Picture:
        """Draw the picture to the nearest pixel, which is three times as fast as `draw`."""
        return cv2.remap(
            self._at_scale(self.cut(picture)),
            self._nearest,
            _NO_MAP,
            cv2.INTER_NEAREST,
            None,
            cv2.BORDER_REPLICATE,
        )

    def cut(self, picture: Picture) -> Picture:
        """Return the part of a picture that `draw_cutting` needs."""
        return picture[self._cutting]

    def draw_cutting(self, cutting: Picture) -> Picture:
        return cv2.remap(self._at_scale(cutting), *self._maps, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)

    def _at_scale(self, cutting: Picture) -> Picture:
        scale = 1 / self._shrink
        return (
            cv2.resize(cutting, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            if scale < 1
            else cutting
        )

    @cached_property
    def _nearest(self) -> Array:
        exact = cv2.convertMaps(*self._maps, cv2.CV_32FC2)[0]
        return np.asarray(np.rint(exact), np.int16)

    def shows(self, at: Array) -> bool:
        """Say whether the camera's picture reaches this position."""
        pixel = self.pixels(at)
        return bool(((pixel >= 0) & (pixel < self.lens.size)).all())

    def locate(self, points: ArrayLike) -> Array:
        """Return where points of the board appear on the plan. Height shifts them away from the camera."""
        return np.asarray((self.level_of(self.lens, points) - self.corner) * self.px_per_mm)

    def leans(self, points: Array) -> Array:
        """Return how far each point of the board shifts on the plan for a millimetre of height."""
        return np.asarray(self.locate(points + np.array([0, 0, 1])) - self.locate(points))

    def lean_at(self, at: Array) -> Array:
        """Return how far a thing at each position of the plan shifts for a millimetre of height."""
        camera = self.lens.position
        return np.asarray((at + (self.corner - camera[:2]) * self.px_per_mm) / (camera[2] - LEVEL_MM))

    @staticmethod
    def level_of(lens: Lens, points: ArrayLike) -> Array:
        """Return where the lines of sight to these points cross the level plane, in millimetres."""
        camera, points = lens.position, np.asarray(points, float)
        spread = (camera[2] - LEVEL_MM) / (camera[2] - points[..., 2:])
        return np.asarray(camera[:2] + (points[..., :2] - camera[:2]) * spread)

    def point_at(self, at: Array, heights: Array) -> Array:
        """Return the point at a known height that each position shows, which reverses `locate`."""
        camera, level = self.lens.position, self.corner + at / self.px_per_mm
        shrink = (camera[2] - heights[..., None]) / (camera[2] - LEVEL_MM)
        return np.concatenate([camera[:2] + (level - camera[:2]) * shrink, heights[..., None]], axis=-1)

    def pixels(self, at: Array) -> Array:
        moved = at @ self.nudge[:, :2].T + self.nudge[:, 2]
        at = moved[..., :2] / moved[..., 2:]
        return self.lens.project(self.point_at(at, np.full(at.shape[:-1], LEVEL_MM)))


@lru_cache(maxsize=2)
def rescaled(plan: Plan, picture_size: tuple[int, int], px_per_mm: float) -> Plan:
    """Return the same plan at another resolution, to be drawn from pictures of another size."""
    zoom = np.diag([plan.px_per_mm / px_per_mm] * 2 + [1])
    nudge = np.linalg.inv(zoom) @ plan.nudge @ zoom
    return Plan(plan.lens.scaled_to(picture_size), plan.corner, plan.far_corner, px_per_mm, nudge)


def _enlarged(cells: Array) -> Array:
    return cv2.resize(cells, None, fx=GRID, fy=GRID)[GRID:-GRID, GRID:-GRID]


def shrunk(picture: Picture, factor: int) -> Picture:
    """Shrink a picture by a power of two. Halving again and again is far quicker than one step."""
    for _ in range(factor.bit_length() - 1):
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return picture
