"""A camera's pose and optics: the map from the board's millimetres to a picture's pixels."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array

# OpenCV's axes are right-handed, so with x east and y south its z points down.
UP_TO_DOWN = np.array([1.0, 1.0, -1.0])


@dataclass(frozen=True)
class Lens:
    """A camera's pose and optics, which turn points of the board into pixels."""

    size: tuple[int, int]  # width, height
    focal_px: float
    rvec: tuple[float, ...]
    tvec: tuple[float, ...]
    barrel: float = 0.0  # OpenCV's k1
    mirrored: bool = False  # the picture is flipped from left to right, as webcams often give it

    @cached_property
    def rotation(self) -> Array:
        return cv2.Rodrigues(np.array(self.rvec, float))[0]

    @cached_property
    def centre(self) -> Array:
        return np.asarray((np.array(self.size) - 1) / 2)

    @cached_property
    def focals(self) -> Array:
        """The focal lengths across and down, in pixels. The first is negative if the picture is mirrored."""
        return np.array([-self.focal_px if self.mirrored else self.focal_px, self.focal_px])

    @cached_property
    def matrix(self) -> Array:
        """OpenCV's camera matrix."""
        return np.vstack([np.column_stack([np.diag(self.focals), self.centre]), [0, 0, 1]])

    @cached_property
    def distortion(self) -> Array:
        """OpenCV's distortion coefficients."""
        return np.array([self.barrel, 0.0, 0.0, 0.0])

    @cached_property
    def position(self) -> Array:
        """Where the camera is, in the board's millimetres."""
        return np.asarray(-self.rotation.T @ self.tvec * UP_TO_DOWN)

    def project(self, points: ArrayLike) -> Array:
        """Return the pixel at which each point appears.

        `cv2.projectPoints` gives the same, but always works out its derivatives too. On the grids that
        plans and relocation project, that takes six times as long, and fifteen times the answer's memory.
        """
        seen = self._in_camera(points)
        flat = seen[..., :2] / seen[..., 2:]
        bend = 1 + self.barrel * (flat**2).sum(axis=-1, keepdims=True)
        return np.asarray(self.centre + self.focals * flat * bend)

    def px_per_mm(self, points: ArrayLike) -> Array:
        return np.asarray(self.focal_px / self._in_camera(points)[..., 2])

    def rays(self, pixels: ArrayLike) -> Array:
        """Return how far east and south each pixel's line of sight travels as it drops a millimetre."""
        seen = np.asarray(pixels, float)
        if not seen.size:  # OpenCV would give None
            return seen
        rays = cv2.undistortPoints(seen.reshape(-1, 1, 2), self.matrix, self.distortion, R=self.rotation.T)
        return np.asarray(rays.reshape(seen.shape))

    def point_under(self, pixels: ArrayLike, heights: ArrayLike) -> Array:
        """Return the point at a known height that each pixel shows, which reverses `project`."""
        up = np.asarray(heights, float)[..., None]
        return np.concatenate([self.position[:2] + self.rays(pixels) * (self.position[2] - up), up], axis=-1)

    def scaled_to(self, size: tuple[int, int]) -> "Lens":
        return replace(self, size=size, focal_px=self.focal_px * size[0] / self.size[0])

    def _in_camera(self, points: ArrayLike) -> Array:
        return np.asarray((np.asarray(points) * UP_TO_DOWN) @ self.rotation.T + self.tvec)
