"""Keeping the family book up to date, on a thread of its own so that no screen waits for the disk."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import islice, takewhile
from pathlib import Path

from msgspec.structs import replace

from companion.book.family import Book
from companion.book.listing import Listing
from companion.book.names import Renaming, renamed
from companion.book.records import records_broken_by
from companion.book.titles import Honours, titles_for
from companion.referee.commands import Seat
from companion.setup.owner_files import OwnerFiles
from companion.storage.files import FileError
from companion.storage.games.folder import GameFolder
from companion.storage.games.game_file import Saved, read_game
from companion.storage.games.highlights_file import Highlights, load_highlights
from companion.storage.games.index import listings
from companion.storage.renamings_file import load_renamings, save_renamings

log = logging.getLogger(__name__)

FIRST_PAGE = 5  # the newest games, which are shown before the others have been read

Renamings = tuple[Renaming, ...]


class BookKeeper:
    """Reads the book from the saved games, and makes the owner's corrections. Any thread may call it."""

    def __init__(self, folder: Path, files: OwnerFiles) -> None:
        self.latest = Book((), is_whole=False)
        self._folder, self._games, self._files = folder, GameFolder(folder), files
        self._worker = ThreadPoolExecutor(1)
        self._is_open = True

    def refresh(self) -> Future[None]:
        """Bring `latest` up to date. Nothing is read until this is first called."""
        return self._worker.submit(self._read)

    def open_game(self, number: int) -> Future[tuple[Saved, Highlights] | None]:
        """Read a whole game with its highlights. The future gives None if it cannot be read."""
        return self._worker.submit(self._open_game, number)

    def rename(self, player: Seat, name: str) -> Future[None]:
        """Give a player this name in every game so far. It fails with FileError if that cannot be saved."""
        return self._worker.submit(self._rename, player, name)

    def undo_renaming(self) -> Future[None]:
        """Take back the latest correction. It fails with FileError if that cannot be saved."""
        return self._worker.submit(self._change_renamings, lambda renamings: renamings[:-1])

    def note_deletion(self) -> Future[None]:
        """Keep old renamings away from the next game, which may be given a deleted game's number."""
        newest = self._games.next_number() - 1
        return self._worker.submit(
            self._change_renamings,
            lambda renamings: tuple(
                replace(each, last_game=min(each.last_game, newest)) for each in renamings
            ),
        )

    def corrected(self, seats: tuple[Seat, ...], game: int) -> tuple[Seat, ...]:
        """Return the seats of the game with this number, under their corrected names."""
        return renamed(seats, game, load_renamings(self._folder))

    def honours_for(self, game: Listing) -> Future[Honours]:
        """Work out the titles and broken records of a game that has just been won."""

        def work_out() -> Honours:
            self._read()
            earlier = (other for other in self.latest.games if other.id != game.id)
            return Honours(titles_for(game.deeds), records_broken_by(game, earlier))

        return self._worker.submit(work_out)

    def close(self) -> None:
        self._is_open = False
        self._worker.shutdown()

    def _read(self) -> None:
        with suppress(OSError):  # on a read-only disk they are listed all the same
            self._games.number_the_strays()
        renamings = load_renamings(self._folder)
        with closing(listings(self._folder, with_deeds=True)) as newest_first:
            games = list(islice(newest_first, FIRST_PAGE))
            if not self.latest.is_whole:
                self.latest = Book(games, renamings, is_whole=False)
            games += takewhile(lambda _: self._is_open, newest_first)
        self.latest = Book(games, renamings)

    def _open_game(self, number: int) -> tuple[Saved, Highlights] | None:
        try:
            if (path := self._games.every_game().get(number)) and (saved := read_game(path)):
                return saved, load_highlights(path)
        except FileError as error:
            log.warning("%s", error)
        return None

    def _rename(self, player: Seat, name: str) -> None:
        renaming = Renaming(player, name, max(self._games.every_game(), default=0))
        self._change_renamings(lambda renamings: (*renamings, renaming))
        if (seats := renamed(self._files.players, 0, [renaming])) != self._files.players:
            self._files.change_players(seats, self._files.variants)

    def _change_renamings(self, change: Callable[[Renamings], Renamings]) -> None:
        before = load_renamings(self._folder)
        try:
            if (after := change(before)) != before:
                save_renamings(self._folder, after)
        finally:
            self._read()
