"""The owner of the camera. It runs on a thread of its own, which can be abandoned if the camera hangs."""

import logging
import threading
from collections.abc import Callable

from calibration import CalibrationError
from calibration.arrays import Picture
from companion.vision.eyes import Eyes
from companion.vision.sighting import Gaze, Sighting
from hardware import HardwareError
from hardware.camera.frame import Camera

log = logging.getLogger(__name__)


class Lookout:
    def __init__(self, camera: Camera, eyes: Eyes, report: Callable[[Sighting], None]) -> None:
        self.latest: Picture | None = None  # the newest small picture
        self._camera = camera
        self._eyes = eyes
        self._report = report
        self._time = 0.0

    def step(self) -> None:
        frame = self._camera.capture()
        self.latest, self._time = frame.small, frame.time
        if sighting := self._eyes.look(frame):
            self._report(sighting)

    def run(self, stop: threading.Event) -> None:
        try:
            while not stop.is_set():
                self.step()
        except (HardwareError, CalibrationError) as error:
            log.warning("The game goes on by touch: %s", error)
        finally:
            self._report(Sighting(self._time, 0, Gaze.OFF))
