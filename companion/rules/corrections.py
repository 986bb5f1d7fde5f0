"""Bringing the game into line with the real board, when the players say that the board is right."""

from companion.rules.actions import Reposition
from companion.rules.board import ROOMY_KINDS, Board, Kind
from companion.rules.draft import Draft
from companion.rules.events import Repositioned
from companion.rules.refusals import Rule
from companion.rules.situation import routes_due
from companion.rules.state import HouseRules, State
from companion.rules.steps import Advance, Ready, Retreat, Theft


def check_reposition(board: Board, state: State, action: Reposition) -> Rule | None:
    """Any position will do from which the game can go on."""
    if any(placing.seat not in range(len(state.players)) for placing in action.pawns):
        return Rule.UNKNOWN_PLAYER
    if any(placing.place not in board.places for placing in action.pawns):
        return Rule.UNKNOWN_PLACE
    draft = Draft(board, HouseRules(), state)
    reposition(draft, action)
    after = draft.state
    for placing in action.pawns:
        if board.kind(placing.place) not in ROOMY_KINDS and len(after.seats_on(placing.place)) > 1:
            return Rule.OCCUPIED
        if placing.place == board.dock:
            return Rule.DOCK_NEEDS_A_MOVE
    stranded = isinstance(after.step, Advance | Retreat) and not routes_due(board, after)
    buried = any(isinstance(step, Advance | Retreat) for step in after.agenda[:-1])
    return Rule.NOT_NOW if stranded or buried or Theft in map(type, after.agenda) else None


def reposition(draft: Draft, action: Reposition) -> None:
    for placing in action.pawns:
        is_active = placing.seat == draft.state.active
        may_lie = draft.board.kind(placing.place) is Kind.PIT and not (is_active and draft.state.turn_begun)
        draft.change_player(placing.seat, place=placing.place, lying=placing.lying and may_lie)
        if is_active and isinstance(draft.state.agenda[0], Ready):  # a declared way may no longer exist
            draft.change(agenda=(Ready(), *draft.state.agenda[1:]))
        draft.tell(Repositioned(placing.seat, placing.place))
