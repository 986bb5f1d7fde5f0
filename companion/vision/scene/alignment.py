"""Reading the board wherever it has got to."""

from dataclasses import replace

from calibration.arrays import Picture
from calibration.model import Calibration
from calibration.plan import Plan
from calibration.relocation import Relocator
from companion.vision.decoys import Decoys
from companion.vision.reader import Reader, Reading

# A smaller nudge is undone by a flat warp. Beyond it the relief shows, and the pose is found afresh.
FLAT_NUDGE_MM = 16


class Follower:
    def __init__(self, calibration: Calibration) -> None:
        self.reader = Reader(calibration)
        self._relocator = Relocator(calibration)  # from the first picture, so that errors do not add up
        self._plan: Plan | None = None  # the one that last lined the board up

    def read(self, picture: Picture, time: float = 0.0, decoys: Decoys | None = None) -> Reading:
        reading = self._read(picture, time, decoys)
        self._plan = reading.difference.plan if reading.difference else None
        return reading

    def _read(self, picture: Picture, time: float, decoys: Decoys | None) -> Reading:
        reading = self.reader.read(picture, time, self._plan, decoys)
        if reading.difference and reading.difference.nudge_mm < FLAT_NUDGE_MM:
            return reading
        moved = self._relocator.relocate(picture)
        if moved is None:
            return reading
        reader = Reader(replace(moved, version=self.reader.calibration.version + 1))
        second_try = reader.read(picture, time, decoys=decoys)
        if second_try.difference is None:
            return reading
        self.reader = reader
        return second_try
