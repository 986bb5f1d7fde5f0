"""Whole games through the real app, with nothing but injected touches and keys."""

from random import Random

import numpy as np
import pytest

from companion.referee.intents import NewGame
from companion.rules.actions import Move
from companion.rules.steps import Over
from companion.simulation.demo import DemoTable, demo_room
from companion.simulation.mouse import Mouse
from companion.simulation.players import Players
from companion.simulation.table_players import TablePlayers
from companion.simulation.tally import Tally
from companion.text import Catalogue
from hardware.buttons import Key
from hardware.mock.scene import Shape
from tests.household import Household
from tests.stock import GAME, LAYOUT


class OnScreen:
    """Scripted players whose taps go to whatever the screen offers for them."""

    driver = words = None

    def _tap(self, wanted):
        self.driver.settle()
        screen, display = self.driver.app.screen, self._display
        hand = [play for card in display.hand.cards for play in card.plays] if display.hand else []
        offered = [*display.choices, *hand, *filter(None, [display.hand and display.hand.trade])]
        if choice := next((choice for choice in offered if choice.choice == wanted), None):
            alike = [other for other in offered if other.label == choice.label]
            # Players' names are also on the seats, which are drawn after the choices and before a hand.
            nth = alike.index(choice) - len(alike) * bool(display.hand)
            self.driver.tap(self.words(choice.label, [seat.pawn for seat in display.seats]), nth)
            yield
        else:
            assert isinstance(wanted, Move)
            self.driver.drag(screen, screen.map.places[wanted.end])
            yield
            if any(choice.choice == wanted for choice in self._display.choices):
                yield from self._tap(wanted)


class TouchPlayers(OnScreen, Players):
    pass


class MousePlayers(OnScreen, TablePlayers):
    pass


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
        from companion.ui.table_view import PICTURE

        points = [self._mouse.point_of(position) for position in positions]
        grid = [(PICTURE.x + x * PICTURE.width, PICTURE.y + y * PICTURE.height) for x, y in points]
        self._driver.drag(self._driver.panels[0], *grid)


@pytest.fixture(autouse=True)
def known_luck(monkeypatch):
    monkeypatch.setattr("companion.ui.app.NewGame", lambda seats: NewGame(seats, seed=5))


def play_out(players, driver, words, step):
    players.driver, players.words = driver, words
    for count, _ in enumerate(players.play()):
        step()
        assert count < 20_000


def test_a_whole_game_in_french_by_touch_alone(home):
    family = Household(home, cameras=())
    driver, words, referee = family.open(), Catalogue("fr"), family.referee
    driver.tap("Français").tap("Rose").tap("Bleu").tap("Commencer")
    referee.step()

    def press(button):
        if isinstance(button, Key):
            driver.tap(words("button.roll" if button is Key.ROLL else referee.display.ok))
        else:
            driver.tap(["Rose", "Bleu"][button])

    play_out(TouchPlayers(referee, press, Random(5), Tally()), driver, words, family.step)
    assert driver.shows(f"{['Rose', 'Bleu'][referee.match.state.step.winner]} gagne")
    assert driver.tap("Nouvelle partie").shows("Qui joue")


def test_the_demo_is_played_to_the_end_by_mouse_and_keys_through_the_vision_code(home):
    family = Household(home, demo_room(LAYOUT)).calibrated()
    rig, referee, lookout = family.rig, family.referee, family.station.lookout
    mouse = Mouse(rig.table, GAME.board.lanes, lambda: lookout.latest)
    driver = family.open(size=(1360, 480), tabletop=mouse)
    demo = DemoTable(family.station, rig.table, driver.key, auto=False)
    for button in (0, 2, Key.OK):
        driver.key(button)
    demo.step()

    def step():
        demo.step()
        lookout.step()
        demo.step()

    tally = Tally()
    players = MousePlayers(referee, driver.key, Random(5), tally, ByMouse(rig.table, mouse, driver))
    play_out(players, driver, Catalogue("en"), step)
    assert isinstance(referee.match.state.step, Over)
    assert (tally.wrong, tally.asked <= 2, tally.moves > 20, tally.fireballs > 0) == (0, True, True, True), (
        tally
    )
