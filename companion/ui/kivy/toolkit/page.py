"""A screen with a title and a way back, and the boxes into which most screens are cut."""

from collections.abc import Callable, Mapping
from functools import partial

from companion.text import LANGUAGE_NAMES
from companion.ui.art import theme
from companion.ui.art.grid import PAGE, Box
from companion.ui.art.theme import Colour
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.keyboard import Keyboard
from companion.ui.kivy.toolkit.panel import Offer, Panel
from hardware.buttons import Button

TITLE_BAR, BODY = PAGE.rows([52, ...])
SHEET, FOOT = BODY.rows([..., 56])  # the body of a page that has a row of buttons at its foot


class Page(Panel):
    """A whole screen. It is drawn again after each of its buttons, and whenever what it `watches` changes."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.words = context.words
        self._keyboard: Keyboard | None = None  # while one is open, the keys are its own

    def pressed(self, button: Button) -> None:
        """Handle a button of the box, or its twin on the keyboard."""
        if self._keyboard:
            self._keyboard.pressed(button)
            self.redraw()

    def typed(self, text: str) -> None:
        """Handle letters from a real keyboard."""
        if self._keyboard:
            self._keyboard.add(text)
            self.redraw()

    def acted(self) -> None:
        self.redraw()

    def going(self, to: Goto) -> Callable[[], None]:
        """Give the action of a button that leads to another screen."""
        return partial(self.context.go, to)

    def title(
        self, text: str, back: Callable[[], object], colour: Colour = theme.GOLD, bar: Box = TITLE_BAR
    ) -> None:
        """Draw the page's title, and the Close button that calls `back`."""
        words, close = bar.columns([..., 140])
        self.heading(words.inset(6, 0), text, 28, colour)
        self.button(close, self.words("button.close"), back)

    def masthead(self) -> None:
        """Draw the game's name and the choice of language, in place of a title."""
        name, languages = TITLE_BAR.columns([..., 220])
        self.heading(name.inset(6, -4), self.words("title"), 44, theme.GOLD)
        choose, chosen = partial(self.context.change_setting, "language"), self.context.catalogue.language
        self.tabs(languages, LANGUAGE_NAMES, chosen, choose)

    def tabs(self, box: Box, labels: Mapping[str, str], chosen: str, choose: Callable[[str], object]) -> None:
        """Draw a row of buttons of which one is lit. `choose` is given the key of the one that is tapped."""
        offers = [
            Offer(label, partial(choose, key), theme.TEXT if key == chosen else theme.RAISED)
            for key, label in labels.items()
        ]
        self.buttons(box, offers)
