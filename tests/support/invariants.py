"""What holds at every moment of any game."""

from collections import Counter

from companion.rules.board import ROOMY_KINDS, Kind
from companion.rules.steps import CardPending
from tests.support.stock import BOARD, GAME


def check_cards(state):
    played = (*state.agenda, *state.move_backs, *state.queued)
    in_play = [step.card for step in played if isinstance(step, CardPending)]
    in_hands = [card for player in state.players for card in player.hand]
    assert Counter([*state.deck, *state.discards, *in_play, *in_hands]) == GAME.deck
    assert max(len(player.hand) for player in state.players) <= 4


def check_pieces(state):
    alone = [player.place for player in state.players if BOARD.kind(player.place) not in ROOMY_KINDS]
    assert len(alone) == len(set(alone))
    assert all(BOARD.kind(player.place) is Kind.PIT for player in state.players if player.lying)
    assert state.jewel.holder is None or (
        state.jewel.dropped_on is None and state.jewel.holder in state.playing
    )
