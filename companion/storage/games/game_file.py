"""One saved game, in SQLite. Each row is a whole snapshot, so nothing is replayed through new rules."""

import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from calibration.layout import MapPlace
from companion.referee.commands import Resume, Seat
from companion.rules.actions import Action
from companion.rules.board import Board, Lane, Place
from companion.rules.cards import Card
from companion.rules.events import Event
from companion.rules.game import Game
from companion.rules.history import Entry, History
from companion.rules.state import HouseRules, State
from companion.rules.steps import Over
from companion.storage.files import FileError, newer_format
from companion.text import Phrase

FORMAT = 2  # adds variants, rivals and queued cards, so a row of format 1 reads as it is
TABLES = ("head", "boxes", "entries")
GAP = 200  # unreadable rows in a run, after which a damaged table is taken to have ended

T = TypeVar("T")


class Head(Struct, frozen=True):
    """The one row that changes."""

    actions: int
    entries: int  # more than `actions` + 1 after an undo
    finished: bool
    hit: frozenset[int]


class _Box(Struct, frozen=True):
    """All that a game is played with. A mended board, or a change of player, adds another."""

    seats: tuple[Seat, ...]
    places: tuple[Place, ...]
    links: tuple[tuple[str, str], ...]
    lanes: tuple[Lane, ...]
    map: tuple[MapPlace, ...] = msgspec.field(name="spots")
    deck: dict[Card, int]
    house: HouseRules


class _Row(Struct, frozen=True):
    box: int
    action: Action | None
    state: State
    events: tuple[Event, ...]


class Saved(Struct, frozen=True):
    """A game as it was read back. It is not `whole` if some of its file was damaged."""

    resume: Resume
    places: dict[str, MapPlace]
    whole: bool


class GameWriter:
    """Raises sqlite3.Error when the disk is full or read-only. What was committed before stays."""

    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path, isolation_level=None, timeout=1, check_same_thread=False)
        self._boxes: list[tuple[Game, int]] = []
        self._head: Head | None = None
        self._seats: tuple[Seat, ...] = ()
        try:
            # Not a write-ahead log: one bad bit in that would silently drop every later action.
            self._database.execute("PRAGMA synchronous = EXTRA")
        except sqlite3.Error:
            self.close()
            raise

    def write(self, game: Resume, places: Mapping[str, MapPlace]) -> None:
        """One transaction, of only what has changed."""
        history, database, boxes = game.history, self._database, list(self._boxes)
        head = Head(len(history), len(history.entries), isinstance(history.state.step, Over), game.hit)
        if (head, game.seats) == (self._head, self._seats) and history.saved == head.entries:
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
            for number in range(history.saved, head.entries):
                entry = history.entries[number]
                if not boxes or boxes[-1][0] is not entry.game:
                    boxes = [(entry.game, self._put("boxes", None, _box_of(entry.game, game.seats, places)))]
                self._put("entries", number, _Row(boxes[-1][1], entry.action, entry.state, entry.events))
            if game.seats != self._seats and boxes == self._boxes:  # the last box says who is playing
                self._put("boxes", None, _box_of(history.game, game.seats, places))
            self._put("head", 0, head)
        history.saved, self._head, self._boxes, self._seats = head.entries, head, boxes, game.seats

    def close(self) -> None:
        self._database.close()

    def _put(self, table: str, number: int | None, value: Struct) -> int:
        json = msgspec.json.encode(value)
        row = (number, json.decode(), zlib.crc32(json))
        return self._database.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", row).lastrowid or 0


def read_head(path: Path) -> Head | None:
    with closing(_opened(path)) as database:
        return _get(database, "head", 0, Head)


def read_position(path: Path, head: Head) -> tuple[tuple[Seat, ...], State] | None:
    """Who is playing, and how things stand, without reading the whole game."""
    with closing(_opened(path)) as database:
        boxes, row = dict(_rows(database, "boxes", _Box)), _get(database, "entries", head.actions, _Row)
    return (boxes[max(boxes)].seats, row.state) if boxes and row else None


def read_game(path: Path) -> Saved | None:
    """Every snapshot that can still be read. None if there is none."""
    with closing(_opened(path)) as database:
        head, boxes = _get(database, "head", 0, Head), dict(_rows(database, "boxes", _Box))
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
    resume = Resume(boxes[max(boxes)].seats, history, head.hit if head and whole else frozenset())
    return Saved(resume, {place.id: place for box in boxes.values() for place in box.map}, whole)


def is_blank(path: Path) -> bool:
    """Made, and cut off before anything was committed to it."""
    with closing(_opened(path)) as database, suppress(sqlite3.Error):
        database.execute("PRAGMA writable_schema = OFF")
        return not database.execute("SELECT name FROM sqlite_master").fetchall()
    return False


def _opened(path: Path) -> sqlite3.Connection:
    """For writing where that is allowed, since a transaction that was cut off must be rolled back."""
    try:
        database = sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, timeout=1)
    except sqlite3.Error as error:
        raise FileError(path, Phrase("it cannot be opened: {reason}", reason=str(error))) from error
    found = 0
    with suppress(sqlite3.Error):
        database.execute("PRAGMA writable_schema = ON")  # lets a file that was cut short be read
        found = database.execute("PRAGMA user_version").fetchone()[0]
    if found > FORMAT:
        database.close()
        raise FileError(path, newer_format(found, FORMAT))
    return database


def _rows(database: sqlite3.Connection, table: str, kind: type[T]) -> Iterator[tuple[int, T]]:
    """One by one, so that a bad page costs only its own rows."""
    number, last_read = 0, 0
    while number < last_read + GAP:
        if (row := _get(database, table, number, kind)) is not None:
            last_read = number
            yield number, row
        number += 1


def _get(database: sqlite3.Connection, table: str, number: int, kind: type[T]) -> T | None:
    query = f"SELECT CAST(json AS BLOB), crc FROM {table} WHERE number = ?"
    with suppress(sqlite3.Error, msgspec.DecodeError, TypeError, UnicodeDecodeError):
        row: Any = database.execute(query, (number,)).fetchone()
        if row and zlib.crc32(row[0]) == row[1]:
            return msgspec.json.decode(row[0], type=kind)
    return None


def _box_of(game: Game, seats: tuple[Seat, ...], places: Mapping[str, MapPlace]) -> _Box:
    board = game.board
    drawn = tuple(places[place] for place in board.places if place in places)
    return _Box(
        seats, tuple(board.places.values()), board.links, board.lanes, drawn, dict(game.deck), game.house
    )
