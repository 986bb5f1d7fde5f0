"""The family book, as a family uses it on the table's screen."""

import datetime
from contextlib import closing

import pytest

from companion.book.listing import PlayTime
from companion.referee.commands import Resume, Seat, Source
from companion.storage.config.players_file import PlayersFile
from companion.storage.home import Home
from hardware.buttons import Key
from tests.support.command_line import json_of
from tests.support.household import Household
from tests.support.saved_games import FAMILY, full_disk, played, store

ZOE, PAPA = FAMILY
TYPO, MAMIE = Seat("red", "Zoe"), Seat("blue", "Mamie")


@pytest.fixture
def family(home):
    """Three finished games with one winning seat, of which the first has a name mistyped."""
    for number, seats in enumerate([(TYPO, MAMIE), (ZOE, PAPA), (ZOE, PAPA)], start=1):
        store(home, number, played(None), seats, PlayTime(datetime.date(2026, 5, number), 1500))
    family = Household(home, cameras=(), power_off=lambda: None)
    with closing(family.app):
        yield family


def read(driver):
    """Wait for the book to catch up."""
    driver.settle()
    driver.app.context.host.games.book.refresh().result()
    driver.settle()
    return driver


def book(family):
    return read(family.open().tap("Menu").tap("Games"))


def names_listed():
    return [game["players"][0] for game in json_of("games")]


def test_the_start_screen_offers_known_names_with_their_pawn_and_youth(family):
    driver = read(family.open()).tap("Red").tap("Papa").tap("Zoé").tap("Mamie")
    assert driver.flaws == []
    assert driver.tap("Start").app.context.view.seats == (ZOE, PAPA, Seat("orange", "Mamie"))


def test_a_persons_page_gives_their_games_and_head_to_head(family):
    winner, loser = ("Zoé", "Papa") if played(None).state.step.winner == 0 else ("Papa", "Zoé")
    texts = book(family).tap("People").tap(winner).texts
    assert {"2 wins", "2 games", f"against {loser}", "2 \N{EN DASH} 0"} <= set(texts)
    assert any(text.startswith("Quickest win") for text in texts)


def test_a_name_is_corrected_everywhere_and_stays_so(family, home):
    family.app.files.change_players((TYPO, MAMIE), family.app.files.variants)
    driver = read(book(family).tap("Zoe").tap("Correct the name").type("y").tap("OK"))
    assert (driver.texts[0], names_listed()) == ("Zoey", ["Zoey", "Zoé", "Zoé"])
    assert Home(home).remembered(PlayersFile).seats()[0].name == "Zoey"


def test_two_names_are_merged_after_a_question_and_can_be_parted_again(family):
    driver = book(family).tap("Zoe").tap("Same person as...").tap("Zoé")
    assert (driver.shows("Are Zoe and Zoé the same person?"), names_listed()[0]) == (True, "Zoe")
    assert read(driver.tap("Yes, the same")).shows("3 games")
    assert read(driver.tap("Undo: back to Zoe")).shows("1 game")
    assert names_listed() == ["Zoe", "Zoé", "Zoé"]


def test_a_correction_that_cannot_be_saved_says_so(family):
    driver = book(family).tap("Zoe").tap("Correct the name").type("y")
    with full_disk():
        read(driver.tap("OK"))
    assert (driver.shows("could not be saved"), names_listed()[0]) == (True, "Zoe")


def test_a_finished_game_opens_with_its_story_and_its_race_runs_to_the_dock(family):
    driver = read(book(family).tap("Open", nth=0))
    assert (driver.shows("May 3, 2026 \N{MIDDLE DOT} 25 minutes"), driver.shows("The story of")) == (
        True,
        True,
    )
    assert "Turn 0" in driver.tap("The race").tap("Pause").texts
    family.clock.sleep(1000)
    assert "Turn 0" in driver.texts
    driver.tap("Play")
    family.clock.sleep(1000)
    assert (f"Turn {played(None).state.turn}" in driver.texts, driver.flaws) == (True, [])


def test_deleting_a_game_takes_a_yes_and_the_adults_code(family):
    family.app.change_setting("play.adult_code", "2468")
    driver = read(book(family).tap("Open", nth=1))
    read(driver.tap("Delete").tap("No, leave it").tap("Delete").tap("Delete").type("1111"))
    assert len(json_of("games")) == 3
    read(driver.tap("Delete").tap("Delete").type("2468"))
    assert ([game["id"] for game in json_of("games")], driver.texts.count("Open")) == ([1, 3], 2)


def test_the_ending_gives_each_player_a_title_and_announces_a_record(family):
    from companion.ui.kivy.toolkit.context import Goto

    driver = family.open()
    quicker = min((played(None, seed) for seed in range(1, 5)), key=lambda game: game.state.turn)
    family.referee.submit(Source.APPLICATION, None, Resume(FAMILY, quicker))
    driver.app.go(Goto.GAME)
    honours = read(driver).app.context.host.games.honours
    titles = [driver.app.context.words(title.name) for title in honours.titles]
    assert (len(set(titles)), all(map(driver.shows, titles)), driver.shows("New record!")) == (2, True, True)
    assert driver.flaws == []


def test_leaving_an_unsaved_game_says_what_would_be_lost(family):
    driver = read(family.open()).tap("Zoé").tap("Papa").tap("Start")
    with full_disk():
        driver.key(Key.ROLL).tap("Menu").tap("Shut down")
        assert (driver.shows("Not saved! Shut down anyway?"), driver.flaws) == (True, [])
        assert driver.tap("New game").tap("Start").shows("will be lost")
