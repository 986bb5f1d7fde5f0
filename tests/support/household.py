"""The whole product over a simulated table, stepped by hand."""

from companion.app.application import Application, Devices
from companion.referee.commands import Source
from companion.simulation.players import Controls
from companion.simulation.rig import Rig, SimulatedClock
from companion.storage.home import Home
from hardware.mock.pins import MockPins
from hardware.mock.room import Room
from hardware.network import Address
from tests.support.stock import LAYOUT, PINS


class Household:
    def __init__(self, folder, room=None, cameras=("pi",), **devices):
        self.home, self.clock, self.cameras, self._devices = Home(folder), SimulatedClock(), cameras, devices
        self.rig = (
            Rig(LAYOUT, room or Room.random(LAYOUT, 4), self.clock, self.clock.sleep) if cameras else None
        )
        self.table = self.rig and self.rig.table
        self.switch_on()

    def switch_on(self):
        """Again, to be as after a power cut."""
        self.fingers = MockPins(PINS)
        devices = {
            "clock": self.clock,
            "open_camera": lambda name: self.open_camera(),
            "find_cameras": (lambda: self.cameras) if self.cameras else None,
            "phones_at": Address("127.0.0.1", 0),
            "pin_factory": lambda: self.fingers.factory,
        }
        self.app = Application(self.home, Devices(**devices | self._devices), self.home.folder)
        self.referee, self.camera = self.app.referee, self.app.camera
        self.controls = Controls(self.referee, self.app.files.game(), self.clock, self.fingers.press)
        return self

    @property
    def view(self):
        return self.referee.view()

    @property
    def history(self):
        return self.referee._match.position.history

    @property
    def faults(self):
        return self.app.faults.present

    def open_camera(self):
        return self.rig.camera

    def calibrated(self):
        self.home.save_calibration(self.rig.calibrate())
        return self

    def tap(self, command):
        return self.referee.submit(Source.SCREEN, self.view.revision, command)

    def step(self, frames=1):
        for _ in range(frames):
            self.app.step()
            self.camera.thread.step()
            if not self.camera.thread.camera:
                self.clock.sleep(1)
            self.app.step()
        return self

    def open(self, language="en", size=(800, 480), **options):
        from companion.ui.kivy.main_window import MainWindow
        from tests.support.driver import Driver

        self.app.start()
        return Driver(MainWindow(self.app, language, **options), size)
