"""Whole games through the real app, with nothing but injected touches and keys."""

from random import Random

import numpy as np
import pytest

from companion.referee.commands import Answer, Arm, NewGame
from companion.referee.mode import viewing_in
from companion.rules.actions import Play
from companion.simulation.demo import DemoTable, demo_room
from companion.simulation.mouse import Mouse
from companion.simulation.players import Players
from companion.simulation.table_players import TablePlayers
from companion.simulation.tally import Tally
from hardware.buttons import Key
from hardware.mock.scene import Shape
from tests.support.household import Household
from tests.support.stock import GAME, LAYOUT


class OnScreen:
    """Scripted players whose taps go to whatever the screen offers for them."""

    driver = None

    def _tap(self, wanted):
        self._taps += 1
        driver, words = self.driver, self.driver.app.context.words
        driver.settle()
        own = driver.app.context.hand_on_show()
        if choice := next((choice for choice in self._view.choices if choice.command == wanted), None):
            driver.tap(words(choice.label), nth=0)  # a name is on a seat too, which is drawn later
        elif isinstance(wanted, Play | Answer | Arm):
            held, way = next(
                (held, way)
                for held in own.cards
                for way in (*held.plays, *held.arms)
                if way.command == wanted
            )
            driver.tap(words(f"card.{held.card}")).tap(words(way.label))
        else:
            driver.drag(driver.app.screen, driver.app.screen.map.places[wanted.end])
            if any(choice.command == wanted for choice in self._view.choices):
                yield from self._tap(wanted)
        yield


class TouchPlayers(OnScreen, Players):
    def _look_at_cards(self, seat):
        self.driver.tap(["Zoé", "Bleu"][seat])
        yield

    def _put_cards_away(self, seat):
        if viewing_in(self._view.mode):
            yield from self._press(Key.OK)


class ButtonPlayers(OnScreen, TablePlayers):
    fingers = None

    def _look_at_cards(self, seat):
        self.fingers.hold(seat)
        self.driver.settle()
        yield

    def _put_cards_away(self, seat):
        self.fingers.release(seat)
        yield


class ByMouse:
    """Stands in for the table, and moves its pieces only by dragging on the screen."""

    def __init__(self, table, mouse, driver):
        self._table, self._mouse, self._driver = table, mouse, driver

    def __getattr__(self, name):
        return getattr(self._table, name)

    def carry(self, name, to, lying=False, linger_s=0):
        piece = self._table.pieces[name]
        self._drag(piece.at, to)
        if piece.shape is Shape.PAWN and self._table.pieces[name].lying != lying:
            self._drag(self._table.pieces[name].at)

    def reach_from(self, side):
        pass

    def roll(self, marble, places):
        at = np.array(self._table.pieces[marble].at)
        push = np.mean([LAYOUT.by_id[place].mm for place in places[:5]], axis=0) - at
        self._drag(at, at + 40 * push / np.linalg.norm(push))

    def _drag(self, *positions):
        from companion.ui.kivy.simulated_table import PICTURE

        points = [self._mouse.point_of(position) for position in positions]
        grid = [(PICTURE.x + x * PICTURE.width, PICTURE.y + y * PICTURE.height) for x, y in points]
        self._driver.drag(self._driver.panels[0], *grid)


@pytest.fixture(autouse=True)
def known_luck(monkeypatch):
    monkeypatch.setattr("companion.app.application.NewGame", lambda seats, *_: NewGame(seats, seed=5))


def play_out(players, driver, step):
    players.driver = driver
    for count, _ in enumerate(players.play()):
        step()
        assert count < 20_000
        if count % 10 == 0:
            driver.settle()
            assert driver.flaws == []
    assert driver.app.context.host.faults.present == ()


def test_a_whole_game_in_french_by_touch_alone_and_a_rematch(home):
    family = Household(home, cameras=())
    driver = family.open()
    driver.tap("Français").tap("Rose").tap("Prénom").tap("z").tap("o").tap("o").tap("Effacer").tap("é").tap(
        "OK"
    )
    driver.tap("Bleu").tap("Commencer")

    def press(key):
        driver.tap(driver.app.context.words("button.roll" if key is Key.ROLL else family.view.ok))

    tally = Tally()
    play_out(TouchPlayers(family.controls._replace(press=press), Random(5), tally), driver, family.step)
    assert driver.shows(f"{['Zoé', 'Bleu'][family.view.mode.winner]} gagne")
    assert sum(tally.cards_played.values()) > 5
    assert driver.tap("Revanche").shows("Zoé, lance le dé pour savoir qui commence")


@pytest.mark.exam
def test_a_whole_game_by_the_button_box_and_the_demos_mouse_through_the_vision_code(home):
    family = Household(home, demo_room(LAYOUT)).calibrated()
    rig, camera_thread = family.rig, family.camera.thread
    mouse = Mouse(rig.table, GAME.board.lanes, lambda: camera_thread.latest)
    driver = family.open(size=(1264, 480), tabletop=mouse)
    demo = DemoTable(family.controls, rig.table, lambda: None, auto=False)
    for button in (0, 2, Key.OK):
        family.fingers.press(button)
    driver.settle()
    driver.settle()

    def step():
        demo.step()
        family.step()

    step()
    tally = Tally()
    players = ButtonPlayers(family.controls, Random(5), tally, ByMouse(rig.table, mouse, driver))
    players.fingers = family.fingers
    play_out(players, driver, step)
    assert family.fingers.lit() == {family.view.mode.winner}
    assert (tally.wrong, tally.asked <= 2, tally.moves > 20, tally.fireballs > 0) == (0, True, True, True)
    assert tally.one_press_turns >= 0.95 * tally.plain_turns > 10
