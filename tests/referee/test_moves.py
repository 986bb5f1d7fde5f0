import pytest

from companion.referee.commands import Source
from companion.referee.views.move_ends import Prize
from companion.rules.actions import Move
from companion.rules.cards import Card
from companion.rules.state import Player
from companion.rules.steps import Ready, Rolled
from companion.vision.sighting import CameraState, Outline, PawnSighting, Sighting
from hardware.buttons import Key
from tests.support.sitting import ENGLISH, Sitting


def test_an_ordinary_turn_is_one_press_and_one_move():
    table = Sitting("start", rolls=[2]).roll()
    assert (table.view.dice, list(table.view.ends), table.view.lit) == ((2,), ["witchlord_2"], {0})
    table.see(red="witchlord_2")
    assert (table.state.players[0].place, table.says, table.view.lit) == (
        "witchlord_2",
        "Blue, roll the die",
        {1},
    )


@pytest.mark.parametrize("camera_state", [CameraState.MOVING, CameraState.LOST])
def test_nothing_is_ruled_until_the_table_is_clear(camera_state):
    table = Sitting("start", rolls=[2]).roll().see(red="witchlord_2", camera_state=camera_state)
    assert isinstance(table.state.step, Rolled)


def test_a_picture_taken_before_the_roll_is_not_a_move():
    table = Sitting("start", rolls=[2]).wait(1).roll()
    table.send(Sighting(0.5, 1, CameraState.STILL, {"red": PawnSighting({"witchlord_2": 0.9}, 0.9)}))
    assert isinstance(table.state.step, Rolled)


def test_an_illegal_move_is_refused_with_the_reason_and_the_legal_ends():
    table = Sitting("bluff_5", rolls=[3]).roll().see(red="chasm_2")
    assert table.state.players[0].place == "bluff_5"
    assert "Not on the crossed-out space. You must stop on an empty bridge." in table.says
    assert "bridge_1" in table.view.ends
    assert table.see(red="bridge_1").state.players[0].place == "bridge_1"
    assert table.view.warnings == ()


def test_the_table_can_allow_it_anyway():
    table = Sitting("start", rolls=[3]).roll().see(red="witchlord_4").choose("Allow it anyway")
    assert (table.state.players[0].place, table.state.active) == ("witchlord_4", 1)


def test_the_dock_without_the_jewel_cannot_be_allowed():
    table = Sitting("dock_run_7", rolls=[2]).roll().see(red="dock")
    assert (table.view.refused, table.view.choices) == ("dock", ())


def test_putting_the_pawn_back_withdraws_a_refused_move():
    assert Sitting("start", rolls=[3]).roll().see(red="witchlord_4").see(red="start").view.refused is None


def test_a_seen_move_is_accepted_after_a_wrong_tap():
    table = Sitting("start", rolls=[2]).roll().tap(Move("witchlord_4")).see(red="witchlord_2")
    assert table.state.players[0].place == "witchlord_2"


def test_the_rules_settle_a_pawn_between_two_spaces_only_if_one_is_legal():
    between = PawnSighting({"beach_2": 0.52, "beach_3": 0.46}, 0.9)
    assert Sitting("beach_5", rolls=[2]).roll().see(red=between).state.players[0].place == "beach_3"
    both_legal = Sitting("thunder_13", rolls=[4]).roll().see(red=between)
    assert both_legal.says.startswith(f"Red, are you on space {both_legal.view.ends['beach_2'].marker}?")


def test_an_unseen_pawn_is_asked_about_and_can_be_tapped_in():
    table = Sitting("start", rolls=[2]).roll().see(red=PawnSighting())
    assert "I cannot see Red" in table.says
    assert table.tap(Move("witchlord_2")).state.active == 1


def test_a_tap_and_the_camera_reporting_one_move_count_once():
    table = Sitting("start", "start", rolls=[2, 2]).roll()
    revision = table.view.revision
    table.see(red="witchlord_2").roll().referee.submit(Source.SCREEN, revision, Move("witchlord_2"))
    table.send()
    assert (table.state.players[1].place, table.view.warnings) == ("start", ())


def test_two_paths_to_one_end_bring_a_question():
    table = Sitting("thunder_13", "blister_1", "beach_1", rolls=[3], holder=1).roll().see(red="beach_2")
    assert "Which did you take?" in table.says
    assert table.choose("Steal the jewel").state.jewel.holder == 0


def test_moving_the_wrong_pawn_is_pointed_out():
    table = Sitting("start", "start", rolls=[2]).roll().see(blue="witchlord_2")
    assert table.asks_for == ["Blue standing on start"]
    assert table.state.active == 0


@pytest.mark.parametrize("act", [lambda t: t.see(red="pit_a"), lambda t: t.press(Key.OK)])
def test_standing_up_is_seen_or_confirmed(act):
    table = Sitting(Player("pit_a", lying=True))
    assert table.says == "Red, stand your pawn up"
    assert act(table).state.players[0] == Player("pit_a")


def test_a_cave_is_left_by_a_declared_way():
    table = Sitting("cave_1", rolls=[3]).roll()
    assert "Choose the trail or the caves" in table.says
    assert table.choose("By the caves").roll().says.startswith("Red, go to cave 3")
    assert table.view.ends["cave_3"].marker == "A"
    assert table.press(Key.OK).state.players[0].place == "cave_3"


def test_undo_waits_for_the_pawn_to_go_back_and_keeps_the_roll():
    table = Sitting("start", rolls=[2]).roll().see(red="witchlord_2").press(Key.UNDO).see()
    assert table.state.players[0].place == "start"
    assert table.asks_for == ["Red standing on start"]
    assert table.see(red="start").says.startswith("Red, move 2 spaces")
    assert table.press(Key.UNDO, Key.OK).state.step == Ready()
    assert table.roll().view.dice == (2,)


def test_undo_resumes_at_once_when_no_pawn_has_to_go_back():
    assert Sitting("start", rolls=[2]).roll().press(Key.UNDO, Key.OK).says == "Red, roll the die"


def test_each_end_says_what_it_brings():
    ends = Sitting("thunder_13", "beach_4", rolls=[6], holder=1).roll().view.ends
    assert [ends[place].prizes for place in ("beach_5", "cave_2", "thunder_7", "blister_4")] == [
        (Prize.THEFT,),
        (Prize.CAVE,),
        (Prize.CARD,),
        (),
    ]
    assert Sitting("witchlord_12", rolls=[3]).roll().view.ends["thunder_1"].prizes == (Prize.TOKEN,)


@pytest.mark.parametrize("on_the_end", [0.3, 0.5, 0.75])
def test_when_two_things_could_be_the_pawn_the_one_on_the_legal_end_is_not_preferred(on_the_end):
    places = {"witchlord_2": on_the_end, "witchlord_6": 1 - on_the_end}
    either = PawnSighting(places, 0.9, Outline(0, 0, 9), max(places.values()), min(places.values()))
    table = Sitting("start", rolls=[2]).roll().see(red=either).wait(5)
    assert (table.state.players[0].place, table.view.mode.asking) == ("start", True)
    assert table.press(Key.OK).state.players[0].place == "witchlord_2"


def test_a_bridge_that_cuts_a_move_short_says_so():
    (first, *_) = Sitting("bluff_5", rolls=[6]).roll().view.ends["bridge_1"].traits
    assert ENGLISH(first) == "Must stop on the bridge"


def test_a_theft_from_a_cave_is_explained():
    table = Sitting("cave_4", Player("cave_2", hand=(Card.CANCEL,)), rolls=[2], holder=1).roll().wait(3)
    assert "A cave is no refuge" in table.says
