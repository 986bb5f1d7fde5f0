"""The saved games: one file each, so that damage to one spares the others."""

import logging
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from calibration.layout import MapPlace
from companion.referee.commands import Resume, Seat
from companion.rules.history import History
from companion.rules.state import State
from companion.rules.steps import Over
from companion.storage.files import FileError, NumberedFiles, set_aside
from companion.storage.games import highlights_file
from companion.storage.games.game_file import GameWriter, Saved, is_blank, read_game, read_head, read_position

log = logging.getLogger(__name__)

KEPT, DAMAGED_KEPT = 100, 20


class Listing(Struct, frozen=True):
    """One saved game, in short."""

    id: int
    actions: int
    seats: tuple[Seat, ...]
    state: State

    @property
    def finished(self) -> bool:
        return self.winner is not None

    @property
    def winner(self) -> int | None:
        return self.state.step.winner if isinstance(self.state.step, Over) else None

    @property
    def winners(self) -> tuple[int, ...]:
        """With any partner."""
        return () if self.winner is None else self.state.team_of(self.winner)


class Archive:
    """The folder of saved games, and the file of the one under way."""

    def __init__(self, home_folder: Path, places: Callable[[], Mapping[str, MapPlace]] = dict) -> None:
        """`places` says where the places are on the map, which is stored with each game."""
        self.files = NumberedFiles(home_folder / "games", ".sqlite")
        self._places = places
        self._history: History | None = None
        self._path: Path | None = None
        self._writer: GameWriter | None = None
        self._failing = False

    @property
    def path(self) -> Path | None:
        """Of the game under way."""
        return self._path

    def keep(self, game: Resume) -> bool:
        """False if it could not. All that is owed is written at the next call that can."""
        if game.history is not self._history:
            self.close()
            self._history, self._path = game.history, None
        try:
            self._write(game)
        except (OSError, sqlite3.Error) as error:
            if not self._failing:
                log.error("The game is not being saved: %s", error)
            self.close()
            self._failing = True
        else:
            self._failing = False
        return not self._failing

    def unfinished(self, when_damaged: Callable[[], None] = lambda: None) -> Saved | None:
        """The latest game, unless it is over. `keep` then goes on with its file."""
        try:
            saved = self._latest(when_damaged)
        except (FileError, OSError) as error:
            log.warning("The last game cannot be resumed: %s", error)
            return None
        return None if saved is None or isinstance(saved.resume.history.state.step, Over) else saved

    def reopen(self, number: int, when_damaged: Callable[[], None] = lambda: None) -> Saved | None:
        """Any game. It is numbered again as the latest, so that it is the one to come back after a cut.

        None, too, for the game under way, and while that one has moves which could not be saved.
        """
        if self._failing or self.files.path(number) == self._path:
            return None
        try:
            if read_game(path := self.files.path(number)) is None:
                return None
            if number != self.files.numbers()[-1]:
                self.close()
                latest = self.files.claim_next()
                for part in _parts_of(path):
                    part.replace(latest.with_name(part.name.replace(path.name, latest.name)))
            return self._latest(when_damaged)
        except (FileError, OSError) as error:
            log.warning("Game %d cannot be resumed: %s", number, error)
            return None

    def listings(self) -> Iterator[Listing]:
        for number in self.files.numbers():
            path = self.files.path(number)
            try:
                if (head := read_head(path)) and (position := read_position(path, head)):
                    yield Listing(number, head.actions, *position)
                elif saved := read_game(path):
                    history = saved.resume.history
                    yield Listing(number, len(history), saved.resume.seats, history.state)
                elif not is_blank(path):
                    log.warning("%s is damaged", path)
            except FileError as error:
                log.warning("%s", error)

    def copy_latest(self, to: Path) -> bool:
        """A copy that is whole even if a game is being written. False if there is none."""
        for number in self.files.numbers()[-1:]:
            if saved := read_game(self.files.path(number)):
                saved.resume.history.saved = 0
                with closing(GameWriter(to)) as writer:
                    writer.write(saved.resume, saved.places)
                return True
        return False

    def close(self) -> None:
        writer, self._writer = self._writer, None
        if writer:
            writer.close()

    def _write(self, game: Resume) -> None:
        if self._path is None:
            self._make_room()
            self._path, game.history.saved = self.files.claim_next(), 0
        self._writer = self._writer or GameWriter(self._path)
        self._writer.write(game, self._places())

    def _latest(self, when_damaged: Callable[[], None]) -> Saved | None:
        paths = map(self.files.path, reversed(self.files.numbers()))
        if not (path := next((path for path in paths if not is_blank(path)), None)):
            return None
        saved = read_game(path)
        self.close()
        self._history, self._path = saved.resume.history if saved else None, path
        if not (saved and saved.whole):
            log.warning("%s is damaged, and is set aside with what could be read kept", path)
            when_damaged()
            self._path = None
            self._replace(path, saved)
        return saved

    def _replace(self, damaged: Path, saved: Saved | None) -> None:
        """The new file comes first: a power cut in between must not leave neither."""
        try:
            if saved:
                self._path = self.files.claim_next()
                with closing(GameWriter(self._path)) as writer:
                    writer.write(saved.resume, saved.places)
                if (fireballs := highlights_file.path_beside(damaged)).exists():
                    fireballs.replace(highlights_file.path_beside(self._path))
            for part in _parts_of(damaged):
                set_aside(part)
        except (OSError, sqlite3.Error) as error:
            log.warning("%s stays where it is: %s", damaged, error)

    def _make_room(self) -> None:
        """Finished games go first."""
        if (excess := len(self.files.numbers()) + 1 - KEPT) > 0:
            unfinished = {game.id for game in self.listings() if not game.finished}
            for number in sorted(self.files.numbers(), key=unfinished.__contains__)[:excess]:
                for part in _parts_of(self.files.path(number)):
                    part.unlink()
        for part in sorted(self.files.folder.glob("*.damaged-*"))[:-DAMAGED_KEPT]:
            part.unlink()


def _parts_of(path: Path) -> list[Path]:
    return [
        part
        for end in ("", "-journal", highlights_file.ENDING)
        if (part := path.with_name(path.name + end)).exists()
    ]
