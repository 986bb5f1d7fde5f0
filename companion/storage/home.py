"""The one folder of an owner's files. Where it has none of its own, the packaged one is used."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from platformdirs import user_data_path

from calibration.file import write_atomically
from companion.data import DATA
from companion.rules.board import Board
from companion.rules.game import Game
from companion.rules.state import HouseRules
from companion.storage.board_file import BoardFile
from companion.storage.deck_file import DeckFile
from companion.storage.equipment_file import EquipmentFile, loose_pieces
from companion.storage.rolls_file import RollsFile
from companion.storage.settings_file import SettingsFile
from companion.storage.yaml_file import FORMAT, FileError, Section, read_yaml, validate


@dataclass(frozen=True)
class Home:
    folder: Path

    @classmethod
    def of_user(cls) -> "Home":
        named = os.environ.get("VULKAR_HOME")
        return cls(Path(named).expanduser() if named else user_data_path("vulkar", appauthor=False))

    @property
    def calibration(self) -> Path:
        return self.folder / "calibration.zip"

    def settings(self) -> SettingsFile:
        path = self._file("settings.yaml")
        return _settings(read_yaml(path), path)

    def board(self) -> BoardFile:
        path = self._file("board.yaml")
        return validate(BoardFile, read_yaml(path), path)

    def deck(self) -> DeckFile:
        path = self._file("deck.yaml")
        return validate(DeckFile, read_yaml(path), path)

    def game(self) -> Game:
        house = HouseRules(**self.settings().house_rules.model_dump())
        return game_of(self.board(), self.deck(), self.equipment(), house)

    def equipment(self) -> EquipmentFile:
        path = self.folder / "equipment.yaml"
        return self._equipment(read_yaml(path), path) if path.exists() else EquipmentFile()

    def rolls(self) -> RollsFile:
        path = self.folder / "rolls.yaml"
        return validate(RollsFile, read_yaml(path), path) if path.exists() else RollsFile()

    def read_any(self, path: Path) -> Section:
        """Read a board, deck, equipment or settings file, whichever its keys make it."""
        content = read_yaml(path)
        if content.keys() & {"trails", "places", "links"}:
            return validate(BoardFile, content, path)
        if "cards" in content:
            return validate(DeckFile, content, path)
        if content.keys() & {"camera", "mains_hz", "missing"}:
            return self._equipment(content, path)
        return _settings(content, path)

    def save(self, name: str, content: Section) -> None:
        """The file that this replaces is kept as NAME.bak, comments and all."""
        path = self.folder / name
        data = {"format": FORMAT} | content.model_dump(mode="json", exclude_defaults=True)
        text = yaml.safe_dump(data, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)
        try:
            if path.exists():
                write_atomically(self.folder / f"{name}.bak", path.read_bytes())
            write_atomically(path, text.encode())
        except OSError as error:
            raise FileError(path, f"it cannot be written: {error.strerror}") from error

    def _equipment(self, content: dict[str, Any], path: Path) -> EquipmentFile:
        equipment, pieces = validate(EquipmentFile, content, path), loose_pieces(self.board().layout())
        if unknown := [piece for piece in equipment.missing or () if piece not in pieces]:
            raise FileError(path, f"missing: {unknown[0]} is not one of {', '.join(pieces)}")
        return equipment

    def _file(self, name: str) -> Path:
        own = self.folder / name
        return own if own.exists() else DATA / name


def game_of(board_file: BoardFile, deck: DeckFile, equipment: EquipmentFile, house: HouseRules) -> Game:
    """Lost marbles are left out of the aiming advice, unless all are lost and others must stand in."""
    board = board_file.board()
    lanes = [lane for lane in board.lanes if lane.marble not in (equipment.missing or ())]
    return Game(Board(board.places.values(), board.links, lanes or board.lanes), deck.cards, house)


def _settings(own: dict[str, Any], path: Path) -> SettingsFile:
    return validate(SettingsFile, _merged(read_yaml(DATA / "settings.yaml"), own), path)


def _merged(default: Any, own: Any) -> Any:
    if isinstance(default, dict) and isinstance(own, dict):
        return default | {key: _merged(default.get(key), value) for key, value in own.items()}
    return default if own is None else own
