"""Finding patches of given colours where the picture differs from the bare board."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.comparison import PX_PER_MM, Difference
from companion.vision.silhouettes import HALF, Patch

REACH = HALF + round(12 * PX_PER_MM)  # half the side of the square examined round a blob
SMALLEST_MM2, PAWN_MM2, LARGEST_MM2 = 25, 220, 880
BLOBS_PER_COLOUR = 8


@dataclass(frozen=True)
class Blob:
    patch: Patch
    corner: Array  # of the patch, on the plan
    tone: Array

    @property
    def middle(self) -> Array:
        moments = cv2.moments(self.patch.likeness)
        return np.asarray(self.corner + np.array([moments["m10"], moments["m01"]]) / moments["m00"])


def find_blobs(difference: Difference, tones: Sequence[Array], known: Array) -> list[list[Blob]]:
    """For each tone, the blobs that look like it. No pixel counts for two of the tones."""
    where = np.nonzero(difference.changed > 0)
    seen = difference.tones[where]
    alike = np.reshape([likeness(seen, tone) for tone in tones], (len(tones), len(seen)))
    alike *= alike >= alike.max(axis=0, initial=0)
    found = []
    for row in alike:
        colour_map = np.zeros_like(difference.changed)
        colour_map[where] = np.clip(2.5 * row - 0.25, 0, 1) * difference.changed[where]
        found.append(list(_blobs(colour_map, difference.tones, known)))
    return found


def likeness(tones: Array, tone: Array) -> Array:
    """Strict about hue, lenient about its strength, and blind to lightness: shade and shine change those."""
    tints, tint = tones[..., 1:], tone[1:]
    strength = max(float(np.linalg.norm(tint)), 1e-3)
    along = (tints @ tint / strength - strength) / (0.08 + 0.3 * strength)
    across = tints @ [-tint[1], tint[0]] / strength / (0.07 + 0.08 * strength)
    return np.asarray(np.exp(-(along**2 + across**2) / 2))


def _blobs(colour_map: Array, tones: Array, known: Array) -> Iterator[Blob]:
    strong = colour_map > 0.4
    solid = cv2.morphologyEx(strong.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    outlines, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    plausible = [outline for outline in outlines if SMALLEST_MM2 < _area_mm2(outline) < LARGEST_MM2]
    plausible.sort(key=lambda outline: abs(math.log(_area_mm2(outline) / PAWN_MM2)))
    for outline in plausible[:BLOBS_PER_COLOUR]:
        x, y, width, height = cv2.boundingRect(outline)
        middle, size = (x + width // 2, y + height // 2), (2 * REACH + 1,) * 2
        corner, inside = np.subtract(middle, REACH), np.zeros(size, np.uint8)
        cv2.drawContours(inside, [outline - corner], 0, (1,), -1)
        known_here = cv2.getRectSubPix(known, size, middle)
        if np.count_nonzero(inside * known_here) >= SMALLEST_MM2 * PX_PER_MM**2:
            filled = np.maximum(cv2.getRectSubPix(colour_map, size, middle), 0.7) * inside
            box = np.s_[y : y + height, x : x + width]
            yield Blob(Patch(filled, known_here > 0), corner, np.median(tones[box][strong[box]], axis=0))


def _area_mm2(outline: Array) -> float:
    return cv2.contourArea(outline) / PX_PER_MM**2
