import pytest

from companion.rules.actions import Gain, Move, Overrule, Play, Proceed, Roll
from companion.rules.board import Board
from companion.rules.cards import Card
from companion.rules.events import Moved, Stayed, TurnPassed
from companion.rules.game import Game
from companion.rules.refusals import RefusedError, Rule
from companion.rules.state import Player, Token
from companion.rules.steps import FireballDue, Opening, Over, Ready
from tests.support.scene import Scene, holding
from tests.support.stock import GAME

WORKED_CASES = [
    (["start"], 3, None, "witchlord_3"),
    (["witchlord_4", "witchlord_6"], 2, None, "witchlord_2 witchlord_7 cave_1"),
    (["witchlord_4"], 6, None, "witchlord_10 cave_1"),
    (["thunder_13"], 4, None, "thunder_9 beach_2 beach_3 blister_2 blister_3"),
    (["blister_15"], 6, None, "vulkar_point blister_9"),
    (["blister_15", "viper_3"], 6, 1, "chute_14 blister_9"),
    (["bluff_5"], 4, None, "bridge_1 bluff_1 high_road_4 low_road_4"),
    (["bluff_5", "bridge_1"], 3, None, "chasm_2 bluff_2 high_road_5 low_road_5"),
    (["water"], 6, None, "bridge_1"),
    (["pit_a"], 2, None, "witchlord_3 witchlord_5"),
    (["dock_run_6"], 5, 0, "dock dock_run_1"),
    (["dock_run_6"], 5, None, "dock_run_1"),
    (["dock_run_6", "dock_run_8"], 2, 1, "dock dock_run_4"),
]
MORE_CASES = [
    (["witchlord_2", "start", "start"], 2, None, "start witchlord_4"),
    (["witchlord_2"], 3, None, "witchlord_5"),
    (["start", "witchlord_2", "witchlord_3"], 2, None, "witchlord_4"),
    (["witchlord_5", "cave_1"], 2, None, "witchlord_3 witchlord_7"),
    (["bluff_3", "bluff_1"], 2, None, "bluff_5 road_fork"),
    (["water"], 5, None, "bluff_5"),
    (["water", "bluff_4"], 4, None, "bluff_5"),
    (["water", "bridge_1"], 6, None, "chasm_1"),
    (["bluff_3"], 2, None, "bluff_1 bluff_5 road_fork"),
]


@pytest.mark.parametrize(("places", "pips", "holder", "ends"), WORKED_CASES + MORE_CASES)
def test_legal_ends(places, pips, holder, ends):
    assert Scene(*places, rolls=[pips], holder=holder).roll().ends == set(ends.split())


@pytest.mark.parametrize(
    ("places", "pips", "end", "rule"),
    [
        (["start"], 3, "witchlord_2", Rule.FULL_COUNT),
        (["start"], 3, "start", Rule.FULL_COUNT),
        (["start"], 3, "cave_4", Rule.FULL_COUNT),
        (["start", "witchlord_3"], 3, "witchlord_3", Rule.OCCUPIED),
        (["witchlord_5", "cave_1"], 2, "cave_1", Rule.OCCUPIED),
        (["witchlord_3"], 2, "pit_a", Rule.NO_WALKING_IN),
        (["bluff_2"], 2, "water", Rule.NO_WALKING_IN),
        (["bluff_5"], 3, "chasm_2", Rule.STOP_ON_BRIDGE),
        (["blister_17"], 3, "chute_15", Rule.STOP_AT_SUMMIT),
        (["water"], 5, "road_fork", Rule.CLIMB_TO_BRIDGE),
        (["dock_run_7"], 2, "dock", Rule.DOCK_NEEDS_JEWEL),
        (["start"], 1, "witchlord_1", Rule.NO_MOVE_DUE),
        (["start"], 3, "atlantis", Rule.UNKNOWN_PLACE),
    ],
)
def test_a_refusal_names_its_rule(places, pips, end, rule):
    with pytest.raises(RefusedError) as refused:
        Scene(*places, rolls=[pips]).go(end)
    assert refused.value.rule is rule


@pytest.mark.parametrize("players", [2, 3, 4])
def test_everyone_begins_on_the_start_with_one_card(players):
    state = GAME.start(players).state
    assert [(player.place, len(player.hand)) for player in state.players] == [("start", 1)] * players


@pytest.mark.parametrize("players", [1, 5])
def test_other_numbers_of_players_are_refused(players):
    with pytest.raises(ValueError, match="2 to 4"):
        GAME.start(players)


def test_the_highest_roll_begins_and_only_those_tied_roll_again():
    scene = Scene("start", "start", "start", agenda=(Opening((0, 1, 2)),), rolls=[5, 2, 5, 1, 3])
    assert scene.roll().roll().roll().step == Opening((0, 2))
    assert scene.roll().roll().events[-1] == TurnPassed(2)


def test_no_card_is_played_before_the_first_player_is_known():
    scene = Scene(holding("start", Card.EXTRA_TURN), agenda=(Opening((0, 1)),))
    assert scene.refusal(Play(0, Card.EXTRA_TURN)) is Rule.NOT_STARTED


def test_turns_go_clockwise():
    scene = Scene("start", "start", "start", active=2, rolls=[2]).go("witchlord_2")
    assert (scene.state.active, scene.step) == (0, Ready())


def test_a_move_cannot_be_skipped():
    scene = Scene("start", rolls=[2]).roll()
    assert scene.refusal(Proceed()) is scene.refusal(Roll()) is Rule.MOVE_FIRST


def test_a_one_is_a_fireball_with_no_move():
    scene = Scene("witchlord_3", rolls=[1]).roll().do(Proceed())
    assert scene.step == FireballDue(0)
    assert scene.fireball().state.active == 1
    assert scene[0] == Player("witchlord_3")


def test_with_no_legal_move_the_pawn_stays_and_draws_nothing():
    # A 5 overshoots the start, and the trail is cut so that the way on is a dead end too.
    places = GAME.board.places.values()
    links = [link for link in GAME.board.links if link != ("witchlord_4", "witchlord_5")]
    game = Game(Board(places, links), GAME.deck)
    scene = Scene("witchlord_3", game=game, rolls=[5]).roll()
    assert scene.ends == set()
    assert Stayed(0) in scene.do(Proceed()).events
    assert (scene[0], scene.state.active) == (Player("witchlord_3"), 1)


@pytest.mark.parametrize(("pips", "held", "after"), [(3, 0, 1), (3, 3, 4), (3, 4, 4), (2, 0, 0), (4, 0, 0)])
def test_ending_on_a_dark_space_draws_up_to_four(pips, held, after):
    scene = Scene(holding("start", *[Card.CANCEL] * held), rolls=[pips]).go(f"witchlord_{pips}")
    assert len(scene[0].hand) == after


@pytest.mark.parametrize(("pips", "end"), [(2, "witchlord_step"), (3, "thunder_1")])
def test_passing_or_stopping_on_the_step_gives_a_token(pips, end):
    assert Scene("witchlord_12", rolls=[pips]).go(end)[0].token is Token.HELD


def test_a_token_is_given_once_a_game():
    scene = Scene(Player("witchlord_12", token=Token.SPENT), rolls=[3]).go("thunder_1")
    assert scene[0].token is Token.SPENT


def test_the_holder_wins_at_the_dock_and_nothing_follows():
    scene = Scene("dock_run_7", rolls=[6], holder=0).go("dock")
    assert scene.step == Over(0)
    assert GAME.legal_actions(scene.state) == []
    assert scene.refusal(Roll()) is Rule.GAME_OVER


def test_paths_that_gain_differently_must_be_told_apart():
    def at_the_junction():  # beach_2 lies straight ahead, or past the holder and the occupied beach_1
        return Scene("thunder_13", "blister_1", "beach_1", rolls=[3], holder=1).roll()

    assert at_the_junction().refusal(Move("beach_2")) is Rule.WHICH_PATH
    assert at_the_junction().do(Move("beach_2", (Gain.THEFT,)), Proceed()).state.jewel.holder == 0
    assert at_the_junction().do(Move("beach_2", ())).step == Ready()


def test_an_overruled_move_has_its_usual_effects():
    scene = Scene("witchlord_12", rolls=[4]).roll().do(Overrule("thunder_3"))
    assert Moved(0, "thunder_3", overruled=True) in scene.events
    assert (len(scene[0].hand), scene[0].token, scene.state.active) == (1, Token.HELD, 1)


def test_an_overruled_leap_collects_nothing_from_the_long_way_round():
    scene = Scene("witchlord_8", rolls=[2]).roll().do(Overrule("blister_12"))
    assert (scene[0].place, scene[0].token) == ("blister_12", Token.UNCLAIMED)


@pytest.mark.parametrize(
    ("end", "rule"),
    [("witchlord_5", Rule.OCCUPIED), ("pit_a", Rule.NO_WALKING_IN), ("dock", Rule.DOCK_NEEDS_JEWEL)],
)
def test_what_no_wrong_map_explains_cannot_be_overruled(end, rule):
    assert Scene("start", "witchlord_5", rolls=[3]).roll().refusal(Overrule(end)) is rule
