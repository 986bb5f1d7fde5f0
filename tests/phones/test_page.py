"""What the page says and does, in a real browser, against the real application."""

import time
from contextlib import closing

import pytest

from companion.referee.commands import Confirm, MarkHit, Seat
from companion.rules.actions import Move, Play, Roll
from companion.rules.cards import Card
from companion.rules.steps import Over
from companion.ui.web.site import page_files
from tests.support.browser import TELEVISION
from tests.support.party import Party
from tests.support.phone_tour import film_a_fireball, roll_a_filmed_fireball
from tests.support.scene import holding

WIDTH_ONCE_PLAYING = """
const video = [...document.querySelectorAll("video")].find((one) => one.offsetWidth);
return video && !video.paused && video.currentTime > 0 && [video.videoWidth, video.error]"""


def test_a_name_is_only_text_and_the_page_says_whose_it_is(home, open_page):
    with closing(Party(home, seats=(Seat("red", "<b id=x>{who}"), Seat("blue", "&amp;")))) as party:
        phone = open_page(party, party.links[1]).caught_up()
        assert phone.text.split("\n")[:2] == ["&amp;", "<b id=x>{who, roll to see who starts"]
        assert phone.tab.run("return document.getElementById('x')") is None


def test_a_tap_on_a_bright_card_plays_it_and_the_others_stay_where_they_were(party, open_page):
    party.set_up(holding("beach_2", Card.EXTRA_TURN, Card.CANCEL), "start")
    phone = open_page(party, party.links[0]).caught_up()
    _, cancel = phone.targets(".card")
    phone.tap("[data-face=extra_turn]").caught_up()
    assert [(card["face"], card["x"], card["y"]) for card in phone.targets(".card")] == [
        ("cancel", cancel["x"], cancel["y"])
    ]


def test_a_covered_hand_stays_covered_through_a_reload(party, open_page):
    party.set_up(holding("beach_2", Card.TALISMAN), "start")
    phone = open_page(party, party.links[0]).shows("Talisman").tap(".cover", sends=False)
    assert "Talisman" not in phone.reload().shows("Show my cards").text
    phone.tap(".uncover", sends=False).shows("Talisman")


def test_a_late_card_is_put_to_the_table_only_after_a_warning(party, open_page):
    party.set_up("start", holding("beach_3", Card.FIREBALL, Card.DOUBLE), rolls=(3,)).roll()
    first, second = (open_page(party, link).caught_up() for link in party.links[:2])
    second.tap("[data-face=double]", sends=False).shows("Play it before the roll.")
    second.shows("Everyone will see which card it is.").tap(".Claim")
    first.shows("Sam wanted to play Double. Allow it?")


def test_advice_goes_to_the_phone_that_asked_and_no_other(party, open_page):
    party.set_up(holding("dock_run_4", Card.MOVE_AHEAD_5), "viper_8", holder=0)
    party.app.adviser.ask(1)  # the first answer is slow, and a Party would give it on the server's thread
    first, second = (open_page(party, link).caught_up() for link in party.links[:2])
    first.tap(".advice", sends=False).shows("I would play Move Ahead 5.")
    assert "I would" not in second.text


def test_every_pawn_that_was_hit_is_told_on_the_smallest_phone(party, open_page):
    party.set_up("start", "thunder_3", "thunder_4", "thunder_5", rolls=(1,))
    phone = open_page(party, party.links[1], "fr")
    for command in (
        Roll(),
        Confirm(),
        MarkHit(1, True),
        MarkHit(2, True),
        MarkHit(3, True),
        Confirm(),
        Confirm(),
    ):
        party.do(command).wait(5)
        party.wait(5)
    lines = phone.caught_up().tab.run("return document.getElementById('lines').innerText")
    assert all(name in lines for name in ("Sam", "Maximilienne", "Rose"))


def test_an_armed_card_plays_itself_with_no_further_tap(party, open_page):
    party.set_up("start", holding("thunder_7", Card.TALISMAN), rolls=(1,))
    phone = open_page(party, party.links[1]).caught_up().tap("#tools .arm", sends=False).tap(".Arm")
    party.until(lambda: phone.targets(".armed"))
    assert party.roll().view.state.discards == (Card.TALISMAN,)


def test_the_second_of_two_cancels_is_too_late_and_is_kept(party, open_page):
    party.set_up(
        holding("beach_2", Card.DOUBLE), holding("start", Card.CANCEL), holding("start", Card.CANCEL)
    )
    phone = open_page(party, party.do(Play(0, Card.DOUBLE)).links[2]).caught_up().wait(1)
    (cancel,) = phone.targets(".playable")
    party.do(party.referee.view(1).cards[0].plays[0].command)
    phone.caught_up().wait(0.3).tab.tap(cancel["x"], cancel["y"])
    assert phone.shows("Too late. You keep your card.").sent == []


def test_go_on_ends_the_tumble_of_another_players_die(party, open_page):
    party.set_up(holding("start", Card.DOUBLE), "beach_2", rolls=(3, 4)).roll().do(
        Move("witchlord_3"), Roll()
    )
    phone = open_page(party, party.links[0]).caught_up()
    assert phone.targets(".tumbling")
    phone.tap(".go_on")
    party.wait(1)
    assert (party.view.dice, phone.caught_up().targets(".tumbling")) == ((4,), [])


def test_a_young_players_reminder_is_hidden_with_the_hand(home, open_page):
    with closing(Party(home, seats=(Seat("red", young=True), Seat("blue")))) as party:
        party.set_up(holding("beach_2", Card.EXTRA_TURN), "start")
        phone = open_page(party, party.links[0]).shows("You could play Extra Turn")
        assert [card["face"] for card in phone.targets(".urged")] == ["extra_turn"]
        assert len(phone.targets(".pictures .icon")) == 3
        assert "Extra Turn" not in phone.tap(".cover", sends=False).text


def test_one_tap_shows_a_fireball_again_until_it_is_closed(party, open_page):
    def picture():
        return phone.tab.run("return document.querySelector('#map image').getAttribute('href')")

    roll_a_filmed_fireball(party)
    phone = open_page(party, party.links[1]).caught_up().tap(".replay", sends=False).shows("Close")
    first = picture()
    party.wait(3)
    party.until(lambda: picture() != first)
    assert "Sam" in phone.tab.run("return document.getElementById('lines').innerText")
    phone.tap(".close", sends=False).shows("See that again")


def test_the_cards_leave_the_page_when_it_loses_its_seat(party, open_page):
    party.set_up(holding("beach_2", Card.TALISMAN), "start")
    phone = open_page(party, party.links[0]).shows("Talisman")
    party.app.phones.renew(0)
    assert "Talisman" not in phone.shows("dropped this link").tab.run("return document.body.textContent")


def test_the_page_fetches_each_file_once_and_nothing_from_elsewhere(party, open_page):
    phone = open_page(party, party.links[0]).caught_up().tap(".roll").caught_up()
    fetched = phone.tab.run("return performance.getEntriesByType('resource').map((one) => one.name)")
    assert sorted(fetched) == sorted(f"{party.site}/{name}" for name in page_files() if name != "index.html")


@pytest.mark.exam
def test_a_page_that_cannot_connect_offers_the_tables_name_and_comes_back_by_itself(party, open_page):
    phone = open_page(party, party.links[0]).caught_up()
    party.app.phones.close()
    phone.shows(f".local:{party.port}")
    party.app.phones.switch(True)
    phone.caught_up()
    party.app.phones.switch(False)
    phone.shows("Phones have been switched off")
    time.sleep(1.5)  # for another attempt to fail
    assert "Phones have been switched off" in phone.text
    party.app.phones.switch(True)
    phone.caught_up()


@pytest.mark.exam
def test_the_phone_and_the_television_play_the_video_and_the_phone_asks_for_a_rematch(party, open_page):
    film_a_fireball(party.set_up("dock", "start", agenda=(Over(0),), holder=0))
    phone, television = open_page(party, party.links[1]), open_page(party, party.spectators, size=TELEVISION)
    for page in phone, television:
        assert party.until(lambda page=page: page.tab.run(WIDTH_ONCE_PLAYING)) == [448, None]
        page.shows("Cards played").shows("Sam: ")
    assert ("Léa: " in phone.text, "Léa: " in television.text) == (False, True)
    phone.tap(".rematch").caught_up()
    assert (party.view.story, party.view.seats, phone.targets("video")) == (None, party.seats[:2], [])


def test_a_phones_page_is_under_200_kb_with_the_drawn_map(party):
    map_picture = party.join(party.links[0]).next("MapPicture")["jpeg"]
    assert sum(len(text.encode()) for text in page_files().values()) + len(map_picture) < 200_000
