"""A phone as the camera."""

import zipfile
from contextlib import closing

import cv2
import pytest

from companion.diagnostics.report import write_report
from companion.setup.camera_choice import CameraChoice
from companion.storage.config.equipment_file import EquipmentFile
from companion.storage.home import Home
from hardware import HardwareError
from hardware.camera import open_camera, stream
from tests.support.phone_app import PhoneApp, number_in, numbered


@pytest.fixture
def app():
    with closing(PhoneApp()) as app:
        yield app


def test_a_slow_reader_skips_to_the_newest_picture(app):
    with closing(open_camera(app.address)) as camera:
        first = camera.capture()
        app.send_more(90)
        app.is_filming = False
        seen = [number_in(camera.capture())]
        while seen[-1] != app.sent:
            seen.append(number_in(camera.capture()))
    assert first.full().shape == (540, 960, 3)
    assert seen[0] > number_in(first) + 1


def test_it_reconnects_when_the_app_comes_back(app):
    with closing(open_camera(app.address)) as camera:
        camera.capture()
        app.close()
        with closing(PhoneApp(app.port, first=2000)):
            assert any(number_in(camera.capture()) > 2000 for _ in range(500))


def test_a_stream_that_changes_size_without_reconnecting_gives_pictures_of_the_new_size():
    size = [960, 540]
    with (
        closing(PhoneApp(picture=lambda number: cv2.resize(numbered(number), tuple(size)))) as app,
        closing(open_camera(app.address)) as camera,
    ):
        for size[:] in ([640, 480], [540, 960]):
            frames = (camera.capture() for _ in range(300))
            resized = next(frame for frame in frames if list(frame.full().shape[1::-1]) == size)
            assert any(number_in(frame) > number_in(resized) for frame in frames)


def test_an_app_that_has_gone_is_an_error_that_keeps_its_password(app, monkeypatch):
    address = app.address.replace("//", "//lea:sec@ret@") + "?key=secret"
    with closing(open_camera(app.address.replace("//", "//lea:secret@"))) as camera:
        monkeypatch.setattr(stream, "PATIENCE_S", 1)
        app.close()
        with pytest.raises(HardwareError, match=f"^{app.address} has no more pictures"):
            list(iter(camera.capture, None))
    for scheme in ("http", "rtsp"):
        with pytest.raises(
            HardwareError, match=f"no video comes from {app.address.replace('http', scheme)}: "
        ):
            open_camera(address.replace("http", scheme))


def test_a_report_holds_no_password(home):
    Home(home).save(EquipmentFile(camera="rtsp://lea:secret@127.0.0.1:8554/live"))
    with zipfile.ZipFile(write_report(Home(home), [])) as report:
        assert "camera: rtsp://127.0.0.1:8554/live" in report.read("equipment.yaml").decode()


def test_the_chosen_stream_outranks_a_laptops_own_camera_but_not_the_option():
    equipment = EquipmentFile(camera="http://127.0.0.1:8080/video")
    assert CameraChoice(lambda name: None).among(["usb:0"], equipment) == equipment.camera
    assert CameraChoice(None).among(["usb:0"], equipment) == "usb:0"
