"""A board that is shoved, put back another day, or lit differently."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from companion.referee.commands import Resume, Seat, Source
from companion.rules.game import Outcome
from companion.rules.history import History
from companion.simulation.table_players import TablePlayers
from companion.simulation.tally import Tally
from companion.storage.calibration_file import load
from companion.text import say
from companion.vision.pipeline import Pipeline
from companion.vision.reader import Reader
from companion.vision.scene.drift import DriftCorrector
from companion.vision.sighting import CameraState
from hardware.buttons import Key
from hardware.mock.room import Room
from tests.support.household import Household
from tests.support.rooms import rig_in
from tests.support.stock import GAME, LAYOUT, position

PAWNS = ("red", "orange", "blue")


class Evening:
    """A game that scripted players carry on, a number of moves at a time."""

    def __init__(self, home):
        self.family = family = Household(home, Room.random(LAYOUT, 6)).calibrated()
        family.app.start()
        family.table.set_up(dict.fromkeys(PAWNS, "start"))
        family.app.new_game(tuple(map(Seat, PAWNS)), seed=3)
        family.step(10)
        self.tally = Tally()
        self._script = TablePlayers(family.controls, Random(3), self.tally, family.table).play()

    def play(self, moves):
        goal = self.tally.moves + moves
        while self.tally.moves < goal or self.family.table.busy:
            next(self._script)
            self.family.step()
        return self.tally.asked, self.tally.wrong, self.tally.false_refusals

    def change_room(self, change):
        self.family.table.room = change(self.family.table.room)


@pytest.fixture
def evening(home):
    evening = Evening(home)
    assert evening.play(8) == (0, 0, 0)
    return evening


@pytest.mark.exam
def test_a_shove_of_5_cm_and_10_degrees_in_mid_game_needs_no_tap(evening):
    evening.change_room(lambda room: room.shoved(LAYOUT, 48, -14, 10))
    assert evening.play(20) == (0, 0, 0)


@pytest.mark.exam
def test_play_resumes_with_the_board_turned_round_under_a_moved_dimmer_lamp(evening, home):
    evening.change_room(lambda room: room.shoved(LAYOUT, 15, 5, 180).at_night())
    evening.family.camera.start(
        wizard=False, playing=True
    )  # from the stored calibration, as on another evening
    assert evening.play(20) == (0, 0, 0)


@pytest.mark.exam
def test_daylight_fades_tenfold_during_a_game(evening):
    for brightness in (0.7, 0.4, 0.1):
        evening.change_room(lambda room, left=brightness: replace(room.at_night(), brightness=left))
        assert evening.play(6) == (0, 0, 0)


@pytest.mark.exam
def test_a_board_that_is_gone_is_said_to_be_and_is_taken_back(evening):
    family, room = evening.family, evening.family.table.room
    family.table.room = room.shoved(LAYOUT, 1500, 0, 0)
    family.step(20)
    assert family.view.warnings == (say("detail.lost"),)
    family.table.room = room.shoved(LAYOUT, -30, 0, -5)
    assert evening.play(5) == (0, 0, 0)


def test_a_red_sweet_on_the_legal_end_does_not_pass_for_red_who_has_overshot(home):
    family = Household(home, Room.random(LAYOUT, 6)).calibrated()
    family.app.start()
    family.table.set_up({"red": "start", "blue": "start"})
    history = History.dealt(GAME, Outcome(position("start", "start", rolls=[5]), ()))
    family.referee.submit(Source.APPLICATION, None, Resume((Seat("red"), Seat("blue")), history))
    family.step(60).fingers.press(Key.ROLL)
    assert "witchlord_5" in family.step(40).view.ends
    family.table.drop_sweet("sweet", family.table.room.box.pawns["red"], LAYOUT.by_id["witchlord_5"].mm)
    family.table.carry("red", LAYOUT.by_id["witchlord_9"].mm)
    assert family.step(80).view.state.players[0].place == "start"
    assert family.view.refused == "witchlord_9" or family.view.mode.asking


@pytest.mark.exam
def test_refinements_reach_the_stored_calibration(evening, home):
    evening.play(15)
    assert sum(place.visits for place in load(home / "calibration.zip").places.values()) >= 10


def test_a_locked_exposure_darkens_and_clips_until_the_eyes_meter_again():
    rig = rig_in(Room.random(LAYOUT, 1))
    pipeline = Pipeline(rig.calibrate(), LAYOUT, lambda sighting: None)

    def level_after(frames):
        for _ in range(frames):
            pipeline.look(rig.camera.capture(), rig.camera)
        return rig.camera.capture().small

    usual = level_after(8).mean()
    rig.table.room = replace(rig.table.room, brightness=0.1)
    assert level_after(0).mean() < 0.35 * usual
    assert level_after(12).mean() == pytest.approx(usual, rel=0.05)
    rig.table.room = replace(rig.table.room, brightness=1)
    assert (level_after(0) == 255).mean() > 0.3


def test_a_lamp_that_is_moved_and_lowered_is_no_hand_and_hides_no_pawn():
    rig = rig_in(Room.random(LAYOUT, 4))
    reader, pawns = Reader(rig.calibrate()), {"orange": "beach_5", "blue": "viper_3"}
    rig.table.set_up(pawns)
    for degrees in (90, 90, 90):
        rig.table.room = rig.table.room.with_lamp_moved(degrees, 1.5)
        sighting = reader.read(rig.camera.capture().full()).sighting
        assert (sighting.camera_state, {name: sighting.pawns[name].place for name in pawns}) == (
            CameraState.STILL,
            pawns,
        )


def test_confirmed_moves_draw_a_misplaced_space_home(scene):
    true = np.array(scene.calibration.places["thunder_9"].point)
    off = scene.calibration.with_points({"thunder_9": true + np.array([7, 0, 0])})
    reader, drift = Reader(off), DriftCorrector(off, lambda calibration: None)
    for place in ["thunder_9", "thunder_2"] * 8:
        scene.table.set_up({"blue": place})
        off = drift.refined(off, reader.read(scene.camera.capture().full()), {"blue": place})
    assert np.linalg.norm(off.places["thunder_9"].point - true) < 3


def test_players_who_take_a_moment_to_react_are_hardly_held_up(evening):
    assert evening.tally.waited_s / evening.tally.moves < 0.5
