"""Remembering which thing is the pawn, so that a sweet of its colour is not taken for it."""

import math
from collections.abc import Sequence

import numpy as np

from calibration.arrays import Array
from companion.vision.pieces.detector import Detection
from companion.vision.pieces.identity import MODEL

# A thing is unmoved if its middle, its colour in grey levels and its probability of being a pawn have
# changed by less. Raising them survives changes of light, and mistakes a pawn for what it has replaced.
UNMOVED_MM, SAME_COLOUR, SAME_SHAPE = 2.5, 35, 0.35
# A thing is remembered as the pawn from these probabilities, away from where the game has the pawn and
# there. Raising them remembers fewer mistakes, and leaves more sweets as rivals.
SURE_ELSEWHERE, SURE_WHERE_EXPECTED = 0.8, 0.005


class LookAlikes:
    """What each thing was taken for at the last reading. That is a clue for as long as it does not move."""

    def __init__(self) -> None:
        self._taken_for: dict[str | None, dict[Detection, int]] = {}  # by pawn, and None for the marbles

    def recall(self, pawn: str | None, things: Sequence[Detection]) -> list[int]:
        """Return for each thing 1 if it was this pawn (with None, a marble), -1 if not, or 0 if new."""
        known = self._taken_for.get(pawn, {}).items()
        return [max((was for old, was in known if _is_same(thing, old)), default=0) for thing in things]

    def note_marbles(self, things: Sequence[Detection], is_marble: Array) -> None:
        self._taken_for[None] = dict(zip(things, np.where(is_marble > 0.5, 1, -1).tolist(), strict=True))

    def note(self, pawn: str, things: Sequence[Detection], is_pawn: Array, is_where_expected: Array) -> None:
        """Remember which thing is this pawn. The game's word outweighs the past, so no mistake lasts."""
        stayed_put = np.where(np.equal(self.recall(pawn, things), 1), MODEL.still_the_pawn, 1)
        claims = np.where(is_where_expected, is_pawn * MODEL.where_expected, is_pawn / stayed_put)
        if not claims.any():
            return
        own = things[best := int(claims.argmax())]
        if is_where_expected[best] and is_pawn[best] > SURE_WHERE_EXPECTED:
            self._taken_for[pawn] = dict.fromkeys(things, -1) | {own: 1}
        elif min(is_pawn[best], own.pawn) > SURE_ELSEWHERE:
            others = {old: was for old, was in self._taken_for.get(pawn, {}).items() if was < 0}
            self._taken_for[pawn] = others | {own: 1}


def _is_same(one: Detection, other: Detection) -> bool:
    return one is other or (
        math.dist(one.middle, other.middle) < UNMOVED_MM
        and math.dist(one.colour, other.colour) < SAME_COLOUR
        and abs(one.pawn - other.pawn) < SAME_SHAPE
    )
