import pytest

from companion.rules.actions import Declare, Move, Proceed, Roll
from companion.rules.refusals import Rule
from companion.rules.steps import FireballDue, Ready, RollDue, Way
from tests.support.scene import Scene


def test_entering_a_cave_calls_for_a_second_roll_that_names_a_cave():
    scene = Scene("witchlord_5", rolls=[6, 3]).go("cave_1")
    assert scene.step == RollDue(Way.CAVE, on_entering=True)
    assert scene.roll().ends == {"cave_3"}
    assert scene.refusal(Move("cave_2")) is Rule.CAVE_OF_THE_DIE
    assert (scene.do(Move("cave_3")).step, scene.state.active) == (Ready(), 1)


def test_a_roll_that_names_an_occupied_cave_means_stay():
    scene = Scene("witchlord_5", "cave_3", rolls=[2, 3]).go("cave_1").roll().do(Proceed())
    assert (scene[0].place, scene.state.active) == ("cave_1", 1)


def test_a_one_leads_to_cave_one_and_a_fireball():
    scene = Scene("thunder_7", rolls=[2, 1]).go("cave_2").go("cave_1")
    assert scene.step == FireballDue(0)
    assert scene.fireball().state.active == 1


def test_a_one_is_a_fireball_even_when_cave_one_is_taken():
    scene = Scene("thunder_7", "cave_1", rolls=[2, 1]).go("cave_2").roll().do(Proceed())
    assert (scene[0].place, scene.step) == ("cave_2", FireballDue(0))


def test_the_way_out_is_declared_once_before_rolling():
    scene = Scene("cave_1")
    assert scene.refusal(Roll()) is Rule.DECLARE_FIRST
    assert scene.do(Declare(Way.CAVE)).refusal(Declare(Way.TRAIL)) is Rule.NOT_NOW


def test_cave_four_is_left_only_by_the_die():
    scene = Scene("cave_4", rolls=[6])
    assert scene.refusal(Declare(Way.TRAIL)) is Rule.CAVE_HAS_NO_TRAIL
    assert scene.roll().ends == {"cave_6"}


@pytest.mark.parametrize(
    ("pips", "action", "place"), [(5, Move("cave_5"), "cave_5"), (2, Proceed(), "cave_2")]
)
def test_by_cave_there_is_one_roll_and_your_own_number_means_stay(pips, action, place):
    scene = Scene("cave_2", rolls=[pips]).do(Declare(Way.CAVE), Roll(), action)
    assert (scene[0].place, scene.state.active) == (place, 1)


def test_by_the_trail_the_mouth_is_the_first_step():
    assert Scene("cave_1", rolls=[2]).do(Declare(Way.TRAIL), Roll()).ends == {"witchlord_5", "witchlord_7"}


def test_by_the_trail_a_one_is_a_fireball_with_no_move():
    scene = Scene("cave_2", rolls=[1]).do(Declare(Way.TRAIL), Roll(), Proceed())
    assert (scene[0].place, scene.step) == ("cave_2", FireballDue(0))
