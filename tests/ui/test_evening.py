"""Starting, learning, leaving and looking back, as a family does."""

import math
from itertools import combinations
from random import Random

import cv2
import pytest

from companion.diagnostics.faults import Fault
from companion.referee.commands import Level, NewGame, Resume, Seat, Source
from companion.referee.mode import AwaitingRoll
from companion.rules.game import Outcome
from companion.rules.history import History
from companion.rules.state import Variants
from companion.rules.steps import FireballDue, Over, Theft
from companion.simulation.demo import DemoTable, demo_room
from companion.simulation.mouse import Mouse
from companion.simulation.players import Players
from companion.simulation.tally import Tally
from companion.storage.games.highlights_file import MOST_BYTES, Highlight, best_of, path_beside
from companion.ui.art.grid import Box
from companion.ui.art.ground import Ground
from companion.ui.art.island import IslandMap
from companion.ui.lessons import PICTURES, SET_UP
from hardware.buttons import Key
from tests.support.household import Household
from tests.support.stock import GAME, LAYOUT, position


@pytest.fixture
def family(home, monkeypatch):
    monkeypatch.setattr(
        "companion.app.application.NewGame", lambda seats, _, variants: NewGame(seats, 5, variants)
    )
    return Household(home, cameras=())


def play_out(family, after_each_step=lambda: None):
    for _ in Players(family.controls, Random(1), Tally()).play():
        family.step()
        after_each_step()


def games_screen(driver, family):
    driver.tap("Games")
    family.app.games.book.refresh().result()
    return driver


@pytest.mark.exam
def test_a_guided_game_explains_each_rule_once_aloud_and_waits_meanwhile(family, monkeypatch):
    from companion.ui.kivy.game.lesson_screen import LessonScreen

    driver, taught, spoken = family.open(), [], []
    monkeypatch.setattr(driver.app.context.loudspeaker, "say", lambda text, *_, **__: spoken.append(text))
    driver.tap("Red").tap("Blue").tap("Pink").tap("Learn as we play")

    def learn():
        driver.settle()
        while isinstance(screen := driver.app.screen, LessonScreen):
            taught.append(screen._lesson)
            assert driver.shows(spoken[-1])
            assert family.step(5).view.deadline is None
            driver.key(Key.OK).settle()

    learn()
    play_out(family, learn)
    assert (taught[:6], len(taught)) == ([*SET_UP, "goal", "moving"], len(set(taught)))
    assert len(set(PICTURES) - set(taught)) <= 3
    assert not isinstance(driver.tap("Rematch").app.screen, LessonScreen)


def test_a_new_game_in_mid_game_is_confirmed_and_the_old_one_can_be_resumed(family):
    driver = family.open().tap("Red").tap("Blue").tap("Start").key(Key.ROLL)
    first = family.history.state
    assert driver.tap("Menu").tap("New game").tap("Pink").tap("Start").shows("Leave the game under way?")
    assert family.history.state == first
    assert len(driver.tap("New game").app.context.view.seats) == 3
    games_screen(driver.tap("Menu"), family).tap("Resume", nth=1).settle()
    assert family.history.state == first
    family.app.close()
    family.switch_on().app.start()
    assert family.history.state == first


def test_the_games_screen_lists_winners_and_keeps_the_tally(family):
    driver = family.open().tap("Red").tap("Name").type("léa").tap("OK").tap("Blue").tap("Start")
    for button in ("Rematch", "Menu"):
        play_out(family)
        winner, turns = ["Léa", "Blue"][family.view.mode.winner], family.view.state.turn
        driver.tap(button)
    texts = games_screen(driver, family).texts
    assert texts.count(f"{winner} won, in {turns} turns") == texts.count("Léa, Blue") == 2
    assert texts[texts.index("Wins") + 1 :][:2] == [winner, "2"]


def test_by_touch_any_colour_plays_and_rivals_and_variants_are_remembered(family):
    driver = family.open().tap("Colours").tap("Green").tap("Black")
    assert driver.flaws == []
    assert (
        driver.tap("Close").tap("Rival").tap("Tiki").tap("Variants").tap("Two dice").shows("Needs four pawns")
    )
    driver.tap("Close").tap("Start").close()
    chosen = (Seat("green"), Seat("black", rival=Level.GENTLE)), Variants(two_dice=True)
    assert (family.view.seats, family.view.state.variants) == chosen
    files = family.switch_on().app.files
    assert (files.players, files.variants) == chosen


def test_one_tap_marks_a_player_as_young_and_naming_them_keeps_it(family):
    family.open().tap("Red").tap("Child").tap("Name").type("zoé").tap("OK").tap("Blue").tap("Start")
    assert family.view.seats == (Seat("red", "Zoé", young=True), Seat("blue"))
    assert family.switch_on().app.files.players[0].young


def test_a_leaver_hands_over_or_is_dropped(family):
    driver = family.open().tap("Red").tap("Blue").tap("Pink").tap("Start").tap("Menu").tap("Players")
    driver.tap("Expert", nth=0).tap("Drop out").tap("Tap again").tap("Drop out").tap("Tap again")
    assert (driver.shows("At least two sides"), family.view.people) == (True, [1])
    assert not driver.tap("Close").shows("At least two sides")
    assert driver.tap("Naja").shows("A rival keeps its cards to itself.")


@pytest.mark.parametrize("name", ["小明", "سام", "\N{GRINNING FACE}"])
def test_a_name_that_cannot_be_drawn_is_refused_as_it_is_typed(family, name):
    driver = family.open().tap("Red").tap("Name").type(name)
    assert driver.shows("I cannot draw that sign")
    assert driver.type("Яна").tap("OK").shows("Яна")


def test_a_warning_leaves_the_whole_map_in_view(family):
    driver = family.open().tap("Red").tap("Blue").tap("Start")
    family.app.faults.note(Fault.BUTTONS)
    layer, boxes = driver.app.screen.children[-1], {}
    draw = layer.text
    layer.text = lambda box, text, *others, **options: draw(
        boxes.setdefault(text, box), text, *others, **options
    )
    assert driver.shows("No button box")
    (box,) = (box for text, box in boxes.items() if "No button box" in text)
    assert box.x >= driver.app.screen.map.box.x + driver.app.screen.map.box.width


class Demo:
    def __init__(self, home):
        self.family = family = Household(home, demo_room(LAYOUT)).calibrated()
        self.table = DemoTable(family.controls, family.table, lambda: None, auto=False)
        mouse = Mouse(family.table, GAME.board.lanes, lambda: family.camera.thread.latest)
        self.driver = family.open(size=(1264, 480), tabletop=mouse, jump_to=self.table.jump_to)

    def wait(self, frames=20):
        while frames or self.family.table.busy:
            frames = max(frames - 1, 0)
            self.table.step()
            self.family.step()
        self.driver.settle()
        return self.family.view

    def carry(self, pawn, place):
        self.family.table.carry(pawn, LAYOUT.by_id[place].mm)
        self.wait(0)
        return self.wait()


@pytest.mark.exam
def test_the_demo_fits_1280_and_its_shortcuts_lead_to_a_theft_and_the_finish(home):
    demo = Demo(home)
    assert (sum(panel.grid[0] for panel in demo.driver.app.root.children) < 1280, demo.driver.flaws) == (
        True,
        [],
    )
    demo.driver.tap("Try a theft")
    assert isinstance(
        demo.carry(
            "red", next(end for end, what in demo.wait().ends.items() if "theft" in what.prizes)
        ).state.step,
        Theft,
    )
    demo.driver.tap("Try the finish")
    assert "dock" in demo.wait().ends
    demo.family.clock.sleep(4)
    assert demo.carry("red", "dock").state.step == Over(0)


@pytest.mark.exam
def test_ok_without_moving_the_pawn_brings_a_reminder_at_once(home):
    demo, game = Demo(home), History.dealt(GAME, Outcome(position("start", "start", rolls=[2]), ()))
    demo.family.referee.submit(Source.APPLICATION, None, Resume((Seat("red"), Seat("blue")), game))
    demo.wait()
    demo.driver.tap("Menu").tap("Back to the game").key(Key.ROLL)
    demo.wait()
    assert demo.driver.key(Key.OK).shows("Stand Red in the ring.")
    assert demo.carry("red", "witchlord_2").mode == AwaitingRoll(1)


def test_no_letter_on_the_map_hides_another_and_each_can_be_tapped():
    island = IslandMap(Ground(LAYOUT), Box(6, 66, 496, 342))
    ends = ["beach_1", "beach_2", "blister_1", "thunder_14", "cave_2", "thunder_8"]
    markers = island.markers(ends)
    assert min(math.dist(*pair) for pair in combinations(markers.values(), 2)) > 21
    assert [island.place_at(at, ends) for at in markers.values()] == ends


@pytest.mark.exam
def test_the_best_fireballs_are_kept_with_the_game_and_make_a_video(home, tmp_path):
    demo = Demo(home)
    demo.driver.tap("Try a fireball")
    assert demo.wait().state.step == FireballDue(0)
    demo.family.clock.sleep(4)
    (shot,) = demo.wait(1).shots
    demo.family.table.roll(shot.marble, shot.channel)
    demo.wait(0)
    demo.wait()
    for _ in range(6):  # a fireball is kept once the next roll has settled its verdict
        demo.family.clock.sleep(4)
        if (view := demo.wait(1)).replay:
            demo.driver.key(Key.OK if view.ok else Key.ROLL)
    games = demo.family.app.games
    games.video().result()  # which waits for the fireball to be kept
    (tmp_path / "best.mp4").write_bytes(games.video().result())
    assert cv2.VideoCapture(str(tmp_path / "best.mp4")).get(cv2.CAP_PROP_FRAME_COUNT) > 15
    assert 0 < path_beside(home / "games/000001.sqlite").stat().st_size <= MOST_BYTES
    assert games.book.open_game(1).result()[1] == games.highlights != ()


@pytest.mark.exam
def test_a_fireball_is_seen_again_beside_its_verdict(home):
    demo = Demo(home)
    demo.driver.tap("Try a fireball")
    (shot,) = demo.wait().shots
    demo.family.table.roll(shot.marble, shot.channel)
    demo.wait(0)
    if demo.wait().replay.is_asked:
        demo.driver.key(Key.OK)
    screen, frames = demo.driver.tap("See that again").app.screen, set()
    for _ in range(8):
        demo.family.clock.sleep(0.5)
        frames.add(screen._frame())
    assert (len(frames) > 4, demo.driver.shows("The marble hit"), demo.driver.flaws) == (True, True, [])
    assert demo.driver.tap("Close").shows("See that again")


def test_only_the_three_best_fireballs_are_kept_and_fewer_if_they_are_too_large():
    clips = tuple(Highlight(turn, score, (bytes(1000),)) for turn, score in enumerate([2, 0, 1, 0, 1.5]))
    assert [clip.turn for clip in best_of(clips)] == [0, 2, 4]
    assert [
        clip.turn for clip in best_of(tuple(Highlight(c.turn, c.score, (bytes(900_000),)) for c in clips))
    ] == [0, 4]
