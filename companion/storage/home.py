"""The folder of an owner's files. Where it has no settings, board or deck, the packaged one is used."""

import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import yaml
from msgspec import Struct
from platformdirs import user_data_path

from calibration import CalibrationError
from calibration.model import Calibration
from companion.data import DATA
from companion.rules.board import Board
from companion.rules.game import Game
from companion.rules.state import HouseRules
from companion.storage import calibration_file
from companion.storage.config.board_file import BoardFile
from companion.storage.config.deck_file import DeckFile
from companion.storage.config.equipment_file import EquipmentFile, loose_pieces
from companion.storage.config.players_file import PlayersFile, colour_of, pawn_colours
from companion.storage.config.rolls_file import RollsFile
from companion.storage.config.settings_file import SettingsFile
from companion.storage.config.yaml_file import (
    FORMAT,
    Section,
    on_line,
    read_yaml,
    suggestion,
    validate,
)
from companion.storage.config.yaml_parsing import Document
from companion.storage.files import (
    FileError,
    about,
    backup_of,
    cannot_write,
    ensure_backup,
    make_way,
    set_aside,
    write_atomically,
)
from companion.text import Phrase

log = logging.getLogger(__name__)

FileModel = TypeVar("FileModel", bound=Section)

KINDS: dict[str, type[Section]] = {
    "settings.yaml": SettingsFile,
    "board.yaml": BoardFile,
    "deck.yaml": DeckFile,
    "equipment.yaml": EquipmentFile,
    "players.yaml": PlayersFile,
    "rolls.yaml": RollsFile,
}
NAMES = {kind: name for name, kind in KINDS.items()}


class Home(Struct, frozen=True):
    """The folder that holds one owner's files."""

    folder: Path

    @classmethod
    def of_user(cls) -> "Home":
        """Return the folder that VULKAR_HOME names, or else this system's usual one."""
        named = os.environ.get("VULKAR_HOME")
        return cls(
            (Path(named).expanduser() if named else user_data_path("vulkar", appauthor=False)).absolute()
        )

    @property
    def calibration(self) -> Path:
        return self.folder / "calibration.zip"

    @property
    def sounds(self) -> Path:
        """The folder of the owner's own sounds, which need not exist."""
        return self.folder / "sounds"

    @property
    def voices(self) -> Path:
        """The folder of the owner's Piper voices, which need not exist."""
        return self.folder / "voices"

    def settings(self) -> SettingsFile:
        return self._own(SettingsFile)

    def board(self) -> BoardFile:
        return self._own(BoardFile)

    def deck(self) -> DeckFile:
        return self._own(DeckFile)

    def equipment(self) -> EquipmentFile:
        return self._own(EquipmentFile)

    def game(self) -> Game:
        """Build the rules for this owner's board, deck and house rules. Raises FileError."""
        return game_of(self.board(), self.deck(), self.equipment(), self.settings().house_rules.house())

    def first_fault(self) -> FileError | None:
        """Return the first error in the files that a game is made from, or None if they have none."""
        try:
            self.game()
        except FileError as error:
            return error
        return None

    def remembered(self, kind: type[FileModel]) -> FileModel:
        """Read a file that the app wrote for itself. A broken one gives way to its backup, or to nothing."""
        path = self.folder / NAMES[kind]
        for candidate in filter(Path.exists, (path, backup_of(path))) if path.exists() else ():
            try:
                return self.read(kind, candidate)
            except FileError as error:
                log.warning("%s", error)
        return kind.model_validate({})

    def read_any(self, path: Path) -> Section:
        """Read and check a file, as the kind that has most of its keys. Raises FileError."""
        document = read_yaml(path)
        keys = document.content.keys()
        kind = max(NAMES, key=lambda kind: (len(keys & kind.model_fields.keys()), NAMES[kind] == path.name))
        content = self.read(kind, path)
        if isinstance(content, PlayersFile):
            self._check_pawns(content, document, path)
        return content

    def read(self, kind: type[FileModel], path: Path) -> FileModel:
        """Read and check a file of a known kind. Raises FileError."""
        document = read_yaml(path)
        if kind is SettingsFile:
            document.content = _merged(read_yaml(DATA / NAMES[kind]).content, document.content)
        content = validate(kind, document, path)
        if isinstance(content, EquipmentFile):
            self._check_missing(content, document, path)
        return content

    def is_sound(self, name: str, *, backup: bool = False) -> bool:
        """Say whether the file of this name, or its backup, can be read."""
        path = self.folder / name
        try:
            self.read(KINDS[name], backup_of(path) if backup else path)
        except FileError:
            return False
        return True

    def save(self, content: Section) -> None:
        """Write a file, keeping the one that it replaces as NAME.bak, comments and all. Raises FileError."""
        path = self.folder / NAMES[type(content)]
        data = content.model_dump(mode="json", exclude_defaults=True)
        if isinstance(content, SettingsFile):
            data = _changes(Home(DATA).settings().model_dump(mode="json"), data)
        flow = False if isinstance(content, SettingsFile) else None  # None puts each short list on one line
        text = yaml.safe_dump(
            {"format": FORMAT} | data, sort_keys=False, allow_unicode=True, default_flow_style=flow, width=120
        )
        try:
            make_way(path, sound=self.is_sound(path.name))
            write_atomically(path, text.encode())
            ensure_backup(path)
        except OSError as error:
            raise cannot_write(path, error) from error

    def give_up(self, name: str, *, for_backup: bool) -> None:
        """Set a broken file aside, and go back to its last good copy or to the defaults."""
        path = self.folder / name
        try:
            set_aside(path)
            if for_backup:
                write_atomically(path, backup_of(path).read_bytes())
        except OSError as error:
            raise FileError(
                path, Phrase("it cannot be set aside: {reason}", reason=error.strerror)
            ) from error

    def load_calibration(self, when_damaged: Callable[[], None] = lambda: None) -> Calibration | None:
        """Read the calibration, or its backup if it is damaged. Return None if there is neither."""
        for path in (self.calibration, backup_of(self.calibration)) if self.calibration.exists() else ():
            try:
                return calibration_file.load(path)
            except CalibrationError as error:
                log.warning("%s", error)
                when_damaged()
        return None

    def save_calibration(self, calibration: Calibration, *, refined: bool = False) -> None:
        """Write the calibration. A `refined` one differs only in its points, and leaves the backup alone."""
        path = self.calibration
        try:
            sound = path.exists() and calibration_file.is_sound(path)
            if not (refined and sound):
                make_way(path, sound=sound)
            calibration_file.save(calibration, path, same_picture=refined and sound)
            ensure_backup(path)
        except OSError as error:
            raise calibration_file.cannot_write(path, error) from error

    def _own(self, kind: type[FileModel]) -> FileModel:
        for path in (self.folder / NAMES[kind], DATA / NAMES[kind]):
            if os.path.exists(path):  # noqa: PTH110  (which, unlike Path's, never raises)
                return self.read(kind, path)
        return kind.model_validate({})

    def _check_pawns(self, players: PlayersFile, document: Document, path: Path) -> None:
        """Refuse an unknown or taken pawn. Only `read_any` does: the app gives that player a free one."""
        taught = calibration.pawns if (calibration := self.load_calibration()) else ()
        free = dict.fromkeys([*(colour_of(pawn).lower() for pawn in taught), *pawn_colours().values()])
        for number, player in enumerate(players.players):
            if (pawn := player.pawn.lower()) not in free:
                problem = Phrase(
                    "{word} is no free pawn: {hint}", word=pawn[:40], hint=suggestion(pawn, free)
                )
                raise FileError(path, on_line(document.line_of(("players", number, "pawn")), problem))
            del free[pawn]

    def _check_missing(self, equipment: EquipmentFile, document: Document, path: Path) -> None:
        pieces = loose_pieces(self.board().layout())
        for piece in equipment.missing or ():
            if piece not in pieces:
                problem = Phrase("{word} is no piece: {hint}", word=piece, hint=suggestion(piece, pieces))
                raise FileError(path, on_line(document.mentions.get(piece), about("missing", problem)))


def game_of(board_file: BoardFile, deck: DeckFile, equipment: EquipmentFile, house: HouseRules) -> Game:
    """Build the rules for these files. Lost marbles are left out of the aiming advice, unless all are."""
    board = board_file.board()
    lanes = [lane for lane in board.lanes if lane.marble not in (equipment.missing or ())]
    return Game(Board(board.places.values(), board.links, lanes or board.lanes), deck.cards, house)


def _merged(default: Any, own: Any) -> Any:
    if isinstance(default, dict) and isinstance(own, dict):
        return default | {key: _merged(default.get(key), value) for key, value in own.items()}
    return default if own in (None, "") else own


def _changes(default: Any, own: Any) -> Any:
    if not isinstance(own, dict):
        return own
    return {key: _changes(default[key], value) for key, value in own.items() if value != default[key]}
