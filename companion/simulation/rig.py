"""The simulated table with a camera over it, calibrated as an owner would: from its pictures."""

from collections.abc import Callable

from calibration.fit import calibrate
from calibration.layout import Layout
from calibration.model import Calibration
from calibration.teaching import teach, teaching_places
from companion.referee.referee import Referee
from companion.setup.station import briefing_from
from companion.vision.camera_thread import CameraThread
from companion.vision.pipeline import Pipeline
from hardware.mock.camera import MockCamera
from hardware.mock.figures import PAWN_COLOURS
from hardware.mock.room import Room
from hardware.mock.table import Table

CAMERA = "simulated"


class SimulatedClock:
    def __init__(self) -> None:
        self._now = 0.0

    def __call__(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        self._now += seconds


class Rig:
    def __init__(
        self, layout: Layout, room: Room, clock: Callable[[], float], sleep: Callable[[float], None]
    ) -> None:
        self.table = Table(layout, room)
        self.camera = MockCamera(self.table, clock, sleep)

    def watched_by(self, referee: Referee) -> CameraThread:
        pipeline, camera_thread = (
            Pipeline(self.calibrate(), referee.post),
            CameraThread(lambda _: self.camera, referee.post),
        )
        referee.when_shown[:] = [lambda display: pipeline.brief(briefing_from(display))]
        camera_thread.use(CAMERA)
        camera_thread.hand_to(pipeline.look)
        return camera_thread

    def calibrate(self) -> Calibration:
        """The owner also marks the places that ridges and caves hide, as the wizard asks."""
        self.table.set_up({})
        calibration = calibrate(self.table.layout, self.camera.capture().full())
        calibration = calibration.changed(hidden=calibration.hidden | self.table.room.screened)
        pawns = dict(zip(PAWN_COLOURS, teaching_places(self.table.layout, calibration.hidden), strict=False))
        self.table.set_up(pawns)
        return teach(calibration, self.camera.capture().full(), pawns)
