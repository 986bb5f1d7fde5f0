import pytest

from companion.referee.commands import Refused
from companion.rules.actions import Declare, Move, Play, Roll, TradeToken
from companion.rules.cards import Card
from companion.rules.events import CardFizzled, CardReturned
from companion.rules.refusals import Rule
from companion.rules.state import Token
from companion.rules.steps import Ready, Retreat, Way
from companion.text import Catalogue
from tests.support.scene import Scene, holding


def after_the_turn_of(place, card, *others, **fields):
    """Seat 1 has just played from `place`; seat 0 is to roll, and holds the card."""
    return Scene(holding("pit_b", card), place, *others, previous=1, **fields)


@pytest.mark.parametrize(
    ("place", "card", "fields", "ends"),
    [
        ("witchlord_9", Card.MOVE_BACK_1, {}, {"witchlord_8"}),
        ("witchlord_7", Card.MOVE_BACK_2, {}, {"witchlord_5"}),
        ("viper_5", Card.MOVE_BACK_3, {"holder": 1}, {"viper_2"}),
        ("viper_5", Card.MOVE_BACK_3, {}, {"viper_8"}),
        ("viper_landing", Card.MOVE_BACK_3, {"holder": 1}, {"bridge_2"}),
        ("witchlord_9", Card.MOVE_BACK_2, {"dropped_on": "witchlord_4"}, {"witchlord_11"}),
        ("blister_9", Card.MOVE_BACK_1, {}, {"blister_8", "cave6_path_1"}),
    ],
)
def test_the_pawn_ends_farther_from_its_goal(place, card, fields, ends):
    assert after_the_turn_of(place, card, **fields).play(0, card).ends == ends


def test_the_goal_of_a_chaser_is_the_jewels_holder():
    scene = after_the_turn_of("thunder_5", Card.MOVE_BACK_1, "thunder_1", holder=2).play(0, Card.MOVE_BACK_1)
    assert scene.ends == {"thunder_6"}
    assert scene.refusal(Move("thunder_4")) is Rule.BACK_MUST_LOSE_GROUND


def test_no_way_is_farther_from_a_holder_in_cave_four():
    scene = after_the_turn_of("thunder_5", Card.MOVE_BACK_1, "cave_4", holder=2)
    assert scene.refusal(Play(0, Card.MOVE_BACK_1)) is Rule.NO_EFFECT


def test_it_has_the_usual_effects_and_then_the_next_turn_begins():
    scene = (
        after_the_turn_of("thunder_1", Card.MOVE_BACK_3).play(0, Card.MOVE_BACK_3).do(Move("witchlord_12"))
    )
    assert (scene[1].token, len(scene[1].hand), scene.step, scene.state.active) == (Token.HELD, 1, Ready(), 0)


def test_it_never_enters_a_cave():
    scene = after_the_turn_of("witchlord_7", Card.MOVE_BACK_2).play(0, Card.MOVE_BACK_2)
    assert scene.refusal(Move("cave_1")) is Rule.BACK_BARRED


@pytest.mark.parametrize(
    ("place", "rule"),
    [("cave_1", Rule.BACK_SHELTERED), ("pit_a", Rule.BACK_SHELTERED), ("water", Rule.BACK_SHELTERED),
     ("start", Rule.NO_EFFECT), ("dock_run_8", Rule.NO_EFFECT)],
)  # fmt: skip
def test_where_it_is_refused(place, rule):
    assert after_the_turn_of(place, Card.MOVE_BACK_1).refusal(Play(0, Card.MOVE_BACK_1)) is rule


def test_the_chance_ends_when_the_next_turn_begins():
    scene = after_the_turn_of("witchlord_9", Card.MOVE_BACK_1).roll()
    assert scene.refusal(Play(0, Card.MOVE_BACK_1)) is Rule.BACK_AFTER_THEIR_TURN


def test_played_during_a_turn_it_waits_for_the_end():
    scene = Scene("start", holding("start", Card.MOVE_BACK_2), rolls=[6]).roll().play(1, Card.MOVE_BACK_2)
    assert scene.do(Move("witchlord_6")).step == Retreat(seat=0, count=2, chooser=1)


def into_a_cave(**fields):
    scene = Scene("witchlord_5", holding("start", Card.MOVE_BACK_2, **fields), rolls=[2, 6])
    return scene.roll().play(1, Card.MOVE_BACK_2).do(Move("cave_1"), Roll())


def test_it_comes_back_to_the_hand_with_the_reason_if_it_has_become_illegal():
    scene = into_a_cave().do(Move("cave_6"))
    assert scene.events[-1] == CardReturned(1, Card.MOVE_BACK_2, Rule.BACK_SHELTERED)
    assert scene[1].hand == (Card.MOVE_BACK_2,)


def test_it_is_discarded_if_that_hand_has_filled_meanwhile():
    scene = into_a_cave(token=Token.HELD).do(TradeToken(1), Move("cave_6"))
    assert (scene.events[-1], len(scene[1].hand)) == (CardFizzled(1, Card.MOVE_BACK_2), 4)


@pytest.mark.parametrize(("way", "rule"), [(Way.CAVE, Rule.BACK_SHELTERED), (Way.TRAIL, None)])
def test_it_is_refused_at_once_during_a_move_from_cave_to_cave(way, rule):
    scene = Scene("cave_1", holding("start", Card.MOVE_BACK_2), rolls=[6]).do(Declare(way), Roll())
    assert scene.refusal(Play(1, Card.MOVE_BACK_2)) is rule


def test_after_ones_own_turn_the_reason_is_that_no_opponent_has_rolled_yet():
    scene = Scene(holding("start", Card.MOVE_BACK_1), "thunder_3", rolls=[2, 2]).go("witchlord_2")
    reason = Refused(scene.refusal(Play(0, Card.MOVE_BACK_1))).message
    assert Catalogue("en")(reason) == "Wait until an opponent has rolled."
    assert scene.roll().refusal(Play(0, Card.MOVE_BACK_1)) is None
