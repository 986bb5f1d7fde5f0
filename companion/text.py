"""Text for players: messages that have no language yet, and the catalogue that gives them one."""

import io
import locale
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from gettext import GNUTranslations, NullTranslations
from itertools import chain
from string import Formatter
from typing import Any, Protocol, runtime_checkable

from babel.messages import Catalog, mofile, pofile
from babel.numbers import format_decimal
from msgspec import Struct

from companion.data import DATA

TEXTS = DATA / "texts"
LANGUAGE_NAMES = {"en": "English", "fr": "Français"}
LANGUAGES = tuple(LANGUAGE_NAMES)
LONGEST_NAME = 12
SHARED_NAME = 6  # the letters that are kept when the pawn's colour must follow


class Named(Protocol):
    """What is needed of a player in order to name them."""

    @property
    def pawn(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def rival(self) -> str | None: ...


class Message(Struct, frozen=True):
    """A line of the game. Its key is a `msgctxt` in data/texts."""

    key: str
    values: Mapping[str, Any]


def say(key: str, /, **values: Any) -> Message:
    """Make a message from a key. The name of each value decides how it is worded: see `Catalogue._word`."""
    return Message(key, values)


@runtime_checkable
class Translatable(Protocol):
    """English with blanks in it, and what goes in them. Every error that a player can meet is one."""

    wording: str
    values: Mapping[str, object]


class Phrase:
    """A part of an error message. `str` gives its English, for the log."""

    def __init__(self, wording: str, /, **values: object) -> None:
        self.wording = wording
        self.values: Mapping[str, object] = values

    def __str__(self) -> str:
        return self.wording.format(**self.values)


class Catalogue:
    """Puts messages and errors into one language."""

    def __init__(self, language: str) -> None:
        self.language = language

    def __call__(self, message: Message | str, names: Sequence[str] = ()) -> str:
        """Word a message, with the players' `names` by seat. Values are inserted, never interpreted."""
        key, values = (message, {}) if isinstance(message, str) else (message.key, message.values)
        english, translations = english_by_key()[key], _translations(self.language)
        if isinstance(english, str):
            pattern = translations.pgettext(key, english)
        else:
            pattern = translations.npgettext(key, english[0], english[1], values["count"])
        return pattern.format(**{name: self._word(name, values[name], names) for name in fields_of(pattern)})

    def explain(self, error: object) -> str:
        """Word an error. A value named `reason` is the system's text, translated if it is a common one."""
        translate = _translations(self.language).gettext
        if not isinstance(error, Translatable):
            return str(error)
        values = {
            name: translate(value)
            if name == "reason" and isinstance(value, str) and value
            else self.explain(value)
            for name, value in error.values.items()
        }
        return translate(error.wording).format(**values)

    def names(self, players: Iterable[Named]) -> list[str]:
        """Name each player. One with no name goes by their pawn's, and two with one name by both."""
        named = [(self._own_name(player), self.pawn(player.pawn)) for player in players]
        given = Counter(name.casefold() for name, _ in named)
        return [
            name
            if given[name.casefold()] == 1
            else f"{name[:SHARED_NAME].strip()}\N{NO-BREAK SPACE}{pawn.lower()}"
            for name, pawn in named
        ]

    def pawn(self, name: str) -> str:
        return self._if_known(f"pawn.{name.lower()}") or name

    def place(self, name: str) -> str:
        """Name a place for the board editor. One that an owner added goes by its id."""
        numbered = re.fullmatch(r"(.+)_(\d+|[a-z])", name)
        if numbered and (trail := self._if_known(f"place.{numbered[1]}")):
            return f"{trail}\N{NO-BREAK SPACE}{numbered[2].upper()}"
        return self._if_known(f"place.{name}") or name.replace("_", " ")

    def _own_name(self, player: Named) -> str:
        if player.rival:
            return self(f"rival.{player.rival}.name")
        return tidy_name(player.name) or self.pawn(player.pawn)

    def _if_known(self, key: str) -> str | None:
        return self(key) if key in english_by_key() else None

    def _listed(self, words: Sequence[str]) -> str:
        """Join words as they are said: "Red, Blue and Pink"."""
        *others, last = words or [""]
        return self(say("words.and", first=", ".join(others), last=last)) if others else last

    def _word(self, name: str, value: Any, names: Sequence[str]) -> str:
        match name:
            case "who" | "other":
                return str(names[value])
            case "what":
                return self(value, names)
            case "traits":
                return " \N{MIDDLE DOT} ".join(self(trait, names) for trait in value)
            case "seats":
                return self._listed([names[seat] for seat in value])
            case "pawns":
                return self._listed(list(map(self.pawn, value)))
            case "card" | "way" | "token" | "how" | "rule":
                return self(f"{name}.{value}")
            case "gains":
                return ", ".join(self(f"gain.{gain}") for gain in value or ["none"])
            case "number":
                return format_decimal(value, locale=self.language)
        return self.explain(value)


def tidy_name(name: str) -> str:
    """Return a player's name on one line, with nothing that does not print, and short enough to fit."""
    printable = "".join(filter(str.isprintable, " ".join(unicodedata.normalize("NFC", name).split())))
    return printable[:LONGEST_NAME].strip()


def chosen_language(setting: str) -> str:
    return system_language() if setting == "auto" else setting


def system_language() -> str:
    named = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    first = next(filter(None, named), None) or locale.getlocale()[0] or ""  # "French_France" on Windows
    return next((language for language in LANGUAGES if first.lower().startswith(language)), "en")


def fields_of(pattern: str) -> set[str]:
    """Return the names of the blanks in a text."""
    return {name for _, name, _, _ in Formatter().parse(pattern) if name}


@cache
def english_by_key() -> dict[str, str | Sequence[str]]:
    """Return the English of each key. A text that depends on a count has a singular and a plural."""
    return {text.context: text.id for text in texts_in("en") if text.context}


def texts_in(language: str) -> Catalog:
    """Gather every text of one language from its files, one for each topic."""
    paths = sorted(TEXTS.glob("*.pot" if language == "en" else f"{language}/*.po"))
    gathered, *others = (pofile.read_po(io.BytesIO(path.read_bytes())) for path in paths)
    for text in chain.from_iterable(others):
        if text.id:  # the others are headers
            gathered[text.id] = text
    return gathered


@cache
def _translations(language: str) -> NullTranslations:
    """Compile a language as it is read, so that a translator has no step to remember."""
    if language == "en":
        return NullTranslations()
    compiled = io.BytesIO()
    mofile.write_mo(compiled, texts_in(language))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))
