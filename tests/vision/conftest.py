from types import SimpleNamespace

import pytest

from companion.simulation.rig import Rig, SimulatedClock
from companion.vision.reader import Reader
from hardware.mock.room import Room
from tests.stock import LAYOUT


@pytest.fixture(scope="session")
def scene():
    """One simulated table, calibrated once. Each test sets it up afresh."""
    clock = SimulatedClock()
    rig = Rig(LAYOUT, Room.random(LAYOUT, 1), clock, clock.sleep)
    calibration = rig.calibrate()
    reader = Reader(calibration)

    def read():
        while rig.table.busy:
            rig.camera.capture()
        return reader.read(rig.camera.capture().full()).sighting

    return SimpleNamespace(table=rig.table, camera=rig.camera, calibration=calibration, read=read)
