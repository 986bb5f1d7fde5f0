"""A Raspberry Pi camera module, through picamera2."""

import time
from collections.abc import Callable
from typing import Any

import cv2

from hardware import HardwareError
from hardware.camera.frame import Frame, small_size

TIMEOUT_S = 2.0  # without one, a loose ribbon blocks a capture for ever
ENOUGH_WIDTH = 1600


class PiCamera:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._request: Any = None
        self._camera = _first_camera()
        try:
            self._small_size = self._configure()
            self._camera.start()
        except RuntimeError as error:
            self._camera.close()
            raise HardwareError(f"the Pi camera would not start: {error}") from error

    def capture(self) -> Frame:
        self._release()
        try:
            # Held until the next capture, so that the full picture is copied only if it is wanted.
            request = self._request = self._camera.capture_request(wait=TIMEOUT_S)
        except TimeoutError as error:
            self._camera.cancel_all_and_flush()  # or stopping would hang
            raise HardwareError("the Pi camera sends no pictures: check its ribbon") from error
        width, height = self._small_size
        # YUV rows keep their padding, so convert first and crop after.
        small = cv2.cvtColor(request.make_array("lores"), cv2.COLOR_YUV2BGR_I420)[:height, :width]
        return Frame(self._clock(), small, lambda: request.make_array("main"))

    def close(self) -> None:
        self._release()
        self._camera.close()

    def _configure(self) -> tuple[int, int]:
        mode = whole_view_mode(self._camera.sensor_modes)
        configuration = self._camera.create_video_configuration(
            main={"size": mode["size"], "format": "RGB888"},  # blue, green, red in memory, as OpenCV wants
            lores={"size": small_size(*mode["size"]), "format": "YUV420"},
            sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            buffer_count=4,
            display=None,
            encode=None,
        )
        self._camera.configure(configuration)
        granted = self._camera.camera_configuration()  # may differ from the request, with no error
        if granted["main"]["format"] != "RGB888":
            raise RuntimeError(f"it gives {granted['main']['format']} pictures, not RGB888")
        width, height = granted["lores"]["size"]
        return width, height

    def _release(self) -> None:
        if self._request is not None:
            self._request.release()
            self._request = None


def whole_view_mode(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """The smallest sharp-enough mode that sees the whole sensor. picamera2's own choice often crops."""

    def view(mode: dict[str, Any]) -> int:
        _, _, width, height = mode["crop_limits"]
        return int(width * height)

    sensor_modes = [mode for mode in modes if "crop_limits" in mode]
    if not sensor_modes:
        raise RuntimeError("it is not a camera module; a USB camera is opened as usb:0")
    widest = max(map(view, sensor_modes))
    whole = sorted(
        (mode for mode in sensor_modes if view(mode) >= 0.98 * widest), key=lambda mode: mode["size"]
    )
    return next((mode for mode in whole if mode["size"][0] >= ENOUGH_WIDTH), whole[-1])


def _first_camera() -> Any:
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        raise HardwareError(
            f"picamera2 cannot be loaded ({error}); on a Pi, install python3-picamera2"
        ) from error
    if not Picamera2.global_camera_info():
        raise HardwareError("no Pi camera was found: check its ribbon")
    try:
        return Picamera2(0)
    except RuntimeError as error:
        raise HardwareError(f"the Pi camera cannot be opened: {error.__cause__ or error}") from error
