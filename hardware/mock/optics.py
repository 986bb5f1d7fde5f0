"""How the simulated camera turns the table into pixels, worked out by OpenCV and by none of the product."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array

Z_DOWN = np.array([1.0, 1.0, -1.0])  # OpenCV's axes are right-handed: with x east and y south, z is down
_ITERATIONS = (cv2.TERM_CRITERIA_COUNT, 12, 0.0)


@dataclass(frozen=True)
class Optics:
    """The simulated camera's pose and lens. Points are in the board's millimetres, with their height."""

    size: tuple[int, int]  # width and height, in pixels
    focal_px: float
    rvec: tuple[float, ...]
    tvec: tuple[float, ...]
    distortion: tuple[float, ...] = (0, 0, 0, 0)  # OpenCV's k1, k2, p1 and p2
    off_centre: tuple[float, float] = (0, 0)  # how far the lens's axis misses the middle, in picture widths

    @cached_property
    def rotation(self) -> Array:
        return cv2.Rodrigues(np.array(self.rvec, float))[0]

    @cached_property
    def position(self) -> Array:
        """Where the camera hangs."""
        return np.asarray(-self.rotation.T @ self.tvec * Z_DOWN)

    def project(self, points: ArrayLike) -> Array:
        """Return the pixel at which each point appears."""
        down = np.multiply(points, Z_DOWN)
        pixels = cv2.projectPoints(down.reshape(-1, 3), *self._pose, *self._lens)[0]
        return np.asarray(pixels.reshape(*down.shape[:-1], 2))

    def px_per_mm(self, points: ArrayLike) -> Array:
        return np.asarray(self.focal_px / (np.multiply(points, Z_DOWN) @ self.rotation[2] + self.tvec[2]))

    def rays(self, pixels: ArrayLike) -> Array:
        """Return how far east and south each pixel's line of sight travels as it drops a millimetre."""
        seen = np.asarray(pixels, float)
        rays = cv2.undistortPointsIter(
            seen.reshape(-1, 1, 2), *self._lens, self.rotation.T, np.eye(3), _ITERATIONS
        )
        return np.asarray(rays.reshape(seen.shape))

    def point_under(self, pixels: ArrayLike, heights: ArrayLike) -> Array:
        """Return the point at a known height that each pixel shows."""
        up = np.asarray(heights, float)[..., None]
        return np.concatenate([self.position[:2] + self.rays(pixels) * (self.position[2] - up), up], axis=-1)

    def scaled_to(self, size: tuple[int, int]) -> "Optics":
        """Return the same view at another resolution."""
        return replace(self, size=size, focal_px=self.focal_px * size[0] / self.size[0])

    @cached_property
    def _pose(self) -> tuple[Array, Array]:
        return np.array(self.rvec, float), np.array(self.tvec, float)

    @cached_property
    def _lens(self) -> tuple[Array, Array]:
        x, y = (np.array(self.size) - 1) / 2 + np.multiply(self.off_centre, self.size[0])
        matrix = np.array([[self.focal_px, 0, x], [0, self.focal_px, y], [0, 0, 1]])
        return matrix, np.array(self.distortion, float)
