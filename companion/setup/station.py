"""Everything round the game: the camera, its calibration and the owner's files, kept in step."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor

from calibration import CalibrationError
from calibration.file import load, save
from calibration.layout import Point, Spot
from calibration.model import Calibration
from companion.referee.aim import Aim
from companion.referee.display import Display
from companion.referee.intents import Mend
from companion.referee.referee import Referee
from companion.rules.board import Lane
from companion.rules.steps import FireballDue, Opening, Ready
from companion.setup.board_draft import BoardDraft
from companion.setup.editor import Editor
from companion.setup.pages import sheet_of
from companion.setup.sheet import Sheet
from companion.setup.wizard import BOXED_PAWNS, Wizard
from companion.storage.board_file import BoardFile
from companion.storage.deck_file import DeckFile
from companion.storage.equipment_file import EquipmentFile
from companion.storage.home import Home, game_of
from companion.storage.rolls_file import RollsFile
from companion.storage.yaml_file import FileError
from companion.vision.eyes import Eyes
from companion.vision.lookout import Lookout
from companion.vision.upkeep import Briefing
from hardware import HardwareError
from hardware.camera.frame import Camera, Frame

log = logging.getLogger(__name__)


def briefing_from(display: Display) -> Briefing:
    view = display.view
    pawns = {seat.pawn: player.place for seat, player in zip(display.seats, view.players, strict=True)}
    return Briefing(
        pawns,
        view.jewel.dropped_on,
        between_turns=isinstance(view.step, Ready | Opening) and not display.errands,
        fireball_due=FireballDue in map(type, view.agenda),
        insisted_at=display.insisted_at,
    )


class Station:
    """Its methods may be called from any thread: the work is done on the lookout's."""

    def __init__(
        self,
        home: Home,
        referee: Referee,
        lookout: Lookout,
        cameras: Sequence[str],
        deputy: Executor | None = None,
    ) -> None:
        self.referee = referee
        self.lookout = lookout
        self.cameras = cameras
        self._board, self._deck, self._equipment = home.board(), home.deck(), home.equipment()
        self.layout = self._board.layout()
        # A game under way can still name a space that has been removed since.
        self.every_spot: dict[str, Spot] = dict(self.layout.by_id)
        self.calibration: Calibration | None = None
        self.sheet: Sheet | None = None  # while the wizard is open
        self._home = home
        self._deputy = deputy
        self._wizard: Wizard | None = None
        self._eyes: Eyes | None = None
        self._briefing = Briefing()
        lookout.when_lost = self._publish
        referee.aim = Aim(self._rolls_seen(), self._keep_rolls)
        referee.when_shown.append(self._brief)

    @property
    def pawns(self) -> Sequence[str]:
        taught = list(self.calibration.pawns) if self.calibration else []
        return taught if len(taught) >= 2 else BOXED_PAWNS

    def start(self, *, wizard: bool = False) -> None:
        """Call before the lookout runs. A camera with no usable calibration opens the wizard."""
        try:
            if self.cameras and self._home.calibration.exists():
                self.calibration = load(self._home.calibration)
        except CalibrationError as error:
            log.warning("%s", error)
        if self.cameras and (wizard or not (self.calibration and self.calibration.pawns)):
            self._open_wizard()
        else:
            self._watch()

    def open_wizard(self) -> None:
        self.lookout.call(self._open_wizard)

    def close_wizard(self) -> None:
        self.lookout.call(self._watch)

    def tell_wizard(self, intent: Callable[[Wizard], None]) -> None:
        def job() -> None:
            if self._wizard and not self._wizard.is_busy:
                intent(self._wizard)
                self._publish()

        self.lookout.call(job)

    def editor(self) -> Editor:
        return Editor(self._board, self._deck, self.calibration, self._save_board)

    def _open_wizard(self) -> None:
        self._eyes = None
        self._wizard = Wizard(self.layout, self.lookout, self.cameras, self._equipment, self._finish_wizard)
        self.lookout.hand_to(self._show_wizard)
        self._publish()

    def _show_wizard(self, frame: Frame, camera: Camera) -> None:
        if self._wizard:
            self._wizard.look(frame, camera)
            self._publish()

    def _publish(self) -> None:
        self.sheet = sheet_of(self._wizard) if self._wizard else None

    def _finish_wizard(self, calibration: Calibration, equipment: EquipmentFile) -> None:
        save(calibration, self._home.calibration)
        self.calibration, self._equipment = calibration, equipment
        try:
            self._home.save("equipment.yaml", equipment)
        except FileError as error:
            log.warning("%s", error)
        self._tell_referee()
        self._watch()

    def _tell_referee(self) -> None:
        self.referee.post(Mend(game_of(self._board, self._deck, self._equipment, self.referee.game.house)))

    def _watch(self) -> None:
        self._wizard = self._eyes = self.sheet = None
        equipment = self._equipment
        if self.calibration and self.cameras:
            try:
                self.lookout.use(equipment.camera_among(self.cameras))
                calibration = self.calibration.suited_to(self.layout)
                self._eyes = Eyes(
                    calibration, self.referee.post, equipment.mains_hz, self._keep_refinements, self._deputy
                )
                self._eyes.brief(self._briefing)
            except HardwareError as error:
                log.warning("Playing by touch: %s", error)
        self.lookout.hand_to(self._eyes.look if self._eyes else None)

    def _brief(self, display: Display) -> None:
        self._briefing = briefing_from(display)
        if eyes := self._eyes:
            eyes.brief(self._briefing)

    def _keep_refinements(self, calibration: Calibration) -> None:
        self.calibration = calibration
        try:
            save(calibration, self._home.calibration, same_picture=True)
        except CalibrationError as error:
            log.warning("%s", error)

    def _rolls_seen(self) -> list[Lane]:
        try:
            return self._home.rolls().lanes()
        except FileError as error:
            log.warning("Advising from the board file alone: %s", error)
            return []

    def _keep_rolls(self, rolls: Sequence[Lane]) -> None:
        try:
            self._home.save("rolls.yaml", RollsFile.of(rolls))
        except FileError as error:
            log.warning("%s", error)

    def _save_board(self, board: BoardFile, deck: DeckFile, added: dict[str, Point]) -> None:
        if BoardDraft(self._board).finished().model_dump() != board.model_dump():
            self._home.save("board.yaml", board)
        if Counter(deck.cards) != Counter(self._deck.cards):
            self._home.save("deck.yaml", deck)
        self._board, self._deck, self.layout = board, deck, board.layout()
        self.every_spot = self.every_spot | self.layout.by_id
        self._tell_referee()

        def watch_new_board() -> None:
            if self.calibration and added:
                self._keep_refinements(self.calibration.with_points(added))
            self._watch()

        self.lookout.call(watch_new_board)
