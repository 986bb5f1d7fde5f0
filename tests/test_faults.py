"""Whatever breaks, the game goes on, with a notice and a line in the log."""

import errno
import os
import signal

import pytest

from companion.diagnostics.faults import Fault
from companion.referee.commands import Source
from companion.storage.games.archive import Archive
from companion.vision.reader import Reader
from companion.vision.sighting import CameraState
from hardware import HardwareError
from hardware.buttons import ButtonBox
from hardware.gpio import pi_pin_factory
from tests.support.evening import SEATS, Evening, failing
from tests.support.household import Household


@pytest.fixture
def family(home):
    return Household(home).calibrated()


def test_a_camera_that_is_missing_at_the_start_is_taken_when_it_comes(family, caplog):
    family.camera.cameras = family.cameras = ()
    evening = Evening(family)
    assert evening.play() == (False, (Fault.CAMERA,))
    assert caplog.text.count("no camera was found") == 1
    family.cameras = ("pi",)
    assert evening.recovers()


def test_a_camera_that_is_unplugged_and_then_busy_is_taken_back(family, monkeypatch, caplog):
    evening = Evening(family)
    assert evening.play() == (True, ())
    with monkeypatch.context() as patch:
        patch.setattr(family.rig.camera, "capture", failing(HardwareError("check its ribbon")))
        patch.setattr(family, "open_camera", failing(HardwareError("in use by another program")))
        assert evening.play() == (False, (Fault.CAMERA,))
    assert all(cause in caplog.text for cause in ("ribbon", "another program"))
    assert evening.recovers()


def test_a_camera_that_hangs_its_thread_is_done_without(family, monkeypatch, caplog):
    evening = Evening(family)
    with monkeypatch.context() as patch:
        patch.setattr(
            family.camera.thread,
            "step",
            lambda: family.table.advance(family.clock.sleep(0.5) or family.clock()),
        )
        family.step(20)
        assert (evening.play(), family.view.camera_state) == (
            (False, (Fault.CAMERA,)),
            CameraState.OFF,
        )
    assert ("the camera hangs" in caplog.text, evening.recovers()) == (True, True)


def test_an_exception_in_the_vision_code(family, monkeypatch, caplog):
    evening = Evening(family)
    with monkeypatch.context() as patch:
        patch.setattr(Reader, "read", failing(IndexError("a slip")))
        assert evening.play() == (False, (Fault.VISION,))
    assert ("IndexError: a slip" in caplog.text, evening.recovers()) == (True, True)


def test_a_damaged_calibration_gives_way_to_its_last_good_copy(family, home):
    family.home.calibration.write_bytes(b"PK and then nothing")
    assert Evening(family).play() == (True, (Fault.RECOVERED,))
    family.home.save_calibration(family.camera.calibration, refined=True)
    assert (home / "calibration.zip.damaged-1").read_bytes() == b"PK and then nothing"


def test_no_gpio(home, caplog):
    family = Household(home, cameras=(), pin_factory=lambda: pi_pin_factory(99))
    family.controls = family.controls._replace(
        press=lambda key: [family.app.press(Source.SCREEN, key, down) for down in (True, False)]
    )
    assert (Evening(family).play(), "without the button box" in caplog.text) == (
        (False, (Fault.BUTTONS,)),
        True,
    )


def test_an_exception_in_a_button_callback_or_an_led(home, monkeypatch, caplog):
    evening = Evening(family := Household(home, cameras=()))
    with monkeypatch.context() as patch:
        patch.setattr("companion.app.application.Press", failing(KeyError("a slip")))
        family.fingers.press(0)
    monkeypatch.setattr(ButtonBox, "light", failing(OSError("an LED")))
    assert evening.play() == (False, (Fault.INTERNAL,))
    assert all(cause in caplog.text for cause in ("a slip", "an LED"))


def test_a_full_disk_loses_nothing_once_there_is_room(home, caplog):
    resource, evening = pytest.importorskip("resource"), Evening(family := Household(home, cameras=()))
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))  # no file may grow
    try:
        family.app.change_setting("sound.volume", 10)
        during = evening.play()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert (during, evening.play(), caplog.text.count("not being saved")) == (
        (False, (Fault.SAVING,)),
        (False, ()),
        1,
    )
    stored = Archive(home).unfinished().resume.history.entries
    assert [entry.state for entry in stored] == [entry.state for entry in family.history.entries]


def test_a_read_only_disk(home, monkeypatch):
    family = Household(home, cameras=())
    monkeypatch.setattr("pathlib.Path.mkdir", failing(OSError(errno.EROFS, os.strerror(errno.EROFS))))
    family.app.new_game(SEATS)
    assert Evening(family).play() == (False, (Fault.SAVING,))
