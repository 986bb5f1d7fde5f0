"""A game's past: a snapshot and its events for each action, with undo as a cursor."""

from collections.abc import Iterator

from msgspec import Struct

from companion.rules.actions import Action
from companion.rules.events import Event
from companion.rules.game import Game, Outcome
from companion.rules.state import State


class Entry(Struct, frozen=True):
    action: Action | None  # None for the deal
    state: State
    events: tuple[Event, ...]


class History:
    def __init__(self, game: Game, deal: Outcome) -> None:
        self.game = game
        self._entries = [Entry(None, deal.state, deal.events)]
        self._cursor = 0

    def __len__(self) -> int:
        """The number of actions that stand."""
        return self._cursor

    @property
    def latest(self) -> Entry:
        return self._entries[self._cursor]

    @property
    def state(self) -> State:
        return self.latest.state

    def push(self, action: Action) -> Entry:
        outcome = self.game.apply(self.state, action)
        self._cursor += 1
        self._entries[self._cursor :] = [Entry(action, outcome.state, outcome.events)]
        return self.latest

    def undo(self) -> Entry:
        """Take back the latest action and return it."""
        if not self._cursor:
            raise IndexError("nothing to undo")
        self._cursor -= 1
        return self._entries[self._cursor + 1]

    def newest_first(self) -> Iterator[Entry]:
        return (self._entries[index] for index in range(self._cursor, -1, -1))
