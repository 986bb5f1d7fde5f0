"""Test my table, on a good simulated table and on bad ones."""

from dataclasses import replace

import pytest

from companion.diagnostics.table_test.guide import TableTestGuide
from companion.diagnostics.table_test.tasks import Task, Topic, tasks_for
from companion.diagnostics.table_test.verdict import TaskResult, troubles_in
from companion.referee.commands import Seat
from companion.storage.config.rolls_file import RollsFile
from companion.vision.reader import Reader
from hardware.mock.room import Room
from tests.support.command_line import json_of
from tests.support.household import Household
from tests.support.owner_testing import do_the_task
from tests.support.stock import LAYOUT

GOOD = Room.random(LAYOUT, 5)


def verdict_on(family):
    family.camera.open_table_test()
    family.step(8)
    while family.camera.table_test_page.task:
        do_the_task(family)
    return {trouble.remedy.key: trouble for trouble in family.camera.table_test_page.troubles}


def started(home, room):
    family = Household(home, room).calibrated()
    family.app.start()
    return family


@pytest.mark.exam
def test_a_good_table_passes_teaches_the_channels_is_recorded_and_leaves_the_game_alone(home):
    family = started(home, GOOD)
    family.table.set_up({"red": "start", "blue": "start"})
    family.app.new_game((Seat("red"), Seat("blue")))
    before = family.step(10).view
    assert (verdict_on(family), family.clock() < 180) == ({}, True)
    learnt = {roll.marble: set(roll.places) for roll in family.home.remembered(RollsFile).rolls}
    assert ("thunder_7" in learnt["marble_east"], len(learnt["idol"]) > 10) == (True, True)
    assert (family.view.revision, family.view.pawns_to_restore) == (before.revision, ())
    replayed = json_of("replay", family.app.write_report().result())
    assert [each["kind"] for each in replayed] == ["places"] * 4 + ["hand"] + ["marble"] * 5
    assert sum(each["score"] == "right" for each in replayed) >= 8


def test_a_late_tap_on_done_does_not_fail_the_next_task(home):
    family = started(home, GOOD)
    family.camera.open_table_test()
    family.table.set_up(family.step(8).camera.table_test_page.task.pawns)
    while not family.step().camera.table_test_page.done:
        assert family.clock() < 20
    family.camera.tell_table_test(TableTestGuide.insist)
    assert family.step().camera.table_test_page.done == 1


@pytest.mark.exam
def test_glare_is_named_and_shown(home):
    family = started(home, GOOD)
    family.table.room = replace(GOOD, glare=1.2).with_lamp_moved(0, 0.15)
    assert verdict_on(family)["trouble.glare"].places


@pytest.mark.exam
def test_two_pawns_that_look_alike_are_named(home):
    pawns = GOOD.box.pawns | {"orange": tuple(1.05 * level for level in GOOD.box.pawns["red"])}
    troubles = verdict_on(started(home, replace(GOOD, box=replace(GOOD.box, pawns=pawns))))
    assert {key: sorted(trouble.remedy.values["pawns"]) for key, trouble in troubles.items()} == {
        "trouble.alike": ["orange", "red"]
    }


@pytest.mark.exam
def test_a_camera_that_cannot_see_past_the_ridges_is_to_be_raised(home):
    family = started(home, GOOD)
    beside_the_idol = tasks_for(LAYOUT, family.camera.calibration, ())[1].pawns
    behind = [beside_the_idol["blue"], beside_the_idol["pink"]]
    family.table.crags = list(map(family.table._crag_over, behind))
    assert verdict_on(family)["trouble.low"].places & set(behind)


@pytest.mark.exam
def test_a_dim_room_is_named(home):
    family = started(home, GOOD)
    family.table.room = replace(GOOD, metering=0.06)
    assert "problem.dark" in verdict_on(family)


@pytest.mark.parametrize(
    ("result", "frame_rate", "remedy"),
    [
        (TaskResult(Task(Topic.HAND), {"hand": "unseen"}), 30, "trouble.hand"),
        (TaskResult(Task(Topic.MARBLE, marble="idol"), {"marble": "ask"}), 30, "trouble.marble"),
        (TaskResult(Task(Topic.MARBLE, marble="idol"), {"marble": "ask"}), 15, "trouble.slow"),
        (TaskResult(Task(Topic.CORNERS, {"red": "beach_2"}), {"red": "beach_3"}), 30, "trouble.corners"),
        (
            TaskResult(Task(Topic.LYING, {"red": "pit_a", "blue": "pit_b"}), {"red": "pit_a", "blue": "ask"}),
            30,
            "trouble.lying",
        ),
        (TaskResult(Task(Topic.IDOL, {"red": "chute_16"}), {"red": "ask"}), 30, "trouble.low"),
    ],
)
def test_each_miss_has_its_remedy(table_at_rest, result, frame_rate, remedy):
    assert [trouble.remedy.key for trouble in troubles_in([result], *table_at_rest, frame_rate)] == [remedy]


@pytest.fixture(scope="module")
def table_at_rest(tmp_path_factory):
    rig = Household(tmp_path_factory.mktemp("home"), GOOD).rig
    calibration = rig.calibrate()
    return calibration, Reader(calibration).read(rig.camera.capture().full()).lined_up
