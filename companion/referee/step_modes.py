"""The mode that each step of the rules calls for, when nothing interrupts it."""

from companion.referee.mode import (
    AwaitingMarble,
    AwaitingMove,
    AwaitingRoll,
    AwaitingStandUp,
    AwaitingTidy,
    AwaitingVerdict,
    AwaitingWay,
    BetweenTurns,
    Countdown,
    GameOver,
    Mode,
)
from companion.referee.pending import Pending
from companion.referee.table.phase import Findings
from companion.rules.board import Board
from companion.rules.routes import Route
from companion.rules.situation import roller, way_of_roll
from companion.rules.state import State
from companion.rules.steps import FireballDue, MarbleRolled, Opening, Over, Ready, Retreat, RollDue, Tidy


def mode_of_step(
    board: Board,
    state: State,
    routes: tuple[Route, ...],
    pending: Pending,
    findings: Findings,
) -> Mode:
    until, verdict, delay = pending.until, pending.verdict, pending.delay
    match state.step:
        case Opening() | Ready() | RollDue():
            then = _start_of_turn(board, state)
            return then if until is None else BetweenTurns(until, then)
        case FireballDue(seat) if until is None:
            return AwaitingMarble(seat)
        case MarbleRolled(seat):
            return AwaitingVerdict(seat, verdict, until)
        case Tidy() as step:
            return AwaitingTidy(state.active, step)
        case Over(winner):
            return GameOver(winner)
    if routes:
        return _move(state, routes, until, findings)
    return Countdown(until or 0, state.step, delay.asked[0] if delay and delay.asked else None)


def _start_of_turn(board: Board, state: State) -> AwaitingRoll | AwaitingWay | AwaitingStandUp:
    if isinstance(state.step, Opening):
        return AwaitingRoll(roller(state))
    if state.players[state.active].lying:
        return AwaitingStandUp(state.active)
    return AwaitingRoll(state.active) if way_of_roll(board, state) else AwaitingWay(state.active)


def _move(state: State, routes: tuple[Route, ...], until: float | None, findings: Findings) -> AwaitingMove:
    ends, progress, asking = {route.end for route in routes}, findings.progress, findings.asking
    if asking and progress and progress.place in ends:
        ends = {progress.place}
    guess = ends.pop() if len(ends) == 1 and until is None else None
    seat = state.step.chooser if isinstance(state.step, Retreat) else state.active
    return AwaitingMove(seat, routes, progress, asking, guess, until)
