"""Whether an action is allowed. Each check returns the rule that it breaks, or None."""

from companion.rules.actions import (
    Action,
    Declare,
    Leave,
    Move,
    Overrule,
    Play,
    Proceed,
    Roll,
    StandUp,
    Strike,
    TradeToken,
)
from companion.rules.board import Board
from companion.rules.card_checks import check_play, check_trade
from companion.rules.corrections import check_correction
from companion.rules.refusals import Rule
from companion.rules.situation import routes_due, walk_due, way_of_roll
from companion.rules.state import State
from companion.rules.steps import (
    FACES,
    CardPending,
    FireballDue,
    MarbleRolled,
    Opening,
    Over,
    Ready,
    RollDue,
    Rolled,
    Theft,
    Tidy,
    Way,
)


def check(board: Board, state: State, action: Action) -> Rule | None:
    if isinstance(state.step, Over):
        return Rule.GAME_OVER
    if isinstance(action, Roll) and action.pips not in (None, *FACES):
        return Rule.NO_SUCH_FACE
    if isinstance(state.step, Opening) and not isinstance(action, Leave):
        return None if isinstance(action, Roll) else Rule.NOT_STARTED
    match action:
        case Roll():
            return _check_roll(board, state)
        case Declare(way):
            return _check_declare(board, state, way)
        case StandUp():
            due = isinstance(state.step, Ready) and state.players[state.active].lying
            return None if due else Rule.NOT_NOW
        case Move():
            return _check_move(board, state, action)
        case Overrule(end):
            return _check_overrule(board, state, end)
        case Play():
            return check_play(board, state, action)
        case TradeToken(seat):
            return check_trade(state, seat)
        case Proceed():
            return _check_proceed(board, state)
        case Strike(seats):
            return _check_strike(state, seats)
        case _:
            return check_correction(board, state, action)


def _check_roll(board: Board, state: State) -> Rule | None:
    if not isinstance(state.step, Ready | RollDue):
        return Rule.MOVE_FIRST if routes_due(board, state) else Rule.NOT_NOW
    if state.players[state.active].lying:
        return Rule.STAND_UP_FIRST
    return None if way_of_roll(board, state) else Rule.DECLARE_FIRST


def _check_declare(board: Board, state: State, way: Way) -> Rule | None:
    if state.step != Ready():
        return Rule.NOT_NOW
    match way_of_roll(board, state):
        case None:
            return None
        case Way.CAVE if way is Way.TRAIL:
            return Rule.CAVE_HAS_NO_TRAIL
    return Rule.NOT_NOW


def _check_move(board: Board, state: State, move: Move) -> Rule | None:
    if move.end not in board.places:
        return Rule.UNKNOWN_PLACE
    routes = routes_due(board, state)
    if choices := [route.gains for route in routes if route.end == move.end]:
        settled = len(choices) == 1 if move.gains is None else move.gains in choices
        return None if settled else Rule.WHICH_PATH
    if walk := walk_due(board, state):
        return walk.objection(move.end)
    return Rule.CAVE_OF_THE_DIE if routes else Rule.NO_MOVE_DUE


def _check_overrule(board: Board, state: State, end: str) -> Rule | None:
    """Only what a wrong map could explain may be overruled."""
    if end not in board.places:
        return Rule.UNKNOWN_PLACE
    walk = walk_due(board, state)
    if walk is None:
        return Rule.NO_MOVE_DUE
    if end == walk.origin:
        return Rule.FULL_COUNT
    return Rule.OCCUPIED if end in walk.occupied else walk.entry_bar(walk.overruled(end).path)


def _check_proceed(board: Board, state: State) -> Rule | None:
    if routes_due(board, state):
        return Rule.MOVE_FIRST
    return None if isinstance(state.step, Rolled | CardPending | Theft | FireballDue | Tidy) else Rule.NOT_NOW


def _check_strike(state: State, seats: tuple[int, ...]) -> Rule | None:
    if not isinstance(state.step, MarbleRolled):
        return Rule.NOT_NOW
    return None if set(seats) <= set(state.playing) else Rule.UNKNOWN_PLAYER
