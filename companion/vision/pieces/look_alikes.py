"""Remembering which thing is the pawn, so that a sweet of its colour is not taken for it."""

import math
from collections.abc import Sequence

import numpy as np

from calibration.arrays import Array
from companion.vision.pieces.detector import Detection

UNMOVED_MM = 2.5
SURELY, POSSIBLY, OUTWEIGHED, PAWN_SHAPED = 0.8, 0.02, 0.005, 0.8
STILL_THE_PAWN, STILL_NOT, STILL_A_MARBLE = 40, 0.002, 8


class LookAlikes:
    """What was the pawn, and what was in sight beside it, stay so until they are moved."""

    def __init__(self) -> None:
        self._pawns: dict[str, Detection] = {}
        self._others: dict[str, list[Detection]] = {}
        self._marbles: list[tuple[Detection, bool]] = []

    def note(self, pawn: str, things: Sequence[Detection], is_pawn: Array, on_its_place: Array) -> None:
        """The arrays hold a probability for each thing. Where the game has the pawn settles a doubt.

        It also outweighs a thing that has only stayed put, or one mistake would last for the whole game.
        """
        at_home = is_pawn * (on_its_place > 0.5)
        shaped = is_pawn * [thing.pawn > PAWN_SHAPED for thing in things]
        claims, known = [(shaped, SURELY), (at_home, POSSIBLY)], self._pawns.get(pawn)
        if known and things and _is_same(things[int(is_pawn.argmax())], known):
            claims.insert(0, (at_home, OUTWEIGHED))
        for chances, enough in claims:
            if chances.max(initial=0) > enough:
                self._pawns[pawn] = own = things[int(chances.argmax())]
                if at_home[chances.argmax()]:
                    self._others[pawn] = [thing for thing in things if thing is not own]
                return

    def note_marbles(self, things: Sequence[Detection], is_marble: Array) -> None:
        self._marbles = list(zip(things, (is_marble > 0.5).tolist(), strict=True))

    def marble_priors(self, things: Sequence[Detection]) -> Array:
        """A thing that is only just like a marble would otherwise seem to come and go."""
        was = (next((was for old, was in self._marbles if _is_same(thing, old)), None) for thing in things)
        return np.array([{True: STILL_A_MARBLE, False: 1 / STILL_A_MARBLE, None: 1}[each] for each in was])

    def priors(self, pawn: str, things: Sequence[Detection]) -> Array:
        """A factor for each thing."""
        own, others = self._pawns.get(pawn), self._others.get(pawn, [])
        return np.array(
            [
                STILL_THE_PAWN
                if own and _is_same(thing, own)
                else STILL_NOT
                if any(_is_same(thing, old) for old in others)
                else 1
                for thing in things
            ]
        )


def _is_same(one: Detection, other: Detection) -> bool:
    """A pawn may be put just where something else was, so the colour and the shape must match too."""
    return (
        math.dist(one.middle, other.middle) < UNMOVED_MM
        and math.dist(one.colour, other.colour) < 35
        and abs(one.pawn - other.pawn) < 0.35
    )
