"""Typing on the screen."""

from collections.abc import Callable
from functools import partial
from string import ascii_lowercase

from companion.text import LONGEST_NAME, Catalogue, say, tidy_name
from companion.ui.art import theme
from companion.ui.art.grid import PAGE
from companion.ui.art.theme import Colour
from companion.ui.kivy.toolkit.panel import Panel
from companion.ui.kivy.toolkit.textures import can_draw
from hardware.buttons import Button, Key

ACCENTS = "éèêëàâçïîô"
ROWS = {"en": ("qwertyuiop", "asdfghjkl'", "zxcvbnm-üñ"), "fr": ("azertyuiop", "qsdfghjklm", "wxcvbn-'ùü")}
LONGEST_ADDRESS = 120


class Keyboard:
    """Keys on the screen, and the text typed so far."""

    def __init__(
        self, catalogue: Catalogue, title: str, colour: Colour, text: str, done: Callable[[str], None]
    ) -> None:
        self._words = catalogue
        self._title, self._colour, self._text, self._done = title, colour, text, done
        self._refused = False

    def add(self, letters: str) -> None:
        self._refused = not can_draw(letters)
        if not self._refused:
            self._text = self._followed_by(letters)

    def pressed(self, button: Button) -> None:
        self._refused = False
        if button is Key.UNDO:
            self._text = self._text[:-1]
        elif button is Key.OK:
            self._done(self._text.strip())

    def draw(self, panel: Panel) -> None:
        words = self._words
        title, ink = (
            (words("screen.no_such_letter"), theme.EMBER) if self._refused else (self._title, theme.GOLD)
        )
        question, field, letters, foot = PAGE.rows([44, 70, ..., 60])
        panel.text(question, title, 24, ink, bold=True)
        panel.fill(field.inset(54, 2), self._colour)
        panel.text(field.inset(62, 4), f"{self._text}_", 38, theme.INK, bold=True)
        keys = self._keys()
        for key, box in zip(keys, letters.cells(len(keys), len(keys) // 4), strict=True):
            panel.button(box, key, partial(self.add, key), size=27, is_a_key=True)
        erase, middle, done = foot.columns(3)
        panel.button(erase, words("button.erase"), partial(self.pressed, Key.UNDO), size=21, is_a_key=True)
        panel.button(middle, *self._wide_key(), size=21)
        panel.button(done, words("button.ok"), partial(self.pressed, Key.OK), theme.GOLD, 24)

    def _keys(self) -> str:
        """Give the signs on the keys, which must fill four rows."""
        raise NotImplementedError

    def _wide_key(self) -> tuple[str, Callable[[], None]]:
        raise NotImplementedError

    def _followed_by(self, letters: str) -> str:
        raise NotImplementedError


class NameKeyboard(Keyboard):
    """The keyboard on which a player's name is typed."""

    def __init__(self, catalogue: Catalogue, pawn: str, name: str, done: Callable[[str], None]) -> None:
        title = catalogue(say("screen.name_of", pawns=[pawn]))
        super().__init__(
            catalogue, title, theme.banner_colour(pawn), name, lambda text: done(tidy_name(text))
        )

    def _keys(self) -> str:
        return ACCENTS + "".join(ROWS[self._words.language])

    def _wide_key(self) -> tuple[str, Callable[[], None]]:
        return self._words("button.space"), partial(self.add, " ")

    def _followed_by(self, letters: str) -> str:
        starts_a_word = self._text[-1:] in " -"
        return (self._text + (letters.upper() if starts_a_word else letters))[:LONGEST_NAME]


class AddressKeyboard(Keyboard):
    """The keyboard on which the address of a camera's stream is typed."""

    def __init__(self, catalogue: Catalogue, address: str, done: Callable[[str], None]) -> None:
        super().__init__(catalogue, catalogue("wizard.address"), theme.TEXT, address, done)
        self._capitals = False

    def _keys(self) -> str:
        keys = f"1234567890.:/{ascii_lowercase}-_@?="
        return keys.upper() if self._capitals else keys

    def _wide_key(self) -> tuple[str, Callable[[], None]]:
        return "abc" if self._capitals else "ABC", partial(setattr, self, "_capitals", not self._capitals)

    def _followed_by(self, letters: str) -> str:
        return (self._text + letters)[:LONGEST_ADDRESS]
