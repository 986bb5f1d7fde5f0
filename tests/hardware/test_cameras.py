from itertools import chain, count, cycle, repeat
from unittest.mock import MagicMock

import cv2
import numpy as np
import pytest

from companion.app.camera_supervisor import HUNG_S
from companion.simulation.rig import SimulatedClock
from hardware import HardwareError
from hardware.camera import model_of, open_camera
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


def ramp(shift):
    return True, np.dstack([np.roll(np.arange(640) % 256, shift).astype(np.uint8)[None].repeat(480, 0)] * 3)


@pytest.mark.parametrize("live_frames", [0, 3], ids=["still frozen when it is opened", "later"])
def test_a_usb_camera_that_repeats_one_picture_is_called_frozen_and_never_believed(monkeypatch, live_frames):
    device = MagicMock()
    device.read.side_effect = chain(map(ramp, range(live_frames)), repeat(ramp(live_frames)))
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: device)
    camera = UsbCamera(0)
    for _ in range(live_frames):
        camera.capture()
    with pytest.raises(HardwareError, match="frozen"):
        camera.capture()


def test_a_webcam_is_known_by_its_model_whatever_its_number(tmp_path, monkeypatch):
    (interface := tmp_path / "usb/1-2/1-2:1.0").mkdir(parents=True)
    (interface.parent / "idVendor").write_text("046d\n")
    (interface.parent / "idProduct").write_text("0825\n")
    (tmp_path / "video4").mkdir()
    (tmp_path / "video4/device").symlink_to(interface)
    monkeypatch.setattr("hardware.camera.usb.VIDEO_DEVICES", tmp_path)
    assert [model_of(name) for name in ("usb:4", "usb:0", "pi")] == ["046d:0825", None, None]


@pytest.mark.parametrize(
    ("name", "problem"), [("usb:97", "USB camera 97 is missing"), ("webcam", "not a camera")]
)
def test_a_camera_that_is_not_there_is_named(name, problem):
    with pytest.raises(HardwareError, match=problem):
        open_camera(name)


class Webcam:
    """Follows the light until told not to, and then goes back to its stored gain and temperature."""

    def __init__(self, reported=330, gain=64, kelvins=4600, obeys=True, needed=330):
        self._needed = needed  # the exposure that is right at a gain of 64
        self.values = {
            cv2.CAP_PROP_EXPOSURE: reported,
            cv2.CAP_PROP_GAIN: gain,
            cv2.CAP_PROP_WB_TEMPERATURE: kelvins,
        }
        self.get, self._obeys = self.values.get, obeys
        self.isOpened, self.getBackendName = lambda: True, lambda: "V4L2"
        self._noise = cycle((0, 1))

    def set(self, control, value):
        if self._obeys or control not in (cv2.CAP_PROP_GAIN, cv2.CAP_PROP_WB_TEMPERATURE):
            self.values[control] = value

    @property
    def locked(self):
        return self.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1, self.get(cv2.CAP_PROP_AUTO_WB) == 0

    def read(self):
        exposure, colour = self.locked
        light = (
            self.get(cv2.CAP_PROP_EXPOSURE) / self._needed * (64 + self.get(cv2.CAP_PROP_GAIN)) / 128
            if exposure
            else 1
        )
        warmth = (self.get(cv2.CAP_PROP_WB_TEMPERATURE) / 4600) ** 0.6 if colour else 1
        levels = np.array([110 / warmth, 120, 130 * warmth]) * light + next(self._noise)
        return True, np.full((48, 64, 3), levels.clip(0, 255), np.uint8)


@pytest.mark.parametrize(
    ("webcam", "locked"),
    [
        (Webcam(), (True, True)),
        (Webcam(gain=0, kelvins=6500), (True, True)),
        (Webcam(gain=0, obeys=False), (False, True)),
        (Webcam(kelvins=2800, obeys=False), (True, False)),
        (Webcam(reported=50), (False, True)),
    ],
    ids=["faithful", "goes back", "gain ignored", "temperature ignored", "exposure misreported"],
)
def test_a_webcam_is_locked_as_far_as_that_leaves_its_picture_as_it_was(monkeypatch, webcam, locked):
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: webcam)
    camera = open_camera("usb:0")
    camera.meter(50)
    assert (webcam.locked, webcam.get(cv2.CAP_PROP_BUFFERSIZE)) == (locked, 3)
    assert camera.capture().small[0, 0].tolist() == pytest.approx([110, 120, 130], rel=0.1)
    assert webcam.get(cv2.CAP_PROP_EXPOSURE) in (300, 50)


@pytest.mark.parametrize(
    ("mains_hz", "chosen", "obeys", "exposure", "green"),
    [(50, 600, True, 300, 120), (60, 666, True, 333, 120), (50, 600, False, 300, 60)],
    ids=["50 Hz", "60 Hz", "no gain to spare"],
)
def test_in_lamplight_a_webcam_is_locked_within_one_frame(
    monkeypatch, mains_hz, chosen, obeys, exposure, green
):
    webcam = Webcam(reported=chosen, needed=chosen, obeys=obeys)
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: webcam)
    (camera := open_camera("usb:0")).meter(mains_hz)
    assert (webcam.locked[0], webcam.get(cv2.CAP_PROP_EXPOSURE)) == (True, exposure)
    assert int(camera.capture().small[0, 0, 1]) == pytest.approx(green, rel=0.1)


def test_a_path_with_no_pictures_fails_on_opening(tmp_path):
    (tmp_path / "notes.txt").write_text("not a film")
    with pytest.raises(HardwareError, match="not a video"):
        open_camera(str(tmp_path / "notes.txt"))
    with pytest.raises(HardwareError, match="holds no pictures"):
        open_camera(str(tmp_path))


def test_a_slow_webcam_is_metered_before_it_could_be_taken_for_hung(monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", lambda index: Webcam(gain=0, kelvins=2800, obeys=False))
    times = count(0, 1 / 5)
    UsbCamera(0, times.__next__).meter(50)
    assert next(times) < HUNG_S - 2
