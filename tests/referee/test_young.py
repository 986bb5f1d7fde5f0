"""A young player is asked by name, and never hurried."""

import pytest

from companion.referee.commands import NewGame, Seat
from companion.referee.mode import AwaitingMarble, Countdown
from companion.rules.actions import Play
from companion.rules.cards import Card
from companion.ui.sound.announcer import Announcer
from hardware.buttons import Key
from tests.support.scene import holding
from tests.support.sitting import ENGLISH, NAMES, Sitting

RED, BLUE = 0, 1


def young_blue(card, place="thunder_7", red=(), **fields):
    return Sitting(holding("start", *red), holding(place, card), young=[BLUE], **fields)


@pytest.mark.parametrize("held", [Card.CANCEL, Card.DOUBLE])
@pytest.mark.parametrize(
    ("play", "says"),
    [
        (Play(RED, Card.MOVE_BACK_2), "Blue, Red plays Move Back 2 against you!"),
        (Play(RED, Card.TAKE_CARD, BLUE), "Blue, Red plays Take a Card against you!"),
        (Play(RED, Card.FIREBALL), "Blue, a fireball from Red may hit you!"),
    ],
)
def test_they_are_asked_aloud_and_with_no_clock_whichever_cards_they_hold(held, play, says):
    table = young_blue(held, red=[play.card], previous=BLUE).tap(play).wait(600)
    view = table.view
    assert (view.lit, view.deadline, len(view.details), view.speaks_to_a_child) == ({BLUE}, None, 1, True)
    assert table.says.startswith(says)
    assert Announcer(ENGLISH).line_for(view, ()).startswith(says)
    assert not isinstance(table.press(Key.OK).view.mode, Countdown)


def test_they_are_not_asked_about_what_does_not_concern_them():
    assert young_blue(Card.CANCEL, red=[Card.DOUBLE]).tap(Play(RED, Card.DOUBLE)).state.double
    assert isinstance(young_blue(Card.TALISMAN, "high_road_3", rolls=[1]).roll().view.mode, AwaitingMarble)


def reminder(table):
    line = table.referee.view(BLUE).reminder
    return line and ENGLISH(line, NAMES)


def test_they_are_reminded_in_private_of_a_card_that_would_help_now():
    table = young_blue(Card.TALISMAN, rolls=[1])
    assert (reminder(table), reminder(table.roll())) == (None, "You could play Talisman now.")
    assert reminder(young_blue(Card.DOUBLE)) is None
    assert reminder(young_blue(Card.DOUBLE, active=BLUE)) == "You could play Double now."
    assert reminder(Sitting("start", holding("start", Card.DOUBLE), active=BLUE)) is None


def test_a_hand_that_lies_forgotten_is_mentioned_on_its_owners_turn():
    table = young_blue(Card.FAKE_JEWEL, active=BLUE)
    assert table.says == "Blue, roll the die To see your cards, hold your own button."
    assert table.press(BLUE).says == "Blue, roll the die"


def test_a_head_start_is_a_second_card():
    table = Sitting("start").send(NewGame((Seat("red"), Seat("blue", young=True, head_start=True))))
    assert [len(player.hand) for player in table.state.players] == [1, 2]


def test_they_are_asked_about_a_cancel_that_reaches_back_past_another_card():
    blue, orange = holding("start", Card.DOUBLE, Card.REROLL), holding("start", Card.EXTRA_TURN)
    table = Sitting(holding("start", Card.CANCEL), blue, orange, young=[BLUE], active=BLUE)
    table.tap(Play(BLUE, Card.DOUBLE)).tap(Play(2, Card.EXTRA_TURN))
    table.tap(table.referee.view(RED).cards[0].plays[-1].command)
    assert table.says.startswith("Blue, Red plays Cancel against you!")
