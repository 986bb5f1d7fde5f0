"""The settings that a family changes. Each tap moves one on to its next value."""

from collections.abc import Sequence
from functools import partial, reduce

from companion.narration.narrator import Amount
from companion.referee.commands import EnterCode
from companion.text import LANGUAGE_NAMES, say
from companion.ui.art import theme
from companion.ui.kivy.menu.code_screen import Keypad
from companion.ui.kivy.toolkit.context import Goto
from companion.ui.kivy.toolkit.page import BODY, TITLE_BAR, Page

SWITCH = (False, True)
CODE = "play.adult_code"
TABS: dict[str, dict[str, Sequence[object]]] = {
    "screen": {
        "language": tuple(LANGUAGE_NAMES),
        "sound.volume": (10, 25, 40, 55, 70, 85, 100),
        "sound.muted": SWITCH,
        "sound.speech": SWITCH,
        "narration": tuple(Amount),
        "camera.recordings": SWITCH,
        "screen.large_text": SWITCH,
        "screen.drawn_map": SWITCH,
        "screen.map_turn": (0, 90, 180, 270),
        "screen.rotation": ("auto", 0, 90, 180, 270),
    },
    "play": {
        CODE: (),
        "delays.countdown": ("auto", 2, 3, 5, 8, "ok"),
        "delays.after_turn": ("auto", 0, 1.5, 3, 5, "ok"),
        "play.own_button_rolls": SWITCH,
        "play.real_die": SWITCH,
        "play.open_hands": SWITCH,
        "play.advice": SWITCH,
        "house_rules.dark_spaces_safe": SWITCH,
    },
}


class SettingsScreen(Page):
    """Shows the settings, on two tabs. The referee decides which of them need the adult's code."""

    _tab = "screen"
    _keypad: Keypad | None = None
    _first_try: str | None = None  # of a new code

    def typed(self, text: str) -> None:
        if self._keypad:
            self._keypad.add(text)
            self.redraw()

    def draw(self) -> None:
        if self._keypad:
            new = "screen.code_again" if self._first_try else "screen.new_code"
            asked = "screen.code" if self._value(CODE) else new
            self.title(self.words(asked), self._close_keypad)
            self._keypad.draw(self)
            return
        self.title(self.words("button.settings"), self.going(Goto.MENU))
        tabs = {tab: self.words(f"tab.{tab}") for tab in TABS}
        self.tabs(TITLE_BAR.columns([238, ..., 140])[1], tabs, self._tab, partial(setattr, self, "_tab"))
        keys = TABS[self._tab]
        for key, box in zip(keys, BODY.cells(max(len(keys), 10), 2, downwards=True), strict=False):
            (name, switch), value = box.columns([..., 126], 0), self._value(key)
            self.fill(box, theme.PANEL)
            self.label(name.inset(10, 2), self.words(f"setting.{key.split('.')[-1]}"), 21)
            colour = theme.lit(value is True or (key == CODE and value))
            self.button(switch, self._worded(key, value), partial(self._change, key), colour)

    def _value(self, key: str) -> object:
        if key == "language":
            return self.context.catalogue.language
        return reduce(getattr, key.split("."), self.context.host.files.settings)

    def _worded(self, key: str, value: object) -> str:
        if isinstance(value, bool) or key == CODE:
            return self.words("button.yes" if value else "button.no")
        if isinstance(value, str):
            return LANGUAGE_NAMES.get(value) or self.words(f"value.{value}")
        return self.words(say(f"value.{key.split('.')[0]}", number=value))

    def _change(self, key: str) -> None:
        if key == CODE:
            self._keypad = Keypad(self._take_code)
            return
        values, value = TABS[self._tab][key], self._value(key)
        following = values[(values.index(value) + 1) % len(values) if value in values else 0]
        self.context.change_setting(key, following)

    def _take_code(self, code: str) -> None:
        """Set a code that has been typed twice, or offer one to the referee to have the lock lifted."""
        if self._value(CODE):
            self.context.change_setting(CODE, None)
            self.context.submit(EnterCode(code))
        elif not self._first_try:
            self._first_try = code
            return
        elif code == self._first_try:
            self.context.change_setting(CODE, code)
        self._close_keypad()

    def _close_keypad(self) -> None:
        self._keypad = self._first_try = None
