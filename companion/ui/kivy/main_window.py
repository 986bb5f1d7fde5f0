"""The window: which screen is up, what is heard, and the keyboard's twins of the buttons."""

from collections import deque
from collections.abc import Callable
from contextlib import closing
from functools import partial

from kivy.uix.boxlayout import BoxLayout

from companion.app.application import Application
from companion.referee.commands import Away, Fault, Guarded, Press, Release, Trouble, Unlock
from companion.referee.views.table_view import TableView
from companion.text import Catalogue
from companion.ui.kivy import simulated_table
from companion.ui.kivy.code_screen import CodeScreen
from companion.ui.kivy.context import Context, Goto
from companion.ui.kivy.correction_screen import CorrectionScreen
from companion.ui.kivy.editor_screen import EditorScreen
from companion.ui.kivy.game_screen import GameScreen
from companion.ui.kivy.history_screen import HistoryScreen
from companion.ui.kivy.loudspeaker import Loudspeaker
from companion.ui.kivy.menu_screen import MenuScreen
from companion.ui.kivy.page import Page
from companion.ui.kivy.panel import SCREEN, Panel
from companion.ui.kivy.rules_screen import RulesScreen
from companion.ui.kivy.self_test_screen import SelfTestScreen
from companion.ui.kivy.settings_screen import SettingsScreen
from companion.ui.kivy.simulated_table import SimulatedTablePanel, Tabletop
from companion.ui.kivy.start_screen import StartScreen
from companion.ui.kivy.window import open_window, run_window, turn_window
from companion.ui.kivy.wizard_screen import WizardScreen
from companion.ui.sound.announcer import Announcer
from hardware.buttons import Button, Key

SPACE, ENTER, KEYPAD_ENTER, BACKSPACE = 32, 13, 271, 8
KEYS: dict[int, Button] = {SPACE: Key.ROLL, ENTER: Key.OK, KEYPAD_ENTER: Key.OK, BACKSPACE: Key.UNDO}
# By position as well as by symbol, since a French keyboard gives digits only with Shift.
DIGIT_SCANCODES = range(30, 34)
KEYPAD_DIGITS = range(257, 261)
PAGES: dict[Goto, type[Page]] = {
    Goto.MENU: MenuScreen,
    Goto.START: StartScreen,
    Goto.HISTORY: HistoryScreen,
    Goto.RULES: RulesScreen,
    Goto.CORRECT: CorrectionScreen,
    Goto.SETTINGS: SettingsScreen,
    Goto.SELF_TEST: SelfTestScreen,
}


class MainWindow:
    def __init__(
        self,
        console: Application,
        language: str,
        *,
        tabletop: Tabletop | None = None,
        fullscreen: bool = False,
    ) -> None:
        self._console = console
        self._referee = referee = console.referee
        catalogue, loudspeaker = Catalogue(language), Loudspeaker(console.settings.sound)
        self.context = Context(console, catalogue, loudspeaker, self.go, self._change_setting, self._guard)
        self._announcer = Announcer(catalogue)
        # Filled on the referee's thread.
        self._displays: deque[TableView] = deque(maxlen=16)
        self._presses: deque[Button] = deque(maxlen=16)
        self._deeds: deque[Callable[[], None]] = deque()
        self._held_keys: dict[int, Button] = {}
        self._noticed: set[Fault] = set()
        self._interrupted: Panel | None = None  # by the adult's code
        self.window = open_window(
            (SCREEN[0] + simulated_table.GRID[0] * bool(tabletop), SCREEN[1]), fullscreen=fullscreen
        )
        self.window.show_cursor = console.power_off is None
        self.window.bind(on_key_down=self._key_down, on_key_up=self._key_up, on_textinput=self._typed)
        self._turns = tabletop is None
        self._turn()
        self.window.bind(system_size=lambda *_: self._turn())  # going full screen can take a moment
        self.root = BoxLayout()
        if tabletop:
            self._add(SimulatedTablePanel(tabletop, catalogue))
        self.screen = self._add(self._first_screen())
        referee.post(Away(True))
        referee.when_shown.append(self._displays.append)
        referee.controls.elsewhere = self._takes

    def run(self) -> None:
        self.window.add_widget(self.root)
        with closing(self.context.loudspeaker):
            run_window(self.window, self.tick, self._stumble)

    def tick(self) -> bool:
        self._console.beat()
        self._follow_the_others()
        while self._deeds and not self._interrupted:
            self._deeds.popleft()()
        while self._presses:
            button = self._presses.popleft()
            if isinstance(self.screen, Page):
                self.screen.pressed(button)
        while self._displays:
            self._perform(self._displays.popleft())
        self.context.loudspeaker.tick()
        for panel in self._panels():
            panel.tick()
        return True

    def go(self, to: Goto) -> None:
        context, display = self.context, self._referee.display
        if to is Goto.GAME:
            self._show(GameScreen(context, self._noticed))
        elif to is Goto.WHY:
            self._show(RulesScreen(context, display.rule if display else None))
        elif to in (Goto.EDITOR, Goto.MEND):
            self._guard(
                partial(self._open_editor, display.overruled if display and to is Goto.MEND else None)
            )
        else:
            self._show(PAGES[to](context))

    def _first_screen(self) -> Panel:
        return (MenuScreen if self._referee.is_in_mid_game else StartScreen)(self.context)

    def _follow_the_others(self) -> None:
        """The wizard and the adult's code come and go at the station's and the referee's word."""
        station, display = self._console.station, self._referee.display
        if (station.sheet is not None) != isinstance(self.screen, WizardScreen):
            self._show(WizardScreen(self.context) if station.sheet else self._first_screen())
        asked = bool(display and display.asks_for_code) and station.sheet is None
        if asked and not self._interrupted:
            self._interrupted = self.screen
            self._show(CodeScreen(self.context, lambda code: self._referee.post(Unlock(code))))
        elif self._interrupted and not asked:
            self._show(self._interrupted)
            self._interrupted = None

    def _perform(self, display: TableView) -> None:
        loudspeaker = self.context.loudspeaker
        for cue in dict.fromkeys(moment.cue for moment in display.moments):
            loudspeaker.play(cue)
        if isinstance(self.screen, GameScreen):
            self.screen.animations.stage(display.moments)
            loudspeaker.say(self._announcer.line_for(display), self.context.catalogue.language)

    def _takes(self, press: Press) -> bool:
        """The game does not go on behind another screen."""
        if isinstance(self.screen, GameScreen | CodeScreen):
            return False
        self._presses.append(press.button)
        return True

    def _guard(self, deed: Callable[[], None]) -> None:
        if self._referee.is_in_mid_game and self._console.settings.play.adult_code:
            self._referee.post(Guarded(partial(self._deeds.append, deed)))
        else:
            deed()

    def _open_editor(self, place: str | None) -> None:
        """Given a place, it was opened from a game, and goes back there."""
        editor = self._console.station.editor()
        editor.select(place if place in editor.draft.places else None)
        self._show(
            EditorScreen(editor, self.context.catalogue, partial(self.go, Goto.GAME if place else Goto.MENU))
        )

    def _change_setting(self, key: str, value: object) -> None:
        self._console.change_setting(key, value)
        self.context.loudspeaker.adjust(self._console.settings.sound)
        if key == "language":
            self.context.catalogue.language = str(value)
        self._turn()
        for panel in self._panels():
            panel.redraw()

    def _turn(self) -> None:
        if self._turns:
            turn_window(self.window, self._console.settings.screen.rotation)

    def _stumble(self) -> None:
        if Fault.INTERNAL not in self._referee.faults:
            self._referee.post(Trouble(Fault.INTERNAL))

    def _panels(self) -> list[Panel]:
        return [widget for widget in self.root.walk(restrict=True) if isinstance(widget, Panel)]

    def _add(self, panel: Panel) -> Panel:
        panel.size_hint_x = panel.grid[0]
        self.root.add_widget(panel)
        return panel

    def _show(self, screen: Panel) -> None:
        self.root.remove_widget(self.screen)
        self.screen = self._add(screen)
        self._referee.post(Away(not isinstance(screen, GameScreen)))

    def _key_down(self, _window: object, key: int, scancode: int, *_: object) -> None:
        button = _button_for(key, scancode)
        if isinstance(button, int) and isinstance(self.screen, CodeScreen):
            return  # a digit of the code
        if button is not None and key not in self._held_keys:  # a held key repeats
            self._held_keys[key] = button
            self._referee.post(Press(button))

    def _key_up(self, _window: object, key: int, *_: object) -> None:
        if key in self._held_keys:
            self._referee.post(Release(self._held_keys.pop(key)))

    def _typed(self, _window: object, text: str) -> None:
        if isinstance(self.screen, Page):
            self.screen.typed(text)


def _button_for(key: int, scancode: int) -> Button | None:
    if scancode in DIGIT_SCANCODES:
        return DIGIT_SCANCODES.index(scancode)
    return KEYPAD_DIGITS.index(key) if key in KEYPAD_DIGITS else KEYS.get(key)
