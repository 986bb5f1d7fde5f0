"""Finding the rolling marbles in one frame."""

from collections.abc import Iterable

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.model import Colour
from companion.vision.marbles.flight import Position
from companion.vision.pieces.looks import DARK_FLOOR

STEPS = 40  # grey levels to one unit of a logarithm
SMEARED = 0.3  # the share of a marble's colour that is left where it is drawn out over the ground
LEAST_CHANGE = 7
GREY = 0.3  # a colour weaker than this is told by its lightness
SAME_HUE = 0.9  # a cosine
AREA_MM2 = (60, 1400)
LONGEST_MM, WIDEST_MM = 85, 26
NEW = 0.2  # the share of a blob that must not have been there in the frame before

_LOG = np.rint(STEPS * np.log(np.arange(256) / DARK_FLOOR + 1)).astype(np.uint8)
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class BlobFinder:
    """A marble is of its own colour, more so than the table at rest, on the move, and no part of an arm."""

    def __init__(self, rest: Picture, colours: Iterable[Colour], px_per_mm: float) -> None:
        logs = cv2.LUT(rest, _LOG)
        self._px_per_mm = px_per_mm
        self._filters: list[_Filter] = []
        for colour in colours:
            marble = _LOG[np.rint(colour).astype(int)].astype(float)
            axis = _axis(marble, np.array(cv2.mean(logs)[:3]))
            if all(axis @ known.axis < SAME_HUE for known in self._filters):
                self._filters.append(_Filter(axis, marble, logs))

    def find(self, plan: Picture, arms: Array) -> list[Position]:
        """`arms` is a mask of any size over the same ground."""
        logs, found = cv2.LUT(plan, _LOG), []
        for colour in self._filters:
            matching, rise = colour.apply(logs)
            for outline in cv2.findContours(matching, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
                if self._is_a_marble(outline, matching, rise, arms):
                    moments = cv2.moments(outline)
                    x, y = (moments[axis] / moments["m00"] / self._px_per_mm for axis in ("m10", "m01"))
                    found.append((x, y))
        return found

    def _is_a_marble(self, outline: Array, matching: Array, rise: Array, arms: Array) -> bool:
        area = cv2.contourArea(outline)
        if not AREA_MM2[0] < area / self._px_per_mm**2 < AREA_MM2[1]:
            return False
        width, length = sorted(side / self._px_per_mm for side in cv2.minAreaRect(outline)[1])
        if length >= LONGEST_MM or width >= WIDEST_MM:
            return False
        left, top, across, down = cv2.boundingRect(outline)
        box = np.s_[top : top + down, left : left + across]
        arrived = np.count_nonzero(matching[box][rise[box] >= LEAST_CHANGE - 1])
        columns, rows = (outline[:, 0] * len(arms) // len(matching)).T
        return bool(arrived > NEW * area and np.count_nonzero(arms[rows, columns]) < len(outline) / 4)


class _Filter:
    """How far each pixel has gone towards one marble's colour."""

    def __init__(self, axis: Array, marble: Array, rest: Picture) -> None:
        self.axis = axis
        # The marble itself gives 128. OpenCV makes three channels twice as fast as it makes one.
        self._weights = np.array([[*axis, 128 - axis @ marble]] * 3, np.float32)
        self._previous = ground = self._measured(rest)
        rise = cv2.max(
            cv2.convertScaleAbs(cv2.subtract(np.full_like(ground, 128), ground), alpha=SMEARED),
            np.array(float(LEAST_CHANGE)),
        )
        self._threshold = cv2.add(ground, rise)

    def apply(self, logs: Picture) -> tuple[Array, Array]:
        """A mask of what matches, and how far each pixel has gone since the frame before."""
        now = self._measured(logs)
        previous, self._previous = self._previous, now
        matching = cv2.morphologyEx(
            cv2.compare(now, self._threshold, cv2.CMP_GT), cv2.MORPH_OPEN, _NEIGHBOURS
        )
        return matching, cv2.subtract(now, previous)

    def _measured(self, logs: Picture) -> Array:
        return cv2.blur(cv2.extractChannel(cv2.transform(logs, self._weights), 0), (3, 3))


def _axis(marble: Array, ground: Array) -> Array:
    """The direction in which a marble differs from the ground. If it has a colour, shade plays no part."""
    tint = marble - marble.mean()
    axis = tint if np.linalg.norm(tint) > GREY * STEPS else marble - ground
    return np.asarray(axis / max(np.linalg.norm(axis), 1e-6))
