"""The owner of the camera. It runs on a thread of its own, which can be abandoned if the camera hangs."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from statistics import median

from calibration import CalibrationError
from calibration.arrays import Picture
from companion.vision.sighting import CameraState, Sighting
from hardware import HardwareError
from hardware.camera.frame import Camera, Frame

log = logging.getLogger(__name__)

IDLE_S = 0.05

FrameHandler = Callable[[Frame, Camera], None]


class CameraThread:
    """Holds the camera, and hands each frame on. Other threads may only `call` it and read its fields."""

    def __init__(
        self,
        open_camera: Callable[[str], Camera],
        report: Callable[[Sighting], None],
        when_failed: Callable[[Exception], None],
        when_stepped: Callable[[], None],
    ) -> None:
        self.latest: Picture | None = None  # the newest small picture
        self.camera: Camera | None = None
        self.camera_name: str | None = None
        self.frame_rate = 0.0
        self._when_failed = when_failed
        self._when_stepped = when_stepped
        self._open_camera = open_camera
        self._report = report
        self._handler: FrameHandler | None = None
        self._calls: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._time = 0.0
        self._intervals: deque[float] = deque(maxlen=31)

    def call(self, job: Callable[[], None]) -> None:
        """Have a job done between two frames."""
        self._calls.put(job)

    def use(self, name: str) -> Camera:
        """Open the named camera, if it is not open. Raises HardwareError, and is then left with no camera."""
        if not self.camera or name != self.camera_name:
            self.close()
            self.camera, self.camera_name = self._open_camera(name), name
        return self.camera

    def hand_to(self, handler: FrameHandler | None) -> None:
        self._handler = handler
        self._report(Sighting(self._time, 0, CameraState.OFF))

    def step(self) -> None:
        """Do the waiting jobs, and hand on one frame. An error is reported, and never raised."""
        try:
            while not self._calls.empty():
                self._calls.get()()
            if self.camera:
                self._watch(self.camera)
            self._when_stepped()
        except (
            HardwareError,
            CalibrationError,
        ) as error:  # opened again, it may give the right size of picture
            self.close()
            self._when_failed(error)
        except Exception as error:
            log.exception("Going on by touch, since the pictures cannot be read")
            self.hand_to(None)
            self._when_failed(error)

    def run(self, stop: threading.Event) -> None:
        try:
            while not stop.wait(0 if self.camera else IDLE_S):
                self.step()
        finally:
            self.close()

    def close(self) -> None:
        camera, self.camera, self.camera_name, self.latest = self.camera, None, None, None
        if camera:
            self._report(Sighting(self._time, 0, CameraState.OFF))
            try:
                camera.close()
            except Exception:
                log.exception("The camera did not close cleanly")

    def _watch(self, camera: Camera) -> None:
        frame = camera.capture()
        self._intervals.append(frame.time - self._time)
        self.frame_rate = 1 / max(median(self._intervals), 1e-3)
        self.latest, self._time = frame.small, frame.time
        if self._handler:
            self._handler(frame, camera)
