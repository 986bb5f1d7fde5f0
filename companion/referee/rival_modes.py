"""What changes when the seat that is awaited is a rival's: it chooses, and a person lends it their hands."""

from collections.abc import Sequence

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
from companion.referee.table.marble_routes import target_in
from companion.rules.board import Lane
from companion.rules.routes import Route
from companion.rules.state import State

Plan = Route | Lane  # what a rival has chosen, and a person is still to carry out


def with_rivals(mode: Mode, seats: Sequence[Seat], state: State, plan: Plan | None) -> Mode:
    seat = actor_in(mode)
    if seat is None or not seats[seat].rival:
        return mode
    helper = _helper(seat, seats, state, plan if isinstance(plan, Lane) else None)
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


def _helper(rival: int, seats: Sequence[Seat], state: State, lane: Lane | None) -> int:
    """The next person round the table, and if possible not the marble's target, nor anyone in its way."""
    target, swept = (target_in(lane, rival, state), lane.places) if lane else (None, ())
    people = [seat for seat in state.playing if not seats[seat].rival]
    return min(
        people,
        key=lambda seat: (seat == target, state.players[seat].place in swept, (seat - rival) % len(seats)),
        default=rival,
    )
