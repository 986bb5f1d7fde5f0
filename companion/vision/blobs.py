"""Finding patches of given colours where the picture differs from the bare board."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.comparison import PX_PER_MM, Difference
from companion.vision.silhouettes import HALF, Patch

REACH = HALF + round(12 * PX_PER_MM)  # half the side of the square examined round a blob
SMALLEST_MM2, PAWN_MM2, LARGEST_MM2 = 25, 220, 880
BLOBS_PER_COLOUR = 8
STRONG = 100  # of 255
BALL_FIT = 0.56


@dataclass(frozen=True)
class Blob:
    patch: Patch
    corner: Array  # of the patch, on the plan
    tones: Array  # of each of...
    pixels: tuple[Array, ...]  # ...these rows and columns of the plan

    @cached_property
    def tone(self) -> Array:
        return np.asarray(np.sort(self.tones, axis=0)[len(self.tones) // 2])

    @cached_property
    def middle(self) -> Array:
        moments = cv2.moments(self.patch.likeness)
        return np.asarray(self.corner + np.array([moments["m10"], moments["m01"]]) / moments["m00"])

    def apart_from(self, ball: Array, radius_mm: float, own: Array) -> "Blob":
        """Without a ball of a similar tone that touches it or hides part of it, if there is one."""
        if likeness(ball, own) < 0.01:
            return self
        foreign = np.linalg.norm(self.tones - ball, axis=1) < np.linalg.norm(self.tones - own, axis=1)
        if min(foreign.sum(), (~foreign).sum()) < 2 * SMALLEST_MM2 * PX_PER_MM**2:
            return self
        inside = (self.pixels[0] - self.corner[1], self.pixels[1] - self.corner[0])
        marked: Array = np.zeros(self.patch.known.shape, np.float32)
        marked[inside] = foreign
        marked = cv2.morphologyEx(marked, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
        if not marked.any() or (match := Patch(marked, self.patch.known).ball(radius_mm)).overlap < BALL_FIT:
            return self
        clear = np.ones(marked.shape, np.uint8)
        cv2.circle(clear, match.at.tolist(), round((radius_mm + 1) * PX_PER_MM), (0,), -1)
        kept = clear[inside] > 0
        if kept.sum() < SMALLEST_MM2 * PX_PER_MM**2:
            return self
        patch = Patch(self.patch.likeness * clear, self.patch.known & (clear > 0))
        return Blob(patch, self.corner, self.tones[kept], (self.pixels[0][kept], self.pixels[1][kept]))


class Changes:
    """The pixels that differ from the bare board. `known` masks where its colour has ever been seen."""

    def __init__(self, difference: Difference, known: Array) -> None:
        self._difference = difference
        self._known = known
        self._colour_map = np.zeros(known.shape, np.uint8)
        self._where = np.divmod(np.flatnonzero(difference.changed > 0), known.shape[1])
        self._tones = difference.tones_at(self._where)

    def blobs(self, tones: Sequence[Array]) -> list[list[Blob]]:
        """For each tone, the blobs that look like it. No pixel counts for two of the tones."""
        alike = np.reshape([likeness(self._tones, tone) for tone in tones], (len(tones), len(self._tones)))
        alike *= alike >= alike.max(axis=0, initial=0)
        found = []
        for row in np.clip(2.5 * alike - 0.25, 0, 1) * self._difference.changed[self._where]:
            self._colour_map[self._where] = levels = (255 * row).astype(np.uint8)
            rows, columns = (axis[levels > STRONG] for axis in self._where)
            found.append(list(self._blobs(rows, columns)) if len(rows) else [])
        return found

    def _blobs(self, strong_rows: Array, strong_columns: Array) -> Iterator[Blob]:
        colour_map, left, top = (
            self._colour_map,
            max(strong_columns.min() - 4, 0),
            max(strong_rows.min() - 4, 0),
        )
        part = colour_map[
            top : strong_rows.max() + 5, left : strong_columns.max() + 5
        ]  # most often, one pawn
        strong = cv2.threshold(part, STRONG, 1, cv2.THRESH_BINARY)[1]
        solid = cv2.morphologyEx(strong, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
        outlines, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(left, top))
        plausible = [outline for outline in outlines if SMALLEST_MM2 < _area_mm2(outline) < LARGEST_MM2]
        plausible.sort(key=lambda outline: abs(math.log(_area_mm2(outline) / PAWN_MM2)))
        for outline in plausible[:BLOBS_PER_COLOUR]:
            x, y, width, height = cv2.boundingRect(outline)
            middle, size = (x + width // 2, y + height // 2), (2 * REACH + 1,) * 2
            corner, inside = np.subtract(middle, REACH), np.zeros(size, np.uint8)
            cv2.drawContours(inside, [outline - corner], 0, (1,), -1)
            known = cv2.getRectSubPix(self._known, size, middle)
            if np.count_nonzero(inside * known) >= SMALLEST_MM2 * PX_PER_MM**2:
                levels = cv2.getRectSubPix(colour_map, size, middle)
                filled = np.maximum(levels / np.float32(255), 0.7)
                rows, columns = np.nonzero(inside * (levels > STRONG))
                pixels = (rows + corner[1], columns + corner[0])
                yield Blob(
                    Patch(filled * inside, known > 0), corner, self._difference.tones_at(pixels), pixels
                )


def likeness(tones: Array, tone: Array) -> Array:
    """Strict about hue, lenient about its strength, and blind to lightness: shade and shine change those."""
    tints, tint = tones[..., 1:], tone[1:]
    strength = max(float(np.linalg.norm(tint)), 1e-3)
    along = (tints @ tint / strength - strength) / (0.08 + 0.3 * strength)
    across = tints @ [-tint[1], tint[0]] / strength / (0.07 + 0.08 * strength)
    return np.asarray(np.exp(-(along**2 + across**2) / 2))


def _area_mm2(outline: Array) -> float:
    return cv2.contourArea(outline) / PX_PER_MM**2
