"""The calibration wizard. It runs on the camera thread, and stores nothing until its last page."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from calibration import CalibrationError, Problem
from calibration.arrays import Array, Picture
from calibration.chart import Chart, Mark
from calibration.dragging import dragged
from calibration.fit import calibrate_by_hand, landmarks
from calibration.layout import Layout
from calibration.model import Calibration
from companion.setup.camera_choice import CameraChoice
from companion.setup.wizard.aiming import Framing, judge_framing
from companion.setup.wizard.page import WizardStage
from companion.storage.config.equipment_file import EquipmentFile
from companion.text import Message, say
from companion.vision.calibrating import calibrate
from companion.vision.camera_thread import CameraThread
from companion.vision.pieces.looks import too_alike
from companion.vision.pieces.teaching import teach, teaching_places
from companion.vision.pipeline import Pipeline
from companion.vision.scene.stillness import Stillness
from companion.vision.sighting import CameraState, Sighting
from hardware import HardwareError
from hardware.camera.frame import Camera, Frame
from hardware.camera.stream import is_a_stream

log = logging.getLogger(__name__)

BOXED_PAWNS = ("red", "blue", "orange", "pink")
SPARE_PAWNS = ("green", "yellow", "purple", "white", "black")
BY_HAND, OTHER_CAMERA, NEW_STREAM, SAVE_ANYWAY = "by_hand", "other_camera", "new_stream", "save_anyway"
NO_STREAM = say("problem.no_stream")
BEFORE_METERING = WizardStage.CAMERA, WizardStage.PIECES, WizardStage.AIM
PATIENCE_S = 3.0  # to wait for a still picture. More avoids a blurred one, and keeps the owner waiting


class Wizard:
    """Leads an owner from aiming the camera to a trial of the calibration."""

    def __init__(
        self,
        layout: Layout,
        camera_thread: CameraThread,
        cameras: Sequence[str],
        choice: CameraChoice,
        equipment: EquipmentFile,
        finish: Callable[[Calibration, EquipmentFile], None],
    ) -> None:
        self.layout = layout
        self.camera_thread = camera_thread
        self.cameras = choice.on_offer(cameras, equipment)
        self.takes_streams = choice.is_free
        self.equipment = equipment
        self.problems: tuple[Message, ...] = ()
        self.framing: Framing | None = None
        self.still: Picture | None = None
        self.taps: dict[str, Mark] = {}
        self.calibration: Calibration | None = None
        self.chart: Chart | None = None
        self.pawns = list(BOXED_PAWNS)
        self.sighting: Sighting | None = None
        self._when_still: Callable[[Picture], None] | None = None
        self._choice = choice
        self._finish = finish
        self._stillness = Stillness()
        self._waiting_since: float | None = None
        self._undragged: Calibration | None = None
        self._drags: dict[str, Array] = {}
        self._pipeline: Pipeline | None = None
        self._warned = False
        self._needs_metering = False
        self._trail: list[WizardStage] = []  # the pages that Back returns to
        self.stage = WizardStage.CAMERA if len(self.cameras) != 1 else WizardStage.PIECES
        if self.stage is WizardStage.PIECES:
            self._past_pieces_if_known()
        if self.cameras:
            self._use(choice.among(cameras, equipment) or self.cameras[0])

    @property
    def can_go_back(self) -> bool:
        return bool(self._trail)

    @property
    def is_busy(self) -> bool:
        return self._when_still is not None and self.camera_thread.camera is not None

    @property
    def landmark(self) -> str | None:
        return next((place for place in landmarks(self.layout) if place not in self.taps), None)

    @property
    def pawn_places(self) -> dict[str, str]:
        """Where each pawn is to stand while the camera learns what it looks like."""
        assert self.calibration
        return dict(zip(self.pawns, teaching_places(self.layout, self.calibration.hidden), strict=False))

    @property
    def sees_every_pawn(self) -> bool:
        """Whether the trial has succeeded, so that the calibration may be saved with no warning."""
        sighting = self.sighting
        is_still = sighting is not None and sighting.camera_state is CameraState.STILL
        return bool(sighting and is_still and all(pawn.place for pawn in sighting.pawns.values()))

    def reconnect(self, cameras: Sequence[str]) -> None:
        """Open the camera again after it has failed, and go on from the same page."""
        self.cameras = self._choice.on_offer(cameras, self.equipment)
        if name := self._choice.among(cameras, self.equipment):
            self._use(name)
        if camera := self.camera_thread.camera:
            camera.lens_position = self.equipment.lens_position
            self._needs_metering = self.stage not in BEFORE_METERING or self.is_busy
            if self.stage is WizardStage.TRIAL:
                self._begin_trial()

    def look(self, frame: Frame, camera: Camera) -> None:
        """Take in one frame, and do any job that was waiting for a still picture."""
        if self.stage is WizardStage.TRIAL and self._pipeline:
            self._pipeline.look(frame, camera)
            return
        if self._needs_metering:
            self._needs_metering = False
            camera.meter(self.equipment.mains_hz, focus=self.stage is WizardStage.AIM)
            self._note(lens_position=camera.lens_position)
            return
        settled = self._stillness.settled(frame.small, frame.time)
        if job := self._when_still:
            self._waiting_since = self._waiting_since or frame.time
            if settled or frame.time - self._waiting_since > PATIENCE_S:
                self._attempt(lambda: job(frame.full()))
                self._when_still = self._waiting_since = None
        elif self.stage is WizardStage.AIM and not settled:
            self.framing = None
        elif self.stage is WizardStage.AIM and self.framing is None:
            self.framing = judge_framing(self.layout, frame.full())

    def go_on(self) -> None:
        match self.stage:
            case WizardStage.CAMERA:
                self._enter(WizardStage.PIECES)
                self._past_pieces_if_known()
            case WizardStage.PIECES:
                self._note(missing=self.equipment.missing or ())
                self._enter(WizardStage.AIM)
            case WizardStage.AIM:
                self._photograph(self._fit_unaided)
            case WizardStage.OVERLAY:
                self._enter(WizardStage.PAWNS)
            case WizardStage.PAWNS if self._warned:
                self._enter(WizardStage.BLIND)
            case WizardStage.PAWNS if len(self.pawns) >= 2:
                self._await_stillness(self._teach)
            case WizardStage.BLIND:
                self._enter(WizardStage.TRIAL)
                self._begin_trial()
            case WizardStage.TRIAL if self.sees_every_pawn:
                self._save()

    def go_back(self) -> None:
        if self.stage is WizardStage.LANDMARKS and self.taps:
            self.taps.popitem()
        elif self._trail:
            self._show(self._trail.pop())

    def choose(self, key: str) -> None:
        """Act on a tap: `key` is that of an option, or on the page of hidden places a place's id."""
        match self.stage:
            case WizardStage.CAMERA:
                self._switch_to(key)
            case WizardStage.PIECES:
                missing = sorted({key}.symmetric_difference(self.equipment.missing or ()))
                self._note(missing=tuple(missing))
            case WizardStage.AIM if key == OTHER_CAMERA:
                self._enter(WizardStage.CAMERA)
            case WizardStage.AIM if key == BY_HAND:
                self._photograph(self._ask_for_landmarks)
            case WizardStage.AIM:
                self._note(mains_hz=60 if self.equipment.mains_hz == 50 else 50)
            case WizardStage.OVERLAY:
                self._enter(WizardStage.LANDMARKS)
            case WizardStage.PAWNS:
                self.pawns = (
                    [p for p in self.pawns if p != key] if key in self.pawns else [*self.pawns, key][-4:]
                )
                self._show(WizardStage.PAWNS)
            case WizardStage.BLIND if self.calibration and key in self.calibration.places:
                self.calibration = self.calibration.changed(hidden=self.calibration.hidden ^ {key})
            case WizardStage.TRIAL if key == SAVE_ANYWAY:
                self._save()

    def use_stream(self, address: str) -> None:
        self._switch_to(address if is_a_stream(address) else f"http://{address}")
        self.cameras = self._choice.on_offer(self.cameras, self.equipment)

    def point_out(self, mark: Mark) -> None:
        """Note where the owner has tapped the landmark that was asked for."""
        if self.stage is WizardStage.LANDMARKS and self.landmark:
            self.taps[self.landmark], self.problems = mark, ()
            if not self.landmark:
                self._attempt(self._fit_to_landmarks)
                self.taps = {}

    def drag(self, place: str, mark: Mark) -> None:
        if self.stage is WizardStage.OVERLAY and self.chart and self._undragged:
            self._drags[place] = self.chart.pixel(mark)
            self.calibration = dragged(self._undragged, self._drags)

    def _enter(self, stage: WizardStage) -> None:
        self._trail.append(self.stage)
        self._show(stage)

    def _show(self, stage: WizardStage) -> None:
        self.stage, self.problems, self._warned = stage, (), False
        self.framing, self._when_still, self.sighting, self.taps = None, None, None, {}
        if stage is WizardStage.AIM and self.camera_thread.camera:
            self.camera_thread.camera.unlock()

    def _past_pieces_if_known(self) -> None:
        if self.equipment.missing is not None:
            self._enter(WizardStage.AIM)

    def _switch_to(self, camera: str) -> None:
        self._use(camera)
        self.problems = (NO_STREAM,) * (is_a_stream(camera) and not self.camera_thread.camera)

    def _use(self, camera: str) -> None:
        try:
            self.camera_thread.use(camera)
            self.equipment = self._choice.confirm(camera, self.equipment)
        except HardwareError as error:
            log.warning("%s", error)
        if self.camera_thread.camera:
            self.camera_thread.camera.unlock()

    def _note(self, **answers: object) -> None:
        self.equipment = self.equipment.model_copy(update=answers)

    def _attempt(self, job: Callable[[], None]) -> None:
        try:
            job()
        except CalibrationError as error:
            log.info("%s", error)
            self.problems = (say(f"problem.{error.problem}", pawns=[str(error.values.get("pawn"))]),)

    def _photograph(self, job: Callable[[Picture], None]) -> None:
        self._needs_metering = True
        self._await_stillness(job)

    def _await_stillness(self, job: Callable[[Picture], None]) -> None:
        self._when_still, self._stillness, self.problems = job, Stillness(), ()

    def _fit_unaided(self, picture: Picture) -> None:
        self.still = picture
        try:
            self._adopt(calibrate(self.layout, picture))
        except CalibrationError as error:
            if error.problem in (Problem.NO_MARBLES, Problem.NO_TRAILS):
                self._enter(WizardStage.LANDMARKS)
            raise

    def _ask_for_landmarks(self, picture: Picture) -> None:
        self.still = picture
        self._enter(WizardStage.LANDMARKS)

    def _fit_to_landmarks(self) -> None:
        assert self.still is not None
        size = self.still.shape[1::-1]
        self._adopt(
            calibrate_by_hand(
                self.layout, self.still, {p: np.multiply(m, size) for p, m in self.taps.items()}
            )
        )

    def _adopt(self, calibration: Calibration) -> None:
        missing = set(self.equipment.missing or ())
        self.calibration = self._undragged = replace(
            calibration,
            perches={perch: point for perch, point in calibration.perches.items() if perch not in missing},
            jewel=None if "jewel" in missing else calibration.jewel,
            # A pawn on a missing bridge stands on a stand-in, or down in the chasm.
            hidden=calibration.hidden | (missing & set(calibration.places)),
        )
        self.chart, self._drags = Chart.of(calibration), {}
        self._enter(WizardStage.OVERLAY)

    def _teach(self, picture: Picture) -> None:
        assert self.calibration
        self.calibration = teach(self.calibration, picture, self.pawn_places)
        self.problems = tuple(say("problem.alike", pawns=pair) for pair in too_alike(self.calibration.pawns))
        self._warned = bool(self.problems)
        if not self._warned:
            self._enter(WizardStage.BLIND)

    def _save(self) -> None:
        assert self.calibration
        self._attempt(partial(self._finish, self.calibration, self.equipment))

    def _begin_trial(self) -> None:
        assert self.calibration
        self._pipeline = Pipeline(self.calibration, self.layout, self._see, self.equipment.mains_hz)

    def _see(self, sighting: Sighting) -> None:
        self.sighting = sighting
