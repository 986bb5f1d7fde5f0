"""Which words are spoken."""

from functools import partial

import pytest

from companion.rules.actions import Play, TradeToken
from companion.rules.cards import Card
from companion.rules.state import Token
from companion.ui.sound.announcer import Announcer
from tests.support.scene import holding
from tests.support.sitting import ENGLISH, Sitting


def test_prompts_and_refusals_are_said_once_and_a_look_at_the_cards_is_not():
    table, announcer, said = Sitting("start", rolls=[3]), Announcer(ENGLISH), []
    steps = [table.roll, table.see, partial(table.hold, 1), partial(table.release, 1)]
    for step in (
        *steps,
        partial(table.see, red="witchlord_5"),
        table.see,
        partial(table.see, red="witchlord_3"),
    ):
        heard, view = table.view, step().view
        said.append(announcer.line_for(view, view.moments_since(heard)))
    refusal = "2 spaces too far!"
    assert list(filter(None, said)) == ["Red, move 3 spaces", refusal, "Red drew a card. Blue, roll the die"]


def test_a_cards_effect_and_its_end_are_said_and_a_drawn_card_is_not_named():
    table = Sitting(holding("start", Card.DOUBLE), holding("start", Card.CANCEL, token=Token.HELD))
    announcer, said = Announcer(ENGLISH), []
    for step in (
        partial(table.tap, Play(0, Card.DOUBLE)),
        partial(table.tap, Play(1, Card.CANCEL)),
        partial(table.wait, 3),
        partial(table.tap, TradeToken(1)),
    ):
        heard, view = table.view, step().view
        said.append(announcer.line_for(view, view.moments_since(heard)))
    assert said == [
        "Red played Double. The next roll counts twice. Red, roll the die",
        "Blue cancels Double.",
        "",
        "Blue traded a token. Blue drew 4 cards.",
    ]


@pytest.mark.parametrize(
    ("places", "roll", "said"),
    [
        (("start",), 1, "Red rolled 1. Red, roll a fireball!"),
        (("cave_4", "cave_3"), 3, "Red rolled 3. Red did not move. Blue, how will you leave the cave?"),
    ],
)
def test_a_roll_that_moves_no_pawn_is_told(places, roll, said):
    table = Sitting(*places, rolls=[roll])
    heard, view = table.view, table.roll().view
    assert Announcer(ENGLISH).line_for(view, view.moments_since(heard)) == said
