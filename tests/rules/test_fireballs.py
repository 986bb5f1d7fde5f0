import pytest
from msgspec.structs import replace

from companion.rules.actions import Play, Proceed, Roll, StandUp, Strike
from companion.rules.cards import Card
from companion.rules.events import FireballMissed, Spared
from companion.rules.refusals import Rule
from companion.rules.state import HouseRules, Jewel, Player
from companion.rules.steps import Tidy
from tests.support.scene import Scene, holding
from tests.support.stock import GAME


def struck_on(place, rolls=(), **fields):
    """Seat 0 rolls a 1 and hits seat 1."""
    return Scene("start", place, rolls=[1, *rolls], **fields).do(Roll(), Proceed(), Proceed(), Strike((1,)))


@pytest.mark.parametrize(
    ("place", "pit"),
    [("witchlord_1", "pit_a"), ("thunder_14", "pit_b"), ("viper_6", "pit_e"), ("viper_7", "pit_f")],
)
def test_a_pawn_hit_on_a_trail_lies_in_that_trails_pit(place, pit):
    scene = struck_on(place)
    assert scene[1] == Player(pit, lying=True)
    assert scene.step == Tidy(pawns=(1,), marbles=True)


def test_the_next_turn_is_spent_standing_up_and_the_rubble_is_the_first_step_after():
    scene = struck_on("witchlord_9", rolls=[2, 3]).do(Proceed())
    assert scene.refusal(Roll()) is Rule.STAND_UP_FIRST
    assert scene.do(StandUp()).state.active == 0
    assert scene.go("witchlord_2").roll().ends == {"witchlord_1", "witchlord_6"}


def test_a_pawn_hit_on_a_bridge_goes_to_the_water_and_loses_no_turn():
    scene = struck_on("bridge_2", rolls=[2]).do(Proceed())
    assert scene[1] == Player("water")
    assert scene.roll().ends == {"bluff_2"}


@pytest.mark.parametrize(("place", "dropped_on"), [("blister_9", "beach_1"), ("bridge_1", "bridge_1")])
def test_a_held_jewel_drops_on_the_rubble_or_stays_on_the_bridge(place, dropped_on):
    scene = struck_on(place, holder=1)
    assert scene.state.jewel == Jewel(dropped_on=dropped_on)
    assert scene.step.jewel


@pytest.mark.parametrize(
    "place",
    ["start", "high_road_2", "witchlord_step", "vulkar_point", "road_fork", "cave_1", "pit_a", "water"],
)
def test_elsewhere_a_pawn_is_just_put_back(place):
    scene = struck_on(place, holder=1)
    assert (scene[1], scene.state.jewel.holder, scene.events[-1]) == (Player(place), 1, Spared(1))


@pytest.mark.parametrize(("place", "after"), [("witchlord_3", "witchlord_3"), ("witchlord_2", "pit_a")])
def test_the_house_rule_makes_dark_spaces_safe(place, after):
    assert struck_on(place, game=replace(GAME, house=HouseRules(dark_spaces_safe=True)))[1].place == after


def test_one_marble_can_hit_several_pawns_its_own_players_included():
    scene = Scene("witchlord_2", "witchlord_8", rolls=[1]).do(Roll(), Proceed()).fireball(0, 1)
    assert scene[0] == scene[1] == Player("pit_a", lying=True)


def test_after_a_miss_the_marbles_still_go_back():
    scene = Scene("start", rolls=[1]).do(Roll(), Proceed(), Proceed(), Strike())
    assert (scene.events[-1], scene.step) == (FireballMissed(0), Tidy(pawns=(), marbles=True))


def test_extra_turns_survive_a_hit_and_standing_up_uses_one():
    scene = Scene(Player("witchlord_2", extra_turns=2), rolls=[1]).do(Roll(), Proceed()).fireball(0)
    assert (scene.do(StandUp()).state.active, scene[0]) == (0, Player("pit_a"))


def test_a_pawn_hit_before_its_turn_begins_stands_up_on_that_turn():
    scene = Scene("witchlord_2", holding("start", Card.FIREBALL)).do(Play(1, Card.FIREBALL)).fireball(0)
    assert scene.state.active == 0
    assert scene.do(StandUp()).state.active == 1


def test_only_seated_players_can_be_hit():
    scene = Scene("start", rolls=[1]).do(Roll(), Proceed(), Proceed())
    assert scene.refusal(Strike((2,))) is Rule.UNKNOWN_PLAYER
