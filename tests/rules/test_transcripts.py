"""Whole games, stored action by action with their events. `tests.tools.transcripts` records them."""

import msgspec
import pytest

from companion.rules.actions import Action, Play
from companion.rules.cards import Card
from companion.rules.events import Event
from companion.rules.steps import Over
from tests.support.stock import GAME
from tests.tools.transcripts import GAMES, path_of


def transcript(players, seed):
    return msgspec.json.Decoder(tuple[Action, tuple[Event, ...]]).decode_lines(
        path_of(players, seed).read_bytes()
    )


@pytest.mark.parametrize(("players", "seed"), GAMES)
def test_a_stored_game_plays_out_the_same(players, seed):
    state = GAME.start(players, seed).state
    for action, events in transcript(players, seed):
        outcome = GAME.apply(state, action)
        assert outcome.events == events
        state = outcome.state
    assert isinstance(state.step, Over)


def test_the_stored_games_use_every_card():
    played = {action.card for game in GAMES for action, _ in transcript(*game) if isinstance(action, Play)}
    assert played == set(Card)
