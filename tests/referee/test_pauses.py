"""The fixed pauses, for the tables that set them."""

from functools import partial

import pytest

from companion.referee.commands import Accepted
from companion.referee.options import UNTIL_OK
from companion.rules.actions import Move, Play, TradeToken
from companion.rules.cards import Card
from companion.rules.state import Player, Token
from companion.rules.steps import FireballDue, Over, Ready, Rolled, Theft
from hardware.buttons import Key
from tests.support.scene import holding
from tests.support.sitting import FIXED_PAUSES
from tests.support.sitting import Sitting as AnySitting

Sitting = partial(AnySitting, options=FIXED_PAUSES)
WITH_A_CARD = holding("thunder_2", Card.REROLL)


def test_the_die_does_not_show_for_a_moment_after_a_turn():
    table = Sitting(holding("start", Card.REROLL), "thunder_2", rolls=[2]).roll().see(red="witchlord_2")
    assert table.wait(1.4).roll().state.step == Ready()
    assert isinstance(table.wait(0.2).state.step, Rolled)


def test_nor_does_it_after_a_move_back():
    table = Sitting(holding("start", Card.DOUBLE), holding("start", Card.MOVE_BACK_1), rolls=[5]).roll()
    table.tap(Play(1, Card.MOVE_BACK_1)).wait(3).see(red="witchlord_5").see(red="witchlord_4")
    assert (table.state.players[0].place, table.roll().state.step) == ("witchlord_4", Ready())


def test_declaring_a_way_out_of_a_cave_does_not_end_that_moment():
    table = Sitting(holding("start", Card.FIREBALL), "cave_2", rolls=[2]).roll().see(red="witchlord_2")
    assert isinstance(table.choose("By the trail").roll().state.step, Ready)
    assert isinstance(table.wait(1.5).roll().state.step, Rolled)


def test_where_nobody_could_answer_there_is_no_wait():
    assert Sitting("start", rolls=[1]).roll().state.step == FireballDue(0)


def test_a_card_acts_after_a_countdown_that_no_button_shortens():
    table = Sitting(holding("start", Card.DOUBLE), WITH_A_CARD).tap(Play(0, Card.DOUBLE))
    assert not table.wait(2.9).press(Key.OK, Key.ROLL).state.double
    assert table.wait(0.2).state.double


def test_a_victim_is_asked_by_name_for_as_long_as_it_takes():
    table = Sitting("thunder_1", WITH_A_CARD, rolls=[3], holder=1).roll().see(red="thunder_4").wait(600)
    assert isinstance(table.state.step, Theft)
    assert table.says.startswith("Blue, Red is stealing your jewel!")
    assert table.press(Key.OK).state.jewel.holder == 0


@pytest.mark.parametrize("move", [lambda t: t.see(red="dock"), lambda t: t.tap(Move("dock"))])
def test_a_win_waits_for_the_chance_to_reroll(move):
    table = move(Sitting("dock_run_7", WITH_A_CARD, rolls=[4], holder=0).roll())
    assert isinstance(table.state.step, Rolled)
    assert table.wait(3).state.step == Over(0)


def test_both_delays_can_be_until_ok():
    table = (
        Sitting(
            holding("start", Card.DOUBLE),
            WITH_A_CARD,
            rolls=[1],
            options={"countdown": UNTIL_OK, "after_turn": UNTIL_OK},
        )
        .roll()
        .wait(600)
    )
    assert isinstance(table.state.step, Rolled)
    table.press(Key.OK, Key.OK, Key.OK, Key.OK, Key.OK).wait(600)
    assert table.roll().state.step == Ready()
    assert isinstance(table.press(Key.OK).state.step, Rolled)


def test_a_card_can_still_be_cancelled_once_its_countdown_is_over():
    table = (
        Sitting(holding("start", Card.DOUBLE), holding("start", Card.CANCEL))
        .tap(Play(0, Card.DOUBLE))
        .wait(3)
    )
    assert table.state.double
    table.wait(60).tap(Play(1, Card.CANCEL)).wait(3)
    assert (table.state.step, table.state.double) == (Ready(), False)


def test_trading_the_token_does_not_end_the_wait_for_cards():
    table = (
        Sitting(holding("start", Card.FIREBALL), Player("thunder_2", token=Token.HELD), rolls=[2, 2])
        .roll()
        .see(red="witchlord_2")
    )
    assert table.ask(1, TradeToken(1)) == Accepted()
    assert table.roll().state.step == Ready()
