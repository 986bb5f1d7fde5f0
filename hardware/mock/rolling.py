"""What a marble does once it is pushed: it wobbles along its channel, and grazes, shifts or fells pawns."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from calibration.arrays import Array
from calibration.layout import as_point
from hardware.mock.box import GameBox
from hardware.mock.relief import Relief
from hardware.mock.scene import Piece, Shape

MARBLE_MM_PER_S = (600, 1300)
PAWN_MM_PER_S = 300
WOBBLE_MM = 4
SHOVE_MM = 6  # an overlap under which a pawn stays on its feet
FLUNG, STOPS_DEAD = 0.06, 0.25  # the chances that a felled pawn flies far, and that it stops the marble
LOOK_AHEAD_MM = 16

Motion = Iterator[None]  # advanced once for each frame


class Rolling:
    """One scripted roll, which moves the table's `pieces` as time passes and notes what it did to them."""

    def __init__(
        self, pieces: dict[str, Piece], relief: Relief, box: GameBox, rng: np.random.Generator
    ) -> None:
        self.moved: set[str] = set()  # pawns toppled or displaced
        self.felled: set[str] = set()
        self.touched: set[str] = set()  # those, and pawns grazed
        self.marbles: set[str] = set()
        self._pieces = pieces
        self._relief = relief
        self._box = box
        self._contact_mm = box.marble_radius + box.base_radius
        self._rng = rng
        self._motions: list[Motion] = []
        self._now = 0.0

    @property
    def under_way(self) -> bool:
        return bool(self._motions)

    def advance(self, now: float) -> None:
        self._now = now
        for motion in list(self._motions):
            if next(motion, StopIteration) is StopIteration:
                self._motions.remove(motion)

    def push(self, marble: str, through: Array) -> None:
        stops = through + self._rng.normal(0, WOBBLE_MM, through.shape)
        track = _track(np.array([self._pieces[marble].at[:2], *stops]))
        self.marbles.add(marble)
        self._motions.append(self._rolling(marble, track, self._rng.uniform(*MARBLE_MM_PER_S)))

    def _rolling(self, marble: str, track: Array, speed: float) -> Motion:
        began, done, end = self._now, 0, len(track)
        while done < end:
            reached = min(end, round((self._now - began) * speed) + 1)
            for piece in list(self._pieces.values()):
                if piece.name in self.touched | self.marbles or piece.moving or reached == done:
                    continue
                gaps = np.linalg.norm(track[done : reached + LOOK_AHEAD_MM] - piece.at[:2], axis=1)
                nearest = done + int(gaps.argmin())
                comes_at_it = nearest > 3 and gaps[: reached - done].min() < self._contact_mm
                if comes_at_it and self._collide(piece, gaps.min(), _heading(track, nearest), track[nearest]):
                    end = min(end, max(reached, nearest - 8))
            self._carry(marble, track[reached - 1], speed * _heading(track, reached - 1))
            done = reached
            yield
        while self._a_pawn_is_sliding():
            self._carry(marble, track[end - 1], None)
            yield
        self._carry(marble, self._clear_of_pawns(track[end - 1]), None)

    def _a_pawn_is_sliding(self) -> bool:
        return any(piece.velocity for piece in self._pieces.values() if piece.shape is Shape.PAWN)

    def _clear_of_pawns(self, at: Array) -> Array:
        """Return the nearest spot at which a marble rests against the pawns, and not inside one."""
        for piece in self._pieces.values():
            gap = math.dist(at, piece.at[:2])
            if piece.shape is Shape.PAWN and not piece.moving and 0 < gap < self._contact_mm:
                at = piece.at[:2] + (at - piece.at[:2]) * self._contact_mm / gap
        return at

    def _collide(self, piece: Piece, gap: float, heading: Array, at: Array) -> bool:
        """Let the marble hit a piece, and return whether that stops the marble."""
        push = heading + (piece.at[:2] - at) / self._contact_mm
        push /= np.linalg.norm(push)
        if piece.shape is Shape.MARBLE:
            self.push(piece.name, np.array([piece.at[:2] + push * self._rng.uniform(70, 140)]))
        elif piece.shape is Shape.PAWN:
            self.touched.add(piece.name)
            if self._contact_mm - gap > SHOVE_MM:
                far = self._rng.random() < FLUNG
                self._knock(piece, push * self._rng.uniform(*(90, 200) if far else (6, 35)), fells=True)
                return self._rng.random() < STOPS_DEAD
            if self._contact_mm - gap > self._box.firm_mm:
                self._knock(piece, push * 12 ** self._rng.random(), fells=False)
        return False

    def _knock(self, pawn: Piece, by: Array, *, fells: bool) -> None:
        self.touched.add(pawn.name)
        self.moved.add(pawn.name)
        if fells:
            self.felled.add(pawn.name)
            self._pieces[pawn.name] = replace(pawn, lying=True, heading=self._rng.uniform(0, math.tau))
        self._motions.append(self._sliding(pawn.name, np.array(pawn.at[:2]), by))

    def _sliding(self, pawn: str, start: Array, by: Array) -> Motion:
        began, seconds = self._now, min(0.25, float(np.linalg.norm(by)) / PAWN_MM_PER_S)
        while (share := (self._now - began) / seconds) < 1:
            self._carry(pawn, start + share * by, by / seconds)
            yield
        self._carry(pawn, start + by, None)
        for other in list(self._pieces.values()):
            away = other.at[:2] - (start + by)
            gap = float(np.linalg.norm(away))
            if (
                other.shape is Shape.PAWN
                and other.name not in self.moved
                and gap < 2.3 * self._box.base_radius
            ):
                self._knock(other, away / gap * self._rng.uniform(8, 18), fells=self._rng.random() < 0.6)

    def _carry(self, name: str, to: Array, velocity: Array | None) -> None:
        self._pieces[name] = replace(
            self._pieces[name],
            at=as_point(self._relief.ground(to)),
            moving=velocity is not None,
            velocity=None if velocity is None else (velocity[0], velocity[1]),
        )


def _track(corners: Array) -> Array:
    """Return a point for each millimetre along a broken line."""
    reach = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(corners, axis=0), axis=1))])
    return np.column_stack([np.interp(np.arange(reach[-1] + 1), reach, axis) for axis in corners.T])


def _heading(track: Array, index: int) -> Array:
    step = track[min(index + 2, len(track) - 1)] - track[max(index - 8, 0)]
    return np.asarray(step / max(np.linalg.norm(step), 1e-6))
