import doctest
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.referee.commands import Seat
from companion.rules.actions import Move
from companion.storage.home import Home
from companion.ui.art import grid
from hardware.buttons import Key
from tests.support.household import Household
from tests.tools.gallery import SEATS, Tour

AWKWARD = tuple(
    Seat(seat.pawn, name)
    for seat, name in zip(SEATS, ["[size=x]", "Maximilienne" * 17, "-v", ""], strict=True)
)


@pytest.mark.exam
@pytest.mark.parametrize(
    ("language", "size", "seats"), [("fr", (800, 480), AWKWARD), ("en", (1280, 720), SEATS)]
)
def test_on_every_screen_all_text_fits_and_every_target_is_9_mm(home, language, size, seats):
    tour = Tour(home, language, size, seats)
    flaws = {}
    for screen in tour:
        flaws[screen] = tour.driver.flaws
    assert len(flaws) > 100
    assert {name: found for name, found in flaws.items() if found} == {}
    assert tour.family.faults == ()


@pytest.fixture
def family(home):
    return Household(home, cameras=())


def playing(family):
    return family.open().tap("Red").tap("Name").type("-v").tap("OK").tap("Blue").tap("Start")


def test_the_players_the_settings_and_the_game_are_there_after_a_power_cut(family, home):
    driver = (
        playing(family).key(Key.ROLL).tap("Menu").tap("Settings").tap("English").tap("Jeu").tap("Auto", nth=0)
    )
    driver.close()
    state = family.history.state
    driver = family.switch_on().open(family.app.files.settings.language)
    assert (family.history.state, family.referee._match.position.options.countdown) == (state, 2)
    assert driver.tap("Nouvelle partie").shows("-V")
    assert driver.tap("Menu").tap("Reprendre la partie").key(Key.OK).shows("Bleu, lance le dé")


def test_buttons_do_not_play_the_game_behind_another_screen(family):
    playing(family).tap("Menu").tap("Rules").key(Key.ROLL)
    assert len(family.history) == 0


def test_the_lock_is_set_guards_an_undo_and_is_lifted_only_by_its_code(family):
    def enter(code):
        for digit in code:
            driver.tap(digit)
        return driver

    driver = playing(family).key(Key.ROLL).tap("Menu").tap("Settings").tap("Play").tap("No", nth=0)
    enter("04200420").tap("Yes", nth=0)
    enter("1111")
    assert Home(family.home.folder).settings().play.adult_code == "0420"
    assert driver.tap("Close").tap("Back to the game").tap("Undo").shows("An adult's code")
    assert driver.key(1).type("0420").shows("Take this back?")


@pytest.mark.parametrize(
    ("way", "shown"), [(("Check my board",), "Compare the colours"), (("Settings", "Play", "Auto"), "0 s")]
)
def test_the_lock_also_guards_what_could_tilt_a_game(family, way, shown):
    family.app.change_setting("play.adult_code", "2468")
    driver = playing(family).tap("Menu")
    for label in way:
        driver.tap(label)
    assert (driver.shows("An adult's code"), driver.shows(shown)) == (True, False)
    assert driver.type("2468").shows(shown)


def test_the_map_turns_to_match_the_table(family):
    driver = playing(family)
    dock = driver.app.screen.map.places["dock"]
    driver.tap("Menu").tap("Settings").tap("0°").tap("90°").tap("Close").tap("Back to the game")
    assert driver.app.screen.map.places["dock"] == pytest.approx((2 * 254 - dock[0], 2 * 218 - dock[1]))


@pytest.mark.parametrize(("size", "rotation"), [((720, 1280), 90), ((800, 480), 0)])
def test_a_portrait_panel_is_turned_on_its_side(size, rotation):
    from companion.ui.kivy.toolkit.window import turn_window

    window = SimpleNamespace(system_size=size)
    turn_window(window, "auto")
    assert window.rotation == rotation


def test_a_tap_that_comes_too_late_is_told_so(family):
    driver = playing(family).key(Key.ROLL)
    old = family.view
    family.clock.sleep(1)
    driver.key(Key.ROLL).app.context.choose(old, Move("witchlord_2"))
    assert driver.shows("Too late: play had moved on.")
    family.clock.sleep(3)
    assert not driver.shows("Too late")


def test_shutting_down_takes_two_taps(home):
    calls = []
    family = Household(home, cameras=(), power_off=lambda: calls.append("off"))
    driver = family.open().tap("Menu").tap("Shut down")
    assert (list(calls), driver.tap("Tap again to shut down") and calls) == ([], ["off"])


@pytest.mark.parametrize(("from_backup", "volume"), [(True, 10), (False, 70)])
def test_a_broken_file_gives_way_to_its_backup_or_the_defaults(family, home, tmp_path, from_backup, volume):
    from companion.ui.kivy.setup.rescue_screen import recover

    family.app.change_setting("sound.volume", 10)
    (home / "settings.yaml").write_text("format: 1\nsond: {}")
    assert "did you mean sound?" in str(family.home.first_fault())
    assert (
        recover(family.home, "settings.yaml", tmp_path, from_backup=from_backup).settings().sound.volume
        == volume
    )
    assert "sond" in (home / "settings.yaml.damaged-1").read_text()


def test_hands_are_not_opened_in_mid_game_without_the_code(family):
    family.app.change_setting("play.adult_code", "2468")
    driver = playing(family).tap("Menu").tap("Settings").tap("Play").tap("No", nth=-2)
    assert (driver.shows("An adult's code"), family.view.open_hands) == (True, ())
    driver.type("2468").settle()
    driver.settle()
    assert family.view.open_hands


@pytest.mark.parametrize(
    ("after_s", "shut_down"), [((0.15,), False), ((0.2, 0.2, 0.2), False), ((0.8,), True)]
)
def test_a_double_tap_does_not_confirm_shutting_down(home, after_s, shut_down):
    calls = []
    family = Household(home, cameras=(), power_off=lambda: calls.append("off"))
    driver = playing(family).tap("Menu").tap("Shut down")
    for seconds in after_s:
        driver.tap_again(seconds)
    driver.close()
    assert bool(calls) is shut_down


@pytest.mark.parametrize("pips", "23456")
def test_a_double_tap_on_the_real_die_does_not_also_move_the_pawn(family, pips):
    family.app.change_setting("play.real_die", True)
    driver = playing(family)
    while family.view.state.turn == 0:
        driver.tap(str(6 - family.view.addressee), nth=0)
    actions = family.view.actions
    driver.tap(pips, nth=0).tap_again(0.15)
    assert family.view.actions == actions + 1


def test_a_digit_of_the_code_can_be_tapped_twice_quickly(family):
    family.app.change_setting("play.adult_code", "7777")
    driver = playing(family).key(Key.ROLL).tap("Undo").tap("7")
    assert driver.tap_again(0.15).tap_again(0.15).tap_again(0.15).shows("Take this back?")


def test_the_manuals_example_of_a_page_works(family):
    manual = (Path(__file__).parents[2] / "docs/development.md").read_text("utf-8")
    example = {}
    exec(manual.partition("### Adding a page")[2].split("```")[1].removeprefix("python"), example)
    driver = playing(family)
    driver.app._show(example["DeckScreen"](driver.app.context))
    assert (driver.shows("46 cards"), driver.flaws) == (True, [])
    assert driver.tap("Back to the game").shows("Roll")


def test_boxes_are_cut_as_their_example_says():
    assert doctest.testmod(grid) == (0, 3)
