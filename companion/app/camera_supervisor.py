"""Everything round the game: the camera, its calibration and the owner's files, kept in step."""

import logging
import math
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial

from calibration import CalibrationError
from calibration.layout import MapPlace, Point
from calibration.model import Calibration
from companion.recording.clip_store import ClipStore
from companion.referee.commands import Fault, Mend, Trouble
from companion.referee.referee import Referee
from companion.referee.table.marble_routes import MarbleRoutes
from companion.referee.views.table_view import TableView
from companion.rules.board import Lane
from companion.rules.steps import FireballDue, Opening, Ready
from companion.setup.board_editor.draft import BoardDraft
from companion.setup.board_editor.editor import Editor
from companion.setup.wizard.page import WizardPage
from companion.setup.wizard.pages import page_of
from companion.setup.wizard.wizard import BOXED_PAWNS, Wizard
from companion.storage.config.board_file import BoardFile
from companion.storage.config.deck_file import DeckFile
from companion.storage.config.equipment_file import EquipmentFile
from companion.storage.config.rolls_file import RollsFile
from companion.storage.files import FileError
from companion.storage.home import Home, game_of
from companion.vision.briefing import Briefing
from companion.vision.camera_thread import CameraThread
from companion.vision.pipeline import Pipeline
from companion.vision.sighting import CameraState, Sighting
from hardware import EndOfRecordingError, HardwareError
from hardware.camera.frame import Camera, Frame

log = logging.getLogger(__name__)

RETRY_S = 4
HUNG_S = 8  # longer than a camera takes to meter


def briefing_from(display: TableView) -> Briefing:
    view = display.view
    pawns = {seat.pawn: player.place for seat, player in zip(display.seats, view.players, strict=True)}
    return Briefing(
        pawns,
        holder=None if view.jewel.holder is None else display.seats[view.jewel.holder].pawn,
        between_turns=isinstance(view.step, Ready | Opening) and not display.errands,
        fireball_due=FireballDue in map(type, view.agenda),
        insisted_at=display.insisted_at,
    )


class Station:
    """Its methods may be called from any thread: the work is done on the camera's."""

    def __init__(
        self,
        home: Home,
        referee: Referee,
        camera_thread: CameraThread,
        find_cameras: Callable[[], Sequence[str]] | None,
        worker: Executor | None = None,
        clips: ClipStore | None = None,
    ) -> None:
        """With no `find_cameras`, the owner has chosen to play by touch."""
        self.referee = referee
        self.camera_thread = camera_thread
        self.cameras = find_cameras() if find_cameras else ()
        self._board, self._deck, self._equipment = home.board(), home.deck(), home.equipment()
        self.layout = self._board.layout()
        # A game under way can still name a space that has been removed since.
        self.every_place: dict[str, MapPlace] = dict(self.layout.by_id)
        self.calibration: Calibration | None = None
        self.sheet: WizardPage | None = None  # while the wizard is open
        self._home = home
        self._find_cameras = find_cameras
        self._worker = worker
        self._black_box = clips
        self._wizard: Wizard | None = None
        self._pipeline: Pipeline | None = None
        self._briefing = Briefing()
        self._stepped_at, self._tried_at = math.inf, referee.clock()
        self._complaint = ""
        camera_thread.when_failed, camera_thread.when_stepped = self._lose_sight, self._keep_trying
        referee.aim = MarbleRoutes(home.remembered(RollsFile).lanes(), self._keep_rolls)
        referee.when_shown.append(self._brief)

    @property
    def pawns(self) -> Sequence[str]:
        taught = list(self.calibration.pawns) if self.calibration else []
        return taught if len(taught) >= 2 else BOXED_PAWNS

    def start(self, *, wizard: bool = False, playing: bool = False) -> None:
        """Call before the camera thread runs. With no calibration and no game to resume, the wizard opens."""
        if self._find_cameras:
            self.calibration = self._home.load_calibration(partial(self._report, Fault.RECOVERED))
        if self.cameras and (wizard or not (playing or (self.calibration and self.calibration.pawns))):
            self._open_wizard()
        else:
            self._watch()

    def supervise(self) -> None:
        """Call from another thread than the camera's, which a camera can hang."""
        if self._pipeline and self.referee.clock() - self._stepped_at > HUNG_S:
            log.warning("Going on by touch: the camera hangs")
            self._pipeline = None
            self.referee.post(Sighting(self.referee.clock(), 0, CameraState.OFF))
            self._report(Fault.CAMERA)

    def open_wizard(self) -> None:
        self.camera_thread.call(self._open_wizard)

    def close_wizard(self) -> None:
        self.camera_thread.call(self._watch)

    def tell_wizard(self, intent: Callable[[Wizard], None]) -> None:
        def job() -> None:
            if self._wizard and not self._wizard.is_busy:
                intent(self._wizard)
                self._publish()

        self.camera_thread.call(job)

    def editor(self) -> Editor:
        return Editor(self._board, self._deck, self.calibration, self._save_board)

    def _open_wizard(self) -> None:
        if self.cameras:
            self._pipeline = None
            self._wizard = Wizard(
                self.layout, self.camera_thread, self.cameras, self._equipment, self._finish_wizard
            )
            self.camera_thread.hand_to(self._show_wizard)
            self._publish()

    def _show_wizard(self, frame: Frame, camera: Camera) -> None:
        if self._wizard:
            self._wizard.look(frame, camera)
            self._publish()

    def _publish(self) -> None:
        self.sheet = page_of(self._wizard) if self._wizard else None

    def _finish_wizard(self, calibration: Calibration, equipment: EquipmentFile) -> None:
        self._home.save_calibration(calibration)
        self.calibration, self._equipment = calibration, equipment
        self._remember(equipment)
        self._report(Fault.CALIBRATION, present=False)
        self._tell_referee()
        self._watch()

    def _tell_referee(self) -> None:
        self.referee.post(Mend(game_of(self._board, self._deck, self._equipment, self.referee.game.house)))

    def _watch(self) -> None:
        self._wizard = self._pipeline = self.sheet = None
        self._tried_at = self.referee.clock()
        pipeline = self._open_pipeline(self.calibration) if self.calibration else None
        handler = pipeline.look if pipeline else None
        if handler and self._black_box:
            handler = partial(self._black_box.recorder.watch, handler)
        self.camera_thread.hand_to(handler)
        self._pipeline = pipeline
        if pipeline:
            pipeline.brief(self._briefing)

    def _open_pipeline(self, calibration: Calibration) -> Pipeline | None:
        try:
            if not self.cameras:
                raise HardwareError("no camera was found")
            self.camera_thread.use(self._equipment.camera_among(self.cameras))
        except HardwareError as error:
            if self._complaint != str(error):  # once, though it is tried again and again
                log.warning("Playing by touch: %s", error)
            self._complaint = str(error)
            self._report(Fault.CAMERA)
            return None
        suited, mains_hz = calibration.suited_to(self.layout), self._equipment.mains_hz
        return Pipeline(suited, self.layout, self._see, mains_hz, self._keep_refinements, self._worker)

    def _see(self, sighting: Sighting) -> None:
        if self._black_box:
            self._black_box.recorder.note(sighting)
        self.referee.post(sighting)
        for fault in {Fault.CAMERA, Fault.VISION}.intersection(self.referee.faults):
            self._complaint = ""
            self._report(fault, present=False)

    def _lose_sight(self, error: Exception) -> None:
        if not isinstance(error, HardwareError):
            self._wizard = None
        self._pipeline, self._tried_at = None, self.referee.clock()
        self._publish()
        if isinstance(error, CalibrationError):  # another camera, or another size of picture
            self.calibration = None
            self._report(Fault.CALIBRATION)
        else:
            self._report(Fault.CAMERA if isinstance(error, HardwareError) else Fault.VISION)
        if isinstance(error, EndOfRecordingError):
            self._find_cameras = None

    def _keep_trying(self) -> None:
        self._stepped_at = now = self.referee.clock()
        if self._find_cameras and not (self._pipeline or self._wizard) and now - self._tried_at >= RETRY_S:
            self._tried_at, self.cameras = now, self._find_cameras()
            if self.calibration:
                self._watch()

    def _report(self, fault: Fault, *, present: bool = True) -> None:
        if present != (fault in self.referee.faults):
            self.referee.post(Trouble(fault, present))

    def _brief(self, display: TableView) -> None:
        self._briefing = briefing_from(display)
        if pipeline := self._pipeline:
            pipeline.brief(self._briefing)

    def _keep_refinements(self, calibration: Calibration) -> None:
        self.calibration = calibration
        try:
            self._home.save_calibration(calibration, refined=True)
        except CalibrationError as error:
            log.warning("%s", error)

    def _keep_rolls(self, rolls: Sequence[Lane]) -> None:
        self._remember(RollsFile.of(rolls))

    def _remember(self, content: EquipmentFile | RollsFile) -> None:
        try:
            self._home.save(content)
        except FileError as error:
            log.warning("%s", error)

    def _save_board(self, board: BoardFile, deck: DeckFile, added: dict[str, Point]) -> None:
        if BoardDraft(self._board).finished().model_dump() != board.model_dump():
            self._home.save(board)
        if Counter(deck.cards) != Counter(self._deck.cards):
            self._home.save(deck)
        self._board, self._deck, self.layout = board, deck, board.layout()
        self.every_place = self.every_place | self.layout.by_id
        self._tell_referee()

        def watch_new_board() -> None:
            if self.calibration and added:
                self._keep_refinements(self.calibration.with_points(added))
            self._watch()

        self.camera_thread.call(watch_new_board)
