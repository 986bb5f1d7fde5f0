"""How likely it is that the marbles hit each pawn: from where they went, and what became of the pawn."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from calibration.arrays import Array
from companion.vision.marbles.flight import Fate, Passage, Streak
from companion.vision.marbles.knock_detector import KnockDetector
from companion.vision.pieces.detector import Detection, PieceKind

PATH_ERROR_MM, BEND = 1.6, 0.05  # of a path seen in every frame; it may bend by this share of a step...
SEEN_STEP_MM, UNSEEN_BEND = 45, 0.3  # ...and by this share of what a step has over the usual
MISSED_FRAME_S, RESTING_MM = 0.085, 15
STRAYS, DETOUR_MM, DETOUR_SHARE = 0.4, 30, 0.25  # out of sight, the longer a detour the less likely
GRAZE_MM = 1.2  # a marble that overlaps a pawn by less may not move it
THROUGH = 0.06  # the chance that a path which goes through a pawn is wrong: it then grazed it, or missed
WIDER, WIDER_SHARE = 3, 0.04  # errors this many times larger are this common
ASTRAY, UNFOLLOWED = (
    0.002,
    0.004,
)  # the chance of a hit far from the path, as the path is better or worse known
FALL_S = 0.3
TOPPLED = 0.7  # by how much more likely a pawn must be to lie than it was
FALLS_MM, BY_A_FALL = 60, 0.2  # how far a pawn that is hit can reach, and the chance that it fells one there
PASSING_MM, PASSED_S, AFTERMATH_S, UNCOVERED_S = 45, 0.06, 0.6, 0.3

# The chance that a pawn that no marble moved...
HAND_MOVES, HAND_TOPPLES = 0.1, 0.01  # ...is moved, or laid down, by a hand that was over it
PUSHING_HAND = 0.08  # (this share of that, if the hand had only just pushed the marble)
MOVES_BY_ITSELF, SEEMS_KNOCKED = 0.001, 0.01
IS_LOST, IS_LOST_IF_CROWDED = 0.003, 0.03  # ...is out of sight afterwards, as when the idol turns over it
# The chance that a pawn that a marble moved...
TOPPLES, PUT_BACK_EXACTLY, LOST_IF_MOVED = 0.5, 0.01, 0.1
SEEMS_INTACT, NUDGED_SEEMS_INTACT, SEEMS_EXACT = 0.2, 0.5, 0.0003
NOISE_MM, WIDE_NOISE_MM = 0.22, 1.1  # between two readings of a pawn at rest
WIDE_IF_STANDING, WIDE_IF_LYING, WIDE_IF_CROWDED = 0.008, 0.08, 0.4  # the chance of the wider noise
# A neighbour that falls across a pawn, or off it, makes it seem to move by millimetres, or to be knocked.
COVERED_NOISE_MM, COVERED, SEEMS_KNOCKED_IF_CROWDED = 4.0, 0.1, 0.2
# But if it was seen to leave, and is elsewhere, something came that way: this is the least chance of a hit.
ELSEWHERE_MM, IF_SEEN_TO_LEAVE = 2, 0.1
# A slight shift may be a nudge or noise. If a marble may have come by, the chance of a hit stays in doubt.
SLIGHT_MM, IF_SLIGHT, IF_SLIGHT_AND_CROWDED = (3 * NOISE_MM, WIDE_NOISE_MM), 0.1, 0.5


@dataclass(frozen=True)
class Paths:
    """All the steps that the marbles took, over the ground."""

    starts: Array
    steps: Array
    times: Array
    unseen: Array  # whether frames are missing from each step
    followed: bool

    @classmethod
    def of(cls, streaks: Sequence[Streak]) -> "Paths":
        return cls(
            np.vstack([streak.path[:-1] for streak in streaks]),
            np.vstack([np.diff(streak.path, axis=0) for streak in streaks]),
            np.concatenate([streak.times[1:] for streak in streaks]),
            np.concatenate([_unseen_steps(streak) for streak in streaks]),
            followed=len(streaks[0].path) > 3,
        )

    def gaps(self, points: Array) -> tuple[Array, Array]:
        """From each point to each step, and the standard deviation of that."""
        lengths, offsets = np.linalg.norm(self.steps, axis=1), points[:, None] - self.starts
        along = np.clip((offsets * self.steps).sum(axis=2) / np.maximum(lengths**2, 1e-6), 0, 1)
        bend = BEND * lengths + UNSEEN_BEND * np.maximum(lengths - SEEN_STEP_MM, 0)
        errors = np.hypot(PATH_ERROR_MM, bend * 4 * along * (1 - along))
        return np.linalg.norm(offsets - along[..., None] * self.steps, axis=2), errors

    def strays_to(self, point: Array) -> float:
        """The probability that a marble came by this point on one of the stretches where it was not seen."""
        starts, ends = self.starts[self.unseen], (self.starts + self.steps)[self.unseen]
        lengths = np.linalg.norm(ends - starts, axis=1)
        detours = np.linalg.norm(point - starts, axis=1) + np.linalg.norm(point - ends, axis=1) - lengths
        return STRAYS * float(np.exp(-detours / (DETOUR_MM + DETOUR_SHARE * lengths)).max(initial=0))

    def within(self, points: Array, reach_mm: float, error_mm: float) -> Array:
        """For each point, the probability that a marble's middle came this near."""
        gaps, errors = self.gaps(points)

        def chance(spread: Array) -> Array:
            return _below((reach_mm - gaps) / spread) - _below((-reach_mm - gaps) / spread)

        spread = np.hypot(errors, error_mm)
        return np.asarray(
            ((1 - WIDER_SHARE) * chance(spread) + WIDER_SHARE * chance(WIDER * spread)).max(axis=1)
        )


def _unseen_steps(streak: Streak) -> Array:
    """A marble's first step is under the hand that pushed it, and its last is only to where it lies."""
    seconds, lengths = np.diff(streak.times), np.linalg.norm(np.diff(streak.path, axis=0), axis=1)
    unseen = (seconds > MISSED_FRAME_S) | ((seconds == 0) & (lengths > RESTING_MM))
    unseen[0] |= streak.marble is not None
    return np.asarray(unseen)


@dataclass(frozen=True)
class PawnAtRisk:
    """A pawn that was in sight before the roll."""

    watch: KnockDetector
    after: Detection | None
    contact: Array  # where on the plan a marble would be, were it at the pawn's foot
    reach_mm: float  # from there, at which the two touch
    rolled_at: float = -math.inf  # when the marble was last seen to roll, or its origin came back into view
    crowded: bool = False  # another piece, or the idol, may hide a changing part of it


def passages(pawns: Mapping[str, PawnAtRisk], paths: Paths) -> dict[str, Passage]:
    """A pawn that is hit may fell its neighbours, so each is judged twice."""
    direct = {name: _passage(pawn, paths, 0) for name, pawn in pawns.items()}

    def by_a_fall(name: str) -> float:
        return BY_A_FALL * max(
            (
                direct[other].struck
                for other in pawns
                if other != name and _may_reach(pawns[other], pawns[name])
            ),
            default=0,
        )

    return {name: _passage(pawn, paths, by_a_fall(name)) for name, pawn in pawns.items()}


def _may_reach(flying: PawnAtRisk, other: PawnAtRisk) -> bool:
    ends = [flying.watch.piece, *filter(None, [flying.after])]
    return any(math.dist(end.foot, other.watch.piece.foot) < FALLS_MM for end in ends)


def _passage(pawn: PawnAtRisk, paths: Paths, by_a_fall: float) -> Passage:
    piece, at = pawn.watch.piece, pawn.contact[None]
    touch, blow = (
        float(paths.within(at, reach, piece.foot_error_mm)[0])
        for reach in (pawn.reach_mm, pawn.reach_mm - GRAZE_MM)
    )
    astray = max(paths.strays_to(pawn.contact), ASTRAY if paths.followed else UNFOLLOWED)
    struck = 1 - (1 - (1 - THROUGH) * blow) * (1 - by_a_fall) * (1 - astray)
    grazed = min(max(touch - blow, 0) + THROUGH / 2 * blow, 1 - struck)
    fate = _fate(pawn, paths)
    if_struck, if_not = _chances(pawn, fate)
    if fate is Fate.INTACT and pawn.watch.exact_at > _passed_at(pawn, paths) + FALL_S * (by_a_fall > 0.01):
        if_struck, if_not = SEEMS_EXACT, 1.0  # whatever a hand did to it afterwards
    whole = struck * if_struck + (1 - struck) * if_not
    return Passage(
        float(np.clip(struck * if_struck / whole, *_bounds(pawn, paths, fate))),
        grazed * if_not / whole,
        fate,
        (float(piece.foot[0]), float(piece.foot[1])),
    )


def _bounds(pawn: PawnAtRisk, paths: Paths, fate: Fate) -> tuple[float, float]:
    """The least and the greatest chance of a hit that the pawn's shift allows, whatever the path says."""
    shift = _shift(pawn)
    if fate is Fate.KNOCKED and shift >= ELSEWHERE_MM:
        return IF_SEEN_TO_LEAVE, 1
    if SLIGHT_MM[0] < shift < SLIGHT_MM[1] and not pawn.watch.handled and _steps_near(pawn, paths).any():
        return IF_SLIGHT, IF_SLIGHT_AND_CROWDED if pawn.crowded else 1
    return 0, 1


def _fate(pawn: PawnAtRisk, paths: Paths) -> Fate:
    knocked, times = pawn.watch.knocked_at, paths.times
    if knocked is not None and times.min() - AFTERMATH_S < knocked < times.max() + AFTERMATH_S:
        return Fate.KNOCKED
    return Fate.INTACT if pawn.watch.unmoved_at > _passed_at(pawn, paths) else Fate.OBSCURED


def _passed_at(pawn: PawnAtRisk, paths: Paths) -> float:
    """When the last marble that may have come near had gone by."""
    return float(paths.times[_steps_near(pawn, paths)].max(initial=paths.times.min())) + PASSED_S


def _steps_near(pawn: PawnAtRisk, paths: Paths) -> Array:
    """For each step, whether it passed close to the pawn, or may have while out of sight."""
    near = paths.gaps(pawn.contact[None])[0][0] < PASSING_MM
    return np.asarray(near | (paths.unseen & (paths.strays_to(pawn.contact) > 0.02)))


def _chances(pawn: PawnAtRisk, fate: Fate) -> tuple[float, float]:
    """Of all that was seen of the pawn: if a marble moved it, and if none did."""
    before, after, handled = pawn.watch.piece, pawn.after, pawn.watch.handled
    uncovered_at = min(pawn.watch.handled_at, pawn.watch.left_at or math.inf)
    share = PUSHING_HAND if uncovered_at < pawn.rolled_at + UNCOVERED_S else 1
    moved_otherwise = max(share * HAND_MOVES * handled, MOVES_BY_ITSELF)
    shift = _shift(pawn)
    if after is None:
        lost = IS_LOST_IF_CROWDED if pawn.crowded else IS_LOST
        if_struck, if_not = LOST_IF_MOVED, LOST_IF_MOVED * moved_otherwise + lost * (fate is not Fate.KNOCKED)
    else:
        unmoved = _if_unmoved(shift, pawn)
        if_struck = _if_moved(shift) + PUT_BACK_EXACTLY * handled * unmoved
        if_not = unmoved + moved_otherwise * _if_moved(shift)
        if after.kinds[PieceKind.LYING] - before.kinds[PieceKind.LYING] > TOPPLED:
            if_struck, if_not = TOPPLES, max(share * HAND_TOPPLES * handled, MOVES_BY_ITSELF)
    if fate is Fate.KNOCKED:
        seems_knocked = SEEMS_KNOCKED_IF_CROWDED if pawn.crowded else SEEMS_KNOCKED
        return if_struck, if_not * (seems_knocked if handled or shift < ELSEWHERE_MM else 1)
    if fate is Fate.INTACT and (handled or after is None):  # it may have gone later, with a hand
        return if_struck * (SEEMS_INTACT if shift > 5 else NUDGED_SEEMS_INTACT), if_not
    return if_struck, if_not


def _shift(pawn: PawnAtRisk) -> float:
    return math.dist(pawn.watch.piece.middle, pawn.after.middle) if pawn.after else math.inf


def _if_moved(shift_mm: float) -> float:
    """A density over the plan: any distance from 1 to 100 mm, evenly on a logarithmic scale."""
    return min(1.0, shift_mm + 0.02) ** 2 / (2 * math.pi * math.log(100) * max(shift_mm, 1) ** 2)


def _if_unmoved(shift_mm: float, pawn: PawnAtRisk) -> float:
    lying = pawn.watch.piece.kinds[PieceKind.LYING]
    wide = WIDE_IF_STANDING + WIDE_IF_LYING * lying + WIDE_IF_CROWDED * pawn.crowded
    covered = COVERED * pawn.crowded
    shares = {NOISE_MM: 1 - wide - covered, WIDE_NOISE_MM: wide, COVERED_NOISE_MM: covered}
    return sum(
        share * math.exp(-((shift_mm / noise) ** 2) / 2) / (2 * math.pi * noise**2)
        for noise, share in shares.items()
    )


def _below(deviations: Array) -> Array:
    """The normal distribution's integral, nearly."""
    return np.asarray((1 + np.tanh(0.8 * deviations + 0.036 * deviations**3)) / 2)
