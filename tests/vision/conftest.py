from types import SimpleNamespace

import numpy as np
import pytest

from companion.simulation.rig import Rig, SimulatedClock
from companion.vision.reader import Reader
from hardware.mock.room import Room
from tests.support.stock import LAYOUT


@pytest.fixture(scope="session")
def calibrated_table():
    clock = SimulatedClock()
    rig = Rig(LAYOUT, Room.random(LAYOUT, 1), clock, clock.sleep)
    calibration = rig.calibrate()

    def read():
        while rig.table.busy:
            rig.camera.capture()
        return Reader(calibration).read(rig.camera.capture().full()).sighting

    return SimpleNamespace(table=rig.table, camera=rig.camera, calibration=calibration, read=read)


@pytest.fixture
def scene(calibrated_table):
    """One simulated table, calibrated once. Each test sets it up afresh, with the same random numbers."""
    calibrated_table.table._rng = np.random.default_rng(0)
    return calibrated_table
