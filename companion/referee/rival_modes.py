"""What changes when the seat that is awaited is a rival's: it chooses, and a person lends it their hands."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from companion.referee.commands import Seat
from companion.referee.mode import (
    AwaitingMarble,
    AwaitingMove,
    AwaitingRival,
    AwaitingStandUp,
    AwaitingTidy,
    AwaitingVerdict,
    BetweenTurns,
    Mode,
    actor_in,
)
from companion.rules.board import Lane
from companion.rules.routes import Route
from companion.rules.state import State

Plan = Route | Lane  # what a rival has chosen, and a person is still to carry out


def with_rivals(mode: Mode, seats: Sequence[Seat], state: State, plan: Plan | None) -> Mode:
    seat = actor_in(mode)
    if seat is None or not seats[seat].rival:
        return mode
    helper = _helper(seat, seats, state, plan.places if isinstance(plan, Lane) else ())
    match mode:
        case AwaitingMove(until=until) if isinstance(plan, Route):
            guess = plan.end if until is None else None
            return replace(mode, seat=helper, routes=(plan,), guess=guess, chosen_by=seat)
        case AwaitingMarble() if isinstance(plan, Lane):
            return AwaitingMarble(helper, plan)
        case AwaitingStandUp() | AwaitingVerdict() | AwaitingTidy():
            return replace(mode, seat=helper)
        case BetweenTurns(then=AwaitingStandUp()):
            return replace(mode, then=AwaitingStandUp(helper))
    return AwaitingRival(seat, mode)


def _helper(rival: int, seats: Sequence[Seat], state: State, aimed_at: Collection[str]) -> int:
    """The next person round the table, and if possible one who is not in the marble's way."""
    people = [seat for seat in state.playing if not seats[seat].rival]
    return min(
        people,
        key=lambda seat: (state.players[seat].place in aimed_at, (seat - rival) % len(seats)),
        default=rival,
    )
