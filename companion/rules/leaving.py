"""Dropping a player from a game that goes on without them."""

from companion.rules.board import PENALTY_KINDS, Kind
from companion.rules.draft import Draft
from companion.rules.events import JewelDropped, JewelRestored, Left
from companion.rules.refusals import Rule
from companion.rules.situation import is_a_roll_to_move
from companion.rules.state import Jewel, Player, State, Token
from companion.rules.steps import Advance, Opening, Ready, RollDue, Rolled
from companion.rules.turns import end_turn


def check_leave(state: State, seat: int) -> Rule | None:
    if len({state.variants.side_of(other) for other in state.playing if other != seat}) < 2:
        return Rule.TWO_MUST_STAY
    at_rest = isinstance(state.step, Opening | Ready | RollDue | Rolled | Advance) and len(state.agenda) == 1
    return None if at_rest else Rule.FINISH_FIRST


def leave(draft: Draft, seat: int) -> None:
    state, player = draft.state, draft.state.players[seat]
    draft.tell(Left(seat))
    for card in (*player.hand, *(played.card for played in state.move_backs if played.seat == seat)):
        draft.discard(card)
    if state.jewel.holder == seat:
        _leave_the_jewel(draft, seat)
    gone = Player(draft.board.start, token=Token.SPENT, gone=True)
    draft.change(
        players=(*state.players[:seat], gone, *state.players[seat + 1 :]),
        move_backs=tuple(played for played in state.move_backs if played.seat != seat),
    )
    if isinstance(state.step, Opening):
        draft.swap(Opening(tuple(draft.state.playing)))
    elif seat == state.active:
        draft.change(agenda=(), double=state.double and not is_a_roll_to_move(state.step))
        if not state.turn_begun:  # so a Move Back still reaches whoever really played last
            end_turn(draft)
            draft.change(previous=state.previous)


def _leave_the_jewel(draft: Draft, seat: int) -> None:
    """Where a pawn can pass it: outside a cave or a pit. From the cave with no trail, with the idol."""
    board, stood_on = draft.board, draft.state.players[seat].place
    places = board.neighbours[stood_on] if board.kind(stood_on) in {*PENALTY_KINDS, Kind.CAVE} else [stood_on]
    draft.change(jewel=Jewel(dropped_on=places[0] if places else None))
    draft.tell(JewelDropped(seat, places[0]) if places else JewelRestored())
