"""What the pipeline reports. Evidence, not verdicts: a pawn that is not seen may still be there."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from companion.vision.marbles.flight import Flight

SURE = 0.2  # the score from which a pawn is said to be on a place...
CLEAR_LEAD = 1.5  # ...if no other place comes within this factor
STIR_MM = 1.5


class Gaze(StrEnum):
    """What the camera is doing."""

    OFF = auto()
    MOVING = auto()
    HAND = auto()
    LOST = auto()
    STILL = auto()


class Outline(NamedTuple):
    """A pawn's patch of colour, in millimetres. Good only for comparing with an earlier one."""

    east: float
    south: float
    spread: float


@dataclass(frozen=True)
class PawnSighting:
    scores: Mapping[str, float] = field(default_factory=dict)  # 0 to 1; places left out score 0
    standing: bool | None = None
    outline: Outline | None = None
    confidence: float = 0.0  # that the outline is this pawn's, even if it is on no place

    def stirred_since(self, earlier: "PawnSighting", by_mm: float = STIR_MM) -> bool | None:
        """None if either picture does not show the pawn."""
        return math.dist(self.outline, earlier.outline) > by_mm if self.outline and earlier.outline else None

    @property
    def place(self) -> str | None:
        best, runner_up, *_ = *sorted(self.scores.values(), reverse=True), 0.0, 0.0
        if best < max(SURE, CLEAR_LEAD * runner_up):
            return None
        return max(self.scores, key=self.scores.__getitem__)


@dataclass(frozen=True)
class JewelSighting:
    with_idol: bool | None = None
    beside: frozenset[str] = frozenset()  # the places on or right next to which it seems to lie


@dataclass(frozen=True)
class Sighting:
    time: float  # of capture
    calibration: int  # its version
    gaze: Gaze
    pawns: Mapping[str, PawnSighting] = field(default_factory=dict)
    marbles: Mapping[str, bool | None] = field(default_factory=dict)  # whether each perch has its marble
    loose_marbles: int = 0
    watched: frozenset[str] = frozenset()  # the places that the camera can see
    covered: frozenset[str] = frozenset()  # those of them that are under a resting hand, or close to it
    jewel: JewelSighting | None = None  # None if the camera was never shown one
    flight: Flight | None = None  # of any marble that has rolled since the last reading
