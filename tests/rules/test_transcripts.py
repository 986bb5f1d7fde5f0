"""Whole games, stored action by action with their events.

After a deliberate change to a rule, `python -m tests.rules.test_transcripts` records them again.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import pytest

from companion.app.simulate import Simulation
from companion.rules.actions import Action, Play
from companion.rules.cards import Card
from companion.rules.events import Event
from companion.rules.steps import Over
from companion.storage.games.archive import Archive
from companion.storage.games.game_file import read_game
from companion.storage.home import Home
from tests.stock import GAME

GAMES = [(2, 5), (3, 2), (4, 8)]  # players, seed


def path_of(players, seed):
    return Path(__file__).parent / "transcripts" / f"{players}_players_seed_{seed}.jsonl"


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


if __name__ == "__main__":
    for game in GAMES:
        with TemporaryDirectory() as folder:
            Simulation(Home(Path(folder)), camera=False, save=True).play(*game)
            entries = read_game(Archive(Path(folder)).files.path(1)).resume.history.entries[1:]
        path_of(*game).write_bytes(
            msgspec.json.Encoder().encode_lines([(e.action, e.events) for e in entries])
        )
