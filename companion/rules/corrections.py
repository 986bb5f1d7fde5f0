"""Setting the game right by hand. Any position will do from which play can go on."""

from companion.rules.actions import Correction, Leave, Placing, Reposition, SetJewel, SetToken, SetTurn
from companion.rules.board import PENALTY_KINDS, ROOMY_KINDS, Board, Kind
from companion.rules.draft import Draft
from companion.rules.events import JewelHanded, JewelLaid, JewelRestored, Repositioned, TokenSet, TurnSet
from companion.rules.leaving import check_leave, leave
from companion.rules.refusals import Rule
from companion.rules.situation import routes_due
from companion.rules.state import HouseRules, Jewel, State
from companion.rules.steps import Advance, CardPending, Ready, Retreat, Theft


def check_correction(board: Board, state: State, action: Correction) -> Rule | None:
    seats, places = _named_in(action)
    if not set(seats) <= set(state.playing):
        return Rule.UNKNOWN_PLAYER
    if not set(places) <= board.places.keys():
        return Rule.UNKNOWN_PLACE
    if board.dock in places:
        return Rule.DOCK_NEEDS_A_MOVE
    if (
        isinstance(action, SetJewel)
        and places
        and (seats or board.kind(places[0]) in {*PENALTY_KINDS, Kind.CAVE})
    ):
        return Rule.JEWEL_ON_A_TRAIL
    if any(isinstance(step, CardPending | Theft) for step in state.agenda):  # judged on things as they were
        return Rule.FINISH_FIRST
    if isinstance(action, Leave):
        return check_leave(state, action.seat)
    draft = Draft(board, HouseRules(), state)
    correct(draft, action)
    after = draft.state
    if any(board.kind(place) not in ROOMY_KINDS and len(after.seats_on(place)) > 1 for place in places):
        return Rule.OCCUPIED
    stranded = isinstance(after.step, Advance | Retreat) and not routes_due(board, after)
    buried = any(isinstance(step, Advance | Retreat) for step in after.agenda[:-1])
    return Rule.FINISH_FIRST if stranded or buried else None


def correct(draft: Draft, action: Correction) -> None:
    match action:
        case Reposition(placings):
            for placing in placings:
                _place(draft, placing)
        case SetJewel(jewel):
            draft.change(jewel=jewel)
            draft.tell(_jewel_news(jewel))
        case SetToken(seat, token):
            draft.change_player(seat, token=token)
            draft.tell(TokenSet(seat, token))
        case SetTurn(seat):
            draft.change(active=seat, previous=None, turn=draft.state.turn + 1, agenda=(Ready(),))
            draft.tell(TurnSet(seat))
        case Leave(seat):
            leave(draft, seat)


def _named_in(action: Correction) -> tuple[list[int], list[str]]:
    match action:
        case Reposition(placings):
            return [placing.seat for placing in placings], [placing.place for placing in placings]
        case SetJewel(Jewel(holder, place)):
            return [] if holder is None else [holder], [] if place is None else [place]
        case _:
            return [action.seat], []


def _place(draft: Draft, placing: Placing) -> None:
    is_active = placing.seat == draft.state.active
    may_lie = draft.board.kind(placing.place) is Kind.PIT and not (is_active and draft.state.turn_begun)
    draft.change_player(placing.seat, place=placing.place, lying=placing.lying and may_lie)
    if is_active and isinstance(draft.state.agenda[0], Ready):  # a declared way may no longer exist
        draft.change(agenda=(Ready(), *draft.state.agenda[1:]))
    draft.tell(Repositioned(placing.seat, placing.place))


def _jewel_news(jewel: Jewel) -> JewelHanded | JewelLaid | JewelRestored:
    if jewel.holder is not None:
        return JewelHanded(jewel.holder)
    return JewelLaid(jewel.dropped_on) if jewel.dropped_on else JewelRestored()
