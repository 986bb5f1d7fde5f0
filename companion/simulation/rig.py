"""The simulated table with a camera over it, calibrated as an owner would: from its pictures."""

from collections.abc import Callable

import numpy as np

from calibration import CalibrationError
from calibration.arrays import Array
from calibration.fit import calibrate_by_hand, landmarks
from calibration.layout import Layout
from calibration.model import Calibration
from companion.vision.calibrating import calibrate
from companion.vision.pieces.teaching import teach, teaching_places
from hardware.mock.camera import MockCamera
from hardware.mock.room import Room
from hardware.mock.table import Table

CAMERA = "simulated"
TAP_ERROR_PX = 12


class SimulatedClock:
    """A clock that moves only when something sleeps."""

    def __init__(self) -> None:
        self._now = 0.0

    def __call__(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        self._now += seconds


class Rig:
    """A simulated table and its camera."""

    def __init__(
        self, layout: Layout, room: Room, clock: Callable[[], float], sleep: Callable[[float], None]
    ) -> None:
        self.table = Table(layout, room)
        self.camera = MockCamera(self.table, clock, sleep)

    def calibrate(self) -> Calibration:
        """Calibrate from the camera's pictures and teach the pawns, tapping the landmarks if need be."""
        table = self.table
        table.set_up({})
        picture = self.camera.capture().full()
        try:
            calibration = calibrate(table.layout, picture)
        except CalibrationError:
            calibration = calibrate_by_hand(table.layout, picture, self._taps())
        pawns = dict(
            zip(table.room.box.pawns, teaching_places(table.layout, calibration.hidden), strict=False)
        )
        table.set_up(pawns)
        return teach(calibration, self.camera.capture().full(), pawns)

    def _taps(self) -> dict[str, Array]:
        """Return where an owner would touch the landmarks, as the wizard asks if it cannot find the board."""
        table, rng = self.table, np.random.default_rng(self.table.room.seed)
        places = (table.layout.by_id[name] for name in landmarks(table.layout))
        return {
            s.id: table.room.lens.project(table.relief.ground(s.mm)) + rng.uniform(-1, 1, 2) * TAP_ERROR_PX
            for s in places
        }
