"""What cards and tokens do."""

from companion.rules.actions import Play
from companion.rules.card_checks import check_retreat, move_back_target
from companion.rules.cards import AHEAD, BACK, Card
from companion.rules.draft import Draft
from companion.rules.events import (
    CardCancelled,
    CardFizzled,
    CardPlayed,
    CardReturned,
    CardTaken,
    FireballStopped,
    TokenTraded,
)
from companion.rules.moving import foil
from companion.rules.state import Token
from companion.rules.steps import Advance, CardPending, FireballDue, Retreat, RollDue, Rolled, Theft


def play(draft: Draft, action: Play) -> None:
    seat, card = action.seat, action.card
    target = _target_of(draft, action)
    draft.take(seat, card)
    draft.tell(CardPlayed(seat, card, target))
    if card is Card.FIREBALL:  # nothing cancels it, so it is never pending
        draft.discard(card)
        draft.push(FireballDue(seat))
    else:
        draft.push(CardPending(seat, card, target))


def trade_token(draft: Draft, seat: int) -> None:
    draft.change_player(seat, token=Token.SPENT)
    draft.tell(TokenTraded(seat))
    draft.fill_hand(seat)


def act(draft: Draft, played: CardPending) -> None:
    """Carry out a card that nobody cancelled. The step that it answers is on top again."""
    if played.card in BACK:
        draft.change(move_backs=(*draft.state.move_backs, played))
        return
    draft.discard(played.card)
    match played.card, draft.state.step:
        case Card.CANCEL, CardPending(seat, card):
            draft.pop()
            draft.discard(card)
            draft.tell(CardCancelled(seat, card))
        case Card.FAKE_JEWEL, Theft() as theft:
            draft.pop()
            foil(draft, theft)
        case Card.TALISMAN, _:
            draft.pop()
            draft.tell(FireballStopped(played.seat))
        case Card.REROLL, Rolled(way, _, on_entering):
            draft.swap(RollDue(way, on_entering))
        case Card.EXTRA_TURN, _:
            draft.owe_turns(played.seat, 1)
        case Card.DOUBLE, _:
            draft.change(double=True)
        case Card.TAKE_CARD, _:
            _take_a_card(draft, played)
        case card, _:
            draft.swap(Advance(AHEAD[card]))


def start_move_back(draft: Draft) -> None:
    """Take up the Move Back that has waited longest."""
    played, *others = draft.state.move_backs
    draft.change(move_backs=tuple(others))
    assert played.target is not None
    if not check_retreat(draft.board, draft.state, played.target, BACK[played.card]):
        draft.discard(played.card)
        draft.push(Retreat(played.target, BACK[played.card], chooser=played.seat))
    elif draft.has_room(played.seat):
        draft.give(played.seat, played.card)
        draft.tell(CardReturned(played.seat, played.card))
    else:
        draft.discard(played.card)
        draft.tell(CardFizzled(played.seat, played.card))


def _target_of(draft: Draft, action: Play) -> int | None:
    if action.card in BACK:
        return move_back_target(draft.state)
    if action.card in AHEAD:
        return draft.state.active
    return action.target if action.card is Card.TAKE_CARD else None


def _take_a_card(draft: Draft, played: CardPending) -> None:
    assert played.target is not None
    hand = draft.state.players[played.target].hand
    if not hand:  # its last card went on a Cancel that was itself cancelled
        draft.tell(CardFizzled(played.seat, played.card))
        return
    index, picks = draft.state.picks.below(len(hand))
    draft.change(picks=picks)
    draft.take(played.target, hand[index])
    draft.give(played.seat, hand[index])
    draft.tell(CardTaken(played.seat, played.target, hand[index]))
