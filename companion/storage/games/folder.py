"""The folder of saved games: which files are games, and which game comes back at start-up."""

from itertools import count
from pathlib import Path

from companion.storage.files import NumberedFiles
from companion.storage.games import highlights_file
from companion.storage.games.game_file import is_blank
from companion.storage.json_file import Versioned, load_json, save_json

SUFFIX = ".sqlite"
LAST_GAME, LAST_GAME_FORMAT = "last-game.json", 1


class _LastGame(Versioned, frozen=True):
    number: int | None


class GameFolder(NumberedFiles):
    """The games' files, one to a game, so that damage to one spares the others."""

    def __init__(self, home_folder: Path) -> None:
        super().__init__(home_folder / "games", SUFFIX)
        self._last_game = home_folder / LAST_GAME

    def every_game(self) -> dict[int, Path]:
        """Map each number to its game's file. One that was copied in with no free number gets the next."""
        numbered = self.paths()
        return numbered | dict(zip(count(self.next_number()), self._strays(numbered), strict=False))

    def number_the_strays(self) -> None:
        """Rename the games that were copied in with no free number, so that theirs holds. Raises OSError."""
        for stray in self._strays(self.paths()):
            self.keep_the_last_game()
            self.renumber(stray)

    def renumber(self, path: Path) -> Path:
        """Make a game the newest, and return its new file. Raises OSError."""
        newest = self.claim_next()
        for part in parts_of(path):
            part.replace(newest.with_name(newest.name + part.name.removeprefix(path.name)))
        return newest

    def last_game(self) -> Path | None:
        """Return the file of the game last played, or where that was not noted, the newest one written."""
        if noted := load_json(self._last_game, _LastGame, LAST_GAME_FORMAT):
            if noted.number is None:
                return None
            if (path := self.path(noted.number)).exists():
                return path
        return next((path for path in reversed(self.paths().values()) if not is_blank(path)), None)

    def note_the_last_game(self, path: Path | None) -> None:
        """Record which game comes back at start-up, if any. Raises OSError."""
        save_json(self._last_game, _LastGame(LAST_GAME_FORMAT, int(path.stem) if path else None))

    def keep_the_last_game(self) -> None:
        """Record the present last game, so that a newer file does not displace it. Raises OSError."""
        self.note_the_last_game(self.last_game())

    def _strays(self, numbered: dict[int, Path]) -> list[Path]:
        taken = {path.name for path in numbered.values()}
        return [
            self.folder / name
            for name in sorted(self.names())
            if name.lower().endswith(SUFFIX) and name not in taken and not name.startswith(".")
        ]


def parts_of(path: Path) -> list[Path]:
    """List a game's file and those that go with it, as far as they exist."""
    parts = (path.with_name(path.name + end) for end in ("", "-journal", highlights_file.ENDING))
    return [part for part in parts if part.exists()]
