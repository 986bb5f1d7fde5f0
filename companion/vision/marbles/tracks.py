"""Joining the blobs of successive frames into tracks."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array
from companion.vision.marbles.flight import Position

FASTEST_MM_PER_S = 2200
SLACK_MM = 8
LOST_S = 0.5  # how long a marble may run unseen, under an arm or behind a ridge
LONGEST_ROLL_S = 6  # what goes on for longer is a flicker, and must not keep the table from being read
UNSEEN_COST_PER_S, FIRST_STEP_COST, BOUNCE_COST = 3.0, 0.4, 1.6  # against 1 gained for each blob
ROLL_SCORE, ROLL_MM = 1.8, 30
MOST_BLOBS, MOST_IN_A_FRAME = 1500, 8


@dataclass(eq=False, slots=True)
class _Blob:
    time: float
    at: Position
    score: float = 1.0  # of the best track that ends here
    before: "_Blob | None" = None
    velocity: Position | None = None


@dataclass(frozen=True)
class Track:
    """Where one moving thing was seen."""

    times: tuple[float, ...]
    points: tuple[Position, ...]
    score: float

    @property
    def reach_mm(self) -> float:
        return max(math.dist(self.points[0], point) for point in self.points)

    @property
    def is_a_roll(self) -> bool:
        return self.score > ROLL_SCORE and self.reach_mm > ROLL_MM

    def heading(self, *, at_end: bool) -> Array:
        """A unit vector, or zero if it did not move."""
        one, other = (
            (self.points[-3:][0], self.points[-1]) if at_end else (self.points[0], self.points[:3][-1])
        )
        return np.asarray(np.subtract(other, one) / max(math.dist(one, other), 1e-6))


class Tracks:
    """Each blob is linked to the earlier one that makes the longest and smoothest track, so that a false
    blob cannot lead a track astray for good."""

    def __init__(self) -> None:
        self._rolling_since = self._rolling_at = -math.inf  # of the latest roll
        self._blobs: deque[_Blob] = deque(maxlen=MOST_BLOBS)
        self._recent: list[_Blob] = []

    def add(self, time: float, points: Sequence[Position]) -> None:
        self._recent = [blob for blob in self._recent if 0 < time - blob.time < LOST_S]
        new = [
            max(
                [_Blob(time, point), *(_linked(old, time, point) for old in self._recent)],
                key=lambda s: s.score,
            )
            for point in points[:MOST_IN_A_FRAME]
        ]
        self._recent += new
        self._blobs += new
        if any(blob.score > ROLL_SCORE and math.hypot(*blob.velocity or ()) > 60 for blob in new):
            if time - self._rolling_at >= LOST_S:
                self._rolling_since = time
            self._rolling_at = time

    def is_rolling(self, time: float) -> bool:
        """A marble that has just gone out of sight may come out again."""
        return time - self._rolling_at < LOST_S and time - self._rolling_since < LONGEST_ROLL_S

    def all(self) -> Iterator[Track]:
        """The best first. No blob is in two of them."""
        used: set[_Blob] = set()
        for end in sorted(self._blobs, key=lambda blob: -blob.score):
            chain: list[_Blob] = []
            blob: _Blob | None = end
            while blob and blob not in used:
                chain.insert(0, blob)
                blob = blob.before
            if chain:
                used.update(chain)
                score = end.score - chain[0].score + 1
                yield Track(tuple(s.time for s in chain), tuple(s.at for s in chain), score)


def _linked(old: _Blob, time: float, at: Position) -> _Blob:
    elapsed, step = time - old.time, math.dist(old.at, at)
    if step > SLACK_MM + FASTEST_MM_PER_S * elapsed:
        cost = math.inf
    elif old.velocity is None:
        cost = FIRST_STEP_COST + step / 400
    else:
        run = math.hypot(*old.velocity) * elapsed
        expected = old.at[0] + old.velocity[0] * elapsed, old.at[1] + old.velocity[1] * elapsed
        cost = (math.dist(expected, at) / (SLACK_MM + 0.9 * run)) ** 2
        if step < SLACK_MM + 1.2 * run:  # a bank or a pawn can send it any way, but no faster
            cost = min(cost, BOUNCE_COST)
    velocity = (at[0] - old.at[0]) / elapsed, (at[1] - old.at[1]) / elapsed
    return _Blob(time, at, old.score + 1 - cost - UNSEEN_COST_PER_S * elapsed, old, velocity)
