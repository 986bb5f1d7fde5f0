"""Watching the frames go by, and having the board read each time it comes to rest."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.layout import Layout
from calibration.model import Bgr, Calibration
from companion.vision.briefing import Briefing
from companion.vision.marbles.film import Film
from companion.vision.marbles.tracker import Tracker
from companion.vision.pieces.detector import Detector
from companion.vision.pieces.mounts import USUAL_MARBLE
from companion.vision.reader import Reader, Reading
from companion.vision.scene.alignment import LinedUp
from companion.vision.scene.arms import RESTING_S, ArmFinder
from companion.vision.scene.drift import DriftCorrector
from companion.vision.scene.focus import Focus
from companion.vision.scene.stillness import SETTLE_S, Stillness
from companion.vision.sighting import CameraState, Sighting
from companion.vision.timing import Stopwatch
from hardware.camera.frame import Camera, Frame

# By what factor the picture's brightness may drift before the camera meters again. Metering blinds it
# for a moment, so in the middle of a turn it takes a change that would spoil the reading.
DRIFT_BETWEEN_TURNS, DRIFT_IN_A_TURN = 1.15, 1.6
# How long a reading that the players insist on waits for the table to settle. Raising it gives the hand
# that pressed Roll more time to leave, and makes Roll feel slower.
URGENT_S = 0.5


class _Rest(NamedTuple):
    reading: Reading
    small: Picture


class Pipeline:
    """Takes the camera's frames, and reports a sighting whenever the table starts or stops moving.

    Slow work goes to the `worker`, one job at a time, so that no frame of a rolling marble is dropped.
    With no worker it is done at once, which suits a simulated clock.
    """

    def __init__(
        self,
        calibration: Calibration,
        layout: Layout,
        report: Callable[[Sighting], None],
        mains_hz: int = 50,
        when_refined: Callable[[Calibration], None] = lambda calibration: None,
        worker: Executor | None = None,
        detector: Detector | None = None,
        stopwatch: Stopwatch | None = None,
    ) -> None:
        self.stopwatch = stopwatch or Stopwatch()
        self._briefing = Briefing()
        self._report = report
        self._mains_hz = mains_hz
        self._worker = worker
        self._reader = Reader(calibration, layout, detector, self.stopwatch)
        self._arm_finder = ArmFinder()
        self._drift = DriftCorrector(calibration, when_refined)
        self._stillness = Stillness()
        self._focus = Focus()
        self._shape: tuple[int, ...] | None = None  # of the small pictures
        self._metered_level: Array | None = None
        self._job: Future[_Rest | None] | None = None
        self._job_is_stale = False
        self._rest: _Rest | None = None  # the table as it now rests
        self._tracker: Tracker | None = None
        self._film: Film | None = None  # the latest tracker's, which the referee may keep for long
        self._exposure_changed = False  # the exposure has changed since the tracker began
        self._loose_colours: deque[Bgr] = deque(maxlen=1)  # the idol's marble shows only once rolled
        self._learnt_from: Briefing | None = None
        self._last_insistence: float | None = None  # the latest insistence that has had its reading
        self._forced = False

    @property
    def calibration(self) -> Calibration:
        """The calibration as it now stands, after any shove of the board and refinement of its places."""
        return self._reader.aligner.calibration

    @property
    def lined_up(self) -> LinedUp | None:
        """The picture of the board that was last read, for as long as the table stays at rest."""
        return self._rest.reading.lined_up if self._rest else None

    @property
    def reading(self) -> Reading | None:
        """The latest reading, for as long as the table stays at rest."""
        return self._rest.reading if self._rest else None

    @property
    def tracker(self) -> Tracker | None:
        """What follows the table while it is not at rest."""
        return self._tracker

    def brief(self, briefing: Briefing) -> None:
        """Say where the game now has things. Any thread may call this."""
        self._briefing = briefing

    def look(self, frame: Frame, camera: Camera) -> None:
        """Take in one frame: follow what moves in it, or have the board read if it has just settled."""
        if frame.small.shape != self._shape:  # the first frame, or one that cannot be compared with the last
            self._meter(frame, camera)
            self._shape, self._tracker, self._focus = frame.small.shape, None, Focus()
            return
        briefing = self._briefing
        with self.stopwatch.stage("stillness"):
            if self._metered_level is None:
                self._metered_level = _level(frame.small)
            settled = self._is_settled(frame)
        if not settled:
            self._unsettle(frame)
            if self._tracker and not self._exposure_changed:
                self._tracker.follow(frame.time, frame.small, self._focus.sharpness(frame.small))
        elif self._film and self._worker:  # a simulated clock has no idle time
            self._film.compress_a_little()
        if not self._job and not (self._tracker and self._tracker.is_rolling(frame.time)):
            if settled:
                self._work_while_settled(frame, camera, briefing)
            elif briefing.insisted_at not in (None, self._last_insistence):
                self._read_if_insisted_on(frame, briefing)
        self._collect()

    def _is_settled(self, frame: Frame) -> bool:
        # While a marble is waited for, there is no need to look until just before the wait ends.
        if self._tracker and self._tracker.is_rolling(frame.time + SETTLE_S) and not self._exposure_changed:
            self._stillness.disturb()
            return False
        if not self._stillness.settled(frame.small, frame.time):
            return False
        if not self._rest and self._focus.is_worth_waiting_for(frame.small, frame.time):
            return False
        # After a shove the whole board passes for a flickering arm, so the wait for one has an end.
        at_work = self._tracker and self._tracker.arms.one_has_just_come(frame.time)
        return not at_work or self._stillness.lasted_s(frame.time) > RESTING_S

    def _work_while_settled(self, frame: Frame, camera: Camera, briefing: Briefing) -> None:
        self._last_insistence = briefing.insisted_at
        if self._light_has_drifted(frame, briefing):
            self._meter(frame, camera)
        elif not self._rest:
            self._start(partial(self._read, frame.full(), frame))
        elif briefing != self._learnt_from:
            self._learnt_from = briefing
            if self._rest.reading.sighting.camera_state is CameraState.STILL and briefing.between_turns:
                self._start(partial(self._learn, self._rest.reading, briefing))

    def _read_if_insisted_on(self, frame: Frame, briefing: Briefing) -> None:
        if briefing.insisted_at is not None and frame.time - briefing.insisted_at >= URGENT_S:
            self._last_insistence = briefing.insisted_at
            self._start(partial(self._read, frame.full(), frame), forced=True)

    def _start(self, job: Callable[[], _Rest | None], *, forced: bool = False) -> None:
        self._job_is_stale, self._forced = False, forced
        if self._worker:
            self._job = self._worker.submit(job)
        else:
            self._job = Future()
            self._job.set_result(job())

    def _collect(self) -> None:
        if not (self._job and self._job.done()):
            return
        job, self._job = self._job, None
        if not (rest := job.result()):
            return
        sighting = rest.reading.sighting
        if self._forced:  # good for this one answer, unless a hand is at work in it
            if sighting.camera_state is CameraState.STILL:
                self._report(sighting)
                self._report(Sighting(sighting.time, sighting.calibration, CameraState.MOVING))
        elif not self._job_is_stale:
            with self.stopwatch.stage("judging"):
                flight = (
                    self._tracker.flight(rest.reading) if self._tracker and rest.reading.lined_up else None
                )
            self._rest, self._tracker, self._learnt_from = rest, None, None
            self._report(replace(sighting, flight=flight))
            self._loose_colours += [marble.spinning_colour for marble in rest.reading.loose if flight]
            self._stillness.watch(_outline(rest.reading))
            self._focus.take_as_usual(rest.small)

    def _read(self, picture: Picture, frame: Frame) -> _Rest:
        reading = self._reader.read(picture, frame.time, self._briefing)
        return _Rest(replace(reading, sharpness=self._focus.sharpness(frame.small)), frame.small)

    def _learn(self, reading: Reading, briefing: Briefing) -> None:
        aligner = self._reader.aligner
        aligner.calibration = self._drift.refined(aligner.calibration, reading, briefing.pawns)

    def _light_has_drifted(self, frame: Frame, briefing: Briefing) -> bool:
        if briefing.fireball_due and self._rest:
            return False
        drift = np.exp(abs(np.log(_level(frame.small) / self._metered_level)).max())
        return bool(drift > (DRIFT_BETWEEN_TURNS if briefing.between_turns else DRIFT_IN_A_TURN))

    def _meter(self, frame: Frame, camera: Camera) -> None:
        self._unsettle(frame)
        camera.meter(self._mains_hz)
        self._exposure_changed, self._metered_level, self._stillness = True, None, Stillness()

    def _unsettle(self, frame: Frame) -> None:
        if self._rest:
            reading, small = self._rest
            self._report(Sighting(frame.time, reading.sighting.calibration, CameraState.MOVING))
            # Set up as a hand comes in, when nobody is waiting for a call and no marble has left yet.
            if reading.inventory:
                colours = [*(marble.spinning_colour for marble in reading.marbles), *self._loose_colours]
                others = [ball.spinning_colour for ball in reading.inventory.unknown_balls]
                colours = [*(colours or [USUAL_MARBLE.colour]), *others]
                with self.stopwatch.stage("preparing"):
                    self._tracker = Tracker(
                        self._reader.aligner.calibration,
                        reading,
                        small,
                        colours,
                        self._arm_finder,
                        self.stopwatch,
                    )
                self._film, self._exposure_changed = self._tracker.film, False
        self._rest, self._job_is_stale = None, True


def _outline(reading: Reading) -> Array | None:
    """Return the corners of the plan in the camera's picture, in fractions of the picture's width."""
    if not reading.lined_up:
        return None
    plan = reading.lined_up.plan
    return np.asarray(plan.pixels(np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * plan.size) / plan.lens.size[0])


def _level(small: Picture) -> Array:
    return np.add(cv2.mean(small[::4])[:3], 2)
