"""A screen with a title and a way back."""

from collections.abc import Callable

from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.toolkit.context import Context
from companion.ui.kivy.toolkit.keyboard import Keyboard
from companion.ui.kivy.toolkit.panel import Panel
from hardware.buttons import Button

BODY = Box(6, 64, 788, 410)


class Page(Panel):
    """It is drawn again after each of its buttons, and whenever what it `watches` changes."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.words = context.words
        self._watched: object = None
        self._keyboard: Keyboard | None = None  # while one is open, the keys are its own

    def watches(self) -> object:
        return None

    def pressed(self, button: Button) -> None:
        """On the button box, or its twin on the keyboard."""
        if self._keyboard:
            self._keyboard.pressed(button)
            self.redraw()

    def typed(self, text: str) -> None:
        """On a real keyboard."""
        if self._keyboard:
            self._keyboard.add(text)
            self.redraw()

    def tick(self) -> None:
        if (watched := self.watches()) != self._watched:
            self._watched = watched
            self.redraw()

    def acted(self) -> None:
        self.redraw()

    def title(self, text: str, back: Callable[[], object]) -> None:
        self.text(Box(12, 6, 630, 52), text, 28, theme.GOLD, bold=True, align="left")
        self.button(Box(654, 6, 140, 52), self.words("button.close"), back)
