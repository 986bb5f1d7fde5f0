"""Finding the rolling marbles in one frame."""

import math
from collections import deque
from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.model import Bgr
from companion.vision.marbles.flight import PlanPoint
from companion.vision.pieces.looks import DARK_FLOOR

STEPS = 40  # colours are handled as logarithms, with this many grey levels to the unit
# A pixel shows a marble if it has gone this share of the way from its ground's colour to the marble's,
# and this many levels at least. Lowering them follows faster marbles, which are smeared, and marbles
# over ground more like them, and takes more noise for marbles.
SMEARED, LEAST_CHANGE = 0.25, 3
# How much lightness counts beside tint. Raising it follows a red marble over red paint more easily,
# and takes more shadows for marbles. A grey marble has only its lightness to be told by.
LIGHTNESS_WEIGHT = 0.25
GREY_CHANGE = 9  # the least change for a grey marble, since blur and shade alter lightness more than tint
GREY = 0.3 * STEPS  # the strength of tint under which a colour is grey
SAME_HUE = 0.9  # the cosine from which two marbles share a search; each further search costs time
MOST_SEARCHES = 10  # this bounds the time
SAME_BLOB_MM = 10  # two searches may find one marble
# The size of a blob, and the most that its length may be over its width. Widening these follows faster
# marbles, and takes in more fingers, sleeves and shaken edges.
AREA_MM2, LONGEST_MM, WIDEST_MM, SLIMMEST = (30, 1400), 85, 26, 5
# A small or slow marble is not smeared, so its core must show its true colour. Loosening these follows
# fainter marbles, and takes more specks for marbles.
SMEARED_MM2 = 60  # the least area of a smeared one
CORE = 0.15  # as a share of the blob
SOLID = 0.5  # the most of the way from the ground's colour to the marble's that the core may have left
# A blob is moving if this share of it is new since the frame before, or if it has crept between these
# distances in so many frames. Lowering them follows slower marbles, and takes more flickers for them.
NEW, CREPT_MM, CREEP_FRAMES = 0.2, (2.5, 16), 4
# A marble has unchanged ground all round it, unlike a fingertip or a piece of a shadow. These are the most
# of a ring round a blob that may have changed too. Raising them follows marbles closer to hands and
# pawns, and takes more fingertips and shadows for marbles.
RING_PX, RING_BY_AN_ARM, RING_ELSEWHERE = 3, 0.1, 0.25

Window = tuple[slice, slice]

_LOG = np.rint(STEPS * np.log(np.arange(256) / DARK_FLOOR + 1)).astype(np.uint8)
_NEIGHBOURS = np.ones((3, 3), np.uint8)
# OpenCV's quickest sum of three channels is its conversion to grey. These even its weights out.
_EVENED = 0.35 / np.array([[0.114], [0.587], [0.299]])


class BlobFinder:
    """Finds the patches that have turned towards a marble's colour, are moving, and stand on their own."""

    def __init__(self, rest: Picture, colours: Iterable[Bgr], px_per_mm: float, in_view: Array) -> None:
        """Prepare to search. `rest` is a plan of the table at rest, and `in_view` the part that shows."""
        logs = cv2.LUT(rest, _LOG)
        self._px_per_mm = px_per_mm
        self._inside = cv2.erode(in_view.astype(np.uint8), _NEIGHBOURS, iterations=RING_PX, borderValue=(0,))
        self._searches = [_Search(marble, logs) for marble in _distinct(colours)[:MOST_SEARCHES]]
        self._seen: deque[list[PlanPoint]] = deque([[]], CREEP_FRAMES)  # blobs, moving or not, by frame

    def find(self, plan: Picture, arms: Array) -> list[PlanPoint]:
        """Return the middles of the marbles, in millimetres.

        `arms` is a mask of any size over the same ground.
        """
        logs = cv2.LUT(plan, _LOG)
        seen: list[PlanPoint] = []
        found: list[PlanPoint] = []
        for search in self._searches:
            for outline in filter(self._is_shaped_like_a_marble, search.outlines_in(logs)):
                moments = cv2.moments(outline)
                x, y = (moments[axis] / moments["m00"] / self._px_per_mm for axis in ("m10", "m01"))
                left, top, across, down = cv2.boundingRect(outline)
                box = np.s_[top - RING_PX : top + down + RING_PX, left - RING_PX : left + across + RING_PX]
                seen.append((x, y))
                is_new = search.pixels_arrived(box) > NEW * moments["m00"]
                may_be_smeared = is_new and moments["m00"] > SMEARED_MM2 * self._px_per_mm**2
                if (
                    (may_be_smeared or ((is_new or self._has_crept((x, y))) and search.is_solid(box)))
                    and all(math.dist((x, y), other) > SAME_BLOB_MM for other in found)
                    and search.ring_changed(box) < self._most_of_ring(outline, arms)
                ):
                    found.append((x, y))
        self._seen.append(seen)
        return found

    def _has_crept(self, at: PlanPoint) -> bool:
        """Say whether the blob has moved a little since the earliest recent frame that had one near."""
        gaps = (min((math.dist(at, blob) for blob in blobs), default=math.inf) for blobs in self._seen)
        return next((gap for gap in gaps if gap < CREPT_MM[1]), 0) > CREPT_MM[0]

    def _most_of_ring(self, outline: Array, arms: Array) -> float:
        columns, rows = (outline[:, 0] * len(arms) // len(self._inside)).T
        return RING_BY_AN_ARM if np.count_nonzero(arms[rows, columns]) >= len(outline) / 4 else RING_ELSEWHERE

    def _is_shaped_like_a_marble(self, outline: Array) -> bool:
        if not AREA_MM2[0] < cv2.contourArea(outline) / self._px_per_mm**2 < AREA_MM2[1]:
            return False
        width, length = sorted(side / self._px_per_mm for side in cv2.minAreaRect(outline)[1])
        columns, rows = outline[:, 0].T
        is_all_in_view = self._inside[rows, columns].all()  # if not, it may be the tip of something large
        return bool(length < LONGEST_MM and length / SLIMMEST < width < WIDEST_MM and is_all_in_view)


class _Search:
    """Measures how far each pixel's colour is from one marble's, and compares that with the table at rest."""

    def __init__(self, marble: Array, rest: Picture) -> None:
        lightness, least_change = (LIGHTNESS_WEIGHT, LEAST_CHANGE) if _hue(marble).any() else (1, GREY_CHANGE)
        weights = _EVENED * (np.eye(3) - (1 - lightness) / 3)
        self._to_offsets = np.column_stack([weights, 128 - weights @ marble]).astype(np.float32)
        self._marble = np.full_like(rest, 128)
        self._offsets = self._offsets_at_rest = cv2.transform(rest, self._to_offsets)
        self._previous = self._distances = self._ground = ground = self._measure()
        least = cv2.max(cv2.convertScaleAbs(ground, alpha=SMEARED), np.array(float(least_change)))
        self._threshold = cv2.subtract(ground, least - 1)
        self._matching = np.zeros_like(ground)

    def outlines_in(self, logs: Picture) -> Sequence[Array]:
        """Take in the next frame, and outline what has come closer to the marble's colour."""
        self._offsets = cv2.transform(logs, self._to_offsets)
        self._previous, self._distances = self._distances, self._measure()
        closer = cv2.compare(self._distances, self._threshold, cv2.CMP_LT)
        self._matching = cv2.morphologyEx(closer, cv2.MORPH_OPEN, _NEIGHBOURS)
        return cv2.findContours(self._matching, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]

    def pixels_arrived(self, box: Window) -> int:
        """Return how many of the matching pixels in this box have come closer since the frame before."""
        gain = cv2.subtract(self._previous[box], self._distances[box])
        return int(np.count_nonzero(self._matching[box][gain >= LEAST_CHANGE]))

    def is_solid(self, box: Window) -> bool:
        """Say whether the blob in this box has the marble's own colour at its core."""
        inside = self._matching[box] > 0
        return bool((self._distances[box][inside] < SOLID * self._ground[box][inside]).mean() > CORE)

    def ring_changed(self, box: Window) -> float:
        """Return the share of the box's border that has changed half as much as the blob, or more."""
        changes = cv2.cvtColor(
            cv2.absdiff(self._offsets[box], self._offsets_at_rest[box]), cv2.COLOR_BGR2GRAY
        )
        changed = changes > cv2.mean(changes, self._matching[box])[0] / 2
        inner = changed[1:-1, 1:-1]
        return float(np.count_nonzero(changed) - np.count_nonzero(inner)) / (changed.size - inner.size)

    def _measure(self) -> Array:
        return cv2.blur(cv2.cvtColor(cv2.absdiff(self._offsets, self._marble), cv2.COLOR_BGR2GRAY), (3, 3))


def _distinct(colours: Iterable[Bgr]) -> list[Array]:
    """Return one colour, as logarithms, for each group of marbles that look alike."""
    groups: list[list[Array]] = []
    for marble in (_LOG[np.rint(colour).astype(int)].astype(float) for colour in colours):
        for group in groups:
            if _hue(marble) @ _hue(group[0]) > SAME_HUE or math.dist(marble, group[0]) < GREY:
                group.append(marble)
                break
        else:
            groups.append([marble])
    return [np.median(group, axis=0) for group in groups]


def _hue(logs: Array) -> Array:
    """Return the hue as a unit vector, or zero for a grey."""
    tint = logs - logs.mean()
    strength = np.linalg.norm(tint)
    return np.asarray(tint / strength if strength > GREY else 0 * tint)
