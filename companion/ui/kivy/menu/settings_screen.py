"""The settings that a family changes. Each tap moves one on to its next value."""

from collections.abc import Sequence
from functools import partial, reduce

from companion.referee.cues import Cue
from companion.text import LANGUAGE_NAMES, say
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.menu.code_screen import Keypad
from companion.ui.kivy.toolkit.context import Goto
from companion.ui.kivy.toolkit.page import BODY, Page

SWITCH = (False, True)
CODE = "play.adult_code"
TABS: dict[str, dict[str, Sequence[object]]] = {
    "screen": {
        "language": tuple(LANGUAGE_NAMES),
        "sound.volume": (10, 25, 40, 55, 70, 85, 100),
        "sound.muted": SWITCH,
        "sound.speech": SWITCH,
        "camera.recordings": SWITCH,
        "screen.large_text": SWITCH,
        "screen.drawn_map": SWITCH,
        "screen.map_turn": (0, 90, 180, 270),
        "screen.rotation": ("auto", 0, 90, 180, 270),
    },
    "play": {
        CODE: (),
        "delays.countdown": (2, 3, 5, 8, "ok"),
        "delays.after_turn": (0, 1.5, 3, 5, "ok"),
        "play.own_button_rolls": SWITCH,
        "play.real_die": SWITCH,
        "play.open_hands": SWITCH,
        "play.advice": SWITCH,
        "house_rules.dark_spaces_safe": SWITCH,
    },
}


class SettingsScreen(Page):
    """The settings."""

    _tab = "screen"
    _keypad: Keypad | None = None
    _first_try: str | None = None  # of a new code

    def typed(self, text: str) -> None:
        if self._keypad:
            self._keypad.add(text)
            self.redraw()

    def draw(self) -> None:
        if self._keypad:
            asked = (
                "screen.code"
                if self._value(CODE)
                else "screen.code_again"
                if self._first_try
                else "screen.new_code"
            )
            self.title(self.words(asked), self._close_keypad)
            self._keypad.draw(self)
            return
        self.title(self.words("button.settings"), partial(self.context.go, Goto.MENU))
        for tab, box in zip(TABS, Box(250, 6, 398, 52).columns(len(TABS)), strict=True):
            colour = theme.TEXT if tab == self._tab else theme.RAISED
            self.button(box, self.words(f"tab.{tab}"), partial(setattr, self, "_tab", tab), colour)
        boxes = [row for column in BODY.columns(2, 10) for row in column.rows(5, 5)]
        for key, (x, y, width, height) in zip(TABS[self._tab], boxes, strict=False):
            self.fill(Box(x, y, width, height), theme.PANEL)
            self.text(
                Box(x + 10, y + 2, width - 146, height - 4),
                self.words(f"setting.{key.split('.')[-1]}"),
                21,
                align="left",
            )
            value = self._value(key)
            lit = value is True or (key == CODE and value)
            box = Box(x + width - 126, y, 126, height)
            self.button(
                box, self._worded(key, value), partial(self._change, key), theme.GOOD if lit else theme.RAISED
            )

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
        change = partial(self.context.change_setting, key, following)
        if key.startswith(("play.", "delays.")):  # a way to see every hand, or to choose one's roll
            self.context.guard(change)
        else:
            change()
        if key.startswith("sound."):
            self.context.loudspeaker.play(Cue.TOKEN)

    def _take_code(self, code: str) -> None:
        """A new code is typed twice, and a lock is lifted only by its own."""
        known = self._value(CODE)
        if not (known or self._first_try):
            self._first_try = code
            return
        if code == (known or self._first_try):
            self.context.change_setting(CODE, None if known else code)
        self._close_keypad()

    def _close_keypad(self) -> None:
        self._keypad = self._first_try = None
