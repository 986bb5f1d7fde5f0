"""Calibrating with the detector's help, for marbles that are not red."""

from functools import partial

import cv2
import numpy as np

from calibration import fit
from calibration.arrays import Array, Picture
from calibration.layout import Layout
from calibration.model import Calibration
from companion.vision.network import STRIDE
from companion.vision.pieces.detector import PieceKind, TopView
from companion.vision.pieces.network_detector import NetworkDetector

BOARD_SHARES = (0.95, 0.7, 0.5)  # how much of the picture's height the board is guessed to fill
CANDIDATES = 9  # more copes with more clutter, and takes far longer
POSSIBLE = 0.1  # the probability from which a thing is tried as a marble; lower tries more false ones


def calibrate(layout: Layout, picture: Picture) -> Calibration:
    """Find the board by its red marbles, or failing those by whatever the detector takes for marbles."""
    return fit.calibrate(layout, picture, [*fit.RED_MARBLES, partial(_any_marbles, layout)])


def _any_marbles(layout: Layout, picture: Picture) -> Array:
    """Return rows of x, y and radius, the likeliest first. The scale is unknown, so several are tried."""
    found: list[tuple[float, Array]] = []
    for share in BOARD_SHARES:
        scale = min(layout.size_mm) / (share * min(picture.shape[:2]))
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        small = small[: len(small) // STRIDE * STRIDE, : small.shape[1] // STRIDE * STRIDE]
        for thing in NetworkDetector().detect(TopView(small, small, np.zeros((2, *small.shape[:2])))):
            if (chance := thing.probability * thing.kinds[PieceKind.MARBLE]) > POSSIBLE:
                found.append((chance, np.array([*thing.middle + 0.5, thing.width_mm / 2]) / scale))
    merged: list[tuple[float, Array]] = []
    for _, disc in sorted(found, key=lambda one: -one[0]):
        if all(np.linalg.norm((disc - known)[:2]) > known[2] for _, known in merged):
            merged.append(
                (sum(score for score, other in found if np.linalg.norm((disc - other)[:2]) < disc[2]), disc)
            )
    return np.reshape([disc for _, disc in sorted(merged, key=lambda one: -one[0])[:CANDIDATES]], (-1, 3))
