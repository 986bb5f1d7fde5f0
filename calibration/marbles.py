"""Finding the marbles on their perches, which give the first guess of where the board is."""

from itertools import permutations

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.layout import MARBLE_RADIUS_MM

SEARCH_WIDTH = 1200
CANDIDATES = 12
MAX_MISFIT_MM = 16
MAX_SQUASH = 1.45  # a tilt of 25 degrees alone gives 1.1; perspective and relief add the rest


def red_discs(picture: Picture) -> Array:
    """The most marble-like things in the picture, as rows of x, y and radius, the best first."""
    scale = min(1.0, SEARCH_WIDTH / max(picture.shape[:2]))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA).astype(np.float32)
    blue, green, red = cv2.split(small + 12)
    # Closing fills the lamp's highlight; opening removes painted lava, which is red only in streaks.
    redness = np.clip(np.log(red / np.maximum(green, blue)), 0, None)
    found = []
    for radius in np.geomspace(4, 26, 9):
        solid = cv2.morphologyEx(redness, cv2.MORPH_CLOSE, _disc(0.25 * radius))
        solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, _disc(0.5 * radius))
        contrast = cv2.GaussianBlur(solid, (0, 0), 0.55 * radius) - cv2.GaussianBlur(solid, (0, 0), radius)
        peaks = (contrast == cv2.dilate(contrast, np.ones((9, 9), np.uint8))) & (contrast > 0.04)
        found += [(contrast[y, x], x, y, radius) for y, x in np.argwhere(peaks)]
    discs: list[tuple[float, float, float]] = []
    for _, x, y, radius in sorted(found, reverse=True):
        if len(discs) < CANDIDATES and all(np.hypot(x - u, y - v) > radius + r for u, v, r in discs):
            discs.append((x, y, radius))
    return np.asarray(
        (np.reshape(discs, (-1, 3)) + np.array([0.5, 0.5, 0])) / scale - np.array([0.5, 0.5, 0])
    )


def arrangements(discs: Array, perches: Array) -> list[Array]:
    """The ways of seating discs on the perches that a camera could really see, the likeliest first."""
    orders = np.array(list(permutations(range(len(discs)), len(perches))), int).reshape(-1, len(perches))
    seated = discs[orders]
    board = np.column_stack([perches[:, :2], np.ones(len(perches))])
    affine = np.linalg.pinv(board) @ seated[..., :2]
    stretch = np.linalg.svd(affine[:, :2], compute_uv=False)
    px_per_mm = stretch.mean(axis=1)
    misfit = np.linalg.norm(board @ affine - seated[..., :2], axis=-1).max(axis=1) / px_per_mm
    wrong_size = abs(np.log(seated[..., 2] / (MARBLE_RADIUS_MM * px_per_mm[:, None]))).max(axis=1)
    possible = (
        (np.linalg.det(affine[:, :2]) > 0)
        & (stretch[:, 0] < MAX_SQUASH * stretch[:, 1])
        & (misfit < MAX_MISFIT_MM)
        & (wrong_size < 0.55)
    )
    doubt = misfit / MAX_MISFIT_MM + orders.mean(axis=1) / 3 + wrong_size
    return [seated[index, :, :2] for index in np.argsort(doubt) if possible[index]]


def _disc(radius: float) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(radius) + 1,) * 2)
