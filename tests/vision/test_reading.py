import cv2
import numpy as np
import pytest

from calibration.model import Look
from companion.vision.briefing import Briefing
from companion.vision.network import Network
from companion.vision.pieces.detector import TopView
from companion.vision.pipeline import Pipeline
from companion.vision.reader import Reader
from companion.vision.sighting import CameraState, JewelSighting
from hardware.mock.scene import Shape
from tests.support.stock import BOARD, LAYOUT

PAWNS = ["red", "blue", "orange", "pink"]


def places(sighting):
    return {name: pawn.place for name, pawn in sighting.pawns.items()}


def test_a_pawn_is_found_on_every_place(scene):
    everywhere = [place for place in LAYOUT.by_id if place not in {"vulkar_point", *scene.calibration.hidden}]
    reader = Reader(scene.calibration)
    for first in range(34):
        pawns = dict(zip(PAWNS, everywhere[first::34], strict=False))
        scene.table.set_up(pawns)
        seen = places(reader.read(scene.camera.capture().full()).sighting)
        assert {name: seen[name] for name in pawns} == pawns


def test_four_pawns_share_the_start(scene):
    scene.table.set_up(dict.fromkeys(PAWNS, "start"))
    assert places(scene.read()) == dict.fromkeys(PAWNS, "start")


def test_a_red_pawn_lying_in_a_red_pit(scene):
    scene.table.set_up({"red": "start", "blue": "thunder_4"})
    scene.table.carry("red", LAYOUT.by_id["pit_b"].mm, lying=True)
    pawns = scene.read().pawns
    assert (pawns["red"].place, pawns["red"].standing, pawns["blue"].standing) == ("pit_b", False, True)


@pytest.mark.parametrize("piece", ["marble_south", "jewel"])
def test_other_red_things_on_the_trail_are_not_the_red_pawn(scene, piece):
    scene.table.set_up({"red": "viper_3"})
    scene.table.carry(piece, LAYOUT.by_id["beach_6"].mm)
    assert places(scene.read())["red"] == "viper_3"


@pytest.mark.parametrize("lane", [BOARD.lanes[0], BOARD.lanes[7]], ids=lambda lane: lane.marble)
def test_a_rolled_marble_is_missed_from_its_perch_and_seen_loose(scene, lane):
    scene.table.set_up({})
    scene.table.roll(lane.marble, lane.places)
    sighting = scene.read()
    assert (sighting.marbles, sighting.loose_marbles) == ({p: p != lane.marble for p in LAYOUT.perches}, 1)


@pytest.mark.parametrize("pawn", PAWNS)
def test_the_ground_that_the_jewel_uncovers_is_not_part_of_a_pawn(scene, pawn):
    scene.table.set_up({pawn: "vulkar_point"})
    scene.table.carry("jewel", (-60, 240))
    pawns = scene.read().pawns
    assert {name: (p.place, p.standing) for name, p in pawns.items() if p.place} == {
        pawn: ("vulkar_point", True)
    }


@pytest.mark.parametrize("burden", [Shape.JEWEL, Shape.TOKEN])
@pytest.mark.parametrize("pawn", ["red", "blue"])
def test_a_pawn_is_found_with_something_in_its_arms(scene, pawn, burden):
    for place in ("chute_10", "bridge_1", "viper_1", "dock"):
        scene.table.set_up({pawn: place})
        scene.table.load(pawn, burden)
        seen = scene.read().pawns[pawn]
        assert (seen.place, seen.standing is not False) == (place, True)


@pytest.mark.parametrize("place", ["thunder_5", "bridge_1"])
def test_the_jewel_is_seen_to_leave_the_idol_and_lie_on_a_place(scene, place):
    scene.table.set_up({"red": "start"})
    assert scene.read().jewel == JewelSighting(with_idol=True)
    scene.table.carry("jewel", LAYOUT.by_id[place].mm)
    jewel = scene.read().jewel
    assert (jewel.with_idol, place in jewel.beside) == (False, True)


def test_a_small_vivid_thing_that_has_not_moved_is_unchanged():
    board = cv2.circle(np.full((60, 60, 3), (60, 120, 40), np.uint8), (30, 30), 8, (30, 20, 200), -1)
    assert TopView(board, board, np.zeros((2, 60, 60))).is_unchanged(np.array([30, 30]), 9)


def test_the_jewel_is_not_taken_for_a_pawn_left_on_the_board(scene):
    assert scene.calibration.clutter == ()


def test_a_sweet_of_a_pawns_colour_is_learnt_to_be_no_pawn(scene):
    reader, expected = Reader(scene.calibration), {"blue": "beach_5"}
    scene.table.set_up(expected)
    scene.table.drop_sweet("sweet", scene.table.room.box.pawns["blue"], LAYOUT.by_id["viper_3"].mm)
    scene.read()
    reader.read(scene.camera.capture().full(), briefing=Briefing(expected))
    for place in ("beach_5", "beach_7"):
        scene.table.carry("blue", LAYOUT.by_id[place].mm)
        scene.read()
        assert (
            places(reader.read(scene.camera.capture().full(), briefing=Briefing(expected)).sighting)["blue"]
            == place
        )


def test_only_what_has_changed_is_read_again_and_the_answer_is_the_same(scene, monkeypatch):
    reader, pixels, run = Reader(scene.calibration), [], Network.__call__
    monkeypatch.setattr(
        Network, "__call__", lambda net, layers: pixels.append(layers[0].size) or run(net, layers)
    )
    scene.table.set_up({"red": "beach_5", "blue": "viper_3"})
    reader.read(scene.camera.capture().full())
    whole = sum(pixels)
    scene.table.carry("red", LAYOUT.by_id["gully_3"].mm)
    afresh = scene.read()
    pixels.clear()
    assert places(reader.read(scene.camera.capture().full()).sighting) == places(afresh)
    assert sum(pixels) < whole / 4


@pytest.mark.parametrize("beside", ["witchlord_4", "witchlord_step", "chute_11", "cave_5"])
def test_a_pawn_that_leaves_a_perchs_side_takes_nothing_with_it_and_leaves_nothing(scene, beside):
    reader = Reader(scene.calibration)
    scene.table.set_up({"red": beside})
    reader.read(scene.camera.capture().full())
    scene.table.carry("red", LAYOUT.by_id["beach_5"].mm)
    scene.read()
    picture = scene.camera.capture().full()
    reading, afresh = reader.read(picture), Reader(scene.calibration).read(picture)
    red = reading.sighting.pawns["red"]
    assert (red.place, red.rivals < 0.01) == ("beach_5", True)
    assert len(reading.marbles) == len(afresh.marbles) > 0


def test_any_detector_can_be_put_in(scene):
    class Blind:
        def detect(self, view):
            return []

    scene.table.set_up({"red": "start"})
    assert places(
        Reader(scene.calibration, detector=Blind()).read(scene.camera.capture().full()).sighting
    ) == dict.fromkeys(PAWNS)


def test_a_calibration_that_knows_colours_alone_finds_the_pawns(scene):
    colours = {name: Look(look.colour) for name, look in scene.calibration.pawns.items()}
    pawns = dict(zip(PAWNS, ("beach_5", "viper_3", "chute_9", "pit_b"), strict=True))
    scene.table.set_up(pawns)
    assert (
        places(Reader(scene.calibration.changed(pawns=colours)).read(scene.camera.capture().full()).sighting)
        == pawns
    )


def test_a_still_hand_blocks_the_reading(scene):
    scene.table.set_up({"red": "start"})
    scene.table.hold("red", LAYOUT.by_id["blister_12"].mm)
    assert scene.read().camera_state is CameraState.HAND


def test_a_covered_lens_is_not_an_empty_board(scene):
    assert (
        Reader(scene.calibration).read(np.zeros((1296, 2304, 3), np.uint8)).sighting.camera_state
        is CameraState.LOST
    )


def test_the_board_is_read_once_after_the_hand_has_left(scene):
    scene.table.set_up({"red": "start"})
    sightings = []
    pipeline = Pipeline(
        scene.calibration, LAYOUT, lambda seen: sightings.append((seen.camera_state, places(seen).get("red")))
    )
    for frame in range(45):
        if frame == 10:
            scene.table.carry("red", LAYOUT.by_id["witchlord_5"].mm)
        pipeline.look(scene.camera.capture(), scene.camera)
    assert sightings == [
        (CameraState.STILL, "start"),
        (CameraState.MOVING, None),
        (CameraState.STILL, "witchlord_5"),
    ]
