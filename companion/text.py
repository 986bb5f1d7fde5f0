"""Text for players: messages with no language yet, and the catalogues that give them one."""

import locale
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from string import Formatter
from typing import Any, Protocol

import yaml
from msgspec import Struct

from companion.data import DATA

LANGUAGE_NAMES = {"en": "English", "fr": "Français"}
LANGUAGES = tuple(LANGUAGE_NAMES)
LONGEST_NAME = 12


class Player(Protocol):
    @property
    def pawn(self) -> str: ...

    @property
    def name(self) -> str: ...


class Message(Struct, frozen=True):
    key: str
    values: Mapping[str, Any]


def say(key: str, /, **values: Any) -> Message:
    """The name of a value decides how it is worded: see `Catalogue._word`."""
    return Message(key, values)


class Catalogue:
    def __init__(self, language: str) -> None:
        self.switch_to(language)

    def switch_to(self, language: str) -> None:
        self.language = language
        self.entries = dict(_flattened(yaml.safe_load((DATA / f"{language}.yaml").read_text("utf-8"))))

    def __call__(self, message: Message | str, names: Sequence[str] = ()) -> str:
        """`names` are the players', by seat. Values are only ever inserted, never interpreted."""
        if isinstance(message, str):
            return self.entries[message]
        counted = message.key + {0: "_none", 1: "_one"}.get(message.values.get("count", 2), "")
        pattern = self.entries.get(counted) or self.entries[message.key]
        words = {name: self._word(name, message.values[name], names) for name in fields_of(pattern)}
        return pattern.format(**words)

    def names(self, players: Iterable[Player]) -> list[str]:
        """A player with no name goes by their pawn's."""
        return [tidy_name(player.name) or self.pawn(player.pawn) for player in players]

    def pawn(self, name: str) -> str:
        return self.entries.get(f"pawn.{name.lower()}", name)

    def place(self, name: str) -> str:
        """A place that an owner added goes by its id."""
        numbered = re.fullmatch(r"(.+)_(\d+|[a-z])", name)
        if numbered and f"place.{numbered[1]}" in self.entries:
            return f"{self.entries[f'place.{numbered[1]}']} {numbered[2].upper()}"
        return self.entries.get(f"place.{name}", name.replace("_", " "))

    def _word(self, name: str, value: Any, names: Sequence[str]) -> str:
        match name:
            case "who" | "other":
                return str(names[value])
            case "what":
                return self(value, names)
            case "seats":
                return ", ".join(names[seat] for seat in value)
            case "pawns":
                return ", ".join(map(self.pawn, value))
            case "piece":
                return self.entries.get(f"piece.{value}") or self.place(value).capitalize()
            case "place":
                return self.place(value)
            case "places" | "marbles":
                return ", ".join(map(self.place, value))
            case "card" | "way" | "token":
                return self.entries[f"{name}.{value}"]
            case "gains":
                return ", ".join(self.entries[f"gain.{gain}"] for gain in value or ["none"])
            case "number" if isinstance(value, float):
                return f"{value:g}".replace(".", self.entries["decimal_mark"])
        return str(value)


def tidy_name(name: str) -> str:
    """On one line, with nothing that does not print, and short enough for any prompt."""
    printable = "".join(filter(str.isprintable, " ".join(unicodedata.normalize("NFC", name).split())))
    return printable[:LONGEST_NAME].strip()


def chosen_language(setting: str) -> str:
    return system_language() if setting == "auto" else setting


def system_language() -> str:
    named = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    first = next(filter(None, named), None) or locale.getlocale()[0] or ""  # "French_France" on Windows
    return "fr" if first.lower().startswith("fr") else "en"


def fields_of(pattern: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(pattern) if name}


def _flattened(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in tree.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
