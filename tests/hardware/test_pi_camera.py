"""Our calls, against mocks built from the real picamera2's signatures. They say nothing of a real sensor."""

import importlib
import importlib.util
import sys
from unittest.mock import MagicMock, create_autospec

import cv2
import numpy as np
import pytest

from hardware import HardwareError
from hardware.camera.pi import PiCamera, pi_cameras, whole_view_mode

PI_ONLY = "libcamera kms av simplejpeg piexif prctl videodev2 pidng pidng.camdefs pidng.core"


def mode(size, crop):
    return {"size": size, "bit_depth": 10, "crop_limits": (0, 0, *crop)}


MODULE_2 = [mode((640, 480), (1280, 960)), mode((1640, 1232), (3280, 2464)), mode((1920, 1080), (1920, 1080))]
MODULE_2 += [mode((3280, 2464), (3280, 2464))]
MODULE_3 = [
    mode((1536, 864), (3072, 1728)),
    mode((2304, 1296), (4608, 2592)),
    mode((4608, 2592), (4608, 2592)),
]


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
    device = library.return_value
    device.sensor_modes = MODULE_3
    device.camera_configuration.return_value = {"main": {"format": "RGB888"}, "lores": {"size": (760, 432)}}
    padded = cv2.cvtColor(np.full((432, 768, 3), (200, 60, 20), np.uint8), cv2.COLOR_BGR2YUV_I420)
    request = device.capture_request.return_value = create_autospec(picamera2.CompletedRequest, instance=True)
    request.make_array.side_effect = {"lores": padded, "main": np.zeros((1296, 2304, 3), np.uint8)}.get
    monkeypatch.setattr(picamera2, "Picamera2", library)
    return library


@pytest.mark.parametrize(("modes", "size"), [(MODULE_2, (1640, 1232)), (MODULE_3, (2304, 1296))])
def test_the_mode_chosen_sees_the_whole_sensor(modes, size):
    assert whole_view_mode(modes)["size"] == size


def test_it_asks_for_two_streams_of_the_whole_view(library):
    PiCamera()
    asked = library.return_value.create_video_configuration.call_args.kwargs
    assert asked["main"] == {"size": (2304, 1296), "format": "RGB888"}
    assert asked["lores"] == {"size": (768, 432), "format": "YUV420"}
    assert asked["sensor"] == {"output_size": (2304, 1296), "bit_depth": 10}


def test_the_small_picture_is_cropped_and_the_full_one_copied_only_on_demand(library):
    request = library.return_value.capture_request.return_value
    frame = PiCamera().capture()
    assert frame.small.shape == (432, 760, 3)
    assert frame.small[9, 9].tolist() == pytest.approx([200, 60, 20], abs=3)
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


def test_a_format_changed_behind_our_back_is_refused(library):
    library.return_value.camera_configuration.return_value["main"]["format"] = "NV12"
    with pytest.raises(HardwareError, match="NV12"):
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
    freed, locked = (call.args[0] for call in device.set_controls.call_args_list)
    assert freed == {"ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True}
    gain = pytest.approx(gain, abs=0.01)
    assert locked == {
        "ExposureTime": exposure,
        "AnalogueGain": gain,
        "AwbEnable": False,
        "ColourGains": (1.8, 1.5),
    }


def test_a_focus_motor_is_left_to_finish_and_then_held(library):
    device = library.return_value
    device.camera_controls = dict.fromkeys(["AfMode", "LensPosition", "AeFlickerMode", "AeFlickerPeriod"])
    light = {"ExposureTime": 4000, "AnalogueGain": 1.0}
    hunting, sharp = light | {"AfState": 1, "LensPosition": 5.0}, light | {"AfState": 2, "LensPosition": 1.25}
    device.capture_request.return_value.get_metadata.side_effect = [hunting] * 25 + [sharp] * 20
    PiCamera().meter(60, focus=True)
    assert [call.args[0] for call in device.set_controls.call_args_list] == [
        {"AfMode": 2, "AeFlickerMode": 1, "AeFlickerPeriod": 8333},
        {"AfMode": 0, "LensPosition": 1.25},
    ]


def test_webcams_are_not_listed_as_pi_cameras(library):
    library.global_camera_info.return_value += [{"Model": "C920", "Id": "/base/pcie/usb@300000-1:1.0"}]
    assert pi_cameras() == [0]
