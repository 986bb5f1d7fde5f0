"""Typing a name on the screen."""

from collections.abc import Callable
from functools import partial

from companion.text import LONGEST_NAME, Catalogue, say, tidy_name
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.panel import Panel
from hardware.buttons import Button, Key

ACCENTS = "éèêëàâçïîô"
ROWS = {"en": ("qwertyuiop", "asdfghjkl'", "zxcvbnm-üñ"), "fr": ("azertyuiop", "qsdfghjklm", "wxcvbn-'ùü")}


class Keyboard:
    """Letters on the screen, and the name typed so far."""

    def __init__(self, catalogue: Catalogue, pawn: str, name: str, done: Callable[[str], None]) -> None:
        self._words = catalogue
        self._pawn = pawn
        self._name = name
        self._done = done

    def add(self, letters: str) -> None:
        starts_a_word = self._name[-1:] in " -"
        self._name = (self._name + (letters.upper() if starts_a_word else letters))[:LONGEST_NAME]

    def pressed(self, button: Button) -> None:
        if button is Key.UNDO:
            self._name = self._name[:-1]
        elif button is Key.OK:
            self._done(tidy_name(self._name))

    def draw(self, panel: Panel) -> None:
        words = self._words
        panel.text(
            Box(12, 6, 776, 44), words(say("screen.name_of", pawns=[self._pawn])), 24, theme.GOLD, bold=True
        )
        panel.fill(Box(170, 56, 460, 66), theme.banner_colour(self._pawn))
        panel.text(Box(178, 58, 444, 62), f"{self._name}_", 38, theme.INK, bold=True)
        letters = ACCENTS + "".join(ROWS[words.language])
        for letter, box in zip(letters, Box(6, 134, 788, 272).cells(len(letters), 10), strict=True):
            panel.button(box, letter, partial(self.add, letter), size=27, is_a_key=True)
        erase, space, done = Box(6, 414, 788, 60).columns(3)
        panel.button(erase, words("button.erase"), partial(self.pressed, Key.UNDO), size=21, is_a_key=True)
        panel.button(space, words("button.space"), partial(self.add, " "), size=21)
        panel.button(done, words("button.ok"), partial(self.pressed, Key.OK), theme.GOLD, 24)
