"""A Raspberry Pi camera module, through picamera2."""

import time
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np

from hardware import HardwareError
from hardware.camera.exposure import flicker_period_us, steady_exposure
from hardware.camera.frame import Frame, small_size

TIMEOUT_S = 2.0  # without one, a loose ribbon blocks a capture for ever
ENOUGH_WIDTH = 1600
SETTLING_FRAMES = (10, 60)  # at least, since a control lands some frames late; at most
MANUAL, CONTINUOUS_FOCUS, FLICKER_GIVEN, SCANNING = 0, 2, 1, 1  # libcamera's enumerations


class PiCamera:
    def __init__(self, number: int = 0, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._request: Any = None
        self._camera = _opened(number)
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

    def meter(self, mains_hz: int, *, focus: bool = False) -> None:
        self._follow_light(
            focus=focus, AeFlickerMode=FLICKER_GIVEN, AeFlickerPeriod=flicker_period_us(mains_hz)
        )
        settled = self._settled_metadata()
        if "ExposureTime" not in settled:
            return
        exposure, gain = steady_exposure(settled["ExposureTime"], settled["AnalogueGain"], mains_hz)
        self._set(
            ExposureTime=exposure,
            AnalogueGain=gain,
            AwbEnable=False,
            ColourGains=settled.get("ColourGains"),
            AfMode=MANUAL,
            LensPosition=settled.get("LensPosition"),
        )
        self._settled_metadata()

    def unlock(self) -> None:
        self._follow_light(focus=True)

    def close(self) -> None:
        self._release()
        self._camera.close()

    def _follow_light(self, *, focus: bool, **controls: object) -> None:
        # An exposure and a gain of 0 mean automatic.
        self._set(
            ExposureTime=0,
            AnalogueGain=0,
            AwbEnable=True,
            AfMode=CONTINUOUS_FOCUS if focus else None,
            **controls,
        )

    def _set(self, **controls: object) -> None:
        """A control that this camera lacks would raise, so it is left out."""
        offered = self._camera.camera_controls
        self._camera.set_controls(
            {k: value for k, value in controls.items() if k in offered and value is not None}
        )

    def _settled_metadata(self) -> dict[str, Any]:
        fewest, most = SETTLING_FRAMES
        readings: list[list[float]] = []
        while len(readings) < most:
            self.capture()
            metadata: dict[str, Any] = self._request.get_metadata()
            light = metadata.get("ExposureTime", 0) * metadata.get("AnalogueGain", 0)
            readings.append([light, *metadata.get("ColourGains", (0, 0))])
            steady = len(readings) >= fewest and np.allclose(readings[-4:], readings[-1], rtol=0.02)
            if steady and metadata.get("AfState") != SCANNING:
                break
        return metadata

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


def pi_cameras() -> list[int]:
    try:
        cameras = _library().global_camera_info()
    except HardwareError:
        return []
    return [number for number, camera in enumerate(cameras) if "usb" not in camera["Id"]]


def _library() -> Any:
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        raise HardwareError(
            f"picamera2 cannot be loaded ({error}); on a Pi, install python3-picamera2"
        ) from error
    return Picamera2


def _opened(number: int) -> Any:
    if number >= len(_library().global_camera_info()):
        raise HardwareError("no Pi camera was found: check its ribbon")
    try:
        return _library()(number)
    except RuntimeError as error:
        raise HardwareError(f"the Pi camera cannot be opened: {error.__cause__ or error}") from error
