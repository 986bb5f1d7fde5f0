"""How likely it is that the marbles hit each pawn: from where they went, and what became of the pawn."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array
from companion.vision.marbles.flight import Fate, Passage, Streak
from companion.vision.marbles.knock_detector import KnockDetector
from companion.vision.pieces.detector import Detection, Kind

PATH_ERROR_MM, BEND = 1.6, 0.05  # of a path seen in every frame; it may bend by this share of a step...
SEEN_STEP_MM, UNSEEN_BEND = 45, 0.3  # ...and by this share of what a step has over the usual
GRAZE_MM = 1.2  # a marble that overlaps a pawn by less may not move it
WIDER, WIDER_SHARE = 3, 0.04  # errors this many times larger are this common
ASTRAY, UNFOLLOWED = 0.002, 0.1  # the chance of a hit far from the path, as the path is better or worse known
FALLS_MM, BY_A_FALL = 60, 0.2  # how far a pawn that is hit can reach, and the chance that it fells one there
PASSING_MM, PASSED_S, AFTERMATH_S = 45, 0.06, 0.6

# The chance that a pawn that no marble moved...
HAND_MOVES, HAND_TOPPLES = 0.15, 0.01  # ...is moved, or laid down, by a hand that was over it
MOVES_BY_ITSELF, SEEMS_KNOCKED, IS_LOST = 0.001, 0.01, 0.03
# The chance that a pawn that a marble moved...
TOPPLES, PUT_BACK_EXACTLY = 0.5, 0.01
SEEMS_INTACT, KNOCK_UNSEEN = 0.02, 0.3
NOISE_MM, WIDE_NOISE_MM, WIDE_NOISE_SHARE = 0.2, 0.6, 0.15  # between two readings of a pawn at rest


@dataclass(frozen=True)
class Paths:
    """All the steps that the marbles took, over the ground."""

    starts: Array
    steps: Array
    times: Array
    followed: bool

    @classmethod
    def of(cls, streaks: Sequence[Streak]) -> "Paths":
        return cls(
            np.vstack([streak.path[:-1] for streak in streaks]),
            np.vstack([np.diff(streak.path, axis=0) for streak in streaks]),
            np.concatenate([streak.times[1:] for streak in streaks]),
            followed=len(streaks[0].path) > 3,
        )

    def gaps(self, points: Array) -> tuple[Array, Array]:
        """From each point to each step, and the standard deviation of that."""
        lengths, offsets = np.linalg.norm(self.steps, axis=1), points[:, None] - self.starts
        along = np.clip((offsets * self.steps).sum(axis=2) / np.maximum(lengths**2, 1e-6), 0, 1)
        bend = BEND * lengths + UNSEEN_BEND * np.maximum(lengths - SEEN_STEP_MM, 0)
        errors = np.hypot(PATH_ERROR_MM, bend * 4 * along * (1 - along))
        return np.linalg.norm(offsets - along[..., None] * self.steps, axis=2), errors

    def within(self, points: Array, reach_mm: float, error_mm: float) -> Array:
        """For each point, the probability that a marble's middle came this near."""
        gaps, errors = self.gaps(points)

        def chance(spread: Array) -> Array:
            return _below((reach_mm - gaps) / spread) - _below((-reach_mm - gaps) / spread)

        spread = np.hypot(errors, error_mm)
        return np.asarray(
            ((1 - WIDER_SHARE) * chance(spread) + WIDER_SHARE * chance(WIDER * spread)).max(axis=1)
        )


@dataclass(frozen=True)
class Target:
    """A pawn that was in sight before the roll."""

    watch: KnockDetector
    after: Detection | None
    contact: Array  # where on the plan a marble would be, were it at the pawn's foot
    reach_mm: float  # from there, at which the two touch


def passages(targets: Mapping[str, Target], paths: Paths) -> dict[str, Passage]:
    """A pawn that is hit may fell its neighbours, so each is judged twice."""
    direct = {name: _passage(target, paths, 0) for name, target in targets.items()}

    def by_a_fall(name: str) -> float:
        return BY_A_FALL * max(
            (
                direct[other].struck
                for other in targets
                if other != name and _may_reach(targets[other], targets[name])
            ),
            default=0,
        )

    return {name: _passage(target, paths, by_a_fall(name)) for name, target in targets.items()}


def _may_reach(flying: Target, other: Target) -> bool:
    ends = [flying.watch.piece, *filter(None, [flying.after])]
    return any(math.dist(end.foot, other.watch.piece.foot) < FALLS_MM for end in ends)


def _passage(target: Target, paths: Paths, by_a_fall: float) -> Passage:
    pawn, at = target.watch.piece, target.contact[None]
    touch, blow = (
        float(paths.within(at, reach, pawn.foot_error_mm)[0])
        for reach in (target.reach_mm, target.reach_mm - GRAZE_MM)
    )
    struck = 1 - (1 - min(blow, 0.98)) * (1 - by_a_fall) * (1 - (ASTRAY if paths.followed else UNFOLLOWED))
    grazed = min(max(touch - blow, 0), 1 - struck)
    fate = _fate(target, paths)
    if_struck, if_not = _chances(target, fate)
    whole = struck * if_struck + (1 - struck) * if_not
    return Passage(
        struck * if_struck / whole, grazed * if_not / whole, fate, (float(pawn.foot[0]), float(pawn.foot[1]))
    )


def _fate(target: Target, paths: Paths) -> Fate:
    knocked, times = target.watch.knocked_at, paths.times
    if knocked is not None and times.min() - AFTERMATH_S < knocked < times.max() + AFTERMATH_S:
        return Fate.KNOCKED
    near = paths.gaps(target.contact[None])[0][0] < PASSING_MM
    passed = times[near].max(initial=times.min()) + PASSED_S
    return Fate.INTACT if target.watch.unmoved_at > passed else Fate.OBSCURED


def _chances(target: Target, fate: Fate) -> tuple[float, float]:
    """Of all that was seen of the pawn: if a marble moved it, and if none did."""
    before, after, handled = target.watch.piece, target.after, target.watch.handled
    moved_otherwise = HAND_MOVES if handled else MOVES_BY_ITSELF
    if after is None:
        shift, if_struck, if_not = (
            math.inf,
            0.1,
            0.1 * moved_otherwise + IS_LOST * (fate is not Fate.KNOCKED) / 10,
        )
    else:
        shift = math.dist(before.middle, after.middle)
        if_struck = _if_moved(shift) + PUT_BACK_EXACTLY * handled * _if_unmoved(shift)
        if_not = _if_unmoved(shift) + moved_otherwise * _if_moved(shift)
        if after.kinds[Kind.LYING] - before.kinds[Kind.LYING] > 0.7:
            if_struck, if_not = TOPPLES, HAND_TOPPLES if handled else MOVES_BY_ITSELF
    if fate is Fate.KNOCKED:
        return if_struck, if_not * (SEEMS_KNOCKED if handled or shift < 2 else 1)
    if fate is Fate.INTACT and shift > 5 and (handled or after is None):  # it went later, with a hand
        return if_struck * SEEMS_INTACT, if_not
    return if_struck, if_not


def _if_moved(shift_mm: float) -> float:
    """A density over the plan: any distance from 1 to 100 mm, evenly on a logarithmic scale."""
    return min(1.0, shift_mm + 0.02) ** 2 / (2 * math.pi * math.log(100) * max(shift_mm, 1) ** 2)


def _if_unmoved(shift_mm: float) -> float:
    return sum(
        share * math.exp(-((shift_mm / noise) ** 2) / 2) / (2 * math.pi * noise**2)
        for noise, share in ((NOISE_MM, 1 - WIDE_NOISE_SHARE), (WIDE_NOISE_MM, WIDE_NOISE_SHARE))
    )


def _below(deviations: Array) -> Array:
    """The normal distribution's integral, nearly."""
    return np.asarray((1 + np.tanh(0.8 * deviations + 0.036 * deviations**3)) / 2)
