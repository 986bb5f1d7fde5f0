"""Moves as children make them, and a table that gets out of step with the game."""

from dataclasses import replace

import pytest

from companion.rules.cards import Card
from companion.rules.steps import Rolled
from companion.vision.sighting import CameraState, PawnSighting
from hardware.buttons import Key
from tests.support.scene import holding
from tests.support.sitting import Sitting, lying, standing


def place_of_red(table):
    return table.state.players[0].place


def test_letting_go_midway_is_counted_out_and_refused_only_at_roll():
    table = Sitting("start", rolls=[5]).roll().see(red="witchlord_3").wait(60)
    assert (table.says.startswith("Red, 2 more spaces"), table.view.refused) == (True, None)
    assert table.roll().view.refused == "witchlord_3"
    assert place_of_red(table.see(red="witchlord_5")) == "witchlord_5"


def test_an_end_on_the_way_to_another_waits_two_seconds():
    table = Sitting("thunder_13", rolls=[4]).roll().see(red="beach_2").wait(1.5)
    assert place_of_red(table) == "thunder_13"
    assert place_of_red(table.wait(0.5)) == "beach_2"


def test_shifting_to_another_end_replaces_the_move_and_its_card():
    table = Sitting("thunder_5", rolls=[2]).roll().see(red="thunder_7").wait(2)
    drawn = table.state.players[0].hand
    assert (place_of_red(table.see(red="thunder_3")), table.state.players[0].hand) == ("thunder_3", drawn)
    assert len(drawn) == 1


def test_a_pawn_whose_pose_is_in_doubt_is_followed_to_another_end():
    leaning = replace(standing("thunder_3"), upright=0.2)
    assert (
        place_of_red(Sitting("thunder_5", rolls=[2]).roll().see(red="thunder_7").see(red=leaning))
        == "thunder_3"
    )


@pytest.mark.parametrize("closing", [(Key.ROLL,), (0, 0)], ids=["the next roll", "a look at the cards"])
def test_a_move_can_no_longer_be_replaced_after(closing):
    table = Sitting(holding("thunder_5", Card.DOUBLE), rolls=[2, 2]).roll().see(red="thunder_7").wait(3)
    table.press(*closing).see(red="thunder_3")
    assert (place_of_red(table), table.asks_for) == ("thunder_7", ["Red standing on thunder_7"])


def test_a_pawn_that_leaves_its_end_for_nowhere_reopens_the_move():
    table = Sitting("thunder_5", rolls=[2]).roll().see(red="thunder_7").see(red=PawnSighting())
    assert (isinstance(table.state.step, Rolled), "I cannot see Red" in table.says) == (True, True)


def test_a_pawn_that_vanishes_is_on_the_one_hidden_end():
    table = Sitting("witchlord_4", rolls=[6])
    table.watched -= {"cave_1"}
    assert place_of_red(table.roll().see(red=PawnSighting()).wait(2)) == "cave_1"


def test_roll_with_the_move_unseen_brings_one_question():
    table = Sitting("witchlord_4", rolls=[6])
    table.watched -= {"cave_1", "witchlord_10"}
    table.roll().see(red=PawnSighting()).wait(60).roll()
    assert table.says.startswith("Red, are you on space")
    assert place_of_red(table.press(Key.OK)) in ("cave_1", "witchlord_10")


def test_roll_on_a_table_that_will_not_settle_asks_in_the_end():
    table = Sitting("start", rolls=[2]).roll().see(camera_state=CameraState.MOVING).roll()
    assert table.wait(2).says.startswith("Red, are you on space A?")
    assert table.view.ends["witchlord_2"].marker == "A"


def test_a_resting_hand_stops_play_only_where_it_matters():
    table = Sitting("start", rolls=[2]).roll().see(red="witchlord_2", covered=["witchlord_2"])
    assert (place_of_red(table), "A hand is in my way." in table.says) == ("start", True)
    assert place_of_red(table.see(covered=["beach_3"])) == "witchlord_2"


def swept():
    return Sitting("thunder_5", "beach_4").see(red=lying("thunder_5"), blue="beach_6")


def test_each_difference_is_shown_and_play_goes_on_once_they_are_gone():
    table = swept().roll()
    assert [(errand.seen, errand.place) for errand in table.view.pawns_to_restore] == [
        ("thunder_5", "thunder_5"),
        ("beach_6", "beach_4"),
    ]
    assert len(table.see(red="thunder_5").view.pawns_to_restore) == 1
    assert table.see(blue="beach_4").says == "Red, roll the die"


def test_the_board_can_be_called_right():
    table = swept().choose("The board is right")
    assert (table.state.players[1].place, table.says) == ("beach_6", "Red, roll the die")


def test_differences_can_be_skipped():
    table = swept().press(Key.OK).see()
    assert (table.state.players[1].place, table.says) == ("beach_4", "Red, roll the die")


def test_a_pawn_half_seen_beside_a_hidden_end_is_not_refused():
    table = Sitting("start", rolls=[2])
    table.watched -= {"witchlord_2"}
    assert table.roll().see(red="witchlord_3").view.refused is None
    assert (table.press(Key.OK).see().view.warnings, place_of_red(table)) == ((), "witchlord_2")


def test_a_pawn_between_two_legal_ends_is_asked_about():
    between = replace(standing("thunder_7"), places={"thunder_7": 0.6, "thunder_3": 0.36})
    table = Sitting("thunder_5", rolls=[2]).roll().see(red=between).wait(3)
    assert (place_of_red(table), table.view.mode.asking) == ("thunder_5", True)


def test_a_pawn_shifted_from_one_end_to_a_hidden_one_is_followed():
    table = Sitting("thunder_5", rolls=[2])
    table.watched -= {"thunder_3"}
    assert place_of_red(table.roll().see(red="thunder_7").see(red=PawnSighting()).wait(2)) == "thunder_3"


def test_a_mere_guess_at_a_vanished_pawn_counts_only_if_it_is_an_end():
    for guess, end in (("pit_f", "thunder_3"), ("thunder_7", "thunder_7")):
        table = Sitting("thunder_5", rolls=[2])
        table.watched -= {"thunder_3"}
        assert place_of_red(table.roll().see(red=PawnSighting({guess: 0.4})).wait(2)) == end
