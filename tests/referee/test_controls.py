"""Buttons as children press them, the real die, and the adult's lock."""

import pytest

from companion.referee.commands import EnterCode, NewGame, Pause, Redo, Seat
from companion.rules.actions import Move, Overrule, Roll, SetTurn
from companion.rules.cards import Card
from companion.rules.steps import Opening, Ready, Rolled
from hardware.buttons import Key
from tests.support.scene import holding
from tests.support.sitting import FIXED_PAUSES, Sitting

REAL = {"mashing_s": 0.5}


def actions(table):
    return len(table.history)


@pytest.mark.parametrize("gap_s", [0.002, 0.3], ids=["bounce", "mashing"])
def test_a_burst_of_presses_rolls_once(gap_s):
    table = Sitting("start", "start", "start", agenda=(Opening((0, 1, 2)),), options=REAL)
    for _ in range(30):
        table.roll().wait(gap_s)
    assert (actions(table), actions(table.wait(0.6).roll())) == (1, 2)


def test_mashing_does_not_shorten_a_countdown():
    table = Sitting("start", holding("start", Card.REROLL), rolls=[1], options=REAL | FIXED_PAUSES).roll()
    for _ in range(29):
        table.wait(0.1).press(Key.ROLL, Key.OK)
    assert isinstance(table.state.step, Rolled)


def test_mashing_ok_confirms_one_thing():
    table = Sitting("start", rolls=[1], options=REAL).roll()
    for _ in range(10):
        table.press(Key.OK).wait(0.2)
    assert table.says.startswith("Who was hit?")


def test_a_double_undo_does_not_answer_its_own_warning():
    table = Sitting("start", rolls=[2], options=REAL).roll().press(Key.UNDO).wait(0.2).press(Key.UNDO)
    assert (actions(table), table.says.startswith("Take this back?")) == (1, True)


def test_a_held_roll_acts_once_and_a_stuck_undo_leaves_ok_working():
    table = (
        Sitting("start", rolls=[2, 2], options=REAL).hold(Key.ROLL, Key.UNDO).wait(5).press(Key.OK).wait(60)
    )
    assert (actions(table), table.state.step) == (2, Ready())


def test_your_own_button_rolls_on_a_click_and_shows_your_cards_on_a_hold():
    table = Sitting(holding("start", Card.DOUBLE), rolls=[2], options={"own_button_rolls": True})
    assert (actions(table.press(1)), table.hold(0).hand) == (0, None)
    assert table.wait(0.5).hand.cards[0].card is Card.DOUBLE
    assert (actions(table.release(0)), table.press(0).view.dice) == (0, (2,))


def test_undo_and_ok_held_together_shut_down_and_do_nothing_else():
    calls = []
    table = Sitting("start", rolls=[2], shut_down=lambda: calls.append("off")).roll()
    table.hold(Key.UNDO, Key.OK).wait(2.9)
    assert calls == []
    table.wait(0.2).wait(5).release(Key.OK).release(Key.UNDO)
    assert (calls, table.says) == (["off"], "Red, move 2 spaces")


def test_a_real_die_is_tapped_in():
    table = Sitting("start", options={"real_die": True})
    dice = table.state.dice
    assert (actions(table.roll()), "real die" in table.says) == (0, True)
    assert (list(table.choose("5").view.ends), table.state.dice) == (["witchlord_5"], dice)
    assert actions(Sitting("start", options={"real_die": True}).tap(Roll(7))) == 0


@pytest.mark.parametrize(
    "deed",
    [
        lambda table: table.press(Key.UNDO),
        lambda table: table.tap(Overrule("witchlord_4")),
        lambda table: table.tap(SetTurn(1)),
        lambda table: table.send(NewGame((Seat("red"), Seat("pink")))),
    ],
    ids=["undo", "overrule", "correct", "abandon"],
)
def test_the_adults_lock_holds_a_deed_until_the_code_is_given(deed):
    table = Sitting("start", rolls=[2], options={"adult_code": "0123"}).roll()
    before = table.says
    assert (deed(table).view.asks_for_code, table.says) == (True, before)
    assert (table.send(EnterCode("9999")).view.asks_for_code, table.says) == (False, before)
    assert deed(table).send(EnterCode("0123")).says != before
    assert table.wait(61).tap(Redo()).view.asks_for_code


@pytest.mark.parametrize(("code", "holder"), [(None, 1), ("0123", 0)])
def test_the_chord_takes_back_an_ok_that_landed_first_unless_the_lock_is_shut(code, holder):
    robbed = holding("thunder_2", Card.CANCEL)
    table = Sitting("thunder_1", robbed, rolls=[3], holder=1, options={"adult_code": code})
    table.roll().see(red="thunder_4")
    assert table.hold(Key.OK).wait(0.03).hold(Key.UNDO).wait(3).state.jewel.holder == holder


@pytest.mark.parametrize(
    "trick",
    [
        lambda table: table.hold(Key.OK).hold(Key.ROLL).hold(Key.UNDO),
        lambda table: table.hold(Key.UNDO).press(Key.OK).roll().hold(Key.UNDO),
    ],
)
def test_the_chord_takes_back_nothing_but_its_own_ok(trick):
    table = (
        Sitting("start", "start", rolls=[2, 2], options={"adult_code": "0123"}).roll().see(red="witchlord_2")
    )
    assert actions(trick(table)) == 3


def test_a_countdown_waits_behind_another_screen_and_then_starts_again():
    table = (
        Sitting("start", holding("start", Card.REROLL), rolls=[1], options=FIXED_PAUSES)
        .roll()
        .wait(2)
        .send(Pause(True))
        .wait(60)
    )
    assert isinstance(table.send(Pause(False)).wait(2.9).state.step, Rolled)
    assert not isinstance(table.wait(0.2).state.step, Rolled)


def test_a_tapped_move_waits_for_whoever_has_stopped_the_clock():
    table = Sitting("start", holding("start", Card.REROLL), rolls=[2]).roll().hold(1)
    assert (actions(table.tap(Move("witchlord_2"))), actions(table.release(1).tap(Move("witchlord_2")))) == (
        1,
        2,
    )
