"""Our calls, against mocks built from the real picamera2's signatures. They say nothing of a real sensor."""

import importlib
import importlib.util
import os
import sys
import threading
from operator import attrgetter
from types import SimpleNamespace
from unittest.mock import MagicMock, create_autospec

import cv2
import numpy as np
import pytest

from hardware import HardwareError
from hardware.camera.pi import PiCamera, pi_cameras, whole_view_mode

PI_ONLY = "libcamera kms av simplejpeg piexif prctl videodev2 pidng pidng.camdefs pidng.core"


def mode(size, crop, fps, bit_depth=10):
    return {"size": size, "bit_depth": bit_depth, "fps": fps, "crop_limits": (0, 0, *crop)}


MODULE_1 = [mode((1296, 972), (2592, 1944), 43.25), mode((2592, 1944), (2592, 1944), 15.63)]
MODULE_2 = [
    mode(size, crop, fps, bit_depth)
    for bit_depth in (8, 10)
    for size, crop, fps in [
        ((640, 480), (1280, 960), 206.65),
        ((1640, 1232), (3280, 2464), 41.85),
        ((1920, 1080), (1920, 1080), 47.57),
        ((3280, 2464), (3280, 2464), 21.19),
    ]
]
MODULE_3 = [
    mode((1536, 864), (3072, 1728), 120.13),
    mode((2304, 1296), (4608, 2592), 56.03),
    mode((4608, 2592), (4608, 2592), 14.35),
]
HIGH_QUALITY = [
    mode((1332, 990), (2664, 1980), 120.05),
    mode((2028, 1080), (4056, 2160), 50.03, 12),
    mode((2028, 1520), (4056, 3040), 40.01, 12),
    mode((4056, 3040), (4056, 3040), 10.0, 12),
]
BLUE = (200, 60, 20)


@pytest.fixture(scope="module")
def picamera2():
    if sys.platform != "linux" or not importlib.util.find_spec("picamera2"):
        pytest.skip("needs Linux, and `pip install --no-deps picamera2`")
    with pytest.MonkeyPatch.context() as patch:
        for name in PI_ONLY.split():
            patch.setitem(sys.modules, name, MagicMock())
        yield importlib.import_module("picamera2")


@pytest.fixture
def library(picamera2, monkeypatch):
    library = create_autospec(picamera2.Picamera2)
    library.global_camera_info.return_value = [{"Model": "imx708", "Id": "/base/i2c/imx708@1a"}]
    library._cm = SimpleNamespace(_cms="started")
    library.load_tuning_file.return_value = {"version": 2, "algorithms": [{"rpi.contrast": {"ce_enable": 1}}]}
    library.find_tuning_algo.side_effect = picamera2.Picamera2.find_tuning_algo
    device = library.return_value
    device.sensor_modes = MODULE_3
    device.camera_configuration.return_value = {
        "main": {"format": "RGB888", "size": (2304, 1296)},
        "lores": {"format": "YUV420", "size": (760, 432)},
    }
    padded = cv2.cvtColor(np.full((432, 768, 3), BLUE, np.uint8), cv2.COLOR_BGR2YUV_I420)
    request = device.capture_request.return_value = create_autospec(picamera2.CompletedRequest, instance=True)
    request.make_array.side_effect = {"lores": padded, "main": np.zeros((1296, 2304, 3), np.uint8)}.get
    request.get_metadata.return_value = {}
    monkeypatch.setattr(picamera2, "Picamera2", library)
    return library


@pytest.mark.parametrize(
    ("modes", "size", "bit_depth"),
    [
        (MODULE_1, (1296, 972), 10),
        (MODULE_2, (1640, 1232), 10),
        (MODULE_3, (2304, 1296), 10),
        (HIGH_QUALITY, (2028, 1520), 12),
    ],
)
def test_the_mode_chosen_sees_the_whole_sensor_at_full_rate(modes, size, bit_depth):
    chosen = whole_view_mode(modes)
    assert (chosen["size"], chosen["bit_depth"]) == (size, bit_depth)


def test_it_asks_for_two_streams_of_the_whole_view(library):
    PiCamera()
    asked = library.return_value.create_video_configuration.call_args.kwargs
    assert asked["main"] == {"size": (2304, 1296), "format": "RGB888"}
    assert asked["lores"] == {"size": (768, 432), "format": "YUV420"}
    assert asked["sensor"] == {"output_size": (2304, 1296), "bit_depth": 10}
    assert (asked["raw"], asked["buffer_count"] >= 6) == (None, True)
    assert asked["colour_space"] is sys.modules["libcamera"].ColorSpace.Smpte170m()


def test_it_asks_for_30_frames_a_second(library):
    library.return_value.camera_controls = {"FrameDurationLimits": None}
    PiCamera()
    library.return_value.set_controls.assert_called_once_with({"FrameDurationLimits": (33333, 33333)})


def yuv(*, interleaved, v_first):
    planes = cv2.cvtColor(np.full((8, 8, 3), BLUE, np.uint8), cv2.COLOR_BGR2YUV_I420).ravel()
    chroma = planes[64:].reshape(2, 16)[:: -1 if v_first else 1]
    return np.append(planes[:64], chroma.T if interleaved else chroma).reshape(12, 8)


@pytest.mark.parametrize(
    ("granted", "pixels"),
    [
        ("RGB888", np.full((8, 8, 3), BLUE, np.uint8)),
        ("BGR888", np.full((8, 8, 3), BLUE[::-1], np.uint8)),
        ("XRGB8888", np.full((8, 8, 4), (*BLUE, 255), np.uint8)),
        ("XBGR8888", np.full((8, 8, 4), (*BLUE[::-1], 255), np.uint8)),
        ("YUV420", yuv(interleaved=False, v_first=False)),
        ("YVU420", yuv(interleaved=False, v_first=True)),
        ("NV12", yuv(interleaved=True, v_first=False)),
        ("NV21", yuv(interleaved=True, v_first=True)),
    ],
)
def test_blue_stays_blue_in_whatever_format_is_granted(library, granted, pixels):
    device = library.return_value
    stream = {"format": granted, "size": (8, 8)}
    device.camera_configuration.return_value = {"main": stream, "lores": stream}
    device.capture_request.return_value.make_array.side_effect = lambda _: pixels
    assert PiCamera().capture().full()[4, 4].tolist() == pytest.approx(BLUE, abs=3)


def test_the_sensors_stamp_is_used_only_while_it_agrees_with_the_clock(library):
    stamps = [{"SensorTimestamp": seconds * 1e9} for seconds in (99.9, 99.9, 7.0, 500.0)] + [{}]
    library.return_value.capture_request.return_value.get_metadata.side_effect = stamps
    camera = PiCamera(clock=iter([100.0, 100.1, 100.2, 100.3, 100.4]).__next__)
    assert [camera.capture().time for _ in stamps] == pytest.approx([99.9, 100.1, 100.2, 100.3, 100.4])


def test_the_small_picture_is_cropped_and_the_full_one_copied_only_on_demand(library):
    request = library.return_value.capture_request.return_value
    frame = PiCamera().capture()
    assert frame.small.shape == (432, 760, 3)
    assert frame.small[9, 9].tolist() == pytest.approx(BLUE, abs=3)
    request.make_array.assert_called_once_with("lores")
    assert frame.full().shape == (1296, 2304, 3)


def test_every_buffer_is_given_back(library):
    camera = PiCamera()
    camera.capture()
    camera.capture()
    camera.close()
    assert library.return_value.capture_request.return_value.release.call_count == 2


def test_a_timeout_is_flushed_and_reported(library):
    library.return_value.capture_request.side_effect = TimeoutError
    with pytest.raises(HardwareError, match="ribbon"):
        PiCamera().capture()
    library.return_value.cancel_all_and_flush.assert_called_once()


def test_no_camera_is_reported(library):
    library.global_camera_info.return_value = []
    with pytest.raises(HardwareError, match="no Pi camera"):
        PiCamera()


@pytest.mark.parametrize(
    "call",
    [
        "global_camera_info",
        "return_value.configure",
        "return_value.start",
        "return_value.set_controls",
        "return_value.capture_request",
        "return_value.capture_request.return_value.get_metadata",
        "return_value.capture_request.return_value.make_array",
        "return_value.capture_request.return_value.release",
    ],
)
def test_any_failure_is_a_hardware_error(library, call):
    attrgetter(call)(library).side_effect = OSError("out of order")
    with pytest.raises(HardwareError, match="out of order"):
        PiCamera().meter(50)


def test_a_busy_camera_gives_the_reason_behind_picamera2s_own(library):
    library.side_effect = RuntimeError("Camera __init__ sequence did not complete.")
    library.side_effect.__cause__ = RuntimeError("Device or resource busy")
    with pytest.raises(HardwareError, match="busy"):
        PiCamera()


def test_a_broken_camera_is_still_closed_and_only_once(library):
    device = library.return_value
    camera = PiCamera()
    camera.capture()
    device.capture_request.return_value.release.side_effect = device.close.side_effect = RuntimeError
    camera.close()
    camera.close()
    device.close.assert_called_once()
    with pytest.raises(HardwareError, match="closed"):
        camera.capture()


def test_a_camera_that_hangs_on_closing_is_abandoned(library, monkeypatch, caplog):
    monkeypatch.setattr("hardware.camera.pi.CLOSING_TIMEOUT_S", 0.01)
    freed = threading.Event()
    library.return_value.close.side_effect = freed.wait
    PiCamera().close()
    freed.set()
    assert "does not close" in caplog.text


def test_a_format_that_we_cannot_read_is_refused(library):
    library.return_value.camera_configuration.return_value["main"]["format"] = "MJPEG"
    with pytest.raises(HardwareError, match="MJPEG"):
        PiCamera()
    library.return_value.close.assert_called_once()


@pytest.mark.parametrize(("mains_hz", "exposure", "gain"), [(50, 20000, 2.6), (60, 24999, 2.08)])
def test_metering_locks_a_whole_number_of_flickers_with_only_the_controls_offered(
    library, mains_hz, exposure, gain
):
    device = library.return_value
    device.camera_controls = dict.fromkeys(["ExposureTime", "AnalogueGain", "AwbEnable", "ColourGains"])
    settling = [
        {"ExposureTime": 2000 * n, "AnalogueGain": 2.0, "ColourGains": (1.8, 1.5)} for n in range(1, 14)
    ]
    device.capture_request.return_value.get_metadata.side_effect = settling + settling[-1:] * 40
    PiCamera().meter(mains_hz, focus=True)
    _, freed, locked = (call.args[0] for call in device.set_controls.call_args_list)
    assert freed == {"ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True}
    gain = pytest.approx(gain, abs=0.01)
    assert locked == {
        "ExposureTime": exposure,
        "AnalogueGain": gain,
        "AwbEnable": False,
        "ColourGains": (1.8, 1.5),
    }


def test_newer_libcamera_is_told_the_modes_and_digital_gain_is_kept(library):
    device = library.return_value
    device.camera_controls = dict.fromkeys(["ExposureTimeMode", "AnalogueGainMode", "AnalogueGain"])
    dim = {"ExposureTime": 30000, "AnalogueGain": 8.0, "DigitalGain": 1.5}
    device.capture_request.return_value.get_metadata.return_value = dim
    PiCamera().meter(50)
    assert [call.args[0] for call in device.set_controls.call_args_list[1:]] == [
        {"ExposureTimeMode": 0, "AnalogueGainMode": 0, "AnalogueGain": 0},
        {"ExposureTimeMode": 1, "AnalogueGainMode": 1, "AnalogueGain": 12.0},
    ]


def test_a_focus_motor_is_left_to_finish_once_unasked_and_then_held(library):
    device = library.return_value
    device.camera_controls = dict.fromkeys(["AfMode", "LensPosition", "AeFlickerMode", "AeFlickerPeriod"])
    light = {"ExposureTime": 4000, "AnalogueGain": 1.0}
    hunting, sharp = light | {"AfState": 1, "LensPosition": 5.0}, light | {"AfState": 2, "LensPosition": 1.25}
    device.capture_request.return_value.get_metadata.side_effect = [hunting] * 25 + [sharp] * 40
    camera = PiCamera()
    camera.meter(60)
    camera.meter(60)
    assert [call.args[0] for call in device.set_controls.call_args_list[1:]] == [
        {"AfMode": 2, "AeFlickerMode": 1, "AeFlickerPeriod": 8333},
        {"AfMode": 0, "LensPosition": 1.25},
        {"AeFlickerMode": 1, "AeFlickerPeriod": 8333},
        {"AfMode": 0, "LensPosition": 1.25},
    ]


def test_webcams_are_not_listed_as_pi_cameras(library):
    library.global_camera_info.return_value += [{"Model": "C920", "Id": "/base/pcie/usb@300000-1:1.0"}]
    assert pi_cameras() == [0]


def test_contrast_is_fixed_by_a_tuning_that_a_fresh_manager_reads_and_that_does_not_linger(
    library, picamera2
):
    managers = []

    def construct(number, tuning):
        managers.append(library._cm._cms)
        os.environ["LIBCAMERA_RPI_TUNING_FILE"] = "deleted.json"
        return library.return_value

    library.side_effect = construct
    PiCamera()
    library.load_tuning_file.assert_called_once_with("imx708.json")
    assert library.call_args.kwargs["tuning"]["algorithms"] == [{"rpi.contrast": {"ce_enable": 0}}]
    assert (managers, "LIBCAMERA_RPI_TUNING_FILE" in os.environ) == ([None], False)
    assert hasattr(picamera2.picamera2.CameraManager(), "_cms")


def test_a_sensor_with_no_tuning_file_still_opens(library):
    library.load_tuning_file.side_effect = RuntimeError("Tuning file not found")
    assert PiCamera().capture().small.shape == (432, 760, 3)


@pytest.mark.parametrize("known", [None, 1.4])
def test_a_failed_autofocus_is_not_locked(library, known):
    device = library.return_value
    device.camera_controls = dict.fromkeys(["AfMode", "LensPosition"])
    failed = {"ExposureTime": 4000, "AnalogueGain": 1.0, "AfState": 3, "LensPosition": 9.0}
    device.capture_request.return_value.get_metadata.return_value = failed
    camera = PiCamera()
    camera.lens_position = known
    camera.meter(50, focus=True)
    assert (device.set_controls.call_args.args[0]["LensPosition"], camera.lens_position) == (1.25, None)


def test_a_stored_lens_position_is_held_with_no_search(library):
    device = library.return_value
    device.camera_controls = dict.fromkeys(["AfMode", "LensPosition"])
    device.capture_request.return_value.get_metadata.return_value = {"ExposureTime": 4000, "AnalogueGain": 1}
    camera = PiCamera()
    camera.lens_position = 1.4
    camera.meter(50)
    assert [call.args[0] for call in device.set_controls.call_args_list[1:]] == [
        {},
        {"AfMode": 0, "LensPosition": 1.4},
    ]
