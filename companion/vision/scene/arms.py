"""Telling an arm from its shadow in small pictures, by comparing with an earlier one."""

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.comparison import tones_of

RECOLOURED, RELIT = 0.12, 0.15
SHADE_TINTS = 0.3  # what light reaches a shadow has another colour than the lamp's
PATTERN_KEPT = 0.6
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Backdrop:
    """A picture of the table at rest, at about 5 mm to a pixel."""

    def __init__(self, picture: Picture) -> None:
        self._tones = tones_of(picture)
        self._pattern = _fine(self._tones[..., 0])
        self._strength = _local(self._pattern**2)

    def intruders(self, picture: Picture, least_pixels: float) -> Array:
        """A mask of the large things that have come in."""
        tones = tones_of(picture)
        lightness, red, yellow = cv2.split(tones - self._tones)
        tint, pattern = cv2.magnitude(red, yellow), _fine(tones[..., 0])
        kept = _local(self._pattern * pattern) / np.sqrt(self._strength * _local(pattern**2) + 1e-7)
        foreign = ((tint > RECOLOURED) | (abs(lightness) > RELIT)) & (kept < PATTERN_KEPT)
        foreign |= tint > 2 * RECOLOURED + SHADE_TINTS * abs(lightness)
        solid = cv2.morphologyEx(foreign.astype(np.uint8), cv2.MORPH_CLOSE, _NEIGHBOURS)
        solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, _NEIGHBOURS)
        outlines, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        large = [outline for outline in outlines if cv2.contourArea(outline) > least_pixels]
        return cv2.drawContours(np.zeros_like(solid), large, -1, (1,), -1)


def _fine(lightness: Array) -> Array:
    return np.asarray(lightness - cv2.blur(lightness, (3, 3)))


def _local(values: Array) -> Array:
    return cv2.blur(values, (5, 5))
