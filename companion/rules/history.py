"""A game's past: a snapshot and its events for each action, with undo as a cursor."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from companion.rules.actions import Action
from companion.rules.board import Board
from companion.rules.events import CardDrawn, Event, MapMended
from companion.rules.game import Game, Outcome
from companion.rules.situation import suits
from companion.rules.state import State


class Entry(Struct, frozen=True):
    """One action and its outcome."""

    game: Game  # its board can be mended along the way
    action: Action | None  # None for the deal, or a mend
    state: State
    events: tuple[Event, ...]


class History:
    """Every entry of a game, and which is the present one."""

    def __init__(self, entries: Sequence[Entry], cursor: int = 0) -> None:
        """The entries after the cursor have been undone, and can be redone."""
        self.entries = list(entries)
        self.saved = 0  # how many of them are stored as they are. Whoever stores them raises it.
        self._cursor = cursor

    @classmethod
    def dealt(cls, game: Game, deal: Outcome) -> "History":
        return cls([Entry(game, None, deal.state, deal.events)])

    def __len__(self) -> int:
        """The number of actions that stand."""
        return self._cursor

    @property
    def latest(self) -> Entry:
        return self.entries[self._cursor]

    @property
    def state(self) -> State:
        return self.latest.state

    @property
    def game(self) -> Game:
        return self.latest.game

    def push(self, action: Action) -> Entry:
        return self._append(lambda state: Entry(self.game, action, *astuple(self.game.apply(state, action))))

    def mend(self, board: Board) -> bool:
        """Play on with a corrected board. False if the game, as it stands, would make no sense on it."""
        if not suits(board, self.state):
            return False
        self._append(lambda state: Entry(replace(self.game, board=board), None, state, (MapMended(),)))
        return True

    def undo(self) -> Entry:
        """Take back the latest action and return it."""
        if not self._cursor:
            raise IndexError("nothing to undo")
        self._cursor -= 1
        return self.entries[self._cursor + 1]

    @property
    def can_redo(self) -> bool:
        return self._cursor + 1 < len(self.entries)

    def redo(self) -> Entry:
        if not self.can_redo:
            raise IndexError("nothing to redo")
        self._cursor += 1
        return self.latest

    def newest_first(self) -> Iterator[Entry]:
        return (self.entries[index] for index in range(self._cursor, -1, -1))

    def _append(self, entry_after: Callable[[State], Entry]) -> Entry:
        entry, undone = entry_after(self.state), self.entries[self._cursor + 1 :]
        if undone and entry == undone[0]:
            return self.redo()  # so that a countdown running out again does not cost what follows
        if undone:  # play takes another course, but nobody forgets a card that they drew on the old one
            draws = (event for each in undone for event in each.events if isinstance(event, CardDrawn))
            seen = tuple((draw.seat, draw.card) for draw in draws if draw.card)
            entry = entry_after(replace(self.state, reserved=seen + undone[-1].state.reserved))
        self._cursor += 1
        self.entries[self._cursor :] = [entry]
        self.saved = min(self.saved, self._cursor)
        return entry
