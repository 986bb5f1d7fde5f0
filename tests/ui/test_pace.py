"""The table's side of the game's pace: the die, the waits, armed cards, young players and the way back."""

import pytest
from msgspec.structs import replace

from companion.referee.commands import Accepted, EnterCode, Reason, Refused, Source, Wait
from companion.referee.mode import AwaitingMove, AwaitingRoll
from companion.rules.cards import Card
from companion.rules.state import Player
from companion.rules.steps import FireballDue
from hardware.buttons import Key
from tests.support.by_touch import SEATS, sit_down
from tests.support.household import Household

YOUNG = (replace(SEATS[0], young=True), *SEATS[1:])


def wait(family, driver, seconds):
    family.clock.sleep(seconds)
    driver.settle()
    return driver


def icons_on(panel, monkeypatch):
    drawn = []
    with monkeypatch.context() as patch:
        patch.setattr(panel, "icon", lambda name, *_, **__: drawn.append(name))
        panel.redraw()
    return drawn


def game_layer(driver):
    return driver.app.screen.children[-1]


def test_the_die_tumbles_from_the_press_of_roll_and_then_shows_what_was_rolled(home, monkeypatch):
    family, driver = sit_down(home, Player("start", hand=(Card.DOUBLE,)), "start", rolls=[2, 5])
    wait(family, driver.tap("Roll"), 1).tap("A")
    wait(family, driver, 0.6).tap("Roll")
    faces = set()
    for _ in range(6):
        faces.update(icons_on(wait(family, driver, 0.09).app.screen.animations, monkeypatch))
    assert (family.view.is_tumbling, len(faces) > 3) == (True, True)
    assert icons_on(game_layer(driver), monkeypatch).count("hourglass") == 1
    wait(family, wait(family, driver, 3), 1)
    assert icons_on(driver.app.screen.animations, monkeypatch) == ["die_5"]


def test_a_move_that_is_held_for_the_others_cards_shows_that_it_was_taken(home, monkeypatch):
    players = Player("start", hand=(Card.MOVE_AHEAD_4,)), Player("start", hand=(Card.DOUBLE,))
    family, driver = sit_down(home, *players)
    assert driver.tap("Red").tap("Play").tap("A").shows("Got it!")
    assert icons_on(game_layer(driver), monkeypatch).count("hourglass") == 2  # on the map, and on Blue's tile
    assert wait(family, driver, 3).shows("Blue, roll")


def test_a_pause_from_the_settings_is_shown_and_ends_once_the_others_have_said_go_on(home):
    hands = [Player("start", hand=(card,)) for card in (Card.DOUBLE, Card.REROLL, Card.REROLL)]
    family, driver = sit_down(home, *hands)
    family.app.change_setting("delays.countdown", 8)
    driver.tap("Red").tap("Play")
    assert "8" in driver.texts
    blue, orange = (driver.app.context.words(choice.label) for choice in family.view.choices)
    assert not driver.tap(blue).app.context.view.state.double
    assert driver.tap(orange).app.context.view.state.double


def test_a_card_is_armed_from_the_hand_shows_nowhere_else_and_plays_itself(home, monkeypatch):
    players = "witchlord_3", Player("thunder_9", hand=(Card.TALISMAN,))
    family, driver = sit_down(home, *players, rolls=[1])
    before = driver.texts
    driver.tap("Blue").tap("Get it ready")
    monkeypatch.setattr(game_layer(driver), "tick_mark", lambda *at: ticks.append(at))
    ticks = []
    driver.tap(driver.app.context.words("armed.in_reach"))
    assert ticks
    assert (driver.flaws, driver.tap("My cards").shows("Ready to play itself")) == ([], True)
    assert driver.key(Key.OK).texts == before
    wait(family, wait(family, driver.tap("Roll"), 1), 4)
    assert family.view.state.discards[-1] is Card.TALISMAN


def test_a_young_player_gets_pictures_and_a_reminder_that_only_their_hand_shows(home, monkeypatch):
    family, driver = sit_down(home, Player("start", hand=(Card.DOUBLE,)), "start", seats=YOUNG)
    spoken = []
    monkeypatch.setattr(driver.app.context.loudspeaker, "say", lambda text, *_, **__: spoken.append(text))
    assert ("die_unknown" in icons_on(game_layer(driver), monkeypatch), driver.shows("Double")) == (
        True,
        False,
    )
    reminder = driver.app.context.words(family.referee.view(0).reminder)
    assert driver.tap("Red").shows(reminder)
    assert not driver.key(Key.OK).shows("Double")
    assert not any("Double" in line for line in spoken)


def test_a_head_start_deals_a_second_card_and_is_remembered(home):
    family = Household(home, cameras=())
    family.open().tap("Red").tap("Child").tap("+1 card").tap("Blue").tap("Start")
    assert [player.cards for player in family.view.state.players] == [2, 1]
    assert family.switch_on().app.files.players[0].head_start


def test_a_wait_counts_down_on_the_table_and_leaves_roll_on_offer(home):
    family, driver = sit_down(home, "start", Player("start", hand=(Card.DOUBLE,)), rolls=[3])
    family.referee.submit(1, None, Wait(1))
    assert "20" in driver.texts
    assert "4" in wait(family, driver, 16.5).texts
    assert driver.tap("Roll").app.context.view.is_tumbling
    assert isinstance(wait(family, wait(family, driver, 4), 4).app.context.view.mode, AwaitingMove)


def test_a_line_of_history_says_how_far_and_a_tap_goes_back_to_it(home):
    family, driver = sit_down(home, "start", "thunder_3", rolls=[3, 2, 4])
    for _ in range(3):
        wait(family, wait(family, driver, 4).tap("Roll"), 1).tap("A")
    (line,) = (text for text in driver.tap("Menu").tap("History").texts if text.startswith("Blue moved 2"))
    assert driver.flaws == []
    driver.tap(line).key(Key.OK)
    assert [player.place for player in family.view.state.players] == ["witchlord_3", "thunder_3"]


def test_a_wrong_nobody_hit_takes_two_taps_to_mend(home):
    family, driver = sit_down(home, "start", "thunder_9", agenda=(FireballDue(0),))
    while not isinstance(family.view.mode, AwaitingRoll):
        wait(family, driver.key(Key.OK), 4)
    assert driver.tap("Who was hit?").shows("The marble hit nobody.")
    assert driver.tap("Blue").app.context.view.state.players[1].lying


@pytest.mark.parametrize("large_text", [False, True])
def test_opening_every_hand_is_announced_on_the_table(home, large_text):
    family, driver = sit_down(home, "thunder_13", "start", rolls=[6])
    wait(family, driver.tap("Roll").tap("Menu"), 1)
    for key, value in (
        ("screen.large_text", large_text),
        ("play.open_hands", True),
        ("play.open_hands", False),
    ):
        family.app.change_setting(key, value)
        driver.settle()
    assert driver.tap("Back to the game").shows(driver.app.context.words("disclosure.hands_closed"))


@pytest.mark.parametrize(
    ("key", "value", "is_guarded"),
    [("play.open_hands", True, True), ("delays.countdown", 5, True), ("sound.volume", 10, False)],
)
def test_the_lock_guards_a_setting_even_if_no_screen_asks_for_the_code(home, key, value, is_guarded):
    family, _ = sit_down(home, "start", "start")
    family.app.change_setting("play.adult_code", "2468")
    before, reply = family.app.files.settings, family.app.ask_to_change(key, value)
    family.step().app.press(Source.BUTTONS, Key.ROLL, True)  # play goes on without the adult
    assert (family.step().app.files.settings == before) is is_guarded
    assert reply.result(0) == (Refused(Reason.LOCKED) if is_guarded else Accepted())


def test_the_lock_is_not_lifted_without_its_code_even_between_games(home):
    family = Household(home, cameras=())
    family.app.change_setting("play.adult_code", "2468")
    for code, after in (("1111", "2468"), ("2468", None)):
        family.app.ask_to_change("play.adult_code", None)
        family.step().referee.submit(Source.SCREEN, None, EnterCode(code))
        assert family.step().app.files.settings.play.adult_code == after
