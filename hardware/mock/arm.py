"""A player's arm, which takes time to get anywhere."""

import math
from collections import deque
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array
from calibration.layout import BoardPoint, as_point
from hardware.mock.room import SKINS, Room
from hardware.mock.scene import Hand

HAND_MM_PER_S = 900
CLEAR_OF_THE_BOARD_MM = 90
SIDES = [(0, 1), (-1, 0), (0, -1), (1, 0)]  # where each seat is: south, west, north, east

Gesture = Iterator[None]  # advanced once for each frame


class SimulatedArm:
    """One arm, and the gestures that it has yet to make."""

    def __init__(self, size_mm: tuple[float, float], room: Room) -> None:
        self.side = 0
        self.fingertips: BoardPoint | None = None
        self.gestures: deque[Gesture] = deque()
        self._half = np.divide(size_mm, 2)
        self._now = 0.0
        rng = np.random.default_rng([room.seed, 2])
        others = [(SKINS[skin], tuple(rng.uniform(20, 220, 3))) for skin in rng.permutation(len(SKINS))]
        self._looks = [(room.skin, room.sleeve), *others]

    def advance(self, now: float) -> Hand | None:
        self._now = now
        while self.gestures and next(self.gestures[0], StopIteration) is StopIteration:
            self.gestures.popleft()
        if self.fingertips is None:
            return None
        east, south = SIDES[self.side]
        off_centre = (self.fingertips[:2] / self._half - 1) @ (south, -east)
        return Hand(self.fingertips, self.side * math.pi / 2 + 0.3 * off_centre, *self._looks[self.side])

    def reaching(self, goal: ArrayLike, along: Callable[[BoardPoint], None] = lambda at: None) -> Gesture:
        """Move the fingertips to a goal. `along` is told where they are at each frame."""
        end = np.asarray(goal, float)
        start = np.array(self.fingertips or self._off_table(end))
        began, seconds = self._now, max(0.15, math.dist(start, end) / HAND_MM_PER_S)
        share = 0.0
        while share < 1:
            share = min(1.0, (self._now - began) / seconds)
            self.fingertips = as_point(start + share * (end - start))
            along(self.fingertips)
            yield

    def pausing(self, seconds: float) -> Gesture:
        until = self._now + seconds
        while self._now < until:
            yield

    def leaving(self) -> Gesture:
        if self.fingertips:
            yield from self.reaching(self._off_table(self.fingertips))
        self.fingertips = None

    def changing_to(self, side: int) -> Gesture:
        if side != self.side:
            yield from self.leaving()
            self.side = side

    def _off_table(self, near: ArrayLike) -> Array:
        side = np.array(SIDES[self.side])
        beyond = self._half + side * (self._half + CLEAR_OF_THE_BOARD_MM)
        return np.array([*np.where(side, beyond, np.asarray(near)[:2]), 90])
