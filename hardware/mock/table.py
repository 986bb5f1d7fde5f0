"""The simulated table: where each piece really is, and a hand that takes time to move them."""

import math
import threading
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array
from calibration.layout import MARBLE_RADIUS_MM, PAWN_BASE_RADIUS_MM, Layout, Point, as_point
from hardware.mock.relief import Relief
from hardware.mock.room import Room

IDOL, JEWEL = "idol", "jewel"  # the idol's marble goes by the idol's name
HAND_MM_PER_S = 900
MARBLE_MM_PER_S = 700
GRIP_HEIGHT_MM = 24
LIFT_MM = 15

Gesture = Iterator[None]  # advanced once for each frame


class Shape(Enum):
    PAWN = auto()
    MARBLE = auto()
    JEWEL = auto()


@dataclass(frozen=True)
class Piece:
    name: str
    shape: Shape
    at: Point
    lying: bool = False
    heading: float = 0.0
    moving: bool = False


class Table:
    """Safe to share between the thread that moves things and the one that draws them."""

    def __init__(self, layout: Layout, room: Room) -> None:
        self.layout = layout
        self.room = room
        self._luck = np.random.default_rng(room.seed)
        self.relief = Relief(layout, room.relief_error_mm, self._luck)
        self.homes = {**layout.perches, IDOL: layout.idol, JEWEL: layout.jewel}
        self.pieces: dict[str, Piece] = {}
        self.fingertips: Point | None = None
        self.toppled: set[str] = set()  # by the latest marble
        self._gestures: deque[Gesture] = deque()
        self._lock = threading.RLock()
        self._now = 0.0
        self.set_up({})

    @property
    def busy(self) -> bool:
        return bool(self._gestures)

    def set_up(self, pawns: Mapping[str, str]) -> None:
        """At once: marbles and jewel in their places, and a pawn of each colour on the place given."""
        with self._lock:
            self._gestures.clear()
            self.fingertips = None
            self.pieces = {
                name: Piece(name, Shape.JEWEL if name == JEWEL else Shape.MARBLE, self._ground(home))
                for name, home in self.homes.items()
            }
            for colour, place in pawns.items():
                at = self._ground(self.room_on(place, colour))
                self.pieces[colour] = Piece(colour, Shape.PAWN, at, heading=self._any_heading())

    def advance(self, now: float) -> tuple[tuple[Piece, ...], Point | None]:
        """Let time pass, and give the pieces and the fingertips as they then are."""
        with self._lock:
            self._now = now
            while self._gestures and next(self._gestures[0], StopIteration) is StopIteration:
                self._gestures.popleft()
            return tuple(self.pieces.values()), self.fingertips

    def place_of(self, name: str) -> str:
        return self.nearest_place(self.pieces[name].at)

    def nearest_place(self, at: ArrayLike) -> str:
        east, south = np.asarray(at)[:2]
        return min(self.layout.spots, key=lambda s: math.dist(s.mm[:2], (east, south)) - s.radius_mm / 2).id

    def at_home(self, piece: Piece) -> bool:
        return math.dist(piece.at[:2], self.homes[piece.name][:2]) < 1

    def room_on(self, place: str, colour: str) -> Array:
        """Where a person would put a pawn on this place: not quite centred, and clear of other pawns."""
        spot = self.layout.by_id[place]
        options = [np.array(spot.mm[:2])]
        others = [p.at[:2] for p in self.pieces.values() if p.shape is Shape.PAWN and p.name != colour]
        if spot.radius_mm:
            reach = 0.6 * spot.radius_mm
            options = [options[0] + reach * np.array([x, y]) / 2**0.5 for x in (-1, 1) for y in (-1, 1)]
        best = max(options, key=lambda at: min((math.dist(at, other) for other in others), default=0))
        return np.asarray(best + self._luck.uniform(-1.5, 1.5, 2))

    def carry(self, name: str, to: ArrayLike, *, lying: bool = False) -> None:
        """A hand comes, moves the piece, and leaves unless it has more to do."""
        with self._lock:
            self._gestures.append(self._carrying(name, to, lying))

    def roll(self, marble: str, places: Sequence[str]) -> None:
        """A finger pushes the marble along these places. It topples every pawn in its way."""
        with self._lock:
            self._gestures.append(self._rolling(marble, places))

    def hold(self, name: str, at: ArrayLike) -> None:
        """Have a piece in hand above this position, for a mouse that drags it."""
        with self._lock:
            self._hold(name, np.add(self._ground(at), (0, 0, LIFT_MM + GRIP_HEIGHT_MM)))

    def let_go(self, name: str, at: ArrayLike, *, lying: bool = False) -> None:
        with self._lock:
            self._put(name, at, lying)
            self._gestures.append(self._leaving())

    def _carrying(self, name: str, to: ArrayLike, lying: bool) -> Gesture:
        yield from self._reaching(np.add(self.pieces[name].at, (0, 0, GRIP_HEIGHT_MM)))
        yield from self._reaching(np.add(self._ground(to), (0, 0, LIFT_MM + GRIP_HEIGHT_MM)), holding=name)
        self._put(name, to, lying)
        yield
        if len(self._gestures) == 1:
            yield from self._leaving()

    def _rolling(self, marble: str, places: Sequence[str]) -> Gesture:
        self.toppled = set()
        yield from self._reaching(np.add(self.pieces[marble].at, (0, 0, GRIP_HEIGHT_MM)))
        leaving = self._leaving()
        stops = [self.pieces[marble].at[:2], *(self.layout.by_id[place].mm[:2] for place in places)]
        track = _track(np.array([*stops, self._run_out(np.array(stops[-1]))]))
        began, done = self._now, 0
        while done < len(track):
            next(leaving, None)
            reached = min(len(track), round((self._now - began) * MARBLE_MM_PER_S) + 1)
            self._topple_along(track[done:reached], places)
            self._change(marble, at=self._ground(track[reached - 1]), moving=reached < len(track))
            done = reached
            yield
        yield from leaving

    def _topple_along(self, stretch: Array, places: Sequence[str]) -> None:
        # Between channels the marble is in the air or underground, so only pawns on its places can fall.
        for piece in list(self.pieces.values()):
            if piece.shape is not Shape.PAWN or piece.name in self.toppled or not len(stretch):
                continue
            gap = np.linalg.norm(stretch - piece.at[:2], axis=1).min()
            if gap < MARBLE_RADIUS_MM + PAWN_BASE_RADIUS_MM and self.place_of(piece.name) in places:
                self.toppled.add(piece.name)
                self._put(piece.name, piece.at[:2] + self._luck.uniform(-7, 7, 2), lying=True)

    def _run_out(self, last: Array) -> Array:
        """Somewhere off the trail, near the lane's end, for the marble to come to rest."""
        options = last + self._luck.uniform(-45, 45, (40, 2))
        options = np.clip(options, 15, np.subtract(self.layout.size_mm, 15))
        taken = np.array([*self.layout.points, *self.homes.values()])[:, :2]
        return np.asarray(max(options, key=lambda at: np.linalg.norm(taken - at, axis=1).min()))

    def _reaching(self, goal: Array, holding: str | None = None) -> Gesture:
        start = np.array(self.fingertips or self._off_table(goal))
        began, seconds = self._now, max(0.15, math.dist(start, goal) / HAND_MM_PER_S)
        share = 0.0
        while share < 1:
            share = min(1.0, (self._now - began) / seconds)
            self._hold(holding, start + share * (goal - start))
            yield

    def _leaving(self) -> Gesture:
        if self.fingertips:
            yield from self._reaching(self._off_table(self.fingertips))
        self.fingertips = None

    def _off_table(self, near: ArrayLike) -> Array:
        return np.array([np.asarray(near)[0], self.layout.size_mm[1] + 90, 90])

    def _hold(self, name: str | None, fingertips: Array) -> None:
        east, south, height = self.fingertips = as_point(fingertips)
        if name:
            self._change(name, at=(east, south, height - GRIP_HEIGHT_MM), moving=True)

    def _put(self, name: str, at: ArrayLike, lying: bool) -> None:
        piece = self.pieces[name]
        self.pieces[name] = Piece(name, piece.shape, self._ground(at), lying, self._any_heading())

    def _change(self, name: str, at: Point, moving: bool) -> None:
        self.pieces[name] = replace(self.pieces[name], at=at, moving=moving)

    def _ground(self, at: ArrayLike) -> Point:
        return as_point(self.relief.ground(at))

    def _any_heading(self) -> float:
        return self._luck.uniform(0, math.tau)


def _track(corners: Array) -> Array:
    """A point for each millimetre along a broken line."""
    reach = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(corners, axis=0), axis=1))])
    return np.column_stack([np.interp(np.arange(reach[-1] + 1), reach, axis) for axis in corners.T])
