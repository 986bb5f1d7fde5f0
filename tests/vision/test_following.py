"""What the pipeline makes of movement: hands, shadows and marbles."""

from concurrent.futures import Future
from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.vision.marbles.flight import Fate
from companion.vision.pipeline import Pipeline
from companion.vision.scene.arms import ArmFinder, ArmTimer
from companion.vision.sighting import CameraState
from hardware.mock.room import Room
from hardware.mock.scene import Light, Shape
from tests.support.rooms import refit, rig_in
from tests.support.stock import BOARD, LAYOUT, SHARED, needs_shared

THUNDER = next(lane for lane in BOARD.lanes if "thunder_7" in lane.places)


class Watch:
    def __init__(self, scene, worker=None, **pawns):
        self.scene, self.table, self.sightings = scene, scene.table, []
        scene.table.set_up(pawns)
        self.pipeline = Pipeline(scene.calibration, LAYOUT, self.sightings.append, worker=worker)

    def frames(self, count=1):
        for _ in range(count):
            self.pipeline.look(self.scene.camera.capture(), self.scene.camera)
        return self

    def settled(self):
        while self.table.busy:
            self.frames()
        return self.frames(16).sightings[-1]


@pytest.mark.parametrize("lane", BOARD.lanes, ids=lambda lane: f"{lane.marble} to {lane.places[-1]}")
def test_each_marble_is_named(scene, lane):
    watch = Watch(scene).frames(8)
    watch.table.roll(lane.marble, lane.places)
    assert watch.settled().flight.streaks[0].marble == lane.marble


def test_the_path_and_any_marble_set_off_are_followed(scene):
    watch = Watch(scene).frames(8)
    lane = BOARD.lanes[0]
    watch.table.roll(lane.marble, lane.places)
    streaks = watch.settled().flight.streaks
    assert {streak.marble for streak in streaks} == watch.table.rolled.marbles
    assert len(set(streaks[0].places) & set(lane.places)) > 0.6 * len(lane.places)


def test_a_hit_is_remembered_though_the_pawn_is_stood_back_at_once(scene):
    watch = Watch(scene, blue="thunder_11", pink="viper_3").frames(8)
    watch.table.roll(THUNDER.marble, THUNDER.places)
    while not watch.table.rolled.moved:
        watch.frames()
    watch.table.carry("blue", LAYOUT.by_id["thunder_11"].mm)
    sighting = watch.settled()
    fates = {name: passage.fate for name, passage in sighting.flight.pawns.items()}
    assert (fates, sighting.pawns["blue"].standing) == ({"blue": Fate.KNOCKED, "pink": Fate.INTACT}, True)


@pytest.mark.exam
@pytest.mark.parametrize(
    "box", [{"stripe": (215, 220, 235)}, {"replaced": {"marble_east": (190, 90, 20)}}], ids=str
)
def test_a_striped_or_replaced_marble_is_followed(box):
    rig = rig_in(Room.random(LAYOUT, 2))
    refit(rig.table, **box)
    watch = Watch(SimpleNamespace(calibration=rig.calibrate(), table=rig.table, camera=rig.camera)).frames(8)
    watch.table.roll(THUNDER.marble, THUNDER.places)
    streak = watch.settled().flight.streaks[0]
    assert (streak.marble, len(streak.path) > 6) == ("marble_east", True)


def test_a_red_pawn_being_moved_is_no_marble(scene):
    watch = Watch(scene, red="thunder_2").frames(8)
    watch.table.carry("red", LAYOUT.by_id["beach_6"].mm)
    assert watch.settled().flight is None


def test_a_marble_that_is_carried_on_to_the_board_has_not_rolled(scene):
    watch = Watch(scene).frames(8)
    watch.table.drop_sweet("sweet", scene.table.room.box.marble, LAYOUT.by_id["witchlord_8"].mm)
    watch.table.pieces["sweet"] = replace(watch.table.pieces["sweet"], shape=Shape.MARBLE)
    sighting = watch.settled()
    assert (sighting.loose_marbles, sighting.flight) == (1, None)


def test_a_marble_is_followed_while_a_slow_reading_is_under_way(scene):
    class Worker:
        busy = False

        def submit(self, job):
            self.future, self.job = Future(), job
            if not self.busy:
                self.future.set_result(job())
            return self.future

    watch = Watch(scene, worker := Worker(), blue="start").frames(8)
    worker.busy = True
    watch.table.carry("blue", LAYOUT.by_id["viper_3"].mm)
    assert watch.settled().camera_state is CameraState.MOVING
    watch.table.roll(THUNDER.marble, THUNDER.places)
    watch.settled()
    worker.busy = False
    worker.future.set_result(worker.job())
    assert "thunder_11" in watch.settled().flight.streaks[0].places


def test_a_move_is_reported_within_half_a_second_of_the_hand_leaving(scene):
    watch = Watch(scene, blue="start").frames(8)
    watch.table.carry("blue", LAYOUT.by_id["witchlord_4"].mm, linger_s=1)
    while watch.table.busy:
        watch.frames()
    assert watch.frames(5).sightings[-1].pawns["blue"].place == "witchlord_4"


def test_a_resting_hand_covers_only_the_places_near_it(scene):
    watch = Watch(scene, blue="beach_3").frames(8)
    watch.table.rest_a_hand(0, LAYOUT.by_id["witchlord_8"].mm)
    sighting = watch.frames(30).sightings[-1]
    assert (sighting.camera_state, sighting.pawns["blue"].place) == (CameraState.HAND, "beach_3")
    assert sighting.covered & {"witchlord_8", "beach_3"} == {"witchlord_8"}


def test_the_table_is_read_though_an_arm_seems_to_come_and_go(scene, monkeypatch):
    watch, rng = Watch(scene, blue="start").frames(8), np.random.default_rng(0)
    note = ArmTimer.note
    monkeypatch.setattr(
        ArmTimer, "note", lambda self, time, arms: note(self, time, rng.random(arms.shape) < 0.1)
    )
    watch.table.carry("blue", LAYOUT.by_id["witchlord_4"].mm)
    assert watch.settled().camera_state is CameraState.STILL


def test_a_shadow_and_the_glow_of_the_screen_are_no_hand(scene, monkeypatch):
    watch = Watch(scene, blue="witchlord_4").frames(8)
    monkeypatch.setattr(watch.table, "light", Light((300, 380), (0.05, 0.05, 0.3)))
    sighting = watch.settled()
    assert (sighting.camera_state, sighting.pawns["blue"].place) == (CameraState.STILL, "witchlord_4")


@needs_shared
def test_real_hands_over_a_chess_board():
    clip = cv2.VideoCapture(str(SHARED / "footage/hands.avi"))
    # The board and its margin, at about 8 mm to the pixel.
    frames = [
        cv2.resize(clip.read()[1][:405, 88:535], (56, 52), interpolation=cv2.INTER_AREA) for _ in range(334)
    ]
    finder = ArmFinder()  # asked about the squares alone

    def share_with_a_hand(*stretches):
        numbers = [number for first, last in stretches for number in range(first, last + 1)]
        return np.mean(
            [finder.find(frames[number], frames[120]).sure[4:-4, 6:-4].any() for number in numbers]
        )

    assert share_with_a_hand((48, 57), (102, 105), (162, 180), (198, 204), (231, 258)) > 0.9
    assert share_with_a_hand((6, 24), (111, 141), (267, 282), (291, 297), (303, 333)) < 0.1
