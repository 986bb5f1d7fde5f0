"""A sighting: the evidence that the camera gives of the table. A pawn that is not seen may be there."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from companion.vision.marbles.flight import Flight

LIKELY = 0.55  # A pawn is said to be on a place from this probability. Raising it errs less, and asks more
# Two things could be the pawn if the other is this likely. Raising it asks less, and errs more.
CONTESTED = 0.1
# The probability from which a pawn is said to stand, or to lie. Raising it leaves more in doubt.
CLEAR_POSE = 0.7
# A pawn has stirred, and has moved, from these shifts. Raising them ignores more changes of light, and more
# real nudges.
STIR_MM, MOVE_MM = 1.2, 3.0


class CameraState(StrEnum):
    """What the camera is doing."""

    OFF = auto()
    MOVING = auto()
    HAND = auto()
    LOST = auto()
    STILL = auto()


class Outline(NamedTuple):
    """The middle and the width of a pawn, in millimetres. Good only for comparing with an earlier one."""

    east: float
    south: float
    width: float


@dataclass(frozen=True)
class PawnSighting:
    """What is known of one pawn, in probabilities."""

    places: Mapping[str, float] = field(default_factory=dict)  # those left out have next to none
    upright: float = 0.5
    outline: Outline | None = None  # of the thing that is likeliest to be the pawn
    confidence: float = 0.0  # that it is that thing, even if it is on no place
    rivals: float = 0.0  # that it is another thing in sight, on another place

    @property
    def place(self) -> str | None:
        best = max(self.places, key=self.places.__getitem__, default=None)
        return best if best and self.places[best] > LIKELY and not self.is_contested else None

    @property
    def standing(self) -> bool | None:
        return True if self.upright > CLEAR_POSE else False if 1 - self.upright > CLEAR_POSE else None

    @property
    def is_contested(self) -> bool:
        """Whether two things could be this pawn."""
        return self.rivals > CONTESTED

    def stirred_since(self, earlier: "PawnSighting") -> bool | None:
        """Say whether the pawn has shifted at all, or return None if either picture does not show it."""
        return self._has_shifted(earlier, STIR_MM)

    def moved_since(self, earlier: "PawnSighting") -> bool | None:
        """Say whether the pawn has shifted by more than a change of light could make it seem to."""
        return self._has_shifted(earlier, MOVE_MM)

    def _has_shifted(self, earlier: "PawnSighting", by_mm: float) -> bool | None:
        return math.dist(self.outline, earlier.outline) > by_mm if self.outline and earlier.outline else None


@dataclass(frozen=True)
class JewelSighting:
    """Where the jewel seems to be."""

    with_idol: bool | None = None
    beside: frozenset[str] = frozenset()  # the places on or right next to which it seems to lie


@dataclass(frozen=True)
class Sighting:
    """The table at one moment."""

    time: float  # of capture
    calibration: int  # its version
    camera_state: CameraState
    pawns: Mapping[str, PawnSighting] = field(default_factory=dict)
    marbles: Mapping[str, bool | None] = field(default_factory=dict)  # whether each perch has its marble
    loose_marbles: int = 0
    watched: frozenset[str] = frozenset()  # the places that the camera can see
    covered: frozenset[str] = frozenset()  # those of them that are under a resting hand, or close to it
    jewel: JewelSighting | None = None  # None if the camera was never shown one
    flight: Flight | None = None  # of any marble that has rolled since the last reading
    marble_is_rolling: bool = False  # said once while the table moves, as soon as one is being followed
