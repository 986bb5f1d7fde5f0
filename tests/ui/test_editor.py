"""Check my board, by injected touches."""

import numpy as np
import pytest

from companion.referee.commands import NewGame
from companion.rules.cards import Card
from companion.storage.calibration_file import load
from tests.support.household import Household


def tap_place(driver, place, offset=(0, 0)):
    screen = driver.app.screen
    driver.drag(screen, np.add(screen.viewport.point(screen.editor.marks[place]), offset))
    return driver


@pytest.fixture
def family(home):
    return Household(home, cameras=())


def test_the_walk_visits_every_doubt_and_keeps_those_not_settled(family):
    driver = family.open().tap("Menu").tap("Check my board").tap("Check 16 doubts").tap("Not sure")
    for _ in range(15):
        driver.tap("Yes")
    assert driver.shows("Compare the colours with your booklet")
    assert driver.tap("Save").tap("Check my board").shows("Check 1 doubt")


def test_a_doubt_is_a_plain_question_with_yes_no_and_progress(family):
    driver = family.open().tap("Menu").tap("Check my board").tap("Check 16 doubts")
    assert (driver.shows("Question 1 of 16"), driver.shows("is there a dark space in the ring?")) == (
        True,
        True,
    )
    assert driver.tap("No").tap("Dark: card").tap("Now right").shows("Question 2 of 16")
    while not driver.shows("from one ring to the other?"):
        driver.tap("Not sure")
    one, other = driver.app.screen.editor.doubt
    driver.tap("No").tap("Save")
    board = family.home.game().board
    assert (board.places["chute_9"].dark, other in board.neighbours[one]) == (False, False)


def test_shade_pit_links_spaces_and_cards_are_saved_as_the_owners_files(home):
    family = Household(home).calibrated()
    driver = family.open().tap("Menu").tap("Check my board")
    tap_place(driver, "viper_8").tap("Dark: card").tap("A hit: to pit F").tap("Whole board")
    tap_place(driver, "thunder_9").tap("Link")
    tap_place(driver, "cave_2").tap("Add a space")
    tap_place(driver, "thunder_10")
    tap_place(driver, "thunder_11").tap("Remove").tap("Whole board").tap("Cards").tap("+", nth=0).tap("Save")
    family.step()

    game = family.home.game()
    assert (
        game.board.places["viper_8"].dark,
        game.board.places["viper_8"].pit,
        game.deck[Card.FIREBALL],
    ) == (False, None, 5)
    assert game.board.shortest_path("cave_2", "thunder_12") == (
        "thunder_9",
        "thunder_15",
        "thunder_10",
        "thunder_12",
    )
    pixels = load(family.home.calibration).pixels()
    assert pixels["thunder_15"] == pytest.approx(np.add(pixels["thunder_9"], pixels["thunder_10"]) / 2, abs=2)


def test_a_board_cut_in_two_is_not_saved(family, home):
    driver = family.open("fr").tap("Menu").tap("Vérifier mon plateau")
    tap_place(tap_place(driver, "dock_run_8").tap("Relier"), "dock")
    assert driver.tap("Enregistrer").shows("Aucune piste ne mène à la case entourée")
    assert driver.app.screen.editor.selected == "dock"
    assert list(home.iterdir()) == []


def test_allowing_a_move_leads_to_a_mend_that_enters_the_game(family, monkeypatch):
    monkeypatch.setattr("companion.app.application.NewGame", lambda seats, *_: NewGame(seats, seed=1))
    driver = family.open().tap("Red").tap("Blue").tap("Start")
    family.step()
    while not family.view.ends:
        driver.tap("Roll")
        family.step()
    driver.settle()
    driver.drag(driver.app.screen, driver.app.screen.map.places["witchlord_8"])
    family.step()
    driver.tap("Allow it anyway")
    family.step()
    tap_place(driver.tap("Correct the map"), "witchlord_7").tap("Remove").tap("Save")
    family.step()
    assert driver.shows("The map was corrected")
    assert "witchlord_7" not in family.history.game.board.places


def test_files_spoilt_while_the_app_is_open_do_not_stop_the_editor(family, home):
    driver = family.open()
    for name in ("deck.yaml", "equipment.yaml", "settings.yaml"):
        (home / name).write_text("spoilt")
    assert driver.tap("Menu").tap("Check my board").tap("Cards").tap("+").tap("Save").shows("New game")
    assert (sum(family.home.deck().cards.values()), (home / "deck.yaml.damaged-1").read_text()) == (
        49,
        "spoilt",
    )
