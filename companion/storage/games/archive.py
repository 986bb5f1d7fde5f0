"""Saving the game under way, and taking a saved one up again.

No game in which anyone has done anything is deleted here, unless its owner asks.
"""

import datetime
import logging
import sqlite3
import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path

from calibration.layout import MapPlace
from companion.book.listing import PlayTime
from companion.referee.commands import Resume
from companion.rules.steps import Over
from companion.storage.files import FileError, set_aside
from companion.storage.games import highlights_file
from companion.storage.games.folder import GameFolder, parts_of
from companion.storage.games.game_file import GameWriter, Saved, read_game, read_listing

log = logging.getLogger(__name__)

# The most that one wait adds to the playing time. More would count meals, and less leave out thinking.
LONGEST_WAIT_S = 300


class _OpenGame:
    """A game in memory, with the file that it is written to once it has one."""

    def __init__(self, game: Resume, play_time: PlayTime, now: float, path: Path | None = None) -> None:
        self.game, self.time, self.path = game, play_time, path
        self.is_deleted = False  # by its owner; it is saved afresh if they play on
        self._writer: GameWriter | None = None
        self._latest, self._played_at = game.history.latest, now

    @property
    def is_untouched(self) -> bool:
        """Whether nothing has been done since the deal."""
        return len(self.game.history.entries) == 1

    def follow(self, game: Resume, now: float, today: Callable[[], datetime.date | None]) -> None:
        self.game = game
        if game.history.latest is not self._latest:
            seconds, waited = self.time.seconds, min(now - self._played_at, LONGEST_WAIT_S)
            self.time = PlayTime(today() or self.time.date, None if seconds is None else seconds + waited)
            self._latest, self._played_at, self.is_deleted = game.history.latest, now, False

    def write(self, files: GameFolder, places: Mapping[str, MapPlace]) -> None:
        if self.is_deleted:
            return
        if not (self.path and self.path.exists()):
            self.close()
            self.path, self.game.history.saved = files.claim_next(), 0
        self._writer = self._writer or GameWriter(self.path)
        self._writer.write(self.game, places, self.time)

    def close(self) -> None:
        writer, self._writer = self._writer, None
        if writer:
            writer.close()


class Archive:
    """Keeps the game under way in its file. Only one thread may call it.

    What cannot be written stays in memory until it can, even once another game has begun.
    """

    def __init__(
        self,
        home_folder: Path,
        places: Callable[[], Mapping[str, MapPlace]] = dict,
        clock: Callable[[], float] = time.monotonic,
        today: Callable[[], datetime.date | None] = lambda: None,
    ) -> None:
        """Start with no game. `places` gives each place's spot on the map, which is stored with a game."""
        self.files = GameFolder(home_folder)
        self.is_behind = False  # whether anything is waiting to be written
        self._places, self._clock, self._today = places, clock, today
        self._current: _OpenGame | None = None
        self._open_games: list[_OpenGame] = []  # that one, after any earlier ones still to be put away
        self._noted: Path | None = None  # as the game to come back at start-up
        self._stands_aside = False

    @property
    def path(self) -> Path | None:
        """The file of the game under way."""
        return self._current.path if self._current else None

    def keep(self, game: Resume) -> bool:
        """Save the game under way, and return whether everything is now on the disk."""
        if self._current and game.history is self._current.game.history:
            self._current.follow(game, self._clock(), self._today)
        else:
            self._turn_to(_OpenGame(game, PlayTime(self._today(), 0), self._clock()))
        return self.catch_up()

    def catch_up(self) -> bool:
        """Write whatever is not yet on the disk, and return whether everything now is."""
        failure = None
        # An untouched deal goes last, so that the game after it is not given its number.
        for game in sorted(
            self._open_games, key=lambda game: game is not self._current and game.is_untouched
        ):
            try:
                if game is self._current:
                    self._write(game)
                else:
                    self._put_away(game)
            except (OSError, sqlite3.Error) as error:
                failure = error
                game.close()
        if failure and not self.is_behind:
            log.error("The game is not being saved: %s", failure)
        self.is_behind = failure is not None
        return not self.is_behind

    def stand_aside(self) -> None:
        """Save later games without making them the one to resume, if an unfinished game is waiting."""
        with suppress(FileError, OSError):  # there is then none to resume, or no room for a game either
            listing = (path := self.files.last_game()) and read_listing(path, 0)
            self._stands_aside = bool(path) and not (listing and listing.finished)
            self.files.keep_the_last_game()

    def unfinished(self, when_damaged: Callable[[], None] = lambda: None) -> Saved | None:
        """Open the game last played, unless it is over. `keep` then goes on with its file."""
        try:
            saved = self._open(path, when_damaged) if (path := self.files.last_game()) else None
        except (FileError, OSError) as error:
            log.warning("The last game cannot be resumed: %s", error)
            return None
        if saved and isinstance(saved.resume.history.state.step, Over):
            self._current = saved = None
            self._open_games.pop()  # so that its file is not written again
        return saved

    def reopen(self, number: int, when_damaged: Callable[[], None] = lambda: None) -> Saved | None:
        """Take up any game, which becomes the newest.

        Returns None for the game under way, and while anything is unsaved, since the file may lack moves.
        """
        path = self.files.every_game().get(number)
        if path is None or path == self.path or not self.catch_up():
            return None
        try:
            return self._open(self.files.renumber(path), when_damaged) if read_game(path) else None
        except (FileError, OSError) as error:
            log.warning("Game %d cannot be resumed: %s", number, error)
            return None

    def delete(self, number: int) -> None:
        """Delete a game and its films, at its owner's wish. Raises OSError."""
        if not (path := self.files.every_game().get(number)):
            return
        was_last = path == self.files.last_game()
        for game in self._open_games:
            if game.path == path:
                game.close()
                game.path, game.is_deleted = None, True
        for part in parts_of(path):
            part.unlink()
        if was_last:  # or an older game would come back in its place
            self._noted = None
            self.files.note_the_last_game(None)

    def close(self) -> None:
        """Make a last attempt at what is unsaved, and let go of the files."""
        if self.is_behind and not self.catch_up():
            log.error("The latest moves could not be saved, and are lost")
        if self._current:
            self._current.close()

    def _turn_to(self, game: _OpenGame) -> None:
        self._open_games.append(game)
        self._current = game

    def _write(self, game: _OpenGame) -> None:
        game.write(self.files, self._places())
        if game.path and game.path != self._noted and not self._stands_aside:
            self.files.note_the_last_game(game.path)
            self._noted = game.path

    def _put_away(self, game: _OpenGame) -> None:
        """Finish writing a game that was left. A deal that nobody touched is not worth keeping."""
        if not game.is_untouched:
            game.write(self.files, self._places())
            game.close()
        elif game.path:
            game.close()
            game.path.unlink(missing_ok=True)
        self._open_games.remove(game)

    def _open(self, path: Path, when_damaged: Callable[[], None]) -> Saved | None:
        saved = read_game(path)
        if saved and saved.whole:
            self._turn_to(_OpenGame(saved.resume, saved.time, self._clock(), path))
            return saved
        log.warning("%s is damaged, and is set aside with what could be read kept", path)
        when_damaged()
        try:
            if saved:
                self._recover(saved, path)
            for part in parts_of(path):
                set_aside(part)
        except (OSError, sqlite3.Error) as error:
            log.warning("%s stays where it is: %s", path, error)
        return saved

    def _recover(self, saved: Saved, damaged: Path) -> None:
        """Write what could be read to a new file, before the damaged one goes: a cut must leave one."""
        self._turn_to(game := _OpenGame(saved.resume, saved.time, self._clock()))
        with closing(game):
            game.write(self.files, saved.places)
        if game.path and (films := highlights_file.path_beside(damaged)).exists():
            films.replace(highlights_file.path_beside(game.path))
