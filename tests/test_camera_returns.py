"""Whatever happens to the camera, play goes on by touch, and watching resumes by itself."""

from dataclasses import replace

import cv2
import pytest

from companion.app.at_once import AtOnce
from companion.app.camera_supervisor import HUNG_S
from companion.diagnostics.faults import Fault
from companion.setup.wizard.page import WizardStage
from companion.storage.config.equipment_file import EquipmentFile
from companion.storage.home import Home
from companion.vision.sighting import CameraState
from hardware import HardwareError
from hardware.camera.frame import Frame
from tests.support.evening import Evening, failing
from tests.support.household import Household
from tests.support.owner import Owner

LAPTOP, WEBCAM = "5986:2115", "1234:0059"


class Laptop:
    """It has a camera of its own, which looks at the players."""

    def __init__(self, home, plugged, equipment=None, *, knows_models=True):
        self.opened, self._plugged = [], plugged
        Home(home).save(equipment or EquipmentFile(camera="usb:2"))
        model_of = lambda name: self._plugged.get(name) if knows_models else None  # noqa: E731
        self.family = Household(
            home, cameras=tuple(plugged), open_camera=self._open, model_of=model_of
        ).calibrated()
        self._capture = self.family.rig.camera.capture
        self.family.rig.camera.capture = self._look

    def plug(self, plugged):
        self._plugged, self.family.cameras = plugged, tuple(plugged)

    def _open(self, name):
        self.opened.append(name)
        return self.family.rig.camera

    def _look(self):
        if not (model := self._plugged.get(self.opened[-1])):
            raise HardwareError("check its cable")
        frame = self._capture()
        return frame if model == WEBCAM else Frame.shrunk_from(frame.full() * 0 + 90, frame.time)


@pytest.mark.exam
@pytest.mark.parametrize(("knows_models", "back_as"), [(True, "usb:3"), (False, "usb:2")])
def test_a_laptops_own_camera_never_stands_in_for_the_tables(home, knows_models, back_as):
    laptop = Laptop(home, {"usb:0": LAPTOP, "usb:2": WEBCAM}, knows_models=knows_models)
    evening = Evening(laptop.family)
    laptop.plug({"usb:0": LAPTOP})
    assert evening.play() == (False, (Fault.CAMERA,))
    laptop.plug({"usb:0": LAPTOP, back_as: WEBCAM})
    assert (evening.recovers(), laptop.opened) == (True, ["usb:2", back_as])
    assert laptop.family.home.equipment().webcam == (WEBCAM if knows_models else None)


def test_a_camera_that_is_tried_at_the_start_gives_way_to_the_one_that_was_chosen(home):
    laptop = Laptop(home, {"usb:0": LAPTOP})
    evening = Evening(laptop.family)
    laptop.plug({"usb:0": LAPTOP, "usb:2": WEBCAM})
    assert (evening.recovers(), laptop.opened) == (True, ["usb:0", "usb:2"])


@pytest.mark.exam
def test_a_camera_that_comes_back_with_another_shape_of_picture_and_then_the_right_one(
    home, monkeypatch, caplog
):
    evening = Evening(family := Household(home).calibrated())
    capture = family.rig.camera.capture

    def narrow():
        frame = capture()
        return replace(frame, small=frame.small[:, :500], full=lambda: frame.full()[:, :1500])

    with monkeypatch.context() as patch:
        patch.setattr(family.rig.camera, "capture", failing(HardwareError("unplugged")))
        family.step()
        patch.setattr(family.rig.camera, "capture", narrow)
        family.step(60)
        assert Fault.CALIBRATION in evening.play(1)[1]
    assert (evening.recovers(), caplog.text.count("outside the picture")) == (True, 1)


@pytest.mark.exam
def test_play_goes_on_through_the_camera_when_its_picture_turns_in_mid_game(home):
    evening = Evening(family := Household(home).calibrated())
    capture = family.rig.camera.capture

    def turned():
        frame = capture()
        return Frame.shrunk_from(cv2.rotate(frame.full(), cv2.ROTATE_90_CLOCKWISE), frame.time)

    family.rig.camera.capture = turned
    assert (evening.recovers(), family.camera.picture.shape[:2]) == (True, (1366, 768))


def test_a_webcam_that_is_slow_to_open_neither_delays_the_window_nor_counts_as_hung(home, caplog):
    def open_slowly(name):
        family.clock.sleep(HUNG_S + 5)
        family.camera.check_for_a_hang()
        return family.rig.camera

    family = Household(home, open_camera=open_slowly, worker=AtOnce()).calibrated()
    began = family.clock()
    family.app.start()
    assert family.clock() == began
    capture = family.rig.camera.capture
    for capturing in (capture, failing(HardwareError("unplugged")), capture):
        family.rig.camera.capture = capturing
        family.step(12 if capturing is capture else 1)
    assert (family.camera.sighting.camera_state, "hangs" in caplog.text) == (CameraState.STILL, False)


@pytest.mark.exam
@pytest.mark.parametrize("stage", [WizardStage.AIM, WizardStage.PAWNS, WizardStage.TRIAL])
def test_the_wizard_goes_on_after_a_timeout(home, monkeypatch, stage):
    owner = Owner(home).wait()
    camera = owner.family.rig.camera
    monkeypatch.setattr(
        camera, "meter", lambda *_, focus=False: focus and setattr(camera, "lens_position", 1.4)
    )
    while owner.sheet:
        if owner.sheet.stage is stage:
            with monkeypatch.context() as patch:
                patch.setattr(camera, "capture", failing(HardwareError("check its ribbon")))
                assert owner.wait(2).driver.shows("Check its cable")
            assert (owner.wait(12).driver.shows("Check its cable"), owner.sheet.stage) == (False, stage)
        if owner.sheet.stage is WizardStage.PAWNS:
            owner.teach()
        else:
            owner.tap("Save" if owner.sheet.stage is WizardStage.TRIAL else "Next")
    assert owner.family.home.equipment().lens_position == 1.4
    camera.lens_position = None
    owner.family.switch_on().app.start()
    assert camera.lens_position == 1.4
