"""A Raspberry Pi camera module, through picamera2."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import cv2
import numpy as np

from calibration.arrays import Picture
from hardware import HardwareError
from hardware.camera.exposure import FRAME_RATE, flicker_period_us, steady_exposure
from hardware.camera.frame import Frame, small_size
from hardware.camera.pi_tuning import opened_with_fixed_contrast

log = logging.getLogger(__name__)

TIMEOUT_S = 2.0  # without one, a loose ribbon blocks a capture for ever
FIRST_TIMEOUT_S = 5.0  # libcamera holds back the first frames while the exposure converges
CLOSING_TIMEOUT_S = 5.0
ENOUGH_WIDTH = 1600  # pixels; a wider mode shows the pawns more sharply, and costs memory and time
BUFFERS = 8  # one is held until the next capture, and the sensor must never wait for the rest
USUAL_LENS_POSITION = 1.25  # dioptres, which is 80 cm
SETTLING_FRAMES = (10, 90)  # at least, since a control lands some frames late; at most

# libcamera's enumerations
AUTOMATIC_EXPOSURE, MANUAL_EXPOSURE = 0, 1
MANUAL_FOCUS, CONTINUOUS_FOCUS = 0, 2
FLICKER_GIVEN = 1
SCANNING, FOCUSED = 1, 2

# libcamera names the bytes backwards: its RGB888 is blue, green, red in memory, as OpenCV wants.
TO_BGR = {
    "RGB888": None,
    "BGR888": cv2.COLOR_RGB2BGR,
    "XRGB8888": cv2.COLOR_BGRA2BGR,
    "XBGR8888": cv2.COLOR_RGBA2BGR,
    "YUV420": cv2.COLOR_YUV2BGR_I420,
    "YVU420": cv2.COLOR_YUV2BGR_YV12,
    "NV12": cv2.COLOR_YUV2BGR_NV12,
    "NV21": cv2.COLOR_YUV2BGR_NV21,
}


class PiCamera:
    """A camera module. Every failure is a HardwareError: to recover, `close` the camera and make another."""

    def __init__(self, number: int = 0, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._request: Any = None
        self._metadata: dict[str, Any] = {}
        self._time: float | None = None  # of the last frame
        self.lens_position: float | None = None
        self._closed = False
        self._camera = _opened(number)
        try:
            with _reported("the Pi camera would not start: {error}"):
                self._streams = self._configure()
                self._camera.start()
        except HardwareError:
            self.close()
            raise

    def capture(self) -> Frame:
        if self._closed:
            raise HardwareError("the Pi camera is closed")
        with _reported("the Pi camera has stopped: {error}"):
            self._release()
            try:
                # Held until the next capture, so that the full picture is copied only if it is wanted.
                request = self._request = self._camera.capture_request(
                    wait=FIRST_TIMEOUT_S if self._time is None else TIMEOUT_S
                )
            except TimeoutError as error:
                self._camera.cancel_all_and_flush()  # or stopping would hang
                raise HardwareError("the Pi camera sends no pictures: check its ribbon") from error
            self._metadata = request.get_metadata()
        self._time = self._taken_at(self._metadata)
        return Frame(self._time, self._picture(request, "lores"), lambda: self._picture(request, "main"))

    def meter(self, mains_hz: int, *, focus: bool = False) -> None:
        focus = focus or self.lens_position is None
        self._follow_light(
            focus=focus,
            AeFlickerMode=FLICKER_GIVEN,
            AeFlickerPeriod=flicker_period_us(mains_hz),
        )
        settled = self._settled_metadata()
        if focus:  # after a failure the lens may be anywhere
            self.lens_position = settled.get("LensPosition") if settled.get("AfState") == FOCUSED else None
        if not settled.get("ExposureTime") or not settled.get("AnalogueGain"):
            return
        exposure, gain = steady_exposure(settled["ExposureTime"], _whole_gain(settled), mains_hz)
        self._set(
            ExposureTimeMode=MANUAL_EXPOSURE,
            ExposureTime=exposure,
            AnalogueGainMode=MANUAL_EXPOSURE,
            AnalogueGain=gain,
            AwbEnable=False,
            ColourGains=settled.get("ColourGains"),
            AfMode=MANUAL_FOCUS,
            LensPosition=self.lens_position or USUAL_LENS_POSITION,
        )
        self._settled_metadata()

    def unlock(self) -> None:
        self._follow_light(focus=True)

    def close(self) -> None:
        """Close the camera without raising or hanging, though a loose ribbon can block it in the kernel."""
        if self._closed:
            return
        self._closed = True
        closing = threading.Thread(target=self._shut, name="closing the camera", daemon=True)
        closing.start()
        closing.join(CLOSING_TIMEOUT_S)
        if closing.is_alive():
            log.warning("The Pi camera does not close, and stays busy until it does")

    def _shut(self) -> None:
        with suppress(Exception):  # a camera that has failed may refuse its buffer, and must still be closed
            self._release()
        try:
            with _reported("the Pi camera did not close cleanly: {error}"):
                self._camera.close()
        except HardwareError as error:
            log.warning("%s", error)

    def _picture(self, request: Any, stream: str) -> Picture:
        with _reported("the Pi camera gave an unreadable picture: {error}"):
            width, height = self._streams[stream]["size"]
            conversion = TO_BGR[self._streams[stream]["format"]]
            pixels = request.make_array(stream)
            # YUV rows keep their padding, so convert first and crop after.
            picture = pixels if conversion is None else cv2.cvtColor(pixels, conversion)
            return np.ascontiguousarray(picture[:height, :width])

    def _taken_at(self, metadata: dict[str, Any]) -> float:
        """Time a frame by the sensor's stamp, which has none of our delays, if it agrees with our clock."""
        now = self._clock()
        stamp: float = metadata.get("SensorTimestamp", -np.inf) / 1e9
        in_order = self._time is None or stamp > self._time
        return stamp if in_order and 0 <= now - stamp < TIMEOUT_S else now

    def _follow_light(self, *, focus: bool, **controls: object) -> None:
        # Newer libcamera has a control for each mode. Before it, an exposure and a gain of 0 mean automatic.
        self._set(
            ExposureTimeMode=AUTOMATIC_EXPOSURE,
            ExposureTime=0,
            AnalogueGainMode=AUTOMATIC_EXPOSURE,
            AnalogueGain=0,
            AwbEnable=True,
            AfMode=CONTINUOUS_FOCUS if focus else None,
            **controls,
        )

    def _set(self, **controls: object) -> None:
        """Set the controls that this camera has. Any other would raise an error."""
        with _reported("the Pi camera refused a setting: {error}"):
            offered = self._camera.camera_controls
            self._camera.set_controls(
                {name: value for name, value in controls.items() if name in offered and value is not None}
            )

    def _settled_metadata(self) -> dict[str, Any]:
        fewest, most = SETTLING_FRAMES
        readings: list[list[float]] = []
        while len(readings) < most:
            self.capture()
            light = self._metadata.get("ExposureTime", 0) * _whole_gain(self._metadata)
            readings.append([light, *self._metadata.get("ColourGains", (0, 0))])
            steady = len(readings) >= fewest and np.allclose(readings[-4:], readings[-1], rtol=0.02)
            if steady and self._metadata.get("AfState") != SCANNING:
                break
        return self._metadata

    def _configure(self) -> dict[str, Any]:
        from libcamera import ColorSpace  # type: ignore[import-not-found, unused-ignore]

        mode = whole_view_mode(self._camera.sensor_modes)
        configuration = self._camera.create_video_configuration(
            main={"size": mode["size"], "format": "RGB888"},
            lores={"size": small_size(*mode["size"]), "format": "YUV420"},  # a Pi 4 has no RGB here
            sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            # Limited-range BT.601, which OpenCV decodes. The default, Rec. 709, would shift the hues.
            colour_space=ColorSpace.Smpte170m(),
            raw=None,
            buffer_count=BUFFERS,
            display=None,
            encode=None,
        )
        self._camera.configure(configuration)
        frame_us = round(1e6 / min(FRAME_RATE, mode["fps"]))
        self._set(FrameDurationLimits=(frame_us, frame_us))
        granted = self._camera.camera_configuration()  # may differ from the request, with no error
        streams = {name: granted[name] for name in ("main", "lores")}
        for stream in streams.values():
            if stream["format"] not in TO_BGR:
                raise RuntimeError(f"its {stream['format']} pictures cannot be read")
        return streams

    def _release(self) -> None:
        request, self._request = self._request, None
        if request is not None:
            request.release()


def whole_view_mode(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """Choose the smallest sharp-enough mode that sees the whole sensor at full rate. picamera2 may crop."""

    def view(mode: dict[str, Any]) -> int:
        _, _, width, height = mode["crop_limits"]
        return int(width * height)

    def merit(mode: dict[str, Any]) -> tuple[int, ...]:
        width = mode["size"][0]
        return min(round(mode["fps"]), FRAME_RATE), min(width, ENOUGH_WIDTH), -width, mode["bit_depth"]

    sensor_modes = [mode for mode in modes if "crop_limits" in mode]
    if not sensor_modes:
        raise RuntimeError("it is not a camera module; a USB camera is opened as usb:0")
    widest = max(map(view, sensor_modes))
    return max((mode for mode in sensor_modes if view(mode) >= 0.98 * widest), key=merit)


def pi_cameras() -> list[int]:
    """List the camera modules' numbers. Off a Pi there are none."""
    try:
        cameras = _cameras()
    except HardwareError:
        return []
    return [number for number, camera in enumerate(cameras) if "/usb" not in camera["Id"]]


def _whole_gain(metadata: dict[str, Any]) -> float:
    """Return the sensor's gain times the digital gain. Asked for that product, a Pi splits it again."""
    return float(metadata.get("AnalogueGain", 0) * metadata.get("DigitalGain", 1))


@contextmanager
def _reported(wording: str) -> Iterator[None]:
    """Turn any error of picamera2, libcamera or OpenCV into a HardwareError that gives its first cause."""
    try:
        yield
    except HardwareError:
        raise
    except Exception as error:
        reason: BaseException = error
        while reason.__cause__:
            reason = reason.__cause__
        raise HardwareError(wording, error=str(reason) or repr(reason)) from error


def _library() -> Any:
    try:
        from picamera2 import Picamera2
    except Exception as error:  # a ValueError, if numpy is not the one that its parts were built against
        raise HardwareError(
            "picamera2 cannot be loaded ({error}); on a Pi, install python3-picamera2", error=error
        ) from error
    return Picamera2


def _cameras() -> list[dict[str, Any]]:
    with _reported("the Pi camera cannot be looked for: {error}"):
        return list(_library().global_camera_info())


def _opened(number: int) -> Any:
    if number >= len(cameras := _cameras()):
        raise HardwareError("no Pi camera was found: check its ribbon")
    with _reported("the Pi camera cannot be opened: {error}"):
        return opened_with_fixed_contrast(_library(), number, cameras[number]["Model"])
