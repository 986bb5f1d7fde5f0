"""The window: which screen is up, what is heard, and the keyboard's twins of the buttons."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import closing
from functools import partial

from kivy.uix.boxlayout import BoxLayout

from companion.diagnostics.faults import Fault
from companion.narration.narrator import Amount
from companion.referee.commands import Accepted, AskForCode, EnterCode, Pause, Reply, Source
from companion.referee.cues import Cue, Moment
from companion.referee.views.table_view import TableView
from companion.text import Catalogue
from companion.ui.art.grid import SCREEN
from companion.ui.host import Host
from companion.ui.kivy import simulated_table
from companion.ui.kivy.game.correction_screen import CorrectionScreen
from companion.ui.kivy.game.game_screen import GameScreen
from companion.ui.kivy.game.history_screen import HistoryScreen
from companion.ui.kivy.game.lesson_screen import LessonScreen
from companion.ui.kivy.game.replay_screen import ReplayScreen
from companion.ui.kivy.menu.code_screen import CodeScreen
from companion.ui.kivy.menu.games_screen import GamesScreen
from companion.ui.kivy.menu.menu_screen import MenuScreen
from companion.ui.kivy.menu.phones_screen import PhonesScreen
from companion.ui.kivy.menu.players_screen import PlayersScreen
from companion.ui.kivy.menu.rules_screen import RulesScreen
from companion.ui.kivy.menu.seating_screen import SeatingScreen
from companion.ui.kivy.menu.settings_screen import SettingsScreen
from companion.ui.kivy.setup.editor_screen import EditorScreen
from companion.ui.kivy.setup.self_test_screen import SelfTestScreen
from companion.ui.kivy.setup.start_screen import StartScreen
from companion.ui.kivy.setup.table_test_screen import TableTestScreen
from companion.ui.kivy.setup.wizard_screen import WizardScreen
from companion.ui.kivy.simulated_table import SimulatedTablePanel, Tabletop
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.loudspeaker import Loudspeaker
from companion.ui.kivy.toolkit.page import Page
from companion.ui.kivy.toolkit.panel import Panel
from companion.ui.kivy.toolkit.window import open_window, run_window, turn_window
from companion.ui.lessons import Teacher
from companion.ui.sound.soundtrack import Soundtrack
from hardware.buttons import Button, Key

HONOURS_AFTER_S = 12  # from the win: the referee and Vul-Kar have their say first
SPACE, ENTER, KEYPAD_ENTER, BACKSPACE = 32, 13, 271, 8
KEYS: dict[int, Button] = {SPACE: Key.ROLL, ENTER: Key.OK, KEYPAD_ENTER: Key.OK, BACKSPACE: Key.UNDO}
# By position as well as by symbol, since a French keyboard gives digits only with Shift.
DIGIT_SCANCODES = range(30, 34)
KEYPAD_DIGITS = range(257, 261)
PAGES: dict[Goto, type[Page]] = {
    Goto.MENU: MenuScreen,
    Goto.START: StartScreen,
    Goto.HISTORY: HistoryScreen,
    Goto.REPLAY: ReplayScreen,
    Goto.RULES: RulesScreen,
    Goto.CORRECT: CorrectionScreen,
    Goto.SETTINGS: SettingsScreen,
    Goto.SELF_TEST: SelfTestScreen,
    Goto.PHONES: PhonesScreen,
    Goto.GAMES: GamesScreen,
    Goto.PLAYERS: PlayersScreen,
}


class MainWindow:
    """Shows one screen at a time. It polls the referee's view, and is never called from another thread."""

    def __init__(
        self,
        host: Host,
        language: str,
        *,
        tabletop: Tabletop | None = None,
        jump_to: Callable[[str], None] | None = None,
        fullscreen: bool = False,
    ) -> None:
        self._host = host
        catalogue, loudspeaker = Catalogue(language), Loudspeaker(host.files.settings.sound, host.files.home)
        self.context = Context(
            host, catalogue, loudspeaker, self.go, self._change_setting, self._guard, Teacher(host.files)
        )
        self._soundtrack = Soundtrack(catalogue, host.narrator, self.context.view)
        self._honours_due = math.inf
        self._heard = self.context.view  # the latest view whose sounds have been played
        self._awaited: deque[tuple[Future[Reply], Callable[[], None]]] = deque()  # each acts if accepted
        self._held_keys: dict[int, Button] = {}
        self._after_the_test: list[Goto] = []
        self._noticed: set[Fault] = set()
        self._interrupted: Panel | None = None  # by the adult's code
        self.window = open_window(
            (SCREEN[0] + simulated_table.GRID[0] * bool(tabletop), SCREEN[1]), fullscreen=fullscreen
        )
        self.window.show_cursor = host.power_off is None
        self.window.bind(on_key_down=self._key_down, on_key_up=self._key_up, on_textinput=self._typed)
        self._turns = tabletop is None
        self._turn()
        self.window.bind(system_size=lambda *_: self._turn())  # going full screen can take a moment
        self.root = BoxLayout()
        if tabletop:
            self._add(SimulatedTablePanel(tabletop, catalogue, jump_to and partial(self._jump, jump_to)))
        self.screen = self._add(self._first_screen())
        self.context.submit(Pause(True))

    def run(self) -> None:
        self.window.add_widget(self.root)
        with closing(self.context.loudspeaker):
            run_window(self.window, self.tick, partial(self._host.faults.note, Fault.INTERNAL))

    def tick(self) -> bool:
        self._host.beat()
        self._follow_the_others()
        while self._awaited and self._awaited[0][0].done() and not self._interrupted:
            reply, act = self._awaited.popleft()
            if reply.result() == Accepted():
                act()
        for button in self._host.take_spare_presses():
            if isinstance(self.screen, Page):
                self.screen.pressed(button)
        if (view := self.context.view) and view is not self._heard:
            self._perform(view, view.moments_since(self._heard))
            self._heard = view
            self._teach(view)
        self._announce_honours()
        self.context.loudspeaker.tick()
        for panel in self._panels():
            panel.tick()
        return True

    def go(self, to: Goto) -> None:
        context, view = self.context, self.context.view
        if to is Goto.GAME:
            self._show(GameScreen(context, self._noticed))
        elif to is Goto.WHY:
            self._show(RulesScreen(context, view.rule if view else None))
        elif to in (Goto.EDITOR, Goto.MEND):
            self._guard(partial(self._open_editor, view.overruled if view and to is Goto.MEND else None))
        else:
            self._show(PAGES[to](context))

    def _first_screen(self) -> Panel:
        return (MenuScreen if self.context.is_in_mid_game else StartScreen)(self.context)

    def _follow_the_others(self) -> None:
        """Show or put away the screens that the camera, the phones and the referee's lock call for."""
        camera, view = self._host.camera, self.context.view
        in_wizard, in_test = camera.wizard_page is not None, camera.table_test_page is not None
        if in_wizard and not isinstance(self.screen, WizardScreen):
            self._show(WizardScreen(self.context))
        elif in_test and not in_wizard and not isinstance(self.screen, TableTestScreen):
            self._show(TableTestScreen(self.context, self._after_the_test.append))
        elif isinstance(self.screen, WizardScreen | TableTestScreen) and not (in_wizard or in_test):
            self._show(self._first_screen())
            while self._after_the_test:
                self.go(self._after_the_test.pop())
        elif isinstance(self.screen, GameScreen) and self._host.phones.take_question():
            self._show(SeatingScreen(self.context))
        asked = bool(view and view.asks_for_code) and not (in_wizard or in_test)
        if asked and not self._interrupted:
            self._interrupted = self.screen
            self._show(CodeScreen(self.context, lambda code: self.context.submit(EnterCode(code))))
        elif self._interrupted and not asked:
            self._show(self._interrupted)
            self._interrupted = None

    def _perform(self, view: TableView, moments: Sequence[Moment]) -> None:
        loudspeaker, language = self.context.loudspeaker, self.context.catalogue.language
        sounds = self._soundtrack.at(view)
        if Cue.WIN in sounds.cues:
            self._honours_due = self._host.clock() + HONOURS_AFTER_S
        for cue in sounds.cues:
            loudspeaker.play(cue)
        if isinstance(self.screen, GameScreen):
            self.screen.animations.begin(moments)
            loudspeaker.say(sounds.line, language, to_the_end=sounds.is_news)
            loudspeaker.say_as_idol(sounds.idols_line, language)
        else:
            self._soundtrack.announcer.forget()

    def _announce_honours(self) -> None:
        if self._host.clock() >= self._honours_due:
            self._honours_due, context = math.inf, self.context
            if self._host.files.settings.narration is not Amount.PROMPTS and (
                honours := self._host.games.honours
            ):
                context.loudspeaker.say(
                    " ".join(map(context.words, honours.announcements)), context.catalogue.language
                )

    def _teach(self, view: TableView) -> None:
        teacher, board = self.context.teacher, self._host.referee.rules.board
        if isinstance(self.screen, GameScreen) and (lesson := teacher.lesson_for(view, board)):
            self._soundtrack.announcer.forget()
            self._show(LessonScreen(self.context, lesson))

    def _jump(self, jump_to: Callable[[str], None], scene: str) -> None:
        jump_to(scene)
        self.go(Goto.GAME)

    def _guard(self, change: Callable[[], None]) -> None:
        self._awaited.append((self.context.submit(AskForCode()), change))

    def _open_editor(self, place: str | None) -> None:
        """Open the board editor. If a game sent it to a `place`, it goes back to that game afterwards."""
        editor = self._host.editor()
        editor.select(place if place in editor.draft.places else None)
        self._show(
            EditorScreen(editor, self.context.catalogue, partial(self.go, Goto.GAME if place else Goto.MENU))
        )

    def _change_setting(self, key: str, value: object) -> None:
        self._awaited.append(
            (self._host.ask_to_change(key, value), partial(self._follow_setting, key, value))
        )

    def _follow_setting(self, key: str, value: object) -> None:
        self.context.loudspeaker.adjust(self._host.files.settings.sound)
        if key.startswith("sound."):
            self.context.loudspeaker.play(Cue.TOKEN)  # so that the change is heard
        if key == "language":
            self.context.catalogue.language = str(value)
        self._turn()
        for panel in self._panels():
            panel.redraw()

    def _turn(self) -> None:
        if self._turns:
            turn_window(self.window, self._host.files.settings.screen.rotation)

    def _panels(self) -> list[Panel]:
        return [widget for widget in self.root.walk(restrict=True) if isinstance(widget, Panel)]

    def _add(self, panel: Panel) -> Panel:
        panel.size_hint_x = panel.grid[0]
        self.root.add_widget(panel)
        return panel

    def _show(self, screen: Panel) -> None:
        self.root.remove_widget(self.screen)
        self.screen = self._add(screen)
        if not isinstance(screen, CodeScreen):  # the referee stops its own clock for that
            self.context.submit(Pause(not isinstance(screen, GameScreen)))

    def _key_down(self, _window: object, key: int, scancode: int, *_: object) -> None:
        button = _button_for(key, scancode)
        if isinstance(button, int) and isinstance(self.screen, CodeScreen):
            return  # a digit of the code
        if button is not None and key not in self._held_keys:  # a held key repeats
            self._held_keys[key] = button
            self._host.press(Source.SCREEN, button, True)

    def _key_up(self, _window: object, key: int, *_: object) -> None:
        if key in self._held_keys:
            self._host.press(Source.SCREEN, self._held_keys.pop(key), False)

    def _typed(self, _window: object, text: str) -> None:
        if isinstance(self.screen, Page):
            self.screen.typed(text)


def _button_for(key: int, scancode: int) -> Button | None:
    if scancode in DIGIT_SCANCODES:
        return DIGIT_SCANCODES.index(scancode)
    return KEYPAD_DIGITS.index(key) if key in KEYPAD_DIGITS else KEYS.get(key)
