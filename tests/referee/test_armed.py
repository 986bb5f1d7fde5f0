"""Answers that play themselves."""

import pytest

from companion.referee.commands import Arm, Condition, Level, Reseat
from companion.rules.actions import Play
from companion.rules.cards import Card
from companion.rules.steps import FireballDue
from companion.storage.games.archive import Archive
from hardware.buttons import Key
from tests.support.scene import holding
from tests.support.sitting import ENGLISH, NAMES, Sitting

RED, BLUE = 0, 1


def fireball(place, **fields):
    return Sitting("start", holding(place, Card.TALISMAN), rolls=[1], **fields), Sitting.roll


def card_played(card, target=None):
    table = Sitting(holding("start", card), holding("witchlord_5", Card.CANCEL), previous=BLUE)
    return table, lambda table: table.tap(Play(RED, card, target))


def a_roll(place, pips, **fields):
    return Sitting(place, holding("thunder_2", Card.REROLL), rolls=[pips], **fields), Sitting.roll


def theft():
    table = Sitting("thunder_1", holding("thunder_2", Card.FAKE_JEWEL), rolls=[3], holder=BLUE)
    return table, lambda table: table.roll().see(red="thunder_4")


@pytest.mark.parametrize(
    ("when", "situation", "fires"),
    [
        (Condition.IN_REACH, lambda: fireball("thunder_7"), True),
        (Condition.IN_REACH, lambda: fireball("high_road_3"), False),
        (Condition.IN_REACH, lambda: fireball("thunder_7", active=BLUE), False),
        (Condition.JEWEL_IN_REACH, lambda: fireball("thunder_7"), False),
        (Condition.JEWEL_IN_REACH, lambda: fireball("thunder_7", holder=BLUE), True),
        (Condition.AIMED_AT_ME, lambda: card_played(Card.MOVE_BACK_2), True),
        (Condition.AIMED_AT_ME, lambda: card_played(Card.TAKE_CARD, BLUE), True),
        (Condition.AIMED_AT_ME, lambda: card_played(Card.DOUBLE), False),
        (Condition.ROBBED, theft, True),
        (Condition.MY_FIREBALL, lambda: a_roll("start", 1, active=BLUE), True),
        (Condition.MY_FIREBALL, lambda: a_roll("start", 1), False),
        (Condition.COULD_ROB_ME, lambda: a_roll("thunder_1", 3, holder=BLUE), True),
        (Condition.COULD_ROB_ME, lambda: a_roll("start", 2, holder=BLUE), False),
        (Condition.COULD_WIN, lambda: a_roll("dock_run_7", 4, holder=RED), True),
        (Condition.COULD_WIN, lambda: a_roll("start", 4, holder=RED), False),
    ],
)
def test_an_armed_card_plays_itself_at_once_when_its_condition_holds(when, situation, fires):
    table, happen = situation()
    (card,) = table.state.players[BLUE].hand
    table.ask(BLUE, Arm(BLUE, card, when))
    assert happen(table).state.players[BLUE].hand == (() if fires else (card,))


ARM = Arm(BLUE, Card.TALISMAN, Condition.IN_REACH)


def test_its_owner_sees_it_armed_and_the_same_button_disarms_it():
    table, roll = fireball("thunder_7")
    before = table.view, table.referee.view(RED)
    table.ask(BLUE, ARM)
    arm = table.referee.view(BLUE).cards[0].arms[0]
    assert (ENGLISH(arm.label, NAMES), arm.selected) == ("If a marble can reach me", True)
    assert (table.view, table.referee.view(RED)) == before
    table.ask(BLUE, arm.command)
    assert roll(table).state.step == FireballDue(RED)


def test_it_fires_once_so_an_undo_gives_the_card_back():
    table, roll = fireball("thunder_7")
    roll(table.tap(ARM)).press(Key.UNDO, Key.OK).see().wait(60)
    assert (table.state.step, table.state.players[BLUE].hand) == (FireballDue(RED), (Card.TALISMAN,))


def test_a_rival_who_takes_the_seat_does_not_inherit_it():
    table, roll = fireball("thunder_7")
    assert roll(table.tap(ARM).tap(Reseat(BLUE, Level.GENTLE))).state.step == FireballDue(RED)


def test_it_is_still_armed_after_a_power_cut(home):
    table, roll = fireball("thunder_7")
    archive = Archive(home)
    table.save = archive.keep
    table.tap(ARM)
    archive.close()
    after, _ = fireball("thunder_7")
    after.send(Archive(home).unfinished(pytest.fail).resume).see()
    assert roll(after).state.discards == (Card.TALISMAN,)


def test_it_is_armed_again_when_what_set_it_off_is_undone_too():
    table, roll = fireball("thunder_7")
    roll(table.tap(ARM)).press(Key.UNDO, Key.OK, Key.UNDO, Key.OK).see()
    assert (len(table.history), roll(table).state.discards) == (0, (Card.TALISMAN,))


def test_a_roll_that_names_the_holders_cave_could_rob_them():
    table = Sitting("cave_4", holding("cave_2", Card.REROLL), rolls=[2], holder=BLUE)
    assert table.tap(Arm(BLUE, Card.REROLL, Condition.COULD_ROB_ME)).roll().state.discards == (Card.REROLL,)
