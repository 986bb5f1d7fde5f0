"""The shape of the simulated island: a height for every square millimetre."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array
from calibration.layout import Layout

SHORE_MM = 30  # how far the land reaches beyond the outermost trail


class Relief:
    """The height of the simulated board at each point."""

    def __init__(self, layout: Layout, error_mm: float, rng: np.random.Generator) -> None:
        width, depth = (round(side) for side in layout.size_mm)
        anchors = np.array([*layout.points, *layout.perches.values(), layout.idol])
        dry = np.array(
            [place.mm[:2] for place in layout.places if place.kind not in ("water", "dock")], np.int32
        )

        self.from_trail = _distance_from_trails(layout, (depth, width))
        outside = np.full((depth, width), 255, np.uint8)
        cv2.fillConvexPoly(outside, cv2.convexHull(dry), (0,))
        for place in layout.places:
            if place.radius_mm and place.kind != "water":
                cv2.circle(
                    outside, (round(place.mm[0]), round(place.mm[1])), round(place.radius_mm), (0,), -1
                )
        bays = np.clip(self.from_trail / 25, 0, 1) * 8 * clouds((depth, width), 45, rng)
        offshore = 1.15 * cv2.distanceTransform(outside, cv2.DIST_L2, 3) + bays
        self.inland = np.clip(1 - offshore / SHORE_MM, -1, 1)  # 0 at the water's edge

        wild = np.clip((self.from_trail - 10) / 18, 0, 1)
        crags = wild * (7 + 7 * clouds((depth, width), 30, rng))
        error = error_mm * np.tanh(clouds((depth, width), 220, rng))
        land = _through(anchors, (depth, width)) + crags + error
        self.heights = cv2.GaussianBlur(
            (np.maximum(land, 0) * np.clip(1.4 * self.inland, 0, 1)).astype(np.float32), (0, 0), 3
        )

    def ground(self, at: ArrayLike) -> Array:
        """Return the point of the surface above a position on the table."""
        east, south = np.asarray(at, float)[:2]
        depth, width = self.heights.shape
        row, column = min(max(round(south), 0), depth - 1), min(max(round(east), 0), width - 1)
        return np.array([east, south, self.heights[row, column]])


def clouds(shape: tuple[int, ...], grain: float, rng: np.random.Generator) -> Array:
    """Return smooth noise of about unit strength, with features `grain` cells across."""
    coarse = rng.standard_normal((int(shape[0] / grain) + 2, int(shape[1] / grain) + 2), np.float32)
    return np.asarray(cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC))


def _distance_from_trails(layout: Layout, shape: tuple[int, int]) -> Array:
    wild = np.full(shape, 255, np.uint8)
    for link in layout.links:
        cv2.polylines(wild, [np.array([layout.by_id[name].mm[:2] for name in link], np.int32)], False, (0,))
    for place in layout.places:
        cv2.circle(wild, (round(place.mm[0]), round(place.mm[1])), round(place.radius_mm), (0,), -1)
    return cv2.distanceTransform(wild, cv2.DIST_L2, 3)


def _through(anchors: Array, shape: tuple[int, int], step: int = 4) -> Array:
    """Return a smooth surface near the given heights, by inverse-distance weighting."""
    south, east = np.mgrid[step / 2 : shape[0] : step, step / 2 : shape[1] : step]
    weights = ((east[..., None] - anchors[:, 0]) ** 2 + (south[..., None] - anchors[:, 1]) ** 2 + 150) ** -2.5
    coarse = weights @ anchors[:, 2] / weights.sum(axis=-1)
    return np.asarray(cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC))
