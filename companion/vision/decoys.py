"""Things that pass for a pawn, such as a sweet of its colour."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.vision.sighting import SURE, Outline

CONVINCING = 0.5
UNMOVED_MM = 3
REMEMBERED = 4


class Suspect(NamedTuple):
    outline: Outline
    credit: float
    scores: Mapping[str, float]


class Decoys:
    """A look-alike that is seen while the pawn is on its place is ignored from then on, until it is moved."""

    def __init__(self) -> None:
        self.places: Mapping[str, str] = {}  # where the game has each pawn
        self._known: dict[str, list[Outline]] = {}

    def unmask(self, pawn: str, suspects: Sequence[Suspect]) -> list[bool]:
        home = [suspect.scores.get(self.places.get(pawn, ""), 0) > SURE for suspect in suspects]
        known = self._known.setdefault(pawn, [])
        if any(there and suspect.credit > CONVINCING for there, suspect in zip(home, suspects, strict=True)):
            known[:] = [s.outline for s, there in zip(suspects, home, strict=True) if not there][:REMEMBERED]
        return [any(math.dist(s.outline, decoy) < UNMOVED_MM for decoy in known) for s in suspects]
