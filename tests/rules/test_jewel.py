import pytest

from companion.rules.actions import Declare, Play, Proceed, Roll, TradeToken
from companion.rules.cards import Card
from companion.rules.refusals import Rule
from companion.rules.situation import anyone_could_answer
from companion.rules.state import Player, Token
from companion.rules.steps import FireballDue, Over, Theft, Tidy, Way
from tests.support.scene import Scene, holding


def test_the_summit_gives_the_jewel_a_full_hand_a_fireball_and_three_more_turns():
    scene = Scene("blister_17", rolls=[5, 2, 2, 2]).go("vulkar_point")
    assert (scene.state.jewel.holder, len(scene[0].hand), scene.step) == (0, 4, FireballDue(0))
    scene.fireball()
    for end in ("chute_15", "chute_13", "chute_11"):
        assert scene.state.active == 0
        scene.go(end)
    assert scene.state.active == 1


def test_once_the_idol_is_robbed_the_summit_gives_nothing():
    scene = Scene("blister_16", rolls=[2], dropped_on="beach_1").go("vulkar_point")
    assert (scene[0], scene.state.active) == (Player("vulkar_point"), 1)


@pytest.mark.parametrize(("pips", "end"), [(2, "thunder_4"), (4, "thunder_5")])
def test_landing_on_or_passing_the_holder_steals_with_no_bonus(pips, end):
    scene = Scene("thunder_1", "thunder_3", rolls=[pips], holder=1).go(end).do(Proceed())
    assert (scene.state.jewel.holder, scene[0], scene.state.active) == (0, Player(end), 1)


def test_a_fake_jewel_keeps_the_real_one_and_the_thief_moves_on():
    scene = Scene("thunder_1", holding("thunder_2", Card.FAKE_JEWEL), rolls=[2], holder=1).go("thunder_3")
    scene.play(1, Card.FAKE_JEWEL)
    assert (scene.state.jewel.holder, scene[0].place, len(scene[0].hand)) == (1, "thunder_3", 1)


def test_a_thief_can_run_on_to_the_dock():
    assert Scene("dock_run_6", "dock_run_8", rolls=[2], holder=1).go("dock").do(Proceed()).step == Over(0)


@pytest.mark.parametrize(
    ("thief", "victim", "stops_on"),
    [("dock_run_6", "dock_run_8", "dock_run_7"), ("dock_run_7", "dock_run_8", "dock_run_7"),
     ("dock_run_6", "dock_run_7", "dock_run_8")],
)  # fmt: skip
def test_a_foiled_thief_stops_short_of_the_dock(thief, victim, stops_on):
    scene = (
        Scene(thief, holding(victim, Card.FAKE_JEWEL), rolls=[4], holder=1)
        .go("dock")
        .play(1, Card.FAKE_JEWEL)
    )
    assert (scene[0].place, scene.step) == (stops_on, Tidy(pawns=(0,)))


@pytest.mark.parametrize(
    ("thief", "victim", "end"),
    [("bluff_3", "bluff_1", "bluff_2"), ("bluff_3", "bluff_2", "bluff_1"), ("bluff_2", "bluff_1", "bluff_2"),
     ("witchlord_2", "start", "start"), ("cave6_path_2", "cave_6", "cave6_path_4")],
)  # fmt: skip
def test_a_dead_end_is_open_only_to_rob_the_holder(thief, victim, end):
    assert end not in Scene(thief, victim, rolls=[5]).roll().ends
    scene = Scene(thief, victim, rolls=[5], holder=1).go(end).do(Proceed())
    assert (scene.state.jewel.holder, scene[0].place) == (0, end)


def test_a_thief_who_can_go_on_may_not_stop_in_a_dead_end():
    assert "bluff_1" not in Scene("bridge_1", "bluff_5", rolls=[6], holder=1).roll().ends


@pytest.mark.parametrize(("pips", "end"), [(2, "witchlord_6"), (4, "witchlord_8")])
def test_a_holder_in_a_cave_is_robbed_from_its_mouth(pips, end):
    assert (
        Scene("witchlord_4", "cave_1", rolls=[pips], holder=1).go(end).do(Proceed()).state.jewel.holder == 0
    )


def test_a_cave_roll_that_names_the_holders_cave_robs_them_before_its_fireball():
    scene = Scene("cave_2", "cave_1", rolls=[1], holder=1).do(Declare(Way.CAVE), Roll(), Proceed())
    assert isinstance(scene.step, Theft)
    assert scene.do(Proceed()).step == FireballDue(0)
    assert (scene.state.jewel.holder, scene[0].place) == (0, "cave_2")


@pytest.mark.parametrize(
    ("origin", "pips", "end"),
    [("witchlord_2", 2, "witchlord_4"), ("witchlord_2", 3, "witchlord_5"), ("pit_a", 2, "witchlord_5")],
)
def test_a_dropped_jewel_goes_to_whoever_passes_or_arrives(origin, pips, end):
    scene = Scene(origin, rolls=[pips], dropped_on="witchlord_4").go(end)
    assert (scene.state.jewel.holder, scene[0]) == (0, Player(end))


def test_a_pawn_already_on_the_dropped_jewel_does_not_get_it():
    scene = Scene("witchlord_4", rolls=[2], dropped_on="witchlord_4").go("witchlord_6")
    assert scene.state.jewel.dropped_on == "witchlord_4"


def test_a_token_fills_the_hand_once_at_any_time():
    scene = (
        Scene("start", holding("start", Card.CANCEL, token=Token.HELD), rolls=[3]).roll().do(TradeToken(1))
    )
    assert (len(scene[1].hand), scene[1].token) == (4, Token.SPENT)
    assert scene.refusal(TradeToken(1)) is Rule.NO_TOKEN


def test_a_token_is_not_traded_with_a_full_hand():
    scene = Scene(holding("start", *[Card.CANCEL] * 4, token=Token.HELD))
    assert scene.refusal(TradeToken(0)) is Rule.HAND_FULL


@pytest.mark.parametrize(
    ("holder", "token", "rule"),
    [(1, Token.HELD, Rule.PROTECTED), (1, Token.SPENT, None), (None, Token.HELD, None)],
)
def test_only_jewel_and_token_together_protect_a_hand(holder, token, rule):
    scene = Scene(
        holding("start", Card.TAKE_CARD), holding("beach_2", Card.DOUBLE, token=token), holder=holder
    )
    assert scene.refusal(Play(0, Card.TAKE_CARD, 1)) is rule


@pytest.mark.parametrize(
    ("victim", "waits"),
    [(holding("thunder_2", Card.DOUBLE), True), (Player("thunder_2", token=Token.HELD), True),
     (Player("thunder_2"), False)],
)  # fmt: skip
def test_a_victim_is_waited_for_on_public_knowledge_alone(victim, waits):
    scene = Scene(holding("thunder_1", Card.CANCEL), victim, rolls=[3], holder=1).go("thunder_4")
    assert anyone_could_answer(scene.state) is waits
