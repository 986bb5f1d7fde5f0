"""No way back hands one player a card that another has seen."""

from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from companion.rules.actions import Move, Play, Proceed, Roll, TradeToken
from companion.rules.cards import Card
from companion.rules.events import CardDrawn
from companion.rules.game import Outcome
from companion.rules.history import History
from companion.rules.state import Player, Token
from tests.support.scene import holding
from tests.support.stock import GAME, position

DECK = Card.TALISMAN, Card.DOUBLE, Card.CANCEL


def played(history, *actions):
    entries = [history.push(action) for action in actions]
    return [event for entry in entries for event in entry.events if isinstance(event, CardDrawn)]


def with_a_draw_undone(**fields):
    state = position("start", holding("start", Card.REROLL), **{"rolls": [3, 2, 3], "deck": DECK} | fields)
    history = History.dealt(GAME, Outcome(state, ()))
    assert played(history, Roll(), Move("witchlord_3")) == [CardDrawn(0, Card.TALISMAN)]
    history.undo()
    return history


LATE_REROLL = Play(1, Card.REROLL), Proceed(), Roll(), Move("witchlord_2"), Roll(), Move("witchlord_3")


def test_after_a_late_reroll_the_next_player_does_not_draw_the_card_that_was_seen():
    assert played(with_a_draw_undone(), *LATE_REROLL) == [CardDrawn(1, Card.DOUBLE)]


def test_the_discards_are_shuffled_sooner_than_give_away_the_last_card():
    history = with_a_draw_undone(deck=DECK[:1])
    assert played(history, *LATE_REROLL) == [CardDrawn(1, Card.REROLL)]


def test_the_same_move_gives_the_same_card_even_after_play_took_another_course():
    history = with_a_draw_undone()
    played(history, *LATE_REROLL)
    while len(history) > 1:
        history.undo()
    assert played(history, Move("witchlord_3")) == [CardDrawn(0, Card.TALISMAN)]


@given(st.integers(0, 10**6))
def test_whatever_is_undone_each_card_is_only_ever_drawn_by_one_player(seed):
    """Every face is in the deck once, and none is discarded, so a face names one card."""
    rng, owners = Random(seed), {}
    players = [Player("start", token=Token.HELD)] * 3
    history = History.dealt(GAME, Outcome(position(*players, deck=tuple(Card)), ()))
    for _ in range(60):
        if len(history) and rng.random() < 0.4:
            history.undo()
            continue
        actions = [a for a in GAME.legal_actions(history.state) if not isinstance(a, Play)]
        trades = [action for action in actions if isinstance(action, TradeToken)]
        for draw in played(history, rng.choice(actions + trades)):
            assert owners.setdefault(draw.card, draw.seat) == draw.seat
        state = history.state
        assert Counter(state.deck + sum((player.hand for player in state.players), ())) == Counter(Card)
