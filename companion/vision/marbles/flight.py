"""What was seen while marbles rolled. Positions are in millimetres on the plan."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from calibration.arrays import Picture

IDOL = "idol"  # the name of the marble inside it

Position = tuple[float, float]


class Fate(Enum):
    INTACT = auto()  # seen unmoved once the marbles had passed it
    KNOCKED = auto()  # seen to move with no hand near
    OBSCURED = auto()  # not seen well enough at the moment that mattered


@dataclass(frozen=True)
class Passage:
    """How the marbles went by one pawn."""

    fate: Fate
    gap_mm: float  # from its foot to the nearest path, less what an unseen stretch may hide
    foot: Position
    handled: bool = False  # a hand has been near it, which may be why it is not where it was


@dataclass(frozen=True)
class Streak:
    marble: str | None  # None for something that a marble sent flying
    path: tuple[Position, ...] = ()
    times: tuple[float, ...] = ()
    places: tuple[str, ...] = ()  # those swept, in order


@dataclass(frozen=True, eq=False)
class Flight:
    streaks: tuple[Streak, ...]
    pawns: Mapping[str, Passage] = field(default_factory=dict)  # those that were in sight beforehand
    gaps: Mapping[str, float] = field(default_factory=dict)  # as in a Passage, for each place
    film: tuple[tuple[float, Picture], ...] = ()  # plans, each with its time
    px_per_mm: float = 1.0  # of the film

    @property
    def was_followed(self) -> bool:
        """If not, a marble was only found lying somewhere new."""
        return any(len(streak.path) > 3 for streak in self.streaks)
