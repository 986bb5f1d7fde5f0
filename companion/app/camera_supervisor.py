"""Keeping the camera at work: opening it, retrying it, and giving its frames to whatever needs them."""

import logging
import math
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial

from calibration import CalibrationError
from calibration.arrays import Picture
from calibration.layout import BoardPoint
from calibration.model import Calibration
from companion.diagnostics.faults import Fault, Faults
from companion.diagnostics.table_test.guide import TableTestGuide, TableTestPage
from companion.diagnostics.table_test.tasks import tasks_for
from companion.recording.recording_store import RecordingStore
from companion.referee.views.briefing import briefing_for
from companion.referee.views.table_view import TableView
from companion.setup.camera_choice import CameraChoice, ModelOf
from companion.setup.owner_files import OwnerFiles
from companion.setup.wizard.page import WizardPage
from companion.setup.wizard.pages import page_of
from companion.setup.wizard.wizard import BOXED_PAWNS, SPARE_PAWNS, Wizard
from companion.storage.config.equipment_file import EquipmentFile
from companion.vision.briefing import Briefing
from companion.vision.camera_thread import CameraThread
from companion.vision.marbles.flight import Flight
from companion.vision.pipeline import Pipeline
from companion.vision.sighting import CameraState, Sighting
from companion.vision.timing import Stopwatch
from hardware import EndOfRecordingError, HardwareError
from hardware.camera.frame import Camera, Frame

log = logging.getLogger(__name__)

# Between attempts to open a lost camera. Less finds it sooner, and searches for devices more often.
RETRY_S = 4
# With no frame for this long, play goes on by touch. Less might give up on a camera that is metering.
HUNG_S = 10


class CameraSupervisor:
    """Gives the camera's frames to the pipeline, the wizard or the table test, and reopens a lost camera.

    Any thread may call the public methods. The work is done on the camera's thread.
    """

    def __init__(
        self,
        files: OwnerFiles,
        faults: Faults,
        recordings: RecordingStore,
        *,
        clock: Callable[[], float],
        open_camera: Callable[[str], Camera],
        find_cameras: Callable[[], Sequence[str]] | None,
        model_of: ModelOf | None,
        worker: Executor | None,
        report: Callable[[Sighting | Flight], object],
        when_calibrated: Callable[[], None],
    ) -> None:
        self.thread = CameraThread(open_camera, self._pass_on, self._lose_sight, self._keep_trying)
        self._model_of, self._choice = model_of, CameraChoice(model_of)
        self.cameras: Sequence[str] = (
            self._choice.on_offer(find_cameras(), files.equipment) if find_cameras else ()
        )
        self.calibration: Calibration | None = None
        self.sighting: Sighting | None = None  # the latest
        self.wizard_page: WizardPage | None = None  # while the wizard is open
        self.table_test_page: TableTestPage | None = None
        self.stopwatch = Stopwatch()
        self._files, self._faults, self._recordings = files, faults, recordings
        self._clock, self._find_cameras, self._worker = clock, find_cameras, worker
        self._report, self._when_calibrated = report, when_calibrated
        self._wizard: Wizard | None = None
        self._table_test: TableTestGuide | None = None
        self._pipeline: Pipeline | None = None
        self._briefing = Briefing()
        self._stepped_at, self._tried_at = math.inf, clock()
        self._complaint = ""

    @property
    def picture(self) -> Picture | None:
        return self.thread.latest

    @property
    def pawns(self) -> Sequence[str]:
        """The colours that players may choose: the taught ones, or the boxed ones until two are taught."""
        taught = list(self.calibration.pawns) if self.calibration else []
        return taught if len(taught) >= 2 else BOXED_PAWNS

    @property
    def spare_pawns(self) -> Sequence[str]:
        """The further colours on offer while the camera has been taught none."""
        return SPARE_PAWNS if self.pawns is BOXED_PAWNS else ()

    def start(self, *, wizard: bool, playing: bool) -> None:
        """Open the camera, before its thread runs. With no calibration and no game, open the wizard."""
        if self._find_cameras:
            self.calibration = self._files.home.load_calibration(partial(self._faults.note, Fault.RECOVERED))
        is_ready = playing or (self.calibration and self.calibration.pawns)
        begin = self._open_wizard if self.cameras and (wizard or not is_ready) else self._watch
        if self._worker:  # a webcam can take seconds to open, and the window must not wait for it
            self.thread.call(begin)
        else:
            begin()

    def check_for_a_hang(self) -> None:
        """Go on by touch if the camera's thread has stalled. Call this from another thread."""
        if self._pipeline and self._clock() - self._stepped_at > HUNG_S:
            log.warning("Going on by touch: the camera hangs")
            self._pipeline = None
            self._pass_on(Sighting(self._clock(), 0, CameraState.OFF))
            self._faults.note(Fault.CAMERA)

    def brief(self, view: TableView) -> None:
        self._briefing = briefing_for(
            view.seats, view.state, in_order=not view.pawns_to_restore, insisted_at=view.insisted_at
        )
        if (pipeline := self._pipeline) and not self._table_test:
            pipeline.brief(self._briefing)

    def follow_new_board(self, added: Mapping[str, BoardPoint]) -> None:
        def job() -> None:
            if self.calibration and added:
                self._keep_refinements(self.calibration.with_points(added))
            self._watch()

        self.thread.call(job)

    def open_wizard(self) -> None:
        def job() -> None:
            self.cameras = (self._find_cameras and self._find_cameras()) or self.cameras
            self._open_wizard()

        self.thread.call(job)

    def close_wizard(self) -> None:
        self.wizard_page = None  # at once, in case the camera hangs
        self.thread.call(self._watch)

    def tell_wizard(self, request: Callable[[Wizard], None]) -> None:
        def job() -> None:
            if self._wizard and not self._wizard.is_busy:
                request(self._wizard)
                self._publish_page()

        self.thread.call(job)

    @property
    def can_calibrate(self) -> bool:
        """Whether the wizard can open. It can with no camera too, to ask for a stream's address."""
        return bool(self.cameras or (self._find_cameras and self._choice.is_free))

    @property
    def can_test_the_table(self) -> bool:
        return bool(self._pipeline and self.calibration and self.calibration.pawns)

    def open_table_test(self) -> None:
        self.thread.call(self._open_table_test)

    def close_table_test(self) -> None:
        def job() -> None:
            self._table_test = None
            self._watch()

        self.table_test_page = None  # at once, in case the camera hangs
        self.thread.call(job)

    def tell_table_test(self, request: Callable[[TableTestGuide], None]) -> None:
        self.thread.call(lambda: request(self._table_test) if self._table_test else None)

    def _open_table_test(self) -> None:
        """Start the table test. The game is told nothing of the pawns that are moved during it."""
        if self.calibration:
            self._table_test = TableTestGuide(
                tasks_for(self._files.layout, self.calibration, self._files.equipment.missing or ()),
                self.calibration.suited_to(self._files.layout),
                record=self._recordings.keep,
                learn=self._report,
                clock=self._clock,
                frame_rate=lambda: self.thread.frame_rate,
            )
            self._watch()

    def _open_wizard(self) -> None:
        if self.can_calibrate:
            files, self._pipeline = self._files, None
            choice = CameraChoice(self._model_of)
            self._wizard = Wizard(
                files.layout, self.thread, self.cameras, choice, files.equipment, self._finish_wizard
            )
            self.thread.hand_to(self._show_wizard)
            self._publish_page()

    def _show_wizard(self, frame: Frame, camera: Camera) -> None:
        if self._wizard:
            self._wizard.look(frame, camera)
            self._publish_page()

    def _publish_page(self) -> None:
        self.wizard_page = page_of(self._wizard) if self._wizard else None
        self.table_test_page = self._table_test.page(self.thread.latest) if self._table_test else None

    def _finish_wizard(self, calibration: Calibration, equipment: EquipmentFile) -> None:
        self._files.home.save_calibration(calibration)
        self.calibration, self._choice = calibration, CameraChoice(self._model_of)
        self._files.change_equipment(equipment)
        self._faults.note(Fault.CALIBRATION, present=False)
        self._when_calibrated()
        self._open_table_test()

    def _watch(self) -> None:
        self._wizard = self._pipeline = None
        self._recordings.recorder.start_again()
        self._publish_page()
        self._tried_at = self._clock()
        pipeline = self._open_pipeline(self.calibration) if self.calibration else None
        self.thread.hand_to(partial(self._recordings.recorder.watch, pipeline.look) if pipeline else None)
        # However long the camera took to open, it has not hung.
        self._stepped_at, self._pipeline = max(self._stepped_at, self._clock()), pipeline
        if pipeline and not self._table_test:
            pipeline.brief(self._briefing)

    def _open_pipeline(self, calibration: Calibration) -> Pipeline | None:
        layout, equipment = self._files.layout, self._files.equipment
        try:
            if not (name := self._choice.among(self.cameras, equipment)):
                raise HardwareError("no camera was found")
            self.thread.use(name).lens_position = equipment.lens_position
        except HardwareError as error:
            self.thread.close()
            self._complain(error)
            self._faults.note(Fault.CAMERA)
            return None
        return Pipeline(
            calibration.suited_to(layout),
            layout,
            self._see,
            equipment.mains_hz,
            self._keep_refinements,
            self._worker,
            stopwatch=self.stopwatch,
        )

    def _see(self, sighting: Sighting) -> None:
        if not (pipeline := self._pipeline):  # given up for hung, and about to be replaced
            return
        self._recordings.recorder.note(sighting, pipeline.calibration)
        if self._table_test:
            self._table_test.see(sighting, pipeline.calibration, pipeline.lined_up)
        else:
            self._pass_on(sighting)
        self._complaint = ""
        for fault in (Fault.CAMERA, Fault.VISION, Fault.CALIBRATION):
            self._faults.note(fault, present=False)
        if sighting.camera_state is CameraState.STILL and self.thread.camera_name:
            equipment = self._choice.confirm(self.thread.camera_name, self._files.equipment)
            if equipment.webcam not in (None, self._files.equipment.webcam):
                self._files.change_equipment(equipment)

    def _complain(self, error: Exception) -> None:
        if self._complaint != str(error):  # once, though it is tried again and again
            log.warning("Playing by touch: %s", error)
        self._complaint = str(error)

    def _pass_on(self, sighting: Sighting) -> None:
        self.sighting = sighting
        self._report(sighting)

    def _lose_sight(self, error: Exception) -> None:
        self._complain(error)
        if not isinstance(error, HardwareError | CalibrationError):
            self._wizard = None
        self._pipeline, self._tried_at = None, self._clock()
        self._publish_page()
        if isinstance(error, CalibrationError):  # another camera, or another shape of picture, for now
            self._faults.note(Fault.CALIBRATION)
        else:
            self._faults.note(Fault.CAMERA if isinstance(error, HardwareError) else Fault.VISION)
        if isinstance(error, EndOfRecordingError):
            self._find_cameras = None

    def _keep_trying(self) -> None:
        self._stepped_at = now = self._clock()
        if self._table_test:
            self._publish_page()
        name, equipment = self.thread.camera_name, self._files.equipment
        at_work = name and (
            self._wizard or (self._pipeline and not self._choice.is_stand_in(name, equipment))
        )
        if at_work or not self._find_cameras or now - self._tried_at < RETRY_S:
            return
        self._tried_at, self.cameras = now, self._find_cameras()
        if self._wizard:
            self._wizard.reconnect(self.cameras)
            self._publish_page()
        elif self.calibration and (not self._pipeline or equipment.camera in self.cameras):
            self._watch()

    def _keep_refinements(self, calibration: Calibration) -> None:
        self.calibration = calibration
        try:
            self._files.home.save_calibration(calibration, refined=True)
        except CalibrationError as error:
            log.warning("%s", error)
