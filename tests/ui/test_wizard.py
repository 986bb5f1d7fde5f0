"""The wizard, walked by injected touches."""

import numpy as np
import pytest

from companion.setup.wizard.page import WizardStage
from companion.setup.wizard.wizard import Wizard
from companion.storage.calibration_file import load
from companion.text import say
from hardware import HardwareError
from tests.support.owner import Owner
from tests.support.rooms import centred_on, refit, true_pixels
from tests.support.stock import LAYOUT


@pytest.mark.exam
def test_first_use_opens_the_wizard_and_the_automatic_way_ends_in_a_game(home):
    owner = Owner(home, cameras=("pi", "usb:0")).wait()
    assert owner.driver.shows("Which camera")
    assert owner.tap("USB camera 1", "Next", "Bridge G", "Next", "Mains: 50 Hz").driver.shows(
        "The picture is good"
    )
    assert owner.tap("Next").sheet.stage is WizardStage.OVERLAY
    assert owner.tap("Next", "Orange").teach().driver.shows("hidden. ")
    assert "bridge_2" in owner.sheet.hidden
    owner.drag(owner.sheet.marks["low_road_3"]).tap("Next").table.carry(
        "pink", LAYOUT.by_id["pit_b"].mm, lying=True
    )
    assert owner.wait(50).driver.shows("Pink: lying, in the ring")
    assert owner.sheet.pawns["pink"] == "pit_b"
    assert not owner.family.home.calibration.exists()

    assert owner.tap("Save").driver.shows("Test my table")
    assert owner.tap("Close").driver.shows("Who is playing")
    stored, equipment = load(owner.family.home.calibration), owner.family.home.equipment()
    assert centred_on(owner.table, stored) >= 0.97
    assert (list(stored.pawns), stored.hidden >= {"bridge_2", "low_road_3"}) == (
        ["red", "blue", "pink"],
        True,
    )
    assert (equipment.camera, equipment.mains_hz, equipment.missing) == ("usb:0", 60, ("bridge_2",))
    assert owner.tap("Red", "Blue", "Start").driver.shows("Board in sight")
    # The pieces are not asked again.
    assert owner.tap("Menu", "Calibrate the camera", "Next").sheet.stage is WizardStage.AIM


@pytest.mark.exam
def test_a_pawn_that_is_not_found_is_a_problem_and_holds_up_saving(home):
    owner = Owner(home).wait().tap("Next", "Next", "Next").teach().tap("Next").wait(20)
    assert (owner.sheet.can_go_on, owner.sheet.problems) == (True, ())
    owner.table.carry("red", (-90, 240, 0))
    assert owner.wait(60).sheet.problems == (say("wizard.unseen", pawns=["red"]),)
    assert [note.key for note in owner.sheet.notes] == ["wizard.seen"] * 3
    owner.family.camera.tell_wizard(Wizard.go_on)
    assert (owner.wait().sheet.can_go_on, owner.family.home.calibration.exists()) == (False, False)
    assert owner.tap("Save anyway").family.home.calibration.exists()


@pytest.mark.exam
def test_with_one_marble_lost_and_the_others_replaced_it_needs_no_help(home):
    owner = Owner(home).wait()
    refit(owner.table, marble=(90, 170, 60))
    del owner.table.pieces["marble_south"]
    assert owner.tap("Marble A", "Next", "Next").sheet.stage is WizardStage.OVERLAY
    owner.tap("Next").teach().tap("Next", "Save")
    assert centred_on(owner.table, load(owner.family.home.calibration)) >= 0.97


@pytest.mark.exam
def test_with_no_marble_in_sight_it_goes_by_landmarks_and_dragging(home):
    owner = Owner(home).wait()
    for marble in LAYOUT.perches:
        del owner.table.pieces[marble]
    assert owner.tap("Marble A", "Next", "Next").driver.shows("Touch the start, ringed")
    true, size = true_pixels(owner.table), owner.table.room.lens.size
    assert owner.drag((0.9, 0.9)).tap("Back").sheet.landmark == "start"
    while owner.sheet.landmark:
        owner.drag((0.5, 0.5), true[owner.sheet.landmark] / size + 0.004)
    assert (owner.sheet.stage, owner.sheet.problems) == (WizardStage.OVERLAY, ())

    before = dict(owner.sheet.marks)
    after = owner.drag(before["cave_4"], np.add(before["cave_4"], (0.02, 0))).sheet.marks
    assert after["cave_4"] == pytest.approx(np.add(before["cave_4"], (0.02, 0)), abs=0.002)
    owner.drag(after["cave_4"], before["cave_4"]).tap("Next").teach().tap("Next", "Save")
    stored = load(owner.family.home.calibration)
    assert (centred_on(owner.table, stored) >= 0.97, "marble_south" in stored.perches) == (True, False)
    assert "marble_south" not in {lane.marble for lane in owner.family.referee._game.board.lanes}


@pytest.mark.exam
def test_back_retraces_every_page_and_leaving_keeps_the_old_calibration(home):
    owner = Owner(home, calibrated=True).wait()
    old = owner.family.home.calibration.read_bytes()
    owner.tap("Menu", "Calibrate the camera", "Next", "Next", "Next").teach().tap("Next")
    pages = [owner.sheet.stage] + [owner.tap("Back").sheet.stage for _ in range(5)]
    assert pages == [
        WizardStage.TRIAL,
        WizardStage.BLIND,
        WizardStage.PAWNS,
        WizardStage.OVERLAY,
        WizardStage.AIM,
        WizardStage.PIECES,
    ]
    assert owner.tap("Leave", "Red", "Blue", "Start").driver.shows("Board in sight")
    assert owner.family.home.calibration.read_bytes() == old


@pytest.mark.exam
def test_an_absent_pawn_and_look_alikes_are_pointed_out(home):
    owner = Owner(home).wait().tap("Next", "Next", "Next")
    assert owner.tap("Next").driver.shows("I do not see this pawn in its ring: Red")
    pawns = owner.table.room.box.pawns
    refit(owner.table, pawns=pawns | {"orange": pawns["red"]})
    assert owner.teach().driver.shows("I may mix them up: Red and Orange")
    assert owner.tap("Next").sheet.stage is WizardStage.BLIND


@pytest.mark.exam
def test_a_damaged_calibration_opens_the_wizard_and_is_left_as_it_is(home):
    (home / "calibration.zip").write_bytes(b"damaged")
    assert Owner(home).wait().tap("Leave").driver.shows("Who is playing")
    assert (home / "calibration.zip").read_bytes() == b"damaged"


@pytest.mark.exam
def test_a_camera_that_stops_midway_is_reported(home, monkeypatch):
    def unplugged():
        raise HardwareError("gone")

    owner = Owner(home).wait().tap("Next")
    monkeypatch.setattr(owner.family.rig.camera, "capture", unplugged)
    assert owner.tap("Next").driver.shows("The camera gives no picture")
    assert owner.sheet.notes == ()
    assert owner.tap("Leave").driver.shows("Who is playing")


@pytest.mark.parametrize("present", [[], ["usb:0"]])
@pytest.mark.exam
def test_a_phone_can_be_the_camera(home, present):
    address = "http://127.0.0.1:8080/video"

    def open_camera(name):
        if name not in (address, *present):
            raise HardwareError("gone")
        return owner.family.rig.camera

    owner = Owner(home, find_cameras=lambda: present, model_of=lambda name: None)
    owner.family.camera.thread._open_camera = open_camera
    owner.tap(*["Next", "Another camera"] if present else ["Menu", "Calibrate the camera"])
    owner.tap("Use a phone", *"127.0.0.1:8080/vide", "OK")
    assert owner.driver.shows("No video comes from that address")
    owner.tap("Use a phone").driver.type("o")
    owner.tap("OK", "Next")
    if not present:
        owner.tap("Next")
    owner.tap("Next", "Next").teach().tap("Next", "Save")
    assert owner.family.home.equipment().camera == address
    owner.driver.close()
    owner.family.switch_on().app.start()
    assert owner.family.step().camera.thread.camera_name == address
