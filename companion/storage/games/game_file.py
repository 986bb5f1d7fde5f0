"""One saved game, in SQLite. Each row is a whole snapshot, so nothing is replayed through new rules."""

import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from calibration.layout import MapPlace
from companion.book.listing import Listing, PlayTime
from companion.referee.commands import Resume, Seat
from companion.rules.actions import Action
from companion.rules.board import Board, Lane, Place
from companion.rules.cards import Card
from companion.rules.events import Event
from companion.rules.game import Game
from companion.rules.history import Entry, History
from companion.rules.state import HouseRules, State
from companion.storage.files import FileError, newer_format
from companion.text import Phrase

# Each format has only added fields with defaults, so the rows of an older one read as they are.
# 2 added variants, rivals and queued cards; 3 the date, the playing time, young players and armed answers.
FORMAT = 3
TABLES = ("head", "boxes", "entries")
# Unreadable rows in a run, after which a table is taken to have ended. More recovers more, and slows every
# read.
GAP = 200

T = TypeVar("T")


class _Head(Struct, frozen=True):
    """Where the game stands. It is the one row that changes, and it also holds the fields of `_Pending`."""

    actions: int
    entries: int  # more than `actions` + 1 after an undo
    time: PlayTime = PlayTime()


# All of a `Resume` but its seats and history, so that a field added there is stored with no more ado.
_Pending = msgspec.defstruct(
    "_Pending",
    [
        (field.name, field.type, msgspec.field(default=field.default))
        for field in msgspec.structs.fields(Resume)
        if field.name not in ("seats", "history")
    ],
)


class _Players(Struct, frozen=True):
    """The part of a box that a listing needs."""

    seats: tuple[Seat, ...]


class _Box(_Players, frozen=True):
    """The players, board, deck and house rules. A mended board, or a change of player, adds another."""

    places: tuple[Place, ...]
    links: tuple[tuple[str, str], ...]
    lanes: tuple[Lane, ...]
    map: tuple[MapPlace, ...] = msgspec.field(name="spots")
    deck: dict[Card, int]
    house: HouseRules


class _Row(Struct, frozen=True):
    """One action, and the whole state after it."""

    box: int
    action: Action | None
    state: State
    events: tuple[Event, ...]


class Saved(Struct, frozen=True):
    """A game as it was read back. It is not `whole` if some of its file was damaged."""

    resume: Resume
    places: dict[str, MapPlace]
    time: PlayTime
    whole: bool


class GameWriter:
    """Writes one game to its file. A full or read-only disk raises sqlite3.Error, and spoils nothing."""

    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path, isolation_level=None, timeout=1, check_same_thread=False)
        self._boxes: list[tuple[Game, int]] = []
        self._head: dict[str, object] | None = None
        self._seats: tuple[Seat, ...] = ()
        try:
            # Not a write-ahead log: one bad bit in that would silently drop every later action.
            self._database.execute("PRAGMA synchronous = EXTRA")
        except sqlite3.Error:
            self.close()
            raise

    def write(self, game: Resume, places: Mapping[str, MapPlace], time: PlayTime) -> None:
        """Write what has changed since the last call, in one transaction."""
        history, database, boxes = game.history, self._database, list(self._boxes)
        entries, pending = (
            len(history.entries),
            {name: getattr(game, name) for name in _Pending.__struct_fields__},
        )
        head = msgspec.to_builtins(_Head(len(history), entries, time)) | msgspec.to_builtins(pending)
        if (head, game.seats) == (self._head, self._seats) and history.saved == entries:
            return
        database.execute("BEGIN IMMEDIATE")
        with database:
            if self._head is None:
                database.execute(f"PRAGMA user_version = {FORMAT}")
                for table in TABLES:
                    database.execute(
                        f"CREATE TABLE IF NOT EXISTS {table} (number INTEGER PRIMARY KEY, json, crc)"
                    )
            database.execute("DELETE FROM entries WHERE number >= ?", (history.saved,))
            for number in range(history.saved, entries):
                entry = history.entries[number]
                if not boxes or boxes[-1][0] is not entry.game:
                    boxes = [(entry.game, self._put("boxes", None, _box_of(entry.game, game.seats, places)))]
                self._put("entries", number, _Row(boxes[-1][1], entry.action, entry.state, entry.events))
            if game.seats != self._seats and boxes == self._boxes:  # the last box says who is playing
                self._put("boxes", None, _box_of(history.game, game.seats, places))
            self._put("head", 0, head)
        history.saved, self._head, self._boxes, self._seats = entries, head, boxes, game.seats

    def close(self) -> None:
        self._database.close()

    def _put(self, table: str, number: int | None, value: object) -> int:
        json = msgspec.json.encode(value)
        row = (number, json.decode(), zlib.crc32(json))
        return self._database.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", row).lastrowid or 0


def read_listing(path: Path, number: int) -> Listing | None:
    """Read who played and how things stand, without the whole game. Return None if that is damaged."""
    with closing(_opened(path)) as database:
        head = _get(database, "head", 0, _Head)
        row = _get(database, "entries", head.actions, _Row) if head else None
        players = _get(database, "boxes", None, _Players)
    return (
        Listing.of(number, players.seats, head.actions, row.state, head.time)
        if head and row and players
        else None
    )


def read_game(path: Path) -> Saved | None:
    """Read every snapshot of a game that can still be read, or return None if none can. Raises FileError."""
    with closing(_opened(path)) as database:
        head, pending = _get(database, "head", 0, _Head), _get(database, "head", 0, _Pending)
        boxes = dict(_rows(database, "boxes", _Box))
        rows = {number: row for number, row in _rows(database, "entries", _Row) if row.box in boxes}
    if not rows:
        return None
    games = {
        n: Game(Board(box.places, box.links, box.lanes), box.deck, box.house) for n, box in boxes.items()
    }
    entries = [Entry(games[row.box], row.action, row.state, row.events) for row in rows.values()]
    standing = sum(head is None or number <= head.actions for number in rows)
    history = History(entries, max(standing - 1, 0))
    whole = head is not None and list(rows) == list(range(head.entries))
    history.saved = len(entries) if whole else 0
    resume = Resume(
        boxes[max(boxes)].seats, history, **msgspec.structs.asdict(pending) if pending and whole else {}
    )
    places = {place.id: place for box in boxes.values() for place in box.map}
    return Saved(resume, places, head.time if head else PlayTime(), whole)


def is_blank(path: Path) -> bool:
    """Say whether the file was made, and cut off before anything was committed to it."""
    with suppress(sqlite3.Error, FileError), closing(_opened(path)) as database:
        database.execute("PRAGMA writable_schema = OFF")
        return not database.execute("SELECT name FROM sqlite_master").fetchall()
    return False


def _opened(path: Path) -> sqlite3.Connection:
    """Open the file, for writing where that is allowed: a transaction that was cut off must be rolled back.

    A file that is busy, or that the disk will not let us roll back, is not damaged, and raises FileError.
    """
    found = 0
    with ExitStack() as unless_sound:
        try:
            database = sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, timeout=1)
            unless_sound.callback(database.close)
            database.execute("PRAGMA writable_schema = ON")  # lets a file that was cut short be read
            found = database.execute("PRAGMA user_version").fetchone()[0]
        except sqlite3.OperationalError as error:
            raise FileError(path, Phrase("it cannot be opened: {reason}", reason=str(error))) from error
        except sqlite3.DatabaseError:
            pass  # damage, after which the caller reads what it can
        if found > FORMAT:
            raise FileError(path, newer_format(found, FORMAT))
        unless_sound.pop_all()
    return database


def _rows(database: sqlite3.Connection, table: str, kind: type[T]) -> Iterator[tuple[int, T]]:
    """Read a table row by row, so that a bad page costs only its own rows."""
    number, last_read = 0, 0
    while number < last_read + GAP:
        if (row := _get(database, table, number, kind)) is not None:
            last_read = number
            yield number, row
        number += 1


def _get(database: sqlite3.Connection, table: str, number: int | None, kind: type[T]) -> T | None:
    """Read one row, or with no number the last. Return None if it is absent or damaged."""
    which = "ORDER BY number DESC LIMIT 1" if number is None else "WHERE number = :number"
    query = f"SELECT CAST(json AS BLOB), crc FROM {table} {which}"
    with suppress(sqlite3.Error, msgspec.DecodeError, TypeError, UnicodeDecodeError):
        row: Any = database.execute(query, {"number": number}).fetchone()
        if row and zlib.crc32(row[0]) == row[1]:
            return msgspec.json.decode(row[0], type=kind)
    return None


def _box_of(game: Game, seats: tuple[Seat, ...], places: Mapping[str, MapPlace]) -> _Box:
    board = game.board
    drawn = tuple(places[place] for place in board.places if place in places)
    return _Box(
        seats, tuple(board.places.values()), board.links, board.lanes, drawn, dict(game.deck), game.house
    )
