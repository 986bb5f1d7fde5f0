"""Measuring the clues to a hit: where the marbles went, and what became of each pawn."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array
from companion.vision.marbles.flight import Fate, Passage, Streak
from companion.vision.marbles.hit_model import Approach, Cause, Clues, HitModel
from companion.vision.marbles.knock_detector import KnockDetector
from companion.vision.pieces.detector import Detection, PieceKind

MODEL = HitModel()

# These define the clues, and weigh nothing. Fit the model again after changing one.
UNSEEN_S, UNSEEN_MM = 0.085, 15  # a step of the path is unseen if it took longer, or jumped farther at once
DETOUR_MM = 120  # a detour is counted as a share of the unseen step's length plus this
NEAR_MM, NEAR_DETOUR = 45, 0.75  # a step that came within either may have touched the pawn
PASSED_S, FALL_S = 0.06, 0.3  # a pawn has moved this soon after a marble's blow, or after a neighbour's
KNOCK_S = 0.6  # a pawn that leaves within this time of the roll was knocked by it
EXACT_MM = 0.4  # the shift of a pawn that a frame shows exactly in place, just before a hand takes it


class Paths:
    """All the steps that the marbles took, over the ground."""

    def __init__(self, streaks: Sequence[Streak]) -> None:
        self._starts = np.vstack([streak.path[:-1] for streak in streaks])
        self._steps = np.vstack([np.diff(streak.path, axis=0) for streak in streaks])
        self._lengths = np.linalg.norm(self._steps, axis=1)
        self.times = np.concatenate([streak.times[1:] for streak in streaks])
        seconds = np.concatenate([np.diff(np.nan_to_num(streak.times)) for streak in streaks])
        self._unseen = (seconds > UNSEEN_S) | ((seconds == 0) & (self._lengths > UNSEEN_MM))

    def gaps(self, points: Array) -> tuple[Array, Array]:
        """Return the millimetres from each point to each step, and how far along the step it is nearest."""
        offsets = points[:, None] - self._starts
        along = np.clip((offsets * self._steps).sum(axis=2) / np.maximum(self._lengths**2, 1e-6), 0, 1)
        return np.linalg.norm(offsets - along[..., None] * self._steps, axis=2), along

    def approach(self, points: Array, reach_mm: Array | float, foot_error_mm: Array | float) -> Approach:
        """Measure how near the marbles came to pawns at these points, which they touch from `reach_mm`."""
        gaps, along = self.gaps(points)
        nearest = np.arange(len(points)), gaps.argmin(axis=1)
        steps, detours = self._lengths * 4 * along * (1 - along), self._detours(points).min(axis=1)
        return Approach(gaps[nearest] - reach_mm, np.asarray(foot_error_mm), steps[nearest], detours)

    def passed_at(self, point: Array) -> float:
        """Return the time by which every marble that may have come near this point had gone by."""
        near = (self.gaps(point[None])[0][0] < NEAR_MM) | (self._detours(point[None])[0] < NEAR_DETOUR)
        return float(self.times[near].max(initial=self.times.min()))

    def _detours(self, points: Array) -> Array:
        offsets = points[:, None] - self._starts
        by_the_point = np.linalg.norm(offsets, axis=2) + np.linalg.norm(offsets - self._steps, axis=2)
        return np.where(self._unseen, (by_the_point - self._lengths) / (DETOUR_MM + self._lengths), np.inf)


@dataclass(frozen=True)
class PawnAtRisk:
    """A pawn that was in sight before the roll."""

    watch: KnockDetector
    after: Detection | None
    contact: Array  # where on the plan a marble would be, were it at the pawn's foot
    reach_mm: float  # from there, at which the two touch
    obscured: bool = False  # by a blur, or by another piece or the idol that may hide a changing part of it


def clues_to(pawns: Sequence[PawnAtRisk], paths: Paths) -> Clues:
    """Measure all that the model weighs, for one or more pawns."""
    where = zip(*((p.contact, p.reach_mm, p.watch.piece.foot_error_mm) for p in pawns), strict=True)
    apart = np.array([[_neighbour_mm(pawn, other) for other in pawns] for pawn in pawns])
    own = (_own_clues(pawn, paths, row.min()) for pawn, row in zip(pawns, apart, strict=True))
    return Clues(paths.approach(*map(np.array, where)), apart, *map(np.array, zip(*own, strict=True)))


def passages(pawns: Mapping[str, PawnAtRisk], clues: Clues) -> dict[str, Passage]:
    """Weigh the clues to these pawns, which are in the same order."""
    causes = MODEL.posterior(clues)
    moved = causes[Cause.STRUCK] + causes[Cause.FELLED_BY_A_NEIGHBOUR]
    fates = [(Fate.INTACT, Fate.INTACT, Fate.OBSCURED, Fate.KNOCKED)[watched] for watched in clues.watched]
    feet = [tuple(pawn.watch.piece.foot.tolist()) for pawn in pawns.values()]
    grazed, fell = causes[Cause.GRAZED].tolist(), (moved * MODEL.fell_if_moved(clues)).tolist()
    return dict(zip(pawns, map(Passage, moved.tolist(), grazed, fates, feet, fell), strict=True))


def _neighbour_mm(pawn: PawnAtRisk, other: PawnAtRisk) -> float:
    ends = filter(None, [other.watch.piece, other.after])
    return math.inf if other is pawn else min(math.dist(end.foot, pawn.watch.piece.foot) for end in ends)


def _own_clues(pawn: PawnAtRisk, paths: Paths, neighbour_mm: float) -> tuple[float, float, int, bool, bool]:
    """Return the fields of `Clues` from `shift_mm` on."""
    watch, before, after = pawn.watch, pawn.watch.piece, pawn.after
    passed_at, left_at = paths.passed_at(pawn.contact) + PASSED_S, watch.knocked_at or -math.inf
    knocked = paths.times.min() - KNOCK_S < left_at < paths.times.max() + KNOCK_S
    exact = watch.exact_at > passed_at + FALL_S * (neighbour_mm < NEAR_MM)
    watched = 3 if knocked else 0 if exact else 1 if watch.unmoved_at > passed_at else 2
    if watched == 0 and watch.handled_at > watch.exact_at:  # that frame shows it better than the reading
        return EXACT_MM, 0.0, watched, False, True
    lay = before.kinds[PieceKind.LYING]
    shift = math.dist(before.middle, after.middle) if after else math.nan
    toppled = max(0.0, after.kinds[PieceKind.LYING] - lay) if after else 0.0
    return shift, toppled, watched, watch.handled, pawn.obscured or lay > 0.5
