"""Pictures from the calibrated spot that are turned, or cut to another shape."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration import CalibrationError
from calibration.reframing import reframed
from companion.simulation.rig import Rig, SimulatedClock
from companion.vision.playback import sightings_in
from companion.vision.reader import Reader
from companion.vision.sighting import CameraState
from hardware.camera.frame import Frame
from hardware.mock.room import Room
from tests.support.command_line import json_of, vulkar
from tests.support.stock import BOARD, LAYOUT
from tests.support.videos import write_video

PAWNS = {"blue": "thunder_9", "red": "viper_3", "pink": "start", "orange": "gully_3"}


def turned(picture, quarters=1):
    return np.ascontiguousarray(np.rot90(picture, quarters))


def as_4_3(picture):
    """The same view with more of the table above and below, as a phone's photo has."""
    band = (picture.shape[1] * 3 // 4 - len(picture)) // 2
    return cv2.copyMakeBorder(picture, band, band, 0, 0, cv2.BORDER_CONSTANT, value=(60, 80, 100))


def places(sighting):
    return {name: pawn.place for name, pawn in sighting.pawns.items()}


@pytest.mark.parametrize("mirrored", [False, True])
def test_every_place_is_where_the_turned_cut_and_shrunk_picture_shows_it(scene, mirrored):
    calibration, picture = scene.calibration, scene.camera.capture().full()
    if mirrored:
        lens, bare = replace(calibration.lens, mirrored=True), calibration.bare_board[:, ::-1].copy()
        calibration, picture = calibration.changed(lens=lens, bare_board=bare), picture[:, ::-1]
    cut = picture[:, 200:-160]
    x, y = (calibration.lens.project(calibration.points) - (200, 0)).T
    expected = (np.column_stack([y, cut.shape[1] - 1 - x]) + 0.5) * 0.75 - 0.5
    suited = reframed(
        calibration, cv2.resize(turned(cut), None, fx=0.75, fy=0.75, interpolation=cv2.INTER_AREA)
    )
    errors_mm = np.linalg.norm(suited.lens.project(suited.points) - expected, axis=1)
    assert (errors_mm / suited.lens.px_per_mm(suited.points)).max() < 2
    assert suited.lens.position == pytest.approx(calibration.lens.position)


def test_a_picture_of_another_shape_with_no_board_or_half_of_it_is_not_believed(scene):
    picture = scene.camera.capture().full()
    elsewhere = cv2.resize(np.random.default_rng(0).integers(0, 255, (90, 120, 3), np.uint8), (1200, 900))
    assert Reader(scene.calibration).read(elsewhere).sighting.camera_state is CameraState.LOST
    with pytest.raises(CalibrationError, match="spaces are outside the picture"):
        Reader(scene.calibration).read(picture[:, : picture.shape[1] // 2])


def test_the_pawns_are_followed_while_the_picture_changes_shape_and_back(scene):
    scene.table.set_up(PAWNS)
    picture = scene.camera.capture().full()
    views = [view for view in (picture, turned(picture), as_4_3(picture), picture) for _ in range(7)]
    frames = (Frame.shrunk_from(view, number / 10) for number, view in enumerate(views))
    sightings = sightings_in(frames, scene.calibration, LAYOUT)
    at_rest = [sighting for sighting in sightings if sighting.camera_state is not CameraState.MOVING]
    assert [(places(sighting), sighting.flight) for sighting in at_rest] == [(PAWNS, None)] * 4


@pytest.mark.exam
def test_a_fireball_is_judged_in_a_turned_16_9_video_with_skipped_frames_after_4_3_photos(tmp_path):
    rig = Rig(LAYOUT, Room.random(LAYOUT, 2, max_turn_deg=180), clock := SimulatedClock(), clock.sleep)
    setup, lesson = tmp_path / "setup.jpg", tmp_path / "lesson.jpg"
    rig.table.set_up({})
    cv2.imwrite(str(setup), as_4_3(rig.camera.capture().full()))
    rig.table.set_up({"red": "witchlord_2", "blue": "witchlord_5"})
    cv2.imwrite(str(lesson), turned(as_4_3(rig.camera.capture().full())))
    json_of(
        "calibrate", "--image", setup, "--teach", lesson, "--pawn=red=witchlord_2", "--pawn=blue=witchlord_5"
    )

    def shots():
        def shot():
            frame = rig.camera.capture()
            return cv2.resize(frame.full(), (1536, 864), interpolation=cv2.INTER_AREA), frame.time

        rig.table.set_up({"blue": "thunder_9", "red": "viper_3"})
        yield shot()
        clock.sleep(0.6)  # for which the video has no frame
        lane = next(lane for lane in BOARD.lanes if "thunder_9" in lane.places)
        rig.table.roll(lane.marble, lane.places)
        while rig.table.busy:
            yield shot()
        yield shot()

    video = write_video(tmp_path / "roll.mp4", shots(), claimed_rate=1000, clockwise_turns=3)
    assert "rolled (red missed, blue hit)" in vulkar("observe", video).stdout
