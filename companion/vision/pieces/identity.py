"""Which of the things on the board is which pawn, and which are marbles or the jewel."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from calibration.arrays import Array
from calibration.model import Look
from companion.vision.pieces.detector import Detection, PieceKind
from companion.vision.pieces.looks import likenesses

# Each is a weight for one explanation of a thing, against 1 for "it is clutter of some colour".
SAME_LOOK = 120  # how much likelier a piece is than any clutter to look just like itself
LOOK_ALIKE = 0.12  # the share of that which clutter gets too: sweets come in the pawns' colours
REPLACED_MARBLE = 0.5
MARBLE_MM = 16.5, 0.3  # its usual width, and the standard deviation of the logarithm
PARTS = (1, 0.3, 0.3)  # for a match of its whole colour, or of one part alone
WRONG_KIND = 0.03  # the network is never taken to be surer of a shape than this
ROUND_AS_A_PAWN, JEWEL_AS_A_MARBLE = 0.05, 0.6  # from above, a ball passes for a cone, and a gem for a ball
BEHIND_THE_JEWEL = 1.2
CARRIED_MM, CARRIED = 24, 10  # a pawn this close to the jewel is this much likelier to be its holder
UNSEEN = 0.35  # for a pawn that is none of the things
RIVALS = 3  # things considered for each pawn


@dataclass(frozen=True)
class Identities:
    """Probabilities, with one entry for each thing."""

    pawns: Mapping[str, Array]
    marble: Array
    jewel: Array


@dataclass(frozen=True)
class Priors:
    """For each thing, how well its position suits a pawn, a marble and the jewel. 1 is usual."""

    pawns: Mapping[str, Array]
    marble: Array
    jewel: Array
    holder: str | None = None  # the pawn that has the jewel, and may be hidden behind it


def identify(
    things: Sequence[Detection],
    pawns: Mapping[str, Look],
    marbles: Sequence[Look],
    jewels: Sequence[Look],
    priors: Priors,
) -> Identities:
    colours = np.reshape([(thing.colour, *thing.two_colours) for thing in things], (-1, 3, 3))
    widths = np.array([thing.width_mm for thing in things])
    there = np.array([thing.probability for thing in things])
    kind = {kind: np.array([thing.kinds[kind] for thing in things]) for kind in PieceKind}
    pawn_shaped = kind[PieceKind.STANDING] + kind[PieceKind.LYING]

    def matches(looks: Iterable[Look]) -> Array:
        """Looks by things."""
        return np.asarray(SAME_LOOK * (likenesses(colours, widths[:, None], list(looks)) * PARTS).max(axis=2))

    def is_shaped_like(look: Look) -> Array:
        """A drum that passed for a counter when it was taught will do so again."""
        unround = kind[PieceKind.OTHER] + kind[PieceKind.JEWEL]
        return np.asarray(pawn_shaped + WRONG_KIND * (1 - pawn_shaped) + (1 - look.pawn_shaped) * unround)

    looks = dict(zip(pawns, matches(pawns.values()), strict=True))
    as_pawn = {
        name: there * looks[name] * priors.pawns[name] * is_shaped_like(look) for name, look in pawns.items()
    }
    like_marble = matches(marbles).max(axis=0) / 4 + REPLACED_MARBLE
    like_marble *= np.exp(-((np.log(widths / MARBLE_MM[0]) / MARBLE_MM[1]) ** 2) / 2)
    round_anyway = ROUND_AS_A_PAWN * kind[PieceKind.STANDING] + WRONG_KIND / 10
    as_marble = there * like_marble * priors.marble * (kind[PieceKind.MARBLE] + round_anyway)
    like_jewel = matches(jewels).max(axis=0) / 4
    jewel_shaped = kind[PieceKind.JEWEL] + JEWEL_AS_A_MARBLE * kind[PieceKind.MARBLE] + round_anyway
    as_jewel = there * like_jewel * priors.jewel * jewel_shaped
    like_a_pawn = np.max([np.zeros(len(things)), *looks.values()], axis=0)
    as_clutter = (there * (kind[PieceKind.OTHER] + WRONG_KIND) + 1 - there) * (1 + LOOK_ALIKE * like_a_pawn)

    if priors.holder in as_pawn:
        middles = np.array([thing.middle @ [1, 1j] for thing in things])
        beside = (abs(middles[:, None] - middles) < CARRIED_MM) & ~np.eye(len(things), dtype=bool)
        whole = as_marble + as_jewel + as_clutter + sum(as_pawn.values())
        by_holder, by_jewel = (beside @ (weight / whole) for weight in (as_pawn[priors.holder], as_jewel))
        behind = BEHIND_THE_JEWEL * as_jewel * priors.pawns[priors.holder] / (1 + CARRIED * by_holder)
        as_pawn[priors.holder] = as_pawn[priors.holder] * (1 + CARRIED * by_jewel) + behind
        as_jewel = as_jewel * (1 + CARRIED * by_holder)

    no_pawn = as_marble + as_jewel + as_clutter
    shares = dict(zip(pawns, _shared_out([weight / no_pawn for weight in as_pawn.values()]), strict=True))
    left = (1 - sum(shares.values())) / no_pawn
    return Identities(shares, left * as_marble, left * as_jewel)


def _shared_out(odds: Sequence[Array]) -> list[Array]:
    """Each pawn's probabilities, over all the ways of giving each one a thing of its own, or none."""
    choices = [
        [
            (-1, UNSEEN),
            *((thing, row.item(thing)) for thing in np.argsort(-row)[:RIVALS].tolist() if row[thing] > 1e-3),
        ]
        for row in odds
    ]
    totals, whole = [np.zeros(len(row) + 1) for row in odds], 0.0
    for way in product(*choices):
        taken = [thing for thing, _ in way if thing >= 0]
        if len(set(taken)) == len(taken):
            whole += (weight := math.prod(odd for _, odd in way))
            for total, (thing, _) in zip(totals, way, strict=True):
                total[thing] += weight
    return [total[:-1] / whole for total in totals]
