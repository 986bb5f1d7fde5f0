"""What happened to each pawn during a fireball: five causes, and how likely each clue is under each."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from calibration.arrays import Array


class Cause(IntEnum):
    """What happened to a pawn. By the rules, all but the first two are hits."""

    UNTOUCHED = 0
    MOVED_BY_A_HAND = 1
    GRAZED = 2  # touched, and left where it stood
    STRUCK = 3  # shoved or toppled by a marble
    FELLED_BY_A_NEIGHBOUR = 4  # shoved or toppled by a pawn that was struck


class Approach(NamedTuple):
    """How near the marbles came to some pawns, with one value for each pawn in each array."""

    clearance_mm: Array  # between the pawn's edge and the marble's; negative for an overlap
    foot_error_mm: Array  # the standard deviation of where the pawn stood
    step_mm: Array  # the length of the path's nearest step at its middle, falling to 0 at its two ends
    detour: Array  # how far out of its way an unseen marble would have gone to reach the pawn; 0 is not far


class Clues(NamedTuple):
    """All that was observed of the pawns during one fireball, with one value for each pawn in each array."""

    approach: Approach
    neighbour_mm: Array  # pawns x pawns: how near each column's pawn came to each row's
    shift_mm: Array  # between the readings before and after; NaN if it is no longer in sight
    toppled: Array  # from 0 to 1, how much likelier it is to be lying than it was
    watched: Array  # 0: seen exactly in place afterwards; 1: about in place; 2: not seen; 3: seen to leave
    handled: Array  # whether a hand came over it
    unclear: Array  # whether it was crowded, lying or blurred, which makes it seem to move


@dataclass(frozen=True)
class HitModel:
    """The numbers that weigh the clues, as docs/fireballs.md explains. Odds are against being untouched.

    Raising a number marked + catches more hits, and costs more false hits and needless questions.
    Raising one marked - does the reverse. Raising one marked ? asks more, and errs less either way.
    """

    path_error_mm: float = 1.2  # ? of a path that was seen in every frame
    step_error: float = 0.09  # ? millimetres more for each millimetre of a step, in which the path may bend
    foot_error: float = 0.5  # ? millimetres more for each millimetre of doubt about the pawn's foot
    graze_mm: float = 0.5  # ? the deepest overlap at which a marble touches a pawn without moving it
    wrong_path_odds: float = 0.017  # - that a path straight through a pawn is mistaken
    anywhere_odds: float = 0.002  # + of being struck, however far from the path
    detour_odds: float = 2.8  # + of being struck, on the line of a stretch where the marble was not seen
    detour_scale: float = 0.11  # + the detour at which those odds have fallen to a quarter
    neighbour_odds: float = 1.6  # + of being felled by a pawn that is struck right beside it
    neighbour_mm: float = 19.0  # + the distance at which those odds have fallen to 1/e
    neighbour_graze: float = 0.35  # + grazes for each blow, from a neighbour
    hand_moves: float = 0.11  # - the chance that a hand over a pawn moves it
    unseen_hand_odds: float = 0.0018  # - of being knocked by a hand or a jolt that the camera missed
    noise_mm: float = 0.4  # - the usual shift between two readings of a pawn at rest
    noise_tail: float = 2.2  # + how quickly larger shifts of a pawn at rest become rare
    unclear_tail: float = 1.1  # + the same, for a pawn that is crowded, lying or blurred
    shove_mm: float = 2.0  # - a small shift for a pawn that was moved
    shove_tail: float = 0.6  # + how quickly larger shifts of a pawn that was moved become rare
    put_back: float = 0.0067  # + the chance that a hand over a struck pawn stands it exactly where it was
    lost_if_moved: float = 0.062  # + the chance that a pawn that was moved is out of sight afterwards
    lost_if_still: float = 0.0029  # - the same, for a pawn at rest
    lost_if_unclear: float = 0.023  # - the same, for one at rest that is crowded, lying or blurred
    topples: float = 0.53  # + the chance that a pawn that is struck falls, which makes lying a sign of a hit
    hand_topples: float = 0.097  # - the chance that a hand that moves a pawn lays it down
    seems_toppled: float = 0.013  # - the chance that a pawn at rest seems to have fallen
    stood_up: float = 0.13  # ? the chance that a hand over a fallen pawn has stood it up again
    exact_ratio: float = 0.2  # + how much likelier a pawn is to be seen exactly in place, if struck
    intact_ratio: float = 0.88  # + how much likelier it is to be seen about in place, if struck
    knock_ratio: float = 51.0  # + how much likelier it is to be seen leaving with no hand near, if struck
    unclear_knock_ratio: float = 5.1  # + the same, for a pawn that is crowded, lying or blurred
    # The rest are for a pawn that was out of sight beforehand. They are assumed, and not fitted.
    displaced_ratio: float = 35.0  # + how much likelier it is to turn up elsewhere or fallen, if hit
    hidden_far: float = 0.01  # + the chance that it is hit, though the path keeps clear of its place
    hidden_near: float = 0.7  # + the same, where the path crosses its place
    unfollowed_risk: float = 0.4  # + that the path crossed its place, if no marble was followed

    def posterior(self, clues: Clues) -> Array:
        """Return the probability of each `Cause` (first axis) for each pawn."""
        likelihoods = self._likelihoods(clues)
        untouched, by_a_hand, _, struck, _ = self._priors(clues.approach, neighbour=0) * likelihoods
        alone = struck / (untouched + by_a_hand + struck)  # each pawn, before its neighbours are considered
        nearness = np.exp(-((clues.neighbour_mm / self.neighbour_mm) ** 2))
        neighbour = self.neighbour_odds * (nearness * alone[..., None, :]).sum(axis=-1)
        weights = self._priors(clues.approach, neighbour) * likelihoods
        return np.asarray(weights / weights.sum(axis=0))

    def fell_if_moved(self, clues: Clues) -> Array:
        """Return the probability that each pawn fell over, given that it was struck or felled."""
        fell = self.topples * self._pose(clues, 1 - self.stood_up * clues.handled)
        return np.asarray(fell / (fell + (1 - self.topples) * self._pose(clues, self.seems_toppled)))

    def risk(self, approach: Approach) -> Array:
        """Return the probability of a hit from the path alone."""
        odds = self._priors(approach, neighbour=0)[Cause.GRAZED :].sum(axis=0)
        return np.asarray(odds / (1 + odds))

    def hidden_hit(self, risk: float, *, displaced: bool) -> float:
        """Return the probability of a hit, for a pawn that was not seen beforehand, from its place's risk."""
        prior = self.hidden_far + (self.hidden_near - self.hidden_far) * risk
        return prior / (prior + (1 - prior) / (self.displaced_ratio if displaced else 1))

    def _priors(self, approach: Approach, neighbour: Array | float) -> Array:
        """Return each cause's odds, before the pawn itself is looked at. A hand's are in its likelihood."""
        errors = self.step_error * approach.step_mm, self.foot_error * approach.foot_error_mm
        error = np.hypot(self.path_error_mm, np.hypot(*errors))
        clear = np.exp(np.minimum(approach.clearance_mm / error, 50))  # the odds that the marble passed clear
        unseen = self.anywhere_odds + self.detour_odds / (1 + approach.detour / self.detour_scale) ** 2
        grazed = self.graze_mm / error / (1 + clear) + self.neighbour_graze * neighbour
        struck = 1 / (self.wrong_path_odds + clear * np.exp(self.graze_mm / error)) + unseen
        return np.stack(np.broadcast_arrays(1, 1, grazed, struck, neighbour))

    def _likelihoods(self, clues: Clues) -> Array:
        lost, unclear = np.isnan(clues.shift_mm), clues.unclear
        noise = _density(clues.shift_mm, self.noise_mm, np.where(unclear, self.unclear_tail, self.noise_tail))
        at_rest = np.where(lost, np.where(unclear, self.lost_if_unclear, self.lost_if_still), noise)
        moved = np.where(lost, self.lost_if_moved, _density(clues.shift_mm, self.shove_mm, self.shove_tail))
        knock = np.where(unclear, self.unclear_knock_ratio, self.knock_ratio)
        watched = np.choose(clues.watched, [self.exact_ratio, self.intact_ratio, 1, knock])
        hand = self.hand_moves * clues.handled
        still = at_rest * self._pose(clues, self.seems_toppled)
        knocked = watched * (moved * self._pose(clues, self.topples) + self.put_back * clues.handled * still)
        untouched = (1 - hand) * still
        by_a_hand = hand * moved * self._pose(clues, self.hand_topples) + self.unseen_hand_odds * knocked
        # A graze leaves no trace, and does not keep a hand from moving the pawn afterwards.
        return np.stack([untouched, by_a_hand, untouched + by_a_hand, knocked, knocked])

    @staticmethod
    def _pose(clues: Clues, lies: Array | float) -> Array:
        """Return the likelihood of the pose, under a cause that leaves a pawn lying with this chance."""
        seen = lies * clues.toppled + (1 - lies) * (1 - clues.toppled)
        return np.where(np.isnan(clues.shift_mm), 1, seen)


def _density(shift_mm: Array, scale_mm: float, tail: Array | float) -> Array:
    """Student's distribution over the plan, for each square millimetre."""
    return np.asarray(tail / (np.pi * scale_mm**2) * (1 + (shift_mm / scale_mm) ** 2) ** (-tail - 1))
