"""The table's side of joining."""

from contextlib import closing

import cv2

from companion.referee.commands import Seat
from tests.support.party import Party


def test_each_code_on_the_screen_is_that_seats_link_until_it_is_claimed(home, tmp_path):
    def codes():
        party.clock.sleep(1)
        driver.screenshot(tmp_path / "screen.png")
        quarters = (
            cv2.imread(str(tmp_path / "screen.png"))[110:330, left : left + 200]
            for left in range(0, 800, 200)
        )
        enlarged = (cv2.resize(part, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST) for part in quarters)
        return tuple(cv2.QRCodeDetectorAruco().detectAndDecode(part)[0] for part in enlarged)

    with closing(Party(home)) as party:
        driver = party.open().tap("Use phones")
        assert codes() == party.links
        phone = party.join(party.links[0])
        phone.next("Show")
        assert codes() == ("", *party.links[1:])
        driver.tap("Drop the phone, show a new code")
        assert phone.next("Bye")["reason"] == "dropped"
        assert codes()[0] not in ("", party.links[0])


def test_the_table_asks_who_sits_where_once_and_play_then_goes_on(home):
    seats = Seat("red"), Seat("blue")
    with closing(Party(home, seats=seats)) as party:
        driver = party.open().tap("Back to the game")
        assert [party.join(link).seat() for link in party.links] == [0, 1]
        party.new_game(*seats)
        driver.tap("Blue").tap("Red")
        assert [party.join(link).seat() for link in party.links] == [1, 0]
        party.new_game(*seats)
        driver.tap("Close").tap("Menu").tap("Use phones").tap("Close")
        driver.tap("Nobody has changed pawns").tap("Roll")
        assert ([party.join(link).seat() for link in party.links], party.view.actions) == ([1, 0], 1)
