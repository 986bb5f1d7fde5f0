"""A guided game's lessons agree with the table, and survive a power cut."""

import pytest
from msgspec.structs import replace

from companion.rules.state import Player
from companion.rules.steps import FireballDue, Rolled, Tidy, Way
from companion.ui.lessons import pictures_for
from hardware.buttons import Key
from tests.support.by_touch import sit_down
from tests.support.household import Household
from tests.support.stock import BOARD


def pictures(home, lesson, *players, **fields):
    family, _ = sit_down(home, *players, **fields)
    return pictures_for(lesson, family.view, BOARD)


@pytest.mark.parametrize("pips", [2, 6])
def test_the_lesson_on_moving_shows_the_die_that_was_rolled_and_as_many_steps(home, pips):
    family, driver = sit_down(home, "start", "start", active=1, rolls=[pips])
    driver.key(Key.ROLL)
    shown = pictures_for("moving", family.step(3).view, BOARD)
    assert shown == [f"die_{pips}", "then", *["light_space"] * (pips - 1), 1]


def test_lessons_show_the_pawns_that_they_are_about(home):
    four = ("witchlord_4", "start", "witchlord_6", "thunder_7")
    assert pictures(home / "a", "occupied", *four, agenda=(Rolled(Way.TRAIL, 2),))[1:] == [2, "then", 0]
    assert pictures(home / "b", "theft", *four, holder=3)[:3] == [0, "then", 3]
    assert pictures(home / "c", "fireball", *four, holder=3, agenda=(FireballDue(0),))[-1] == 3


def test_the_lesson_on_pits_shows_the_pawn_that_fell(home):
    family, _ = sit_down(home, "start", "start", Player("pit_a", lying=True))
    view = replace(family.view, state=replace(family.view.state, agenda=(Tidy((2,)),)))
    assert pictures_for("pit", view, BOARD) == ["marble", 2, "then", "pit"]


def test_a_guided_set_up_has_every_piece_and_goes_on_after_a_power_cut(home):
    family = Household(home, cameras=())
    driver = family.open().tap("Red").tap("Blue").tap("Learn as we play")
    assert driver.shows("Lay a bridge")
    assert driver.key(Key.OK).key(Key.OK).shows("the tokens")
    driver.close()
    driver = family.switch_on().open().tap("Back to the game")
    assert driver.shows("the tokens")
    assert driver.key(Key.OK).key(Key.OK).shows("Climb to the idol")
    driver.key(Key.OK).tap("Menu").tap("New game").tap("Start").tap("New game")
    assert family.switch_on().app.files.lessons == ()
