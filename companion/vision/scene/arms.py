"""Finding hands and sleeves, but not their shadows, in pictures of 8 mm to the pixel."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array, Picture
from calibration.plan import shrunk
from companion.vision.network import STRIDE, Network, layers_of
from companion.vision.scene.alignment import LinedUp
from companion.vision.scene.bare_board import BareBoard

MM_PER_PX = 8
SMALLEST_PX = 4
UNATTACHED_PX = 90  # a patch that does not reach in from the edge must be as large as a fist
RESTING_S = 1.2  # an arm that came less long ago is still at work
NEW_ARM_PX = 7
FINGERS_MM2 = 300
_MIDDLES = np.s_[MM_PER_PX // 2 :: MM_PER_PX, MM_PER_PX // 2 :: MM_PER_PX]
_ALIKE = np.zeros(3), np.full(3, 12.0)  # grey levels


@dataclass(frozen=True)
class Arms:
    """The arms in a settled picture. Points and masks that are asked about are on the plan."""

    mask: Array
    without: Picture  # the bare board at the mask's size, as bright as the picture

    def are_over(self, area: Array) -> bool:
        return bool(np.count_nonzero(self.mask & area[_MIDDLES]) * MM_PER_PX**2 > FINGERS_MM2)

    def gaps_mm(self, points: ArrayLike) -> Array:
        cells = np.clip(np.reshape(points, (-1, 2)) // MM_PER_PX, 0, np.subtract(self.mask.shape[::-1], 1))
        return np.asarray(self._gaps[*cells.astype(int).T[::-1]])

    @cached_property
    def _gaps(self) -> Array:
        return np.minimum(cv2.distanceTransform(1 - self.mask, cv2.DIST_L2, 3), 1000) * MM_PER_PX


class ArmFinder:
    """The network of arms. It must be used by one thread at a time."""

    def __init__(self) -> None:
        self._network = Network("arms")

    def over(self, lined_up: LinedUp, board: BareBoard) -> Arms:
        """In any light."""
        picture, bare = shrunk(lined_up.picture, MM_PER_PX), shrunk(board.picture, MM_PER_PX)
        in_view = lined_up.plan.in_view[_MIDDLES] & board.plan.in_view[_MIDDLES]
        gains = np.median((picture[::3, ::3] + 2.0) / (bare[::3, ::3] + 2.0), axis=(0, 1))
        return Arms(self.find(_scaled(picture, 1 / gains), bare) * in_view, _scaled(bare, gains))

    def find(self, picture: Picture, without: Picture) -> Array:
        """A mask of the arms that are in one picture and not in another, of about the same brightness."""
        rows, columns = picture.shape[:2]
        alike = cv2.inRange(cv2.absdiff(picture, without), *_ALIKE)
        inside = cv2.countNonZero(alike[1:-1, 1:-1])
        if (rows - 2) * (columns - 2) - inside < UNATTACHED_PX / 2 and cv2.countNonZero(
            alike
        ) - inside == 2 * (rows + columns) - 4:
            return np.zeros((rows, columns), np.uint8)  # nothing crosses the edge, and nothing is large
        padded = (
            cv2.copyMakeBorder(one, 0, -rows % STRIDE, 0, -columns % STRIDE, cv2.BORDER_REPLICATE)
            for one in (picture, without)
        )
        mask = (self._network(layers_of(*padded))[0, :rows, :columns] > 0).astype(np.uint8)
        if not mask.any():
            return mask
        _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(mask, np.ones((3, 3), np.uint8)))
        left, top, width, height, _ = stats.T
        attached = (left < 2) | (top < 2) | (left + width > columns - 2) | (top + height > rows - 2)
        large = np.bincount(labels[mask > 0], minlength=len(stats)) > np.where(
            attached, SMALLEST_PX, UNATTACHED_PX
        )
        return np.asarray(mask * large.take(labels.astype(int)))


class ArmTimer:
    """Since when each pixel has been under an arm."""

    def __init__(self, resting: Array) -> None:
        self._since = np.where(resting, -np.inf, np.inf)

    def note(self, time: float, arms: Array) -> None:
        self._since = np.where(arms, np.minimum(self._since, time), np.inf)

    def one_has_just_come(self, time: float) -> bool:
        return bool(np.count_nonzero((self._since > time - RESTING_S) & (self._since < np.inf)) > NEW_ARM_PX)


def _scaled(picture: Picture, gains: Array) -> Picture:
    return cv2.transform(picture, np.diag(gains))
