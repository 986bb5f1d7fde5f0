"""Watching the frames go by, and reading the board each time it comes to rest."""

from collections.abc import Callable

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.model import Calibration
from companion.vision.follower import Follower
from companion.vision.reader import Reading
from companion.vision.sighting import Gaze, Sighting
from companion.vision.stillness import Stillness
from companion.vision.upkeep import Briefing, Upkeep, refresh_ground
from hardware.camera.frame import Camera, Frame

# By what factor the picture's brightness may drift before the camera meters again. Metering blinds it
# for a moment, so in the middle of a turn it takes a change that would spoil the reading.
DRIFT_BETWEEN_TURNS, DRIFT_IN_A_TURN = 1.15, 1.6


class Eyes:
    def __init__(
        self,
        calibration: Calibration,
        report: Callable[[Sighting], None],
        mains_hz: int = 50,
        when_refined: Callable[[Calibration], None] = lambda calibration: None,
    ) -> None:
        self._briefing = Briefing()
        self._report = report
        self._mains_hz = mains_hz
        self._follower = Follower(calibration)
        self._upkeep = Upkeep(calibration, when_refined)
        self._stillness = Stillness()
        self._focused = False
        self._metered_level: Array | None = None
        self._reading: Reading | None = None  # of the table as it now rests
        self._learnt_from: Briefing | None = None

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
        if not self._stillness.settled(frame.small, frame.time):
            self._unsettle(frame)
        elif self._reading is None or briefing != self._learnt_from:
            if self._light_has_drifted(frame, briefing):
                self._meter(frame, camera)
                return
            if self._reading is None:
                self._read(frame)
            self._learn(briefing)

    def _read(self, frame: Frame) -> None:
        self._reading = self._follower.read(frame.full(), frame.time)
        self._report(self._reading.sighting)
        plan = self._follower.reader.board.plan
        corners = plan.pixels(np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * plan.size) / plan.lens.size[0]
        self._stillness.watch(corners if self._reading.difference else None)

    def _learn(self, briefing: Briefing) -> None:
        self._learnt_from = briefing
        if self._reading and self._reading.sighting.gaze is Gaze.STILL and briefing.between_turns:
            refresh_ground(self._follower.reader, self._reading, briefing)
            self._follower.reader = self._upkeep.refined(self._follower.reader, self._reading, briefing)

    def _light_has_drifted(self, frame: Frame, briefing: Briefing) -> bool:
        drift = np.exp(abs(np.log(_level(frame.small) / self._metered_level)).max())
        return bool(drift > (DRIFT_BETWEEN_TURNS if briefing.between_turns else DRIFT_IN_A_TURN))

    def _meter(self, frame: Frame, camera: Camera) -> None:
        self._unsettle(frame)
        camera.meter(self._mains_hz, focus=not self._focused)
        self._focused, self._metered_level, self._stillness = True, None, Stillness()

    def _unsettle(self, frame: Frame) -> None:
        if self._reading:
            self._report(Sighting(frame.time, self._reading.sighting.calibration, Gaze.MOVING))
        self._reading = None


def _level(small: Picture) -> Array:
    return np.add(cv2.mean(small)[:3], 2)
