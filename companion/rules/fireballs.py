"""What happens to the pawns that a marble hit."""

from companion.rules.board import Board, Kind
from companion.rules.draft import Draft
from companion.rules.events import FireballMissed, Hit, JewelDropped, Spared
from companion.rules.situation import is_a_roll_to_move
from companion.rules.state import HouseRules, Jewel
from companion.rules.steps import MarbleRolled, Ready, Tidy


def penalty(board: Board, house: HouseRules, place: str) -> str | None:
    """Where a pawn hit on this place goes. None where it is safe."""
    here = board.places[place]
    if here.kind is Kind.BRIDGE:
        return board.water
    return None if here.dark and house.dark_spaces_safe else here.pit


def strike(draft: Draft, seats: tuple[int, ...]) -> None:
    step, jewel = draft.pop(), draft.state.jewel
    assert isinstance(step, MarbleRolled)
    hit = tuple(sorted(set(seats)))
    if not hit:
        draft.tell(FireballMissed(step.seat))
    for seat in hit:
        _knock(draft, seat)
    draft.push(Tidy(pawns=hit, jewel=draft.state.jewel != jewel, marbles=True))


def _knock(draft: Draft, seat: int) -> None:
    place = draft.state.players[seat].place
    sent_to = penalty(draft.board, draft.house, place)
    if sent_to is None:
        draft.tell(Spared(seat))
        return
    if seat == draft.state.active:
        _cut_the_turn_short(draft)
    draft.change_player(seat, place=sent_to, lying=draft.board.kind(sent_to) is Kind.PIT)
    draft.tell(Hit(seat, sent_to))
    if draft.state.jewel.holder == seat:
        dropped_on = draft.board.places[sent_to].rubble or place
        draft.change(jewel=Jewel(dropped_on=dropped_on))
        draft.tell(JewelDropped(seat, dropped_on))


def _cut_the_turn_short(draft: Draft) -> None:
    """A roll that is lost takes its Double with it. A turn that has not begun is kept."""
    agenda = draft.state.agenda
    doubled = any(map(is_a_roll_to_move, agenda))
    draft.change(
        agenda=tuple(step for step in agenda if isinstance(step, Ready)),
        double=draft.state.double and not doubled,
    )
