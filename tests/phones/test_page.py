"""The page in a real browser, against the real application."""

from contextlib import closing

import cv2
import numpy as np
from playwright.sync_api import expect

from companion.recording.highlights import SIZE
from companion.referee.commands import Seat
from companion.rules.cards import Card
from companion.rules.events import CardCancelled, TheftFoiled
from companion.rules.state import Variants
from companion.rules.steps import Over
from companion.storage.games.highlights_file import Highlight
from companion.ui.web.site import page_files
from tests.support.browser import Phone
from tests.support.party import Party
from tests.support.scene import holding
from tests.tools.phone_gallery import tour

TURN = "#ends button, #buttons :is(.Roll, .Confirm, .Declare)"


def test_four_pages_play_a_whole_game(home, browser):
    """They look at their pages alone. The deck is rich in the cards that answer others."""
    (home / "deck.yaml").write_text("format: 1\ncards: {cancel: 7, fake_jewel: 4, move_ahead_6: 7}")
    with closing(Party(home, seed=107, variants=Variants(two_dice=True))) as party:
        phones = [
            Phone(browser, party, link, tongue)
            for link, tongue in zip(party.links, ["fr", "en"] * 2, strict=True)
        ]
        for step in range(400):
            if step == 20:
                phones[1].page.reload()
            if step == 40:
                party.restart()
                party.press_ok()
            if party.view.story:
                break
            cards, turns = zip(*(phone.offers("#cards .Play", TURN) for phone in phones), strict=True)
            if any(cards):
                phones[cards.index(True)].tap("#cards .Play")
            elif any(turns) and not party.view.deadline:
                phones[turns.index(True)].tap(TURN)
            else:
                party.wait(3)
        winner = phones[party.view.addressee]
        expect(winner.caught_up().page.locator("#prompt")).to_contain_text(
            ["wins!" if party.view.addressee % 2 else "gagne"]
        )
        events = [event for entry in party.history.entries for event in entry.events]
        assert 40 < step < 399
        assert any(isinstance(event, TheftFoiled) for event in events)
        assert any(isinstance(event, CardCancelled) and event.card is Card.CANCEL for event in events)
        assert [error for phone in phones for error in phone.errors] == []
        assert all(url.startswith((party.site, "data:")) for phone in phones for url in phone.requests)


def test_on_every_screen_all_text_fits(party, browser):
    flaws = {name: phone.flaws + phone.errors for name, phone in tour(browser, party, "fr")}
    assert len(flaws) == 17
    assert {name: found for name, found in flaws.items() if found} == {}


def test_a_name_is_only_text_and_a_screen_reader_finds_the_buttons(home, browser):
    with closing(Party(home, seats=(Seat("red", "<b id=x>{who}"), Seat("blue", "&amp;")))) as party:
        page = Phone(browser, party, party.links[0]).caught_up().page
        expect(page.get_by_role("heading", level=1)).to_have_text("<b id=x>{who, roll to see who starts")
        expect(page.get_by_role("list", name="Players")).to_contain_text("&amp;")
        expect(page.get_by_role("button", name="Roll")).to_be_visible()
        assert page.locator("#x").count() == 0


def test_a_late_card_can_be_put_to_the_table(party, browser):
    party.set_up("start", holding("beach_3", Card.DOUBLE), rolls=(3,))
    first, second = (Phone(browser, party, link).caught_up() for link in party.links[:2])
    first.tap(".Roll")
    second.caught_up().shows("Play it before the roll.")
    second.tap("#cards .Claim")
    first.shows("Sam wanted to play Double. Allow it?")


def test_advice_goes_to_the_phone_that_asked_and_no_other(party, browser):
    party.set_up(holding("dock_run_4", Card.MOVE_AHEAD_5), "viper_8", holder=0)
    party.app.adviser.ask(1)  # the first answer is slow, and a Party would give it on the server's thread
    first, second = (Phone(browser, party, link).caught_up() for link in party.links[:2])
    first.page.get_by_role("button", name="What would you do?").click()
    first.shows("I would play Move Ahead 5.")
    assert "I would" not in second.caught_up().page.content()


def test_a_phone_saves_the_best_fireballs_as_a_video(party, browser, monkeypatch):
    jpeg = cv2.imencode(".jpg", np.zeros((*SIZE[::-1], 3), np.uint8))[1].tobytes()
    monkeypatch.setattr(type(party.app.games), "highlights", (Highlight(3, 1, (jpeg,) * 5),))
    page = (
        Phone(browser, party.set_up("dock", "start", agenda=(Over(0),), holder=0), party.links[1])
        .caught_up()
        .page
    )
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save the best fireballs").click()
    assert (saving.value.suggested_filename, saving.value.path().read_bytes()[4:8]) == ("vulkar.mp4", b"ftyp")


def test_the_page_is_under_200_kb():
    assert (
        sum(len(text.encode()) for text in page_files().values()) < 100_000
    )  # the map's picture takes the rest
