"""A game that is driven through the rules alone, with the view that a narrator needs of it."""

import re
from random import Random
from types import SimpleNamespace

from companion.narration.narrator import Amount, Narrator
from companion.referee.commands import Seat
from companion.referee.views.chronicle import Chronicle
from companion.rules.actions import Move
from companion.rules.game import Outcome
from companion.rules.history import History
from companion.rules.routes import goal_of
from companion.rules.situation import mover
from companion.rules.state import PLAIN
from companion.rules.steps import Over
from companion.text import Catalogue, english_by_key
from tests.support.stock import BOARD, GAME, position

LINES = [key for key in english_by_key() if re.fullmatch(r"(idol|rival)\..+\.\d+", key)]
SEATS = Seat("red", "Zoé"), Seat("blue", "Sam"), Seat("orange", "Léa"), Seat("pink", "Max")


class Told:
    def __init__(self, history, seats=SEATS, amount=Amount.FULL):
        self.history, self.seats = history, seats[: len(history.state.players)]
        self._chronicle, self._narrator = Chronicle(), Narrator(lambda: amount)

    @classmethod
    def at(cls, *players, seats=SEATS, amount=Amount.FULL, **fields):
        return cls(History.dealt(GAME, Outcome(position(*players, **fields), ())), seats, amount)

    @property
    def now(self):
        return self._narrator.of(
            SimpleNamespace(chronicle=self._chronicle.of(self.history), seats=self.seats)
        )

    @property
    def topics(self):
        return [remark.line.key.rpartition(".")[0] for remark in self.now.remarks]

    def words(self, message, language="en"):
        return Catalogue(language)(message, Catalogue(language).names(self.seats))

    def do(self, *actions):
        for action in actions:
            self.history.push(action)
        return self


def random_game(seed, players=4, variants=PLAIN):
    """Pawns head for their goal, and all else is left to chance. Gives the history after each action."""
    rng, history = Random(seed), History.dealt(GAME, GAME.start(players, seed, variants))
    while not isinstance((state := history.state).step, Over) and len(history) < 1500:
        action = rng.choice(actions := GAME.legal_actions(state))
        if isinstance(action, Move):
            to_goal = BOARD.distances(goal_of(BOARD, state, mover(state)))
            moves = (move for move in actions if isinstance(move, Move))
            action = min(moves, key=lambda move: (not move.gains, to_goal.get(move.end, 99)))
        history.push(action)
        yield history
