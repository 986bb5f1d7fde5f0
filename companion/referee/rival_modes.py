"""The modes of a rival's seat: the rival chooses, and then a person moves the pieces for it."""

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
from companion.referee.pending import RivalPlan
from companion.referee.table.marble_routes import target_in
from companion.rules.board import Lane
from companion.rules.routes import Route
from companion.rules.state import State


def with_rivals(mode: Mode, seats: Sequence[Seat], state: State, plan: RivalPlan | None) -> Mode:
    """Return the mode as it is, or if it awaits a rival, the mode that awaits its choice or its helper."""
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
    """Choose the person who moves the pieces for this rival. People take it in turns, round by round.

    A marble goes, if it can, to someone who has nothing to lose by it, and whose partner has not either.
    """
    round_the_table = [(rival + step) % len(seats) for step in range(1, len(seats))]
    people = [seat for seat in round_the_table if seat in state.playing and not seats[seat].rival]
    if not people:
        return rival
    shift = (round_the_table.index(people[0]) + state.turn // len(seats)) % len(people)
    target, swept = (target_in(lane, rival, state), state.seats_along(lane.places)) if lane else (None, ())

    def stake(seat: int) -> tuple[bool, ...]:
        side = state.team_of(seat)
        return target in side, seat == target, any(other in swept for other in side)

    return min(people[shift:] + people[:shift], key=stake)
