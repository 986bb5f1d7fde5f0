"""The places that a camera cannot see from where it hangs."""

from collections.abc import Mapping
from itertools import compress

import numpy as np

from calibration.arrays import Array
from calibration.lens import Lens

IDOL_RADIUS_MM, IDOL_HEIGHT_MM = 22.0, 75.0  # estimates, from the survey's photograph
PAWN_MIDDLE_MM = 12.0


def hidden_places(lens: Lens, places: Mapping[str, Array], idol: Array) -> frozenset[str]:
    """Return the places that are outside the picture, or behind the idol."""
    points = np.array(list(places.values()))
    return frozenset(compress(places, out_of_frame(lens, points) | _behind_idol(lens, points, idol)))


def out_of_frame(lens: Lens, points: Array) -> Array:
    pixels = lens.project(points)
    return np.asarray(((pixels < 0) | (pixels >= lens.size)).any(axis=1))


def _behind_idol(lens: Lens, points: Array, idol: Array) -> Array:
    """Return whether the line of sight to the middle of a pawn on each point passes through the idol."""
    pawns = points + np.array([0, 0, PAWN_MIDDLE_MM])
    towards = (lens.position - pawns) / (lens.position[2] - pawns[:, 2:])
    climbs = idol[2] + np.linspace(0, IDOL_HEIGHT_MM, 16)[:, None] - pawns[:, 2]
    gaps = np.linalg.norm(pawns[:, :2] + climbs[..., None] * towards[:, :2] - idol[:2], axis=-1)
    return np.asarray(((gaps < IDOL_RADIUS_MM) & (climbs > 0)).any(axis=0))
