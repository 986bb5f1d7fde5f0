"""The window: which screen is up, and the keyboard's twins of the buttons."""

from collections.abc import Callable

from kivy.base import runTouchApp
from kivy.clock import Clock
from kivy.uix.boxlayout import BoxLayout

from companion.referee.intents import NewGame, Press, Seat
from companion.setup.station import Station
from companion.text import Catalogue
from companion.ui import table_view, theme
from companion.ui.editor_screen import EditorScreen
from companion.ui.game_screen import GameScreen
from companion.ui.panel import SCREEN, Panel
from companion.ui.start_screen import StartScreen
from companion.ui.table_view import Tabletop, TableView
from companion.ui.window import open_window
from companion.ui.wizard_screen import WizardScreen
from hardware.buttons import Button, Key

SPACE, ENTER, KEYPAD_ENTER, BACKSPACE = 32, 13, 271, 8
KEYS: dict[int, Button] = {SPACE: Key.ROLL, ENTER: Key.OK, KEYPAD_ENTER: Key.OK, BACKSPACE: Key.UNDO}
# By position as well as by symbol, since a French keyboard gives digits only with Shift.
DIGIT_SCANCODES = range(30, 34)
KEYPAD_DIGITS = range(257, 261)


class App:
    def __init__(
        self, station: Station, language: str, *, tabletop: Tabletop | None = None, fullscreen: bool = False
    ) -> None:
        self._station = station
        self._referee = station.referee
        self._catalogue = Catalogue(language)
        self._held_keys: set[int] = set()
        self.window = open_window(
            (SCREEN[0] + (table_view.GRID[0] if tabletop else 0), SCREEN[1]), fullscreen=fullscreen
        )
        self.window.clearcolor = theme.NIGHT
        self.window.set_title("vulkar")
        self.window.bind(on_key_down=self._key_down, on_key_up=self._key_up)
        self.root = BoxLayout()
        if tabletop:
            self._add(TableView(tabletop, self._catalogue))
        self.screen: Panel = self._add(self._game_screen() if self._referee.display else self._start_screen())

    def run(self) -> None:
        Clock.schedule_interval(lambda _: self.tick(), 1 / 30)
        runTouchApp(self.root)

    def tick(self) -> None:
        if (self._station.sheet is not None) != isinstance(self.screen, WizardScreen):
            self._show(
                WizardScreen(self._station, self._catalogue) if self._station.sheet else self._start_screen()
            )
        for panel in self._panels():
            panel.tick()

    def _panels(self) -> list[Panel]:
        return [widget for widget in self.root.walk(restrict=True) if isinstance(widget, Panel)]

    def _add(self, panel: Panel) -> Panel:
        panel.size_hint_x = panel.grid[0]
        self.root.add_widget(panel)
        return panel

    def _show(self, screen: Panel) -> None:
        self.root.remove_widget(self.screen)
        self.screen = self._add(screen)

    def _start_screen(self) -> StartScreen:
        others: dict[str, Callable[[], None]] = {"button.check_board": self._open_editor}
        if self._station.cameras:
            others["button.calibrate"] = self._station.open_wizard
        if self._referee.display:
            others["button.carry_on"] = self._show_game
        return StartScreen(self._station.pawns, self._catalogue, self._start, self._set_language, others)

    def _game_screen(self) -> GameScreen:
        return GameScreen(self._station, self._catalogue, self._show_menu, self._open_editor)

    def _show_menu(self) -> None:
        self._show(self._start_screen())

    def _show_game(self) -> None:
        self._show(self._game_screen())

    def _open_editor(self, place: str | None = None) -> None:
        """Given a place, it was opened from a game, and goes back there."""
        editor = self._station.editor()
        editor.select(place if place in editor.draft.spaces else None)
        self._show(EditorScreen(editor, self._catalogue, self._show_game if place else self._show_menu))

    def _start(self, seats: tuple[Seat, ...]) -> None:
        self._referee.post(NewGame(seats))
        self._show_game()

    def _set_language(self, language: str) -> None:
        self._catalogue.switch_to(language)
        for panel in self._panels():
            panel.redraw()

    def _key_down(self, _window: object, key: int, scancode: int, *_: object) -> None:
        button = _button_for(key, scancode)
        if button is None or key in self._held_keys:  # a held key repeats, and a held button does not
            return
        self._held_keys.add(key)
        if isinstance(self.screen, GameScreen):
            self._referee.post(Press(button))
        elif isinstance(self.screen, StartScreen):
            if isinstance(button, int):
                self.screen.toggle(button)
            elif button is not Key.UNDO:
                self.screen.start()

    def _key_up(self, _window: object, key: int, *_: object) -> None:
        self._held_keys.discard(key)


def _button_for(key: int, scancode: int) -> Button | None:
    if scancode in DIGIT_SCANCODES:
        return DIGIT_SCANCODES.index(scancode)
    return KEYPAD_DIGITS.index(key) if key in KEYPAD_DIGITS else KEYS.get(key)
