"""Watching the frames go by, and having the board read each time it comes to rest."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.model import Calibration
from companion.vision.decoys import Decoys
from companion.vision.marbles.flight import Flight
from companion.vision.marbles.tracker import Tracker
from companion.vision.reader import Reading
from companion.vision.scene.alignment import Follower
from companion.vision.scene.drift import Briefing, Upkeep, refresh_ground
from companion.vision.scene.stillness import Stillness
from companion.vision.sighting import Gaze, Sighting
from hardware.camera.frame import Camera, Frame

# By what factor the picture's brightness may drift before the camera meters again. Metering blinds it
# for a moment, so in the middle of a turn it takes a change that would spoil the reading.
DRIFT_BETWEEN_TURNS, DRIFT_IN_A_TURN = 1.15, 1.6
URGENT_S = 0.5  # how long a reading that is insisted on waits for the table to settle


class Study(NamedTuple):
    reading: Reading
    small: Picture


class Pipeline:
    """Slow work goes to the `deputy`, one job at a time, so that no frame of a rolling marble is dropped.

    With no deputy it is done on the spot, which suits a simulated clock.
    """

    def __init__(
        self,
        calibration: Calibration,
        report: Callable[[Sighting], None],
        mains_hz: int = 50,
        when_refined: Callable[[Calibration], None] = lambda calibration: None,
        deputy: Executor | None = None,
    ) -> None:
        self._briefing = Briefing()
        self._report = report
        self._mains_hz = mains_hz
        self._deputy = deputy
        self._follower = Follower(calibration)
        self._decoys = Decoys()
        self._upkeep = Upkeep(calibration, when_refined)
        self._stillness = Stillness()
        self._focused = False
        self._metered_level: Array | None = None
        self._job: Future[Study | None] | None = None
        self._job_is_stale = False
        self._reading: Reading | None = None  # of the table as it now rests
        self._at_rest: Picture | None = None  # its small picture
        self._tracker: Tracker | None = None
        self._flight: Flight | None = None  # not reported yet
        self._learnt_from: Briefing | None = None
        self._obeyed: float | None = None  # the latest insistence that has had its reading
        self._forced = False

    def brief(self, briefing: Briefing) -> None:
        """May be called from any thread."""
        self._briefing = briefing

    def look(self, frame: Frame, camera: Camera) -> None:
        """Report a sighting when the table starts or stops moving."""
        if not self._focused:
            self._meter(frame, camera)
            return
        if self._metered_level is None:
            self._metered_level = _level(frame.small)
        briefing = self._briefing
        settled = self._stillness.settled(
            frame.small, frame.time, stirring=bool(self._tracker and self._tracker.sees_a_marble)
        )
        if not settled:
            self._unsettle(frame)
            if self._tracker:
                self._tracker.follow(frame.time, frame.small)
        if not self._job and not (self._tracker and self._tracker.is_rolling(frame.time)):
            if settled:
                self._use_the_calm(frame, camera, briefing)
            elif briefing.insisted_at not in (None, self._obeyed):
                self._obey(frame, briefing)
        self._collect()

    def _use_the_calm(self, frame: Frame, camera: Camera, briefing: Briefing) -> None:
        self._obeyed = briefing.insisted_at
        if self._light_has_drifted(frame, briefing):
            self._meter(frame, camera)
        elif not self._reading:
            self._start(partial(self._study, frame.full(), frame))
        elif briefing != self._learnt_from:
            self._learnt_from = briefing
            if self._reading.sighting.gaze is Gaze.STILL and briefing.between_turns:
                self._start(partial(self._learn, self._reading, briefing))

    def _obey(self, frame: Frame, briefing: Briefing) -> None:
        if briefing.insisted_at is not None and frame.time - briefing.insisted_at >= URGENT_S:
            self._obeyed = briefing.insisted_at
            self._start(partial(self._study, frame.full(), frame), forced=True)

    def _start(self, job: Callable[[], Study | None], *, forced: bool = False) -> None:
        self._job_is_stale, self._forced = False, forced
        if self._deputy:
            self._job = self._deputy.submit(job)
        else:
            self._job = Future()
            self._job.set_result(job())

    def _collect(self) -> None:
        if not (self._job and self._job.done()):
            return
        job, self._job = self._job, None
        if not (study := job.result()):
            return
        sighting = study.reading.sighting
        if self._forced:  # good for this one answer, unless a hand is at work in it
            if sighting.gaze is Gaze.STILL:
                self._report(sighting)
                self._report(Sighting(sighting.time, sighting.calibration, Gaze.MOVING))
        elif not self._job_is_stale:
            self._keep_flight(study.reading)
            self._report(replace(sighting, flight=self._flight))
            self._reading, self._at_rest = study
            self._tracker = self._flight = self._learnt_from = None
            self._stillness.watch(_outline(study.reading), clear=sighting.gaze is Gaze.STILL)

    def _study(self, picture: Picture, frame: Frame) -> Study:
        self._decoys.places = self._briefing.pawns
        return Study(self._follower.read(picture, frame.time, self._decoys), frame.small)

    def _learn(self, reading: Reading, briefing: Briefing) -> None:
        refresh_ground(self._follower.reader, reading, briefing)
        self._follower.reader = self._upkeep.refined(self._follower.reader, reading, briefing)

    def _keep_flight(self, after: Reading | None = None) -> None:
        self._flight = (self._tracker and self._tracker.flight(after)) or self._flight

    def _light_has_drifted(self, frame: Frame, briefing: Briefing) -> bool:
        if briefing.fireball_due and self._reading:
            return False
        drift = np.exp(abs(np.log(_level(frame.small) / self._metered_level)).max())
        return bool(drift > (DRIFT_BETWEEN_TURNS if briefing.between_turns else DRIFT_IN_A_TURN))

    def _meter(self, frame: Frame, camera: Camera) -> None:
        self._unsettle(frame)
        self._keep_flight()
        camera.meter(self._mains_hz, focus=not self._focused)
        self._focused, self._metered_level, self._stillness, self._tracker = True, None, Stillness(), None

    def _unsettle(self, frame: Frame) -> None:
        if self._reading:
            self._report(Sighting(frame.time, self._reading.sighting.calibration, Gaze.MOVING))
            # Set up as a hand comes in, when nobody is waiting for a call and no marble has left yet.
            if self._reading.difference and self._at_rest is not None:
                self._tracker = Tracker(self._follower.reader.calibration, self._reading, self._at_rest)
        self._reading, self._job_is_stale = None, True


def _outline(reading: Reading) -> Array | None:
    """Of the plan, in fractions of the picture's width."""
    if not reading.difference:
        return None
    plan = reading.difference.plan
    return np.asarray(plan.pixels(np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * plan.size) / plan.lens.size[0])


def _level(small: Picture) -> Array:
    return np.add(cv2.mean(small[::4])[:3], 2)
