"""Nobody can look at another's cards without the whole table being told."""

import pytest

from companion.referee.commands import Level, PutCardsAway, Reseat, ShowCards
from companion.referee.cues import Cue
from companion.referee.options import Options
from companion.rules.cards import Card
from companion.storage.games.archive import Archive
from hardware.buttons import Key
from tests.support.scene import holding
from tests.support.sitting import ENGLISH, NAMES, Sitting

BLUE = 1
LOOK = ShowCards(BLUE), PutCardsAway(BLUE)
PEEKS = {
    "A person took over the cards of Blue from a rival.": (
        Reseat(BLUE, Level.GENTLE),
        Reseat(BLUE, None),
        *LOOK,
        Reseat(BLUE, Level.GENTLE),
    ),
    "Everybody's cards are now face up.": (Options(open_hands=True), Options()),
    "The cards of Blue were shown on the table's screen.": (Options(phones=frozenset([BLUE])), *LOOK),
}


def log(table):
    return [ENGLISH(line.message, NAMES) for line in table.view.log]


def after(commands, table=None):
    table = table or Sitting("start", holding("start", Card.DOUBLE), rolls=[2]).roll()
    for command in commands:
        table.send(command)
    return table


@pytest.mark.parametrize("line", PEEKS)
def test_it_is_announced_and_stays_in_the_history_through_an_undo_and_a_power_cut(line, home):
    table = after(PEEKS[line])
    assert line in [ENGLISH(m.caption, NAMES) for m in table.view.moments if m.cue is Cue.DISCLOSURE]
    assert log(table)[:2] == ["Red rolled 2.", line]

    archive = Archive(home)
    table.save = archive.keep
    assert (len(table.press(Key.UNDO, Key.OK).history), log(table)[0]) == (0, line)
    archive.close()
    assert line in log(Sitting("start").send(Archive(home).unfinished(pytest.fail).resume))


def test_a_player_with_no_phone_looks_at_their_cards_unannounced():
    assert log(after([*LOOK, Reseat(BLUE, None, "Sam")])) == ["Red rolled 2."]
