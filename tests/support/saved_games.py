"""Saved games for tests, played at random straight through the rules, and a disk that can fill up."""

import signal
from contextlib import closing, contextmanager
from functools import cache
from random import Random

import pytest

from companion.book.listing import PlayTime
from companion.referee.commands import Resume, Seat
from companion.rules.actions import Move, Play
from companion.rules.history import History
from companion.rules.state import PLAIN
from companion.rules.steps import Over
from companion.simulation.strategy import Strategy
from companion.storage.games.game_file import GameWriter
from tests.support.stock import GAME, LAYOUT

FAMILY = (Seat("red", "Zoé", young=True), Seat("blue", "Papa"))


def play_on(history, actions, rng):
    strategy = Strategy(GAME, rng)
    for _ in range(actions):
        if isinstance(history.state.step, Over):
            break
        legal = GAME.legal_actions(history.state)
        action = rng.choice(
            [each for each in legal if not isinstance(each, Play) or rng.random() < 0.1] or legal
        )
        if isinstance(action, Move):
            route = strategy.route(history.state)
            action = Move(route.end, route.gains)
        history.push(action)
    return history


def played(actions, seed=1, players=2, variants=PLAIN):
    """A game after so many actions, or with None a finished one."""
    entries = _entries(5000 if actions is None else actions, seed, players, variants)
    return History(entries, len(entries) - 1)


@cache
def _entries(actions, seed, players, variants):
    return play_on(History.dealt(GAME, GAME.start(players, seed, variants)), actions, Random(seed)).entries


def store(home, name, history, seats=FAMILY, time=None):
    """Write a game's file, under a number or a whole file name."""
    path = home / "games" / (name if isinstance(name, str) else f"{name:06}.sqlite")
    path.parent.mkdir(exist_ok=True)
    with closing(GameWriter(path)) as writer:
        writer.write(Resume(seats, history), LAYOUT.by_id, time or PlayTime())
    return path


@contextmanager
def full_disk(room=1):
    """No file of this process can be written beyond so many bytes."""
    resource = pytest.importorskip("resource")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
