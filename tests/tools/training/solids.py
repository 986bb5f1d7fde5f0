"""Surfaces as dense clouds of points, in millimetres with z up."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array

STEP_MM = 0.32  # fine enough to leave no hole at two pixels to the millimetre


@dataclass(frozen=True)
class Solid:
    """Points of a surface, each with its normal."""

    points: Array
    normals: Array

    def __add__(self, other: "Solid") -> "Solid":
        return Solid(np.vstack([self.points, other.points]), np.vstack([self.normals, other.normals]))

    def moved(self, by: ArrayLike) -> "Solid":
        return Solid(self.points + np.asarray(by, np.float32), self.normals)

    def turned(self, axis_and_angle: ArrayLike) -> "Solid":
        rotation = cv2.Rodrigues(np.asarray(axis_and_angle, np.float32))[0].T
        return Solid(self.points @ rotation, self.normals @ rotation)


def lathe(profile: ArrayLike, facets: int = 0) -> Solid:
    """A profile of (radius, height), from the bottom up, spun round z: smoothly, or into so many facets."""
    outline, outward = _along(profile)
    angles = np.linspace(0, 2 * np.pi, int(2 * np.pi * outline[:, 0].max() / STEP_MM) + 4, dtype=np.float32)
    facing = np.round(angles * facets / (2 * np.pi)) * 2 * np.pi / facets if facets else angles
    stretch = np.cos(np.pi / facets) / np.cos(angles - facing) if facets else 1

    def spun(pairs: Array, by: Array, scale: Array | float) -> Array:
        x, y = np.outer(pairs[:, 0], scale * np.cos(by)), np.outer(pairs[:, 0], scale * np.sin(by))
        return np.stack([x.ravel(), y.ravel(), pairs[:, 1].repeat(len(by))], axis=1).astype(np.float32)

    return Solid(spun(outline, angles, stretch), spun(outward, facing, 1))


def ball(radius: float, half_height: float | None = None) -> Solid:
    """Round the origin; flattened or drawn out if `half_height` differs."""
    angles = np.linspace(0, np.pi, 25)
    return lathe(np.column_stack([radius * np.sin(angles), -(half_height or radius) * np.cos(angles)]))


def rod(one: ArrayLike, other: ArrayLike, radius: float) -> Solid:
    span = np.subtract(other, one) + 1e-3
    length, angles = np.linalg.norm(span), np.linspace(0, np.pi, 10)
    heights = length * (angles > np.pi / 2) - radius * np.cos(angles)
    axis = np.cross([0, 0, 1], span)
    upright = lathe(np.column_stack([radius * np.sin(angles), heights]))
    return upright.turned(axis / np.linalg.norm(axis) * np.arccos(span[2] / length)).moved(one)


def slab(corners: ArrayLike, thickness: float) -> Solid:
    """An anticlockwise outline in x and z, cut from a plank that is this thick in y."""
    polygon = np.asarray(corners, np.float32)
    edge, outward = _along(np.vstack([polygon, polygon[:1]]))
    depths = np.arange(-thickness / 2, thickness / 2, STEP_MM)
    low = polygon.min(axis=0)
    cells = np.rint((polygon - low) / STEP_MM).astype(np.int32)
    filled = cv2.fillPoly(np.zeros(cells.max(axis=0)[::-1] + 1, np.uint8), [cells], (1,))
    face = np.argwhere(filled)[:, ::-1] * STEP_MM + low
    points = [np.insert(edge.repeat(len(depths), axis=0), 1, np.tile(depths, len(edge)), axis=1)]
    normals = [np.insert(outward.repeat(len(depths), axis=0), 1, 0, axis=1)]
    for side in (-1, 1):
        points.append(np.insert(face, 1, side * thickness / 2, axis=1))
        normals.append(np.tile([0, side, 0], (len(face), 1)))
    return Solid(np.vstack(points).astype(np.float32), np.vstack(normals).astype(np.float32))


def _along(corners: ArrayLike) -> tuple[Array, Array]:
    """Points at every step of a broken line, and the normals on its right."""
    line = np.asarray(corners, float)
    reach = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1) + 1e-6)])
    points = np.column_stack([np.interp(np.arange(0, reach[-1], STEP_MM), reach, axis) for axis in line.T])
    normals = np.gradient(points, axis=0)[:, ::-1] * [1, -1]
    return points, normals / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-9)
