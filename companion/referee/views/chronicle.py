"""The whole game so far, action by action, as the table saw it."""

from msgspec import Struct

from companion.rules.board import Board
from companion.rules.events import Event
from companion.rules.history import Entry, History
from companion.rules.view import View, censored, view_of


class PublicEntry(Struct, frozen=True):
    """One entry of the history, without its secrets."""

    board: Board
    state: View
    events: tuple[Event, ...]


class Chronicle:
    """Strips each entry of its secrets once, so a reader can tell by identity which entries are new."""

    def __init__(self) -> None:
        self._sources: list[Entry] = []
        self._public: tuple[PublicEntry, ...] = ()

    def of(self, history: History) -> tuple[PublicEntry, ...]:
        entries = history.entries[: len(history) + 1]
        kept = min(len(entries), len(self._sources))
        while kept and entries[kept - 1] is not self._sources[kept - 1]:
            kept -= 1
        self._sources = entries
        self._public = (*self._public[:kept], *map(_without_secrets, entries[kept:]))
        return self._public


def _without_secrets(entry: Entry) -> PublicEntry:
    return PublicEntry(entry.game.board, view_of(entry.state), tuple(map(censored, entry.events)))
