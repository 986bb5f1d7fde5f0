"""Finding a round outline near a guess, whatever the colours inside it."""

from typing import NamedTuple

import cv2
import numpy as np

from calibration.arrays import Array, Picture

GUESS_PX, SHIFT_PX = 12, 9  # the patch is resized so that the guess has this radius; its centre may move so
RADII_PX = np.arange(7, 19)
FAINT_EDGE = 0.5  # of a squared gradient: edges count by their direction alone, unless they are this weak

_HALF = int(RADII_PX[-1]) + 2
_OFFSETS = np.add.outer(1j * np.arange(-_HALF, _HALF + 1), np.arange(-_HALF, _HALF + 1))


class Rim(NamedTuple):
    """A circle in a picture."""

    roundness: float  # 1 if an edge runs all the way along it; paint scores about 0.35
    x: float
    y: float
    radius: float


def rim_near(picture: Picture, x: float, y: float, radius: float) -> Rim:
    """Return the roundest outline close to a guessed circle. All lengths are in pixels."""
    side = 2 * (_HALF + SHIFT_PX) + 1
    cut = round(side * radius / GUESS_PX)
    patch = cv2.getRectSubPix(picture, (cut, cut), (float(x), float(y)))
    logs = np.log(cv2.resize(patch, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32) + 16)
    slopes = cv2.Sobel(logs, -1, 1, 0) + 1j * cv2.Sobel(logs, -1, 0, 1)
    # Squaring doubles the angle, so that light on dark and dark on light count alike.
    edges = _two_layers((slopes**2).sum(axis=2) / ((abs(slopes) ** 2).sum(axis=2) + FAINT_EDGE))
    rims, scale = [], cut / side
    for size in RADII_PX.tolist():
        ring = np.exp(-(((abs(_OFFSETS) - size) / 0.7) ** 2))
        pattern = _two_layers(ring / ring.sum() * np.exp(2j * np.angle(_OFFSETS)))
        _, best, _, (left, top) = cv2.minMaxLoc(cv2.matchTemplate(edges, pattern, cv2.TM_CCORR))
        rims.append(Rim(best, x + (left - SHIFT_PX) * scale, y + (top - SHIFT_PX) * scale, size * scale))
    return max(rims)


def _two_layers(values: Array) -> Array:
    return np.dstack([values.real, values.imag]).astype(np.float32)
