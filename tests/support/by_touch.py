"""A game on the table's screen, with no camera, begun from any position."""

from companion.referee.commands import Confirm, Resume, Seat, Source
from companion.rules.game import Outcome
from companion.rules.history import History
from tests.support.household import Household
from tests.support.stock import GAME, position

SEATS = (Seat("red"), Seat("blue"), Seat("orange"), Seat("pink"))


def sit_down(home, *players, seats=SEATS, **fields):
    """Return the household, and the driver of its screen."""
    family = Household(home, cameras=())
    history = History.dealt(GAME, Outcome(position(*players, **fields), ()))
    family.referee.submit(Source.APPLICATION, None, Resume(seats[: len(players)], history))
    driver = family.open().tap("Back to the game")
    family.tap(Confirm())  # that the pieces are in place
    driver.settle()
    return family, driver
