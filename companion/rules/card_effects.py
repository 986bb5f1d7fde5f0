"""What cards and tokens do."""

from companion.rules.actions import Play
from companion.rules.card_checks import WAIT_THEIR_TURN, check_retreat, check_take, move_back_target
from companion.rules.cards import AHEAD, BACK, Card
from companion.rules.draft import Draft
from companion.rules.events import (
    CardCancelled,
    CardFizzled,
    CardPlayed,
    CardQueued,
    CardReturned,
    CardTaken,
    FireballStopped,
    TokenQueued,
    TokenTraded,
)
from companion.rules.moving import foil
from companion.rules.refusals import Rule
from companion.rules.situation import is_taking_a_card
from companion.rules.state import Token
from companion.rules.steps import Advance, CardPending, FireballDue, Retreat, RollDue, Rolled, Theft


def play(draft: Draft, action: Play) -> None:
    """Put a card from a hand on the table. It only acts later, if nobody cancels it: see `act`."""
    seat, card = action.seat, action.card
    target = _target_of(draft, action)
    draft.take(seat, card)
    if card in WAIT_THEIR_TURN and isinstance(draft.state.step, CardPending):
        draft.change(queued=(*draft.state.queued, CardPending(seat, card, target)))
        draft.tell(CardQueued(seat, card))
        return
    draft.tell(CardPlayed(seat, card, target))
    if card is Card.FIREBALL:  # nothing cancels it, so it is never pending
        draft.discard(card)
        draft.push(FireballDue(seat))
    else:
        draft.push(CardPending(seat, card, target))


def trade_token(draft: Draft, seat: int) -> None:
    if is_taking_a_card(draft.state, seat):
        draft.change(trades=(*draft.state.trades, seat))
        draft.tell(TokenQueued(seat))
    elif draft.has_room(seat):
        draft.change_player(seat, token=Token.SPENT)
        draft.tell(TokenTraded(seat))
        draft.fill_hand(seat)


def take_up_the_queue(draft: Draft) -> None:
    """Give their turn to the cards and tokens that have waited for it."""
    while draft.state.queued and CardPending not in map(type, draft.state.agenda):
        played, *others = draft.state.queued
        draft.change(queued=tuple(others))
        if played.card is Card.TAKE_CARD and (rule := check_take(draft.state, played.seat, played.target)):
            _hand_back(draft, played, rule)
        else:
            draft.tell(CardPlayed(played.seat, played.card, played.target))
            draft.push(played)
    for seat in draft.state.trades:
        if not is_taking_a_card(draft.state, seat):
            draft.change(trades=tuple(other for other in draft.state.trades if other != seat))
            trade_token(draft, seat)


def act(draft: Draft, played: CardPending) -> None:
    """Carry out a card that nobody cancelled. The step that it answers is on top again."""
    if played.card in BACK:
        draft.change(move_backs=(*draft.state.move_backs, played))
        return
    draft.discard(played.card)
    match played.card, draft.state.step if draft.state.agenda else None:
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
    if rule := check_retreat(draft.board, draft.state, played.target, BACK[played.card]):
        _hand_back(draft, played, rule)
    else:
        draft.discard(played.card)
        draft.push(Retreat(played.target, BACK[played.card], chooser=played.seat))


def _hand_back(draft: Draft, played: CardPending, rule: Rule) -> None:
    if draft.has_room(played.seat):
        draft.give(played.seat, played.card)
        draft.tell(CardReturned(played.seat, played.card, rule))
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
