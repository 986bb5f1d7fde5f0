"""The whole product over a simulated table, stepped by hand."""

from companion.app.application import Application
from companion.simulation.rig import Rig, SimulatedClock
from companion.storage.home import Home
from hardware.mock.pins import MockPins
from hardware.mock.room import Room
from tests.stock import LAYOUT, PINS


class Household:
    def __init__(self, folder, room=None, cameras=("pi",)):
        self.home, self.clock, self.cameras = Home(folder), SimulatedClock(), cameras
        self.rig = (
            Rig(LAYOUT, room or Room.random(LAYOUT, 4), self.clock, self.clock.sleep) if cameras else None
        )
        self.table = self.rig and self.rig.table
        self.switch_on()

    def switch_on(self):
        """Again, to be as after a power cut."""
        find_cameras = (lambda: self.cameras) if self.cameras else None
        self.console = Application(self.home, self.clock, lambda name: self.open_camera(), find_cameras)
        self.referee, self.station = self.console.referee, self.console.station
        self.fingers = MockPins(PINS)
        self.console.connect_buttons(lambda: self.fingers.factory)
        return self

    def open_camera(self):
        return self.rig.camera

    def calibrated(self):
        self.home.save_calibration(self.rig.calibrate())
        return self

    def step(self, frames=1):
        for _ in range(frames):
            self.console.step()
            self.station.camera_thread.step()
            if not self.station.camera_thread.camera:
                self.clock.sleep(1)
            self.console.step()
        return self

    def open(self, language="en", size=(800, 480), **options):
        from companion.ui.kivy.main_window import MainWindow
        from tests.ui.driver import Driver

        self.console.start()
        return Driver(MainWindow(self.console, language, **options), size)
