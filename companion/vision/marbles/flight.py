"""What was seen while marbles rolled. Positions are in millimetres on the plan."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from companion.vision.marbles.film import Film
from companion.vision.marbles.hit_model import Clues

IDOL = "idol"  # the name of the marble inside it

PlanPoint = tuple[float, float]  # millimetres east and south on the plan


class Fate(Enum):
    """What the frames showed of a pawn."""

    INTACT = auto()  # seen unmoved once the marbles had passed it
    KNOCKED = auto()  # seen to move with no hand near
    OBSCURED = auto()  # not seen well enough at the moment that mattered


@dataclass(frozen=True)
class Passage:
    """What the marbles did to one pawn, in probabilities."""

    struck: float  # that a marble moved it, directly or through another pawn
    grazed: float = 0.0  # that one touched it, and left it where it was
    fate: Fate = Fate.OBSCURED
    foot: PlanPoint = (0, 0)  # where it stood
    fell: float = 0.0  # that a marble toppled it, which is a part of `struck`


@dataclass(frozen=True)
class Streak:
    """The way that one marble went."""

    marble: str | None  # None for something that a marble sent flying
    path: tuple[PlanPoint, ...] = ()
    times: tuple[float, ...] = ()
    places: tuple[str, ...] = ()  # those swept, in order


@dataclass(frozen=True, eq=False)
class Flight:
    """One fireball, with any marbles that it set off."""

    streaks: tuple[Streak, ...]
    pawns: Mapping[str, Passage] = field(default_factory=dict)  # those that were in sight beforehand
    risks: Mapping[str, float] = field(default_factory=dict)  # that a pawn on each place would have been hit
    film: Film | None = None  # a pixel of it is a millimetre
    clues: Clues | None = None  # from which `pawns` was worked out, in the same order

    @property
    def was_followed(self) -> bool:
        """Whether a marble was seen on the move, and not only found lying somewhere new."""
        return any(len(streak.path) > 3 for streak in self.streaks)
