from dataclasses import replace

import cv2
import numpy as np
import pytest
import yaml

from calibration import CalibrationError, Problem
from calibration.dragging import dragged
from calibration.fit import GOOD_AGREEMENT, calibrate_by_hand, landmarks
from companion.storage.calibration_file import load, save
from companion.vision.calibrating import calibrate
from hardware.mock.box import GameBox
from hardware.mock.room import Room
from tests.support.rooms import centred_on, refit, rig_in, share_centred, true_pixels
from tests.support.stock import LAYOUT, SHARED, needs_shared
from tests.tools.calibration_trials import trial


@pytest.fixture(scope="module")
def rig():
    return rig_in(Room.random(LAYOUT, 4, max_turn_deg=180, max_tilt_deg=25))


@pytest.fixture(scope="module")
def calibration(rig):
    return rig.calibrate()


def picture_of(rig, pawns=None, without=()):
    rig.table.set_up(pawns or {})
    for piece in without:
        del rig.table.pieces[piece]
    return rig.camera.capture().full()


# Among them: spotted and red cloths, a wide lens close up, a pit that passes for a marble.
@pytest.mark.exam
@pytest.mark.parametrize("seed", [0, 1, 2, 46, 63, 90, 134, 147])
def test_a_random_set_up_fits_with_no_tap(seed):
    outcome, detail, _ = trial(seed)
    assert outcome == "fitted", detail


@pytest.mark.exam
@pytest.mark.parametrize("seed", [1069, 3179])
def test_in_a_view_too_slanted_for_the_far_trails_no_wrong_place_is_claimed(seed):
    assert trial(seed)[0] != "wrongly claimed"


@pytest.mark.exam
def test_red_paint_that_passes_for_one_striped_marble_does_not_give_half_a_fit():
    seed = 26483913
    box = GameBox.random(seed, tuple(LAYOUT.perches))
    rig = rig_in(replace(Room.random(LAYOUT, seed), box=box, overhung=("low_road_1",)))
    assert centred_on(rig.table, calibrate(LAYOUT, picture_of(rig))) >= 0.97


@needs_shared
@pytest.mark.parametrize("quarter_turns", [0, 1, 2])
def test_the_photograph_fits_the_surveys_pixels(quarter_turns):
    survey = yaml.safe_load((SHARED / "board/survey.yaml").read_text())
    places = survey["places"] + [space for trail in survey["trails"].values() for space in trail["spaces"]]
    true, photo = {place["id"]: place["px"] for place in places}, cv2.imread(str(SHARED / "board/photo.jpg"))
    for _ in range(quarter_turns):
        true = {name: (y, photo.shape[1] - 1 - x) for name, (x, y) in true.items()}
        photo = np.ascontiguousarray(np.rot90(photo))
    assert share_centred(calibrate(LAYOUT, photo).pixels(), true, five_mm_px=24) >= 0.97


def with_a_counter(colour):
    return lambda folder, true: cv2.circle(
        cv2.imread(str(folder / "setup.jpg")), true["beach_3"], 18, colour, -1
    )


LIVING_ROOMS = {
    "a red counter": with_a_counter((30, 30, 200)),
    "a white counter": with_a_counter((240, 240, 240)),
    "pawns left on": lambda folder, true: cv2.imread(str(folder / "teach.jpg")),
    "a mirror": lambda folder, true: cv2.flip(cv2.imread(str(folder / "setup.jpg")), 1),
}


@needs_shared
@pytest.mark.parametrize("what", LIVING_ROOMS)
def test_the_real_board_is_found_in_spite_of(what):
    folder = SHARED / "scenes/overhead"
    truth = yaml.safe_load((folder / "truth.yaml").read_text())
    true, picture = truth["places_px"], LIVING_ROOMS[what](folder, truth["places_px"])
    if what == "a mirror":
        true = {name: (picture.shape[1] - 1 - x, y) for name, (x, y) in true.items()}
    assert share_centred(calibrate(LAYOUT, picture).pixels(), true, truth["five_mm_px"]) >= 0.97


@pytest.mark.parametrize("rock", [(55, 120, 205), (140, 100, 110)], ids=["orange", "greyish"])
def test_a_space_under_a_ridge_is_marked_hidden(rock):
    rig = rig_in(replace(Room.random(LAYOUT, 1), overhung=("thunder_5",)))
    rig.table.crags = [(at, rock) for at, _ in rig.table.crags]
    calibration = calibrate(LAYOUT, picture_of(rig))
    assert ("thunder_5" in calibration.hidden, len(calibration.hidden) < 6) == (True, True)


@pytest.mark.exam
def test_marbles_of_other_colours_serve_as_well():
    rig = rig_in(Room.random(LAYOUT, 2))
    refit(rig.table, replaced={"marble_south": (190, 90, 20), "marble_east": (60, 170, 40)})
    calibration = calibrate(LAYOUT, picture_of(rig))
    assert (centred_on(rig.table, calibration) >= 0.97, set(calibration.perches)) == (
        True,
        set(LAYOUT.perches),
    )


@pytest.mark.exam
def test_a_board_with_its_marbles_in_view_but_a_side_cut_off_is_refused():
    rig = rig_in(Room.random(LAYOUT, 1, max_turn_deg=0))
    edge = round(true_pixels(rig.table)["bridge_1"][0])
    with pytest.raises(CalibrationError) as refused:
        calibrate(LAYOUT, picture_of(rig)[:, edge:].copy())
    assert refused.value.problem is Problem.CUT_OFF


def test_with_a_marble_missing_clumsy_taps_on_landmarks_do_as_well(rig):
    picture, true = picture_of(rig, without=["marble_east"]), true_pixels(rig.table)
    slips = np.random.default_rng(0).uniform(-16, 16, (5, 2))
    calibration = calibrate_by_hand(
        LAYOUT, picture, {p: true[p] + s for p, s in zip(landmarks(LAYOUT), slips, strict=True)}
    )
    assert centred_on(rig.table, calibration) >= 0.97
    assert set(calibration.perches) == set(LAYOUT.perches) - {"marble_east"}


def test_landmarks_on_a_picture_with_no_trails_are_not_called_good(rig):
    true = true_pixels(rig.table)
    taps = {place: true[place] for place in landmarks(LAYOUT)}
    assert calibrate_by_hand(LAYOUT, np.full((1296, 2304, 3), 120, np.uint8), taps).agreement < GOOD_AGREEMENT


def test_landmarks_tapped_in_a_muddle_are_refused(rig):
    true, names = true_pixels(rig.table), landmarks(LAYOUT)
    with pytest.raises(CalibrationError, match="landmarks"):
        calibrate_by_hand(
            LAYOUT, picture_of(rig), dict(zip(names, (true[p] for p in reversed(names)), strict=True))
        )


def test_a_dragged_place_takes_its_neighbours_but_not_one_dragged_before(calibration):
    before = {name: np.array(pixel) for name, pixel in calibration.pixels().items()}
    after = dragged(
        calibration, {"thunder_4": before["thunder_4"], "thunder_5": before["thunder_5"] + (20, 0)}
    ).pixels()
    shift = {name: np.linalg.norm(after[name] - before[name]) for name in before}
    assert (shift["thunder_5"], shift["thunder_4"], shift["dock"]) == pytest.approx((20, 0, 0), abs=0.3)
    assert 20 > shift["thunder_6"] > shift["thunder_7"] > 1


def test_the_places_behind_the_idol_are_known(calibration):
    assert "blister_17" in calibration.hidden
    assert len(calibration.hidden) < 6


def test_a_calibration_comes_back_whole_and_updates_leave_its_picture_alone(calibration, tmp_path):
    path = tmp_path / "réglage"
    save(calibration, path)
    first = load(path)
    assert vars(replace(first, bare_board=None)) == vars(replace(calibration, bare_board=None))
    save(first.with_points({"beach_8": (1, 2, 3)}), path, same_picture=True)
    assert load(path).places["beach_8"].point == (1, 2, 3)
    assert np.array_equal(load(path).bare_board, first.bare_board)
