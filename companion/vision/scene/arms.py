"""Finding hands and sleeves, but not their shadows, in pictures of 8 mm to the pixel."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array, Picture
from calibration.plan import shrunk
from companion.vision.network import STRIDE, Network, layers_of
from companion.vision.scene.alignment import LinedUp
from companion.vision.scene.bare_board import BareBoard
from companion.vision.scene.covering import covered_cells
from companion.vision.scene.light import CELL

MM_PER_PX = CELL
# Raising any of the next five lines' numbers means fewer false arms, and more missed fingers.
POSSIBLE, CERTAIN = -2.5, 2.0  # the network's logits
STIRRED, CHANGED = 12, 20  # grey levels: to be shown to the network at all, and to be a possible arm
SMALLEST_PX = 4  # the area of a patch that reaches in from the edge
UNATTACHED_PX = 90  # one that does not must be as large as a fist
FINGERS_MM2 = 450  # of an arm over the island, from which the table has a hand on it
# An arm that came less long ago is still at work, and the table is not read. Raising it waits out longer
# pauses in mid-move, and delays a reading beside a hand that has come to rest.
RESTING_S = 1.2
NEW_ARM_PX = 5  # fewer new pixels than this are the flicker of a resting arm's outline
FAR_PX = 1000  # the gap that stands for no arm at all
VISIT_PX = 4  # the mask often stops this far short of the fingertips
CONTEXT_PX = 6  # the network sees this much round what has changed; more costs time in every frame

_NEIGHBOURS = np.ones((3, 3), np.uint8)
_MIDDLES = np.s_[MM_PER_PX // 2 :: MM_PER_PX, MM_PER_PX // 2 :: MM_PER_PX]


class Masks(NamedTuple):
    """Where arms are. A lone finger is two pixels wide, and often shows in the second mask alone."""

    sure: Array
    possible: Array


@dataclass(frozen=True)
class Arms:
    """The arms in a settled picture. Points and areas that are asked about are on the plan."""

    masks: Masks
    without: Picture  # the bare board at the masks' size, as bright as the picture

    def are_over(self, area: Array) -> bool:
        """Say whether a few fingers at least are over this mask."""
        return bool(np.count_nonzero(self.masks.sure & area[_MIDDLES]) * MM_PER_PX**2 > FINGERS_MM2)

    def gaps_mm(self, points: ArrayLike, *, possible: bool = False) -> Array:
        """Return how far each point is from the nearest sure arm, or the nearest possible one."""
        mask = self.masks.possible if possible else self.masks.sure
        if not cv2.countNonZero(mask):
            return np.full(np.size(points) // 2, float(FAR_PX * MM_PER_PX))
        gaps = np.minimum(cv2.distanceTransform(1 - mask, cv2.DIST_L2, 3), FAR_PX) * MM_PER_PX
        cells = np.clip(np.reshape(points, (-1, 2)) // MM_PER_PX, 0, np.subtract(mask.shape[::-1], 1))
        return np.asarray(gaps[*cells.astype(int).T[::-1]])


class ArmFinder:
    """Runs the network that marks arms. It must be used by one thread at a time."""

    def __init__(self) -> None:
        self._network = Network("arms")

    def over(self, lined_up: LinedUp, board: BareBoard) -> Arms:
        """Find the arms in a full picture, in any light: what the network marks or what hides the print."""
        picture, bare = shrunk(lined_up.picture, MM_PER_PX), board.coarse
        in_view = lined_up.plan.in_view[_MIDDLES] & board.plan.in_view[_MIDDLES]
        gains = np.median((picture[::3, ::3] + 2.0) / (bare[::3, ::3] + 2.0), axis=(0, 1))
        picture = _scaled(picture, 1 / gains)
        change, island = _change(picture, bare), board.island[_MIDDLES]
        covered = covered_cells(lined_up.picture, board.picture, change, in_view.view(np.uint8), island)
        sure, possible = ((mask | covered) * in_view for mask in self.find(picture, bare))
        return Arms(Masks(sure, possible), _scaled(bare, gains))

    def find(self, picture: Picture, without: Picture) -> Masks:
        """Return the arms that are in one picture and not in another, of about the same brightness."""
        change = _change(picture, without)
        box = _box_round_changes((change > STIRRED).view(np.uint8))
        if box is None:
            return Masks(np.zeros_like(change), np.zeros_like(change))
        rows, columns = change[box].shape
        padded = (
            cv2.copyMakeBorder(one[box], 0, -rows % STRIDE, 0, -columns % STRIDE, cv2.BORDER_REPLICATE)
            for one in (picture, without)
        )
        logits = np.full(change.shape, POSSIBLE, np.float32)
        logits[box] = self._network(layers_of(*padded))[0, :rows, :columns]
        possible = (logits > 0) | ((logits > POSSIBLE) & (change > CHANGED))
        _, labels, stats, _ = cv2.connectedComponentsWithStats(
            cv2.dilate(possible.view(np.uint8), _NEIGHBOURS)
        )
        labels, (left, top, width, height, _) = labels.astype(np.intp, copy=False), stats.T
        attached = (
            (left < 2) | (top < 2) | (left + width > change.shape[1] - 2) | (top + height > len(change) - 2)
        )
        area, core = (
            np.bincount(labels[part], minlength=len(stats)) for part in (possible, logits > CERTAIN)
        )
        large = area > np.where(attached, SMALLEST_PX, UNATTACHED_PX)
        sure = (logits > 0) & (large & (core > SMALLEST_PX)).take(labels)
        return Masks(sure.view(np.uint8), (possible & large.take(labels)).view(np.uint8))


class ArmTimer:
    """Keeps the time since which each pixel has been under an arm."""

    def __init__(self, resting: Array) -> None:
        self._since = np.where(resting, -np.inf, np.inf)

    def note(self, time: float, arms: Array) -> None:
        self._since = np.where(arms, np.minimum(self._since, time), np.inf)

    def one_has_just_come(self, time: float) -> bool:
        return bool(np.count_nonzero((self._since > time - RESTING_S) & (self._since < np.inf)) > NEW_ARM_PX)


class Visits:
    """Keeps the time at which an arm first left each of some named points of the plan."""

    def __init__(self, points: Mapping[str, Array]) -> None:
        self.left_at: dict[str, float] = {}
        self._cells = {
            name: np.maximum(at // MM_PER_PX - VISIT_PX, 0).astype(int).tolist()
            for name, at in points.items()
            if at.min() >= 0  # no arm is seen off the plan
        }
        self._visited: set[str] = set()

    def note(self, time: float, arms: Array) -> None:
        for name, (x, y) in self._cells.items():
            if np.count_nonzero(arms[y : y + 2 * VISIT_PX + 1, x : x + 2 * VISIT_PX + 1]):
                self._visited.add(name)
            elif name in self._visited:
                self.left_at.setdefault(name, time)


def _box_round_changes(stirred: Array) -> tuple[slice, slice] | None:
    """Return the part of the picture that holds every change which is at the edge or large, if any is."""
    rows, columns = stirred.shape
    corners = []
    for outline in cv2.findContours(
        cv2.dilate(stirred, _NEIGHBOURS), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )[0]:
        left, top, width, height = cv2.boundingRect(outline)
        right, bottom = left + width, top + height
        if min(left, top, columns - right, rows - bottom) == 0 or width * height > UNATTACHED_PX:
            corners.append((left, top, right, bottom))
    if not corners:
        return None
    lefts, tops, rights, bottoms = zip(*corners, strict=True)
    # The box starts on the network's own grid, so that it answers as it would for the whole picture.
    left, top = (max(min(sides) - CONTEXT_PX, 0) // STRIDE * STRIDE for sides in (lefts, tops))
    right, bottom = (-(-(max(sides) + CONTEXT_PX) // STRIDE) * STRIDE for sides in (rights, bottoms))
    return np.s_[top:bottom, left:right]


def _change(picture: Picture, without: Picture) -> Array:
    return reduce(np.maximum, cv2.split(cv2.absdiff(picture, without)))


def _scaled(picture: Picture, gains: Array) -> Picture:
    return cv2.transform(picture, np.diag(gains))
