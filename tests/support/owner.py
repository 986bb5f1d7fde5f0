"""An owner who walks through the calibration wizard by touch."""

from hardware.mock.room import Room
from tests.support.household import Household
from tests.support.stock import LAYOUT


class Owner:
    def __init__(self, home, calibrated=False, **options):
        self.family = Household(home, Room.random(LAYOUT, 4, max_turn_deg=180, max_tilt_deg=25), **options)
        self.table = self.family.table
        if calibrated:
            self.family.calibrated().table.set_up({})
        self.driver = self.family.open()

    @property
    def sheet(self):
        return self.family.camera.wizard_page

    def wait(self, frames=8):
        self.family.step(frames)
        self.driver.settle()
        assert self.driver.flaws == []
        return self

    def tap(self, *labels):
        for label in labels:
            self.driver.tap(label)
            self.wait()
        return self

    def drag(self, *marks):
        layer = self.driver.app.screen.layer
        self.driver.drag(layer, *map(layer.viewport.point, marks))
        return self.wait(1)

    def teach(self):
        self.table.set_up(self.sheet.pawns)
        return self.tap("Next")
