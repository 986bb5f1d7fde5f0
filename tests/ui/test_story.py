import pytest

from companion.referee.commands import Confirm, Level, MarkHit, Resume, Seat, Source
from companion.rules.actions import Move, Play
from companion.rules.cards import Card
from companion.rules.game import Outcome
from companion.rules.history import History
from companion.rules.steps import FireballDue
from companion.text import LANGUAGES, say
from hardware.buttons import Key
from tests.support.household import Household
from tests.support.scene import holding
from tests.support.stock import GAME, position
from tests.support.telling import LINES

SEATS = Seat("red", "Zoé"), Seat("blue", "Sam")


class Table:
    def __init__(self, home, *players, seats=SEATS, language="en", narration="full", **fields):
        from companion.ui.kivy.game.stage import Stage
        from companion.ui.kivy.toolkit.context import Goto

        self.family = Household(home, cameras=())
        self.family.app.change_setting("narration", narration)
        self.driver = self.family.open(language)
        history = History.dealt(GAME, Outcome(position(*players, **fields), ()))
        self.family.referee.submit(Source.APPLICATION, None, Resume(seats, history))
        self.wait(0).driver.app.go(Goto.GAME)
        self.do(Confirm())
        (self.stage,) = (panel for panel in self.driver.panels if isinstance(panel, Stage))

    def wait(self, seconds):
        self.family.clock.sleep(seconds)
        self.driver.settle()
        return self

    def do(self, command):
        self.wait(0).family.tap(command)
        return self.wait(0)

    def move(self, end):
        self.wait(3).driver.key(Key.ROLL)
        return self.wait(3).do(Move(end))


def test_the_summits_scene_plays_for_a_moment_and_takes_no_touch(home):
    table = Table(home, "chute_15", "start", rolls=[2]).move("vulkar_point")
    sentence, line = table.stage.texts
    assert (sentence, table.stage.touch_areas, table.driver.flaws) == (
        "Zoé takes the jewel, and 3 more turns!",
        [],
        [],
    )
    assert (table.wait(4).stage.texts, table.driver.shows(line)) == ([], True)


def test_a_scene_gives_way_to_a_choice(home):
    table = Table(home, "viper_1", "viper_3", holder=1, rolls=[3, 4]).move("viper_4")
    table.do(Confirm())
    assert table.stage.texts[:1] == ["Zoé stole the jewel from Sam!"]
    table.driver.key(Key.ROLL)
    assert (bool(table.wait(2).family.view.ends), table.stage.texts) == (True, [])


def test_the_chase_is_told_and_its_light_comes_to_rest(home, monkeypatch):
    table, drawings = Table(home, "dock_run_2", "dock_run_5", holder=1), []
    assert table.driver.shows("Sam is 4 spaces from the dock.")
    assert table.driver.shows("Zoé can steal the jewel with 3 or more.")
    monkeypatch.setattr(table.stage, "draw", lambda: drawings.append(table.family.clock()))
    began = table.family.clock()
    for _ in range(40):
        table.wait(0.3)
    assert 10 < len(drawings) < 30
    assert max(drawings) < began + 9


def test_the_bare_prompts_leave_the_map_its_whole_height(home):
    table = Table(home, "dock_run_2", "dock_run_5", holder=1, narration="prompts")
    assert (table.driver.shows("from the dock"), table.driver.app.screen.map.box.height) == (False, 342)


def test_a_rivals_card_is_shown_beside_its_face(home, monkeypatch):
    from companion.ui.kivy.toolkit.panel import Panel

    seats, icons = (SEATS[0], Seat("blue", rival=Level.CLEVER)), []
    monkeypatch.setattr("companion.bots.rivals.Rivals.step", lambda _: False)
    table = Table(home, "start", holding("start", Card.DOUBLE), seats=seats)
    monkeypatch.setattr(Panel, "icon", lambda _, name, centre, side, *a, **k: icons.append((name, side > 40)))
    table.family.referee.submit(1, table.family.view.revision, Play(1, Card.DOUBLE))
    table.wait(0)
    assert {("clever", True), ("double", True)} <= set(icons)


@pytest.mark.exam
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_fits_its_bubble_with_the_longest_name(home, monkeypatch, language):
    from companion.narration.narrator import Narration
    from companion.narration.telling import Remark

    seats = Seat("red", "Maximilienne"), SEATS[1]
    table, clipped = Table(home, "start", "start", seats=seats, language=language), []
    (layer,) = (panel for panel in table.driver.panels if panel.touch_areas)
    for key in LINES:
        narration = Narration(remarks=(Remark(None, say(key, who=0, count=10)),))
        monkeypatch.setattr(table.family.app.narrator, "of", lambda _, narration=narration: narration)
        layer.redraw()
        assert table.driver.app.context.words(narration.remarks[0].line) in layer.texts
        clipped += layer.clipped
    assert clipped == []


def test_the_titles_are_said_once_after_the_win_and_the_farewell(home, monkeypatch):
    table, said = Table(home, "dock_run_7", "start", holder=0, rolls=[3]), []
    loudspeaker = table.driver.app.context.loudspeaker
    monkeypatch.setattr(loudspeaker, "say", lambda text, *_, **__: said.append(text))
    monkeypatch.setattr(loudspeaker, "say_as_idol", lambda text, _: said.append(text and "farewell"))
    table.move("dock").wait(1).family.app.games.book.refresh().result()
    honours = table.wait(12).wait(12).family.app.games.honours
    assert list(filter(None, said))[-3:] == [
        "Zoé reached the dock with the jewel! Zoé wins!",
        "farewell",
        " ".join(map(table.driver.app.context.words, honours.announcements)),
    ]


def test_a_triple_hit_has_its_scene_above_the_buttons_and_its_remark_under_the_map(home):
    seats, places = (*SEATS, Seat("orange", "Léa")), ("chute_12", "chute_10", "chute_11")
    table = Table(home, *places, seats=seats, holder=1, agenda=(FireballDue(0),))
    for command in (Confirm(), *(MarkHit(seat, True) for seat in range(3)), Confirm()):
        table.do(command)
    (remark,) = table.family.app.narrator.of(table.family.view).remarks
    assert (len(table.family.view.choices), table.driver.flaws) == (3, [])
    assert table.stage.texts == ["What a shot! The fireball hit Zoé, Sam and Léa!"]
    assert table.driver.shows(table.driver.app.context.words(remark.line))
