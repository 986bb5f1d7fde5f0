"""The owner's settings, board, deck and the rest, as they stand while the application runs."""

import logging
from collections import Counter
from collections.abc import Mapping

from calibration.layout import MapPlace
from companion.referee.commands import Seat
from companion.rules.game import Game
from companion.rules.state import Variants
from companion.setup.board_editor.draft import BoardDraft
from companion.storage.config.board_file import BoardFile
from companion.storage.config.deck_file import DeckFile
from companion.storage.config.equipment_file import EquipmentFile
from companion.storage.config.players_file import PlayersFile
from companion.storage.config.settings_file import SettingsFile
from companion.storage.config.yaml_file import Section
from companion.storage.files import FileError
from companion.storage.home import Home, game_of

log = logging.getLogger(__name__)


class OwnerFiles:
    """Holds the owner's files, and saves each change. Only a change of board is refused if that fails."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.settings, self.equipment = home.settings(), home.equipment()
        self.board, self.deck = home.board(), home.deck()
        self.layout = self.board.layout()
        # A game under way may name a place that has since been removed from the board.
        self.every_place = dict(self.layout.by_id)
        last_time = home.remembered(PlayersFile)
        self.players, self.variants = last_time.seats(), last_time.variants.chosen()
        self.lessons = last_time.lessons

    def game(self) -> Game:
        return game_of(self.board, self.deck, self.equipment, self.settings.house_rules.house())

    def add_former_places(self, places: Mapping[str, MapPlace]) -> None:
        self.every_place = dict(places) | self.every_place

    def change_setting(self, key: str, value: object) -> None:
        """Change and save one setting. `key` is as in the file, such as sound.volume."""
        content = self.settings.model_dump()
        section, _, name = key.rpartition(".")
        (content[section] if section else content)[name] = value
        self.settings = SettingsFile.model_validate(content)
        self.try_to_save(self.settings)

    def change_players(self, seats: tuple[Seat, ...], variants: Variants) -> None:
        self.players, self.variants = seats, variants
        self.change_lessons(self.lessons)

    def change_lessons(self, lessons: tuple[str, ...]) -> None:
        """Save which lessons a guided game has still to give."""
        self.lessons = lessons
        self.try_to_save(PlayersFile.of(self.players, self.variants).model_copy(update={"lessons": lessons}))

    def change_equipment(self, equipment: EquipmentFile) -> None:
        self.equipment = equipment
        self.try_to_save(equipment)

    def change_board(self, board: BoardFile, deck: DeckFile) -> None:
        """Save an edited board and deck, or raise FileError and change nothing."""
        if BoardDraft(self.board).finished().model_dump() != board.model_dump():
            self.home.save(board)
        if Counter(deck.cards) != Counter(self.deck.cards):
            self.home.save(deck)
        self.board, self.deck, self.layout = board, deck, board.layout()
        self.every_place = self.every_place | self.layout.by_id

    def try_to_save(self, content: Section) -> None:
        try:
            self.home.save(content)
        except FileError as error:
            log.warning("%s", error)
