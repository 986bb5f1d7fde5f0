"""Joining the blobs of successive frames into tracks."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.arrays import Array
from companion.vision.marbles.flight import PlanPoint

FASTEST_MM_PER_S = 2200  # more follows a harder flick, and joins more blobs that are unrelated
SLACK_MM = 8  # how far a blob's middle may be from the marble's
# How long a marble may run unseen, under an arm or behind a ridge. Raising it bridges longer gaps, and
# delays the reading after every roll.
LOST_S = 0.5
LONGEST_ROLL_S = 6  # what goes on for longer is a flicker, and must not keep the table from being read
ROLLING_MM_PER_S = 60  # the table is not read while anything is this fast
# A track gains 1 for each blob, and loses these. Raising them breaks true tracks, and joins fewer specks.
UNSEEN_COST_PER_S, FIRST_STEP_COST, BOUNCE_COST = 3.0, 0.4, 1.6
# A roll needs this score, and must coast this far. Raising them loses short rolls, and false ones too.
ROLL_SCORE, COASTING_MM = 1.8, 16
LONG_ROLL_MM = 30  # farther than the middle of a toppling pawn goes
SHORT_ROLL_SCORE = 3.0  # a roll that is not so long is slow, and so shows in more frames
# A marble coasts if its velocity changes by less than this share between steps that are no longer than this.
SWERVE, LONGEST_STEP_S = 0.6, 0.15
MOST_BLOBS, MOST_IN_A_FRAME = 1500, 8  # these bound the memory and the time


@dataclass(eq=False, slots=True)
class _Blob:
    time: float
    at: PlanPoint
    score: float = 1.0  # of the best track that ends here
    before: "_Blob | None" = None
    velocity: PlanPoint | None = None


@dataclass(frozen=True)
class Track:
    """Where one moving thing was seen."""

    times: tuple[float, ...]
    points: tuple[PlanPoint, ...]
    score: float

    @property
    def reach_mm(self) -> float:
        """The farthest that it got from its start."""
        return max(math.dist(self.points[0], point) for point in self.points)

    @cached_property
    def coasted_mm(self) -> float:
        """How far it went at a smoothly changing velocity. Specks joined by chance do not coast."""
        steps, seconds = np.diff(np.array(self.points) @ [1, 1j]), np.diff(self.times)
        velocities, is_brief = steps / seconds, seconds < LONGEST_STEP_S
        agree = abs(np.diff(velocities)) < SWERVE * np.maximum(abs(velocities[1:]), abs(velocities[:-1]))
        pairs = np.flatnonzero(agree & is_brief[1:] & is_brief[:-1])
        return float(abs(steps[np.union1d(pairs, pairs + 1)]).sum())

    @property
    def is_a_roll(self) -> bool:
        least_score = ROLL_SCORE if self.reach_mm > LONG_ROLL_MM else SHORT_ROLL_SCORE
        return self.score > least_score and min(self.coasted_mm, self.reach_mm) > COASTING_MM

    @property
    def is_a_long_roll(self) -> bool:
        return self.is_a_roll and self.reach_mm > LONG_ROLL_MM

    @property
    def heading(self) -> Array:
        """The direction in which it set off, as a unit vector, or zero if it did not move."""
        one, other = self.points[0], self.points[:3][-1]
        return np.asarray(np.subtract(other, one) / max(math.dist(one, other), 1e-6))


class Tracks:
    """Builds tracks, frame by frame.

    Each blob is linked to the earlier one that makes the longest and smoothest track, so that a false blob
    cannot lead a track astray for good.
    """

    def __init__(self) -> None:
        self._rolling_since = self._rolling_at = -math.inf  # of the latest roll
        self._blobs: deque[_Blob] = deque(maxlen=MOST_BLOBS)
        self._recent: list[_Blob] = []

    def add(self, time: float, points: Sequence[PlanPoint]) -> None:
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
        if any(
            blob.score > ROLL_SCORE and math.hypot(*blob.velocity or ()) > ROLLING_MM_PER_S for blob in new
        ):
            if time - self._rolling_at >= LOST_S:
                self._rolling_since = time
            self._rolling_at = time

    def is_rolling(self, time: float) -> bool:
        """Say whether a marble is rolling, or has gone out of sight so lately that it may come out again."""
        return time - self._rolling_at < LOST_S and time - self._rolling_since < LONGEST_ROLL_S

    def all(self) -> Iterator[Track]:
        """Return every track, the best first. No blob is in two of them."""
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


def _linked(old: _Blob, time: float, at: PlanPoint) -> _Blob:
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
