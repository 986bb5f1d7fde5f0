"""Watching the frames go by, and reading the board each time it comes to rest."""

import numpy as np

from calibration.model import Calibration
from companion.vision.reader import Reader
from companion.vision.sighting import Gaze, Sighting
from companion.vision.stillness import Stillness
from hardware.camera.frame import Frame


class Eyes:
    def __init__(self, calibration: Calibration) -> None:
        self._reader = Reader(calibration)
        plan = self._reader.board.plan
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * plan.size
        self._stillness = Stillness(plan.pixels(corners) / calibration.lens.size[0])
        self._settled: bool | None = None

    def look(self, frame: Frame) -> Sighting | None:
        """A sighting when the table starts or stops moving, and otherwise nothing."""
        settled = self._stillness.settled(frame.small, frame.time)
        if settled == self._settled:
            return None
        self._settled = settled
        if settled:
            return self._reader.read(frame.full(), frame.time)
        return Sighting(frame.time, self._reader.calibration.version, Gaze.MOVING)
