"""The whole product over a simulated table, stepped by hand."""

from calibration.file import save
from companion.referee.pauses import Delays
from companion.referee.referee import Referee
from companion.setup.station import Station
from companion.simulation.rig import Rig, SimulatedClock
from companion.storage.home import Home
from companion.vision.lookout import Lookout
from hardware.mock.room import Room
from tests.stock import LAYOUT


class Household:
    def __init__(self, folder, room=None, cameras=("pi",)):
        self.home, self.clock = Home(folder), SimulatedClock()
        self.rig = Rig(LAYOUT, room or Room.random(LAYOUT, 4), self.clock, self.clock.sleep)
        self.table = self.rig.table
        self.referee = Referee(self.home.game(), Delays(), self.clock)
        self.station = Station(
            self.home, self.referee, Lookout(lambda _: self.rig.camera, self.referee.post), cameras
        )

    def calibrated(self):
        save(self.rig.calibrate(), self.home.calibration)
        return self

    def step(self, frames=1):
        for _ in range(frames):
            self.referee.step()
            self.station.lookout.step()
            if not self.station.lookout.camera:
                self.clock.sleep(1)
            self.referee.step()

    def open(self, language="en", size=(800, 480), **options):
        from companion.ui.app import App
        from tests.ui.driver import Driver

        self.station.start()
        return Driver(App(self.station, language, **options), size)
