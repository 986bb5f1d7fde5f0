"""One saved game in short: all that the list of games and the people's pages need of it."""

import datetime
import math

from msgspec import Struct
from msgspec.structs import replace

from companion.book.deeds import Deeds
from companion.referee.commands import Seat
from companion.rules.state import State, Variants
from companion.rules.steps import Over
from companion.text import tidy_name


class PlayTime(Struct, frozen=True):
    """When a game was last played, and for how long in all. None stands for "not known"."""

    date: datetime.date | None = None
    seconds: float | None = None

    @property
    def minutes(self) -> int | None:
        return None if self.seconds is None else math.ceil(self.seconds / 60)


class Listing(Struct, frozen=True):
    """One saved game, in short. It holds no secret."""

    id: int
    seats: tuple[Seat, ...]
    actions: int
    turns: int
    variants: Variants
    time: PlayTime
    winners: tuple[int, ...]  # the seat that reached the dock, then any partner
    deeds: tuple[Deeds, ...] = ()  # by seat; only of a finished game, and only if they were asked for

    @classmethod
    def of(
        cls, number: int, seats: tuple[Seat, ...], actions: int, state: State, time: PlayTime
    ) -> "Listing":
        winners: tuple[int, ...] = ()
        if isinstance(step := state.step, Over):
            winners = tuple(dict.fromkeys((step.winner, *state.team_of(step.winner))))
        seats = tuple(replace(seat, name=tidy_name(seat.name)) for seat in seats)
        return cls(number, seats, actions, state.turn, state.variants, time, winners)

    @property
    def finished(self) -> bool:
        return bool(self.winners)

    @property
    def variant_names(self) -> list[str]:
        return [name for name in self.variants.__struct_fields__ if getattr(self.variants, name)]
