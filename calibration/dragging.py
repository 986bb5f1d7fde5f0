"""Moving places by hand, with their neighbours following."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from calibration.model import Calibration

# How far a drag is felt. More moves a whole trail at once, and disturbs places that were right.
FOLLOW_MM = 30.0


def dragged(calibration: Calibration, pixels: Mapping[str, ArrayLike]) -> Calibration:
    """Move each named place to its pixel. Its neighbours follow, the less the farther they are."""
    points = calibration.points
    held = [list(calibration.places).index(name) for name in pixels]
    pulls = calibration.lens.point_under(np.array(list(pixels.values())), points[held, 2]) - points[held]
    sway = np.exp(-np.linalg.norm(points[:, None, :2] - points[held, :2], axis=-1) / FOLLOW_MM)
    moved = points + sway @ np.linalg.lstsq(sway[held], pulls, rcond=None)[0]
    return calibration.with_points(dict(zip(calibration.places, moved, strict=True)))
