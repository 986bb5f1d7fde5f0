"""Which of the things on the board is which pawn, and which are marbles, the jewel or clutter.

Each of those causes has one likelihood for each clue, and their product is the cause's weight.
"""

import math
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from calibration.arrays import Array

MOST_CANDIDATES = 3  # things considered for each pawn; more would only cost time


@dataclass(frozen=True)
class IdentityModel:
    """The ratios of likelihoods that weigh the clues. Raising one finds more such pieces, true and false.

    `python -m tests.tools.fit_identity` fits the first group. The second depends on real pieces
    and on families' habits, which the simulated table cannot tell, so it is set by judgement.
    """

    pawn_look: float = 68  # a pawn over clutter, for a thing that looks just as that pawn was taught
    marble_look: float = 39  # likewise, for one that looks just like a marble
    jewel_look: float = 26  # likewise
    any_colour_marble: float = 0.56  # a replaced marble over clutter, whatever its colour
    one_part: float = 0.31  # a piece that only part of the thing looks like, over one that all of it does
    ball_as_a_cone: float = 0.027  # a marble or jewel that the detector calls a standing pawn
    gem_as_a_ball: float = 0.39  # the jewel that it calls a marble
    off_the_trails: float = 0.15  # a pawn on no place
    on_its_mount: float = 32  # a marble on a perch, or the jewel on the idol
    in_the_set_up: float = 0.0018  # a piece that the set-up picture shows too, and not on its own mount
    still_the_pawn: float = 42  # a pawn, for the unmoved thing that was that pawn at the last reading
    still_another: float = 0.0018  # a pawn, for an unmoved thing that was seen beside that pawn
    still_a_marble: float = 5.9  # a marble, for an unmoved thing that was one; the inverse if it was not

    wrong_shape: float = 0.03  # any shape that the detector rules out, as real pieces can surprise it
    look_alike: float = 0.12  # clutter in a pawn's colour, such as a sweet, over that pawn
    in_glare: float = 0.06  # a pawn that a lamp's reflection has washed out, over one in its own colour
    under_an_arm: float = 0.02  # a piece where a hand or sleeve is seen
    not_playing: float = 0.05  # a pawn outside the game; lower would hide the next game being laid out
    unseen: float = 0.35  # a pawn that is none of the things
    by_the_jewel: float = 10  # the jewel's holder beside the jewel, and the reverse
    behind_the_jewel: float = 1.2  # the holder hidden by the jewel, over the jewel alone
    where_expected: float = 5  # a pawn where the game has it; this sways what is remembered, never a sighting


MODEL = IdentityModel()


class ThingClues(NamedTuple):
    """What was observed. The last axis of each array has one entry for each thing."""

    there: Array  # the probability that anything is there
    kinds: Array  # the detector's probabilities, in the order of PieceKind
    looks: Array  # likenesses to each pawn, a marble and the jewel, by: whole, in one part, through glare
    marble_sized: Array  # from 0 to 1
    taught_shapes: Array  # by pawn, how much like a pawn the detector found it when it was taught
    on_a_place: Array  # a probability
    on_mounts: Array  # whether it is on a perch, and on the jewel's place on the idol
    in_the_set_up: Array
    under_an_arm: Array
    was_pawn: Array  # by pawn: 1 if it was that pawn and has not moved, -1 if it was not, 0 if it is new
    was_marble: Array  # likewise
    playing: Array  # by pawn


def weights_of(clues: ThingClues, model: IdentityModel = MODEL) -> Array:
    """Weigh each cause (rows) for each thing. The causes are each pawn, a marble, the jewel and clutter."""
    standing, lying, ball, gem, other = clues.kinds
    looks = np.array([1, model.one_part, model.in_glare]) @ clues.looks
    pawn_looks, upright = model.pawn_look * looks[:-2], standing + lying
    # A pawn that passed for a counter when it was taught will do so again, or even for a ball.
    flat = 1 - clues.taught_shapes
    pawn_shapes = upright + model.wrong_shape * (1 - upright) + flat * (other + gem) + flat**3 * ball
    roundness = model.ball_as_a_cone * standing + model.wrong_shape / 10
    # A ball of an odd colour that looks just like such a flat pawn is sooner a spare counter than a marble.
    odd_colour = model.any_colour_marble / (1 + (pawn_looks * flat**3).max(axis=0, initial=0))
    marble = (model.marble_look * looks[-2] + odd_colour) * (ball + roundness)
    marble *= clues.marble_sized * model.still_a_marble ** np.where(clues.on_mounts[0], 0.0, clues.was_marble)
    jewel = model.jewel_look * looks[-1] * (gem + model.gem_as_a_ball * ball + roundness)
    mounts = np.where(clues.on_mounts, model.on_its_mount, _novelty(clues, model))
    pieces = np.vstack([pawn_looks * pawn_shapes * _pawn_settings(clues, model), mounts * [marble, jewel]])
    pieces *= clues.there * np.where(clues.under_an_arm, model.under_an_arm, 1)
    clutter = clues.there * (other + model.wrong_shape) + 1 - clues.there
    return np.vstack([pieces, clutter * (1 + model.look_alike * pawn_looks.max(axis=0, initial=0))])


def identify(clues: ThingClues, holder: int | None, touching: Array, model: IdentityModel = MODEL) -> Array:
    """Return the probability of each cause, by thing, given that a pawn is one thing at most.

    `holder` is the row of the pawn that has the jewel. `touching` says which things are side by side.
    """
    weights = weights_of(clues, model)
    if holder is not None:
        shares = weights[[holder, -2]] / weights.sum(axis=0)
        by_holder, by_jewel = 1 + model.by_the_jewel * shares @ touching
        hidden = model.behind_the_jewel * weights[-2] * _pawn_settings(clues, model)[holder]
        weights[holder] = weights[holder] * by_jewel + hidden / by_holder
        weights[-2] *= by_holder
    weights /= weights[-3:].sum(axis=0)
    pawns = _shared_out(weights[:-3], model.unseen)
    return np.vstack([pawns, weights[-3:] * (1 - pawns.sum(axis=0))])


def _pawn_settings(clues: ThingClues, model: IdentityModel) -> Array:
    """Return, by pawn and thing, the likelihood of where the thing is and of what it was before."""
    place = np.maximum(clues.on_a_place, model.off_the_trails) * _novelty(clues, model)
    history = np.array([1, model.still_the_pawn, model.still_another])[clues.was_pawn]
    return np.asarray(place * history * np.where(clues.playing, 1, model.not_playing))


def _novelty(clues: ThingClues, model: IdentityModel) -> Array:
    """Discount what the set-up picture shows too, unless it is a pawn's shape off the mounts."""
    is_paint = (clues.kinds[:2].sum(axis=0) < 0.5) | clues.on_mounts.any(axis=0)
    return np.where(clues.in_the_set_up & is_paint, model.in_the_set_up, 1)


def _shared_out(odds: Array, unseen: float) -> Array:
    """Return probabilities by pawn and thing, over all ways of giving each pawn its own thing or none."""
    likeliest = [np.argsort(-row)[:MOST_CANDIDATES].tolist() for row in odds]
    choices = [
        [(-1, unseen), *((thing, row[thing]) for thing in things if row[thing] > 1e-3)]
        for row, things in zip(odds.tolist(), likeliest, strict=True)
    ]
    totals = [np.zeros(len(row) + 1) for row in odds]
    for way in product(*choices):
        taken = [thing for thing, _ in way if thing >= 0]
        if len(set(taken)) == len(taken):
            weight = math.prod(odd for _, odd in way)
            for total, (thing, _) in zip(totals, way, strict=True):
                total[thing] += weight
    return np.reshape([total[:-1] / total.sum() for total in totals], odds.shape)
