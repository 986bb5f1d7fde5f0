"""Photos and videos as phones and browsers save them."""

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image
from pillow_heif import register_heif_opener

from companion.simulation.rig import SimulatedClock
from hardware import HardwareError
from hardware.camera.files import FileCamera, read_picture, read_video
from tests.support.videos import write_video


def grey(level):
    return np.full((96, 128, 3), level, np.uint8)


def bright_on_the_left():
    picture = grey(30)
    picture[:, :64] = 220
    return picture


def times_and_levels(frames):
    return [(round(frame.time, 3), 10 * round(frame.small.mean() / 10)) for frame in frames]


@pytest.mark.parametrize("name", ["clip.mp4", "clip.mkv"])
def test_frames_keep_their_own_times_and_a_picture_that_stays_is_repeated(tmp_path, name):
    shots = [(grey(50), 0), (grey(100), 0.4), (grey(150), 0.433), (grey(200), 0.5)]
    shots += [(grey(200), 0.6 + number / 29) for number in range(20)]  # FFmpeg cannot time a mere few
    video = write_video(tmp_path / name, shots, claimed_rate=1000)
    expected = [(0, 50), (0.1, 50), (0.2, 50), (0.3, 50), (0.4, 100), (0.433, 150), (0.5, 200)]
    assert times_and_levels(read_video(video, hold_s=0))[:7] == expected
    camera = FileCamera(video, clock := SimulatedClock(), clock.sleep)
    assert (times_and_levels(camera.capture() for _ in expected), clock()) == (expected, pytest.approx(0.5))


def test_a_video_with_no_stamps_or_a_jump_in_them_keeps_an_even_pace(tmp_path):
    (tmp_path / "bare.mjpeg").write_bytes(
        b"".join(cv2.imencode(".jpg", grey(n))[1].tobytes() for n in range(4))
    )
    jumping = write_video(tmp_path / "jump.mkv", [(grey(50), time) for time in (0, 0.033, 9000, 9000.033)])
    for video in (tmp_path / "bare.mjpeg", jumping):
        gaps = np.diff([frame.time for frame in read_video(video, hold_s=0)])
        assert gaps == pytest.approx([0.035] * 3, abs=0.006)


def test_frames_that_a_busy_machine_reads_late_keep_their_spacing(tmp_path):
    video = write_video(tmp_path / "clip.mp4", [(grey(50), number / 25) for number in range(4)])
    camera, times = FileCamera(video, clock := SimulatedClock(), clock.sleep), []
    for delay in (0.3, 0, 5, 0):
        times.append(camera.capture().time)
        clock.sleep(delay)
    assert times == pytest.approx([0, 0.04, 0.08, 5.3])


def test_a_video_is_turned_as_its_tag_says_even_where_opencv_must_be_asked(tmp_path, monkeypatch):
    video = write_video(tmp_path / "clip.mp4", [(bright_on_the_left(), 0)], clockwise_turns=1)
    usual = cv2.VideoCapture

    def as_in_4_11(path):
        (capture := usual(path)).set(cv2.CAP_PROP_ORIENTATION_AUTO, 0)
        return capture

    monkeypatch.setattr(cv2, "VideoCapture", as_in_4_11)
    picture = next(read_video(video, hold_s=0)).full()
    assert (picture.shape, picture[:60].min() > 200) == ((128, 96, 3), True)


def test_a_heic_photo_is_read_the_right_way_up_alone_or_in_a_folder(tmp_path):
    register_heif_opener()
    turned = Image.Exif()
    turned[ExifTags.Base.Orientation] = 6
    Image.fromarray(bright_on_the_left()).save(photo := tmp_path / "IMG_1.HEIC", exif=turned.tobytes())
    (tmp_path / "._IMG_1.HEIC").write_bytes(b"what a Mac leaves on a stick")
    for picture in (read_picture(photo), FileCamera(tmp_path).capture().full()):
        assert (picture.shape, picture[:60].min() > 200) == ((128, 96, 3), True)
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (96, 128, 3), np.uint8)).save(photo)
    for length in (40, len(photo.read_bytes()) // 2):
        (tmp_path / "cut.heic").write_bytes(photo.read_bytes()[:length])
        with pytest.raises(HardwareError, match="or is damaged"):
            read_picture(tmp_path / "cut.heic")
