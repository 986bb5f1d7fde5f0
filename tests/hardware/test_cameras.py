from unittest.mock import MagicMock

import cv2
import numpy as np
import pytest

from companion.simulation.rig import SimulatedClock
from hardware import HardwareError
from hardware.camera import open_camera
from hardware.camera.files import FRAMES_PER_STILL, FileCamera
from hardware.camera.usb import UsbCamera


def grey(level):
    return np.full((480, 640, 3), level, np.uint8)


@pytest.fixture
def video(tmp_path):
    path = tmp_path / "clip.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 20, (640, 480))
    for level in (40, 120, 200):
        writer.write(grey(level))
    writer.release()
    return path


def test_a_video_plays_at_its_own_pace_and_then_ends(video):
    clock = SimulatedClock()
    camera = FileCamera(video, clock, clock.sleep)
    frames = [camera.capture() for _ in range(3)]
    assert [frame.time for frame in frames] == pytest.approx([0, 0.05, 0.1])
    assert [frame.small.mean() for frame in frames] == pytest.approx([40, 120, 200], abs=3)
    assert (frames[0].small.shape, frames[0].full().shape) == ((576, 768, 3), (480, 640, 3))
    with pytest.raises(HardwareError, match="no more pictures"):
        camera.capture()


def test_a_folder_plays_its_pictures_in_the_order_of_their_numbers(tmp_path):
    for number in (10, 2):
        (tmp_path / f"été {number}.PNG").write_bytes(cv2.imencode(".png", grey(number))[1].tobytes())
    camera = FileCamera(tmp_path, sleep=lambda seconds: None)
    levels = [camera.capture().full().max() for _ in range(2 * FRAMES_PER_STILL)]
    assert levels[::FRAMES_PER_STILL] == [2, 10]


def test_a_usb_camera_gives_frames_until_it_is_unplugged(video, monkeypatch):
    real = cv2.VideoCapture
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: real(str(video)))
    camera = open_camera("usb:1")
    assert [camera.capture().full().mean() for _ in range(3)] == pytest.approx([40, 120, 200], abs=3)
    with pytest.raises(HardwareError, match="USB camera 1 sends no pictures"):
        camera.capture()


def test_a_usb_camera_that_repeats_one_picture_is_called_frozen(monkeypatch):
    device, clock = MagicMock(), SimulatedClock()
    device.read.return_value = True, np.dstack([np.arange(640, dtype=np.uint8)[None].repeat(480, 0)] * 3)
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: device)
    camera = UsbCamera(0, clock)
    camera.capture()
    clock.sleep(4)
    with pytest.raises(HardwareError, match="frozen"):
        camera.capture()


@pytest.mark.parametrize(
    ("name", "problem"), [("usb:97", "USB camera 97 is missing"), ("webcam", "not a camera")]
)
def test_a_camera_that_is_not_there_is_named(name, problem):
    with pytest.raises(HardwareError, match=problem):
        open_camera(name)


class Webcam:
    """Follows the light until told an exposure, as a V4L2 device does. It may misreport its own choice."""

    def __init__(self, reported):
        self.values = {cv2.CAP_PROP_EXPOSURE: reported}
        self.set, self.get = self.values.__setitem__, self.values.get
        self.isOpened, self.getBackendName = lambda: True, lambda: "V4L2"

    def read(self):
        manual = self.values.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1
        return True, grey(self.values[cv2.CAP_PROP_EXPOSURE] * 120 / 330 if manual else 120)


@pytest.mark.parametrize(("reported", "mode", "exposure"), [(330, 1, 300), (50, 3, 50)])
def test_a_webcam_is_locked_unless_that_changes_its_picture(monkeypatch, reported, mode, exposure):
    webcam = Webcam(reported)
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: webcam)
    open_camera("usb:0").meter(50)
    assert (webcam.values[cv2.CAP_PROP_AUTO_EXPOSURE], webcam.values[cv2.CAP_PROP_EXPOSURE]) == (
        mode,
        exposure,
    )


def test_a_path_with_no_pictures_fails_on_opening(tmp_path):
    (tmp_path / "notes.txt").write_text("not a film")
    with pytest.raises(HardwareError, match="not a video"):
        open_camera(str(tmp_path / "notes.txt"))
    with pytest.raises(HardwareError, match="holds no pictures"):
        open_camera(str(tmp_path))
