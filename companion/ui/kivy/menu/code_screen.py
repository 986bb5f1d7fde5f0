"""Typing the adult's code."""

from collections.abc import Callable
from functools import partial

from companion.ui.art import theme
from companion.ui.kivy.toolkit.context import Context
from companion.ui.kivy.toolkit.page import BODY, Page
from companion.ui.kivy.toolkit.panel import Panel

DIGITS = 4


class Keypad:
    """Draws ten digits, and four dots that fill as the code is typed."""

    def __init__(self, done: Callable[[str], object]) -> None:
        self._done = done
        self._code = ""

    def add(self, digit: str) -> None:
        self._code += digit if digit in set("0123456789") else ""
        if len(self._code) == DIGITS:
            code, self._code = self._code, ""
            self._done(code)

    def draw(self, panel: Panel) -> None:
        dots, keys = BODY.middle(330, BODY.height).rows([86, ...])
        for number, dot in enumerate(dots.inset(65, 0).columns(DIGITS, 0)):
            panel.disc(dot.centre, 14, theme.GOLD if number < len(self._code) else theme.RAISED)
        for digit, box in zip("123456789 0", keys.cells(11, 3), strict=True):
            if digit != " ":
                panel.button(box, digit, partial(self.add, digit), size=30, is_a_key=True)


class CodeScreen(Page):
    """Asks for the adult's code."""

    def __init__(self, context: Context, done: Callable[[str], object]) -> None:
        """Show the keypad. `done` is given the code, which is empty if the players give up."""
        super().__init__(context)
        self._done = done
        self._keypad = Keypad(done)

    def typed(self, text: str) -> None:
        self._keypad.add(text)
        self.redraw()

    def draw(self) -> None:
        self.title(self.words("screen.code"), partial(self._done, ""))
        self._keypad.draw(self)
