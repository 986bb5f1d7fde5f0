"""YAML as people type it, with the line of every value kept for error messages.

PyYAML only splits the text into events here. Left to itself it would read `010` as 8, `oui` as a word and
`0,5` as two things, keep the last of two equal keys, and expand aliases without limit.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from unicodedata import normalize

import yaml

DEEPEST, MOST_VALUES, MOST_ALIASES = 12, 20_000, 100
TOO_DEEP = f"the nesting is over the limit of {DEEPEST} levels"
VERBATIM_KEYS = {"adult_code", "camera", "doubt", "name", "pawn"}
WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("true", "yes", "on", "vrai", "oui"), True),
    **dict.fromkeys(("false", "no", "off", "faux", "non"), False),
    **dict.fromkeys(("~", "null"), None),
}
_PARSER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

Where = tuple[str | int, ...]


class YamlError(Exception):
    def __init__(self, problem: str, line: int | None) -> None:
        super().__init__(problem)
        self.line = line


@dataclass
class Document:
    content: Any = None
    lines: dict[Where, int] = field(default_factory=dict)
    mentions: dict[str, int] = field(default_factory=dict)  # the last line on which each word is a value

    def line_of(self, where: Where) -> int | None:
        """Of this key, or of the nearest one above it that the file has."""
        return next(
            (self.lines[where[:n]] for n in range(len(where), 0, -1) if where[:n] in self.lines), None
        )


def parse(text: str) -> Document:
    text = _unpasted(text)
    try:
        return _Builder(yaml.parse(text, _PARSER)).build()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        if "nesting" in str(error.problem):  # libyaml reads ahead, and so can meet its own limit first
            raise YamlError(TOO_DEEP, line + 1) from error
        tabbed = "\t" in "".join(text.splitlines()[line : line + 1])
        remedy = (
            "indent with spaces, not tabs"
            if tabbed
            else "check the indentation, colons and brackets up to here"
        )
        raise YamlError(f"{error.problem}: {remedy}", line + 1) from error
    except yaml.YAMLError as error:
        raise YamlError("this is not YAML text: save it as plain text, in UTF-8", None) from error


def _unpasted(text: str) -> str:
    """Without what French keyboards, editors and forums slip in. Lines keep their numbers."""
    text = re.sub(r"(?m)^```.*$", "", re.sub("[\u00a0\u202f]", " ", text))
    if re.search(r"(?m)^ +[^\s#]", text):  # mixed with spaces, a tab's depth would be a guess
        return text
    return re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text)


class _Builder:
    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._document = Document()
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._values = self._aliases = 0

    def build(self) -> Document:
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and (content := self._value(event, ())):
                if self._document.content is not None:
                    raise YamlError("a second document begins: remove the --- before it", _line(event))
                self._document.content = content
        return self._document

    def _value(self, event: Any, where: Where) -> Any:
        self._document.lines.setdefault(where, _line(event))
        before, self._values = self._values, self._values + 1
        if len(where) > DEEPEST:
            raise YamlError(TOO_DEEP, _line(event))
        if isinstance(event, yaml.AliasEvent):
            value = self._aliased(event)
        elif isinstance(event, yaml.MappingStartEvent):
            value = self._mapping(where, inline=bool(event.flow_style))
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [
                self._value(item, (*where, n)) for n, item in enumerate(self._until(yaml.SequenceEndEvent))
            ]
        else:
            value = _scalar(event, verbatim=bool(where) and where[-1] in VERBATIM_KEYS)
            self._document.mentions[str(value)] = _line(event)
        if self._values > MOST_VALUES:
            raise YamlError(
                f"the file is over the limit of {MOST_VALUES} values, aliases included", _line(event)
            )
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self._anchors[event.anchor] = value, self._values - before
        return value

    def _aliased(self, event: Any) -> Any:
        self._aliases += 1
        if self._aliases > MOST_ALIASES:
            raise YamlError(f"the file is over the limit of {MOST_ALIASES} aliases", _line(event))
        if event.anchor not in self._anchors:
            raise YamlError(f"*{event.anchor} needs an &{event.anchor} that ends before it", _line(event))
        value, size = self._anchors[event.anchor]
        self._values += size
        return value

    def _mapping(self, where: Where, *, inline: bool) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self._until(yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise YamlError("a key must be a plain word", _line(event))
            key = re.sub(r"[ -]+", "_", event.value.strip().lower())
            if key in mapping:
                first = self._document.lines[(*where, key)]
                raise YamlError(f"{key} is given twice: keep this one or that of line {first}", _line(event))
            self._document.lines[(*where, key)] = _line(event)
            value, last = self._value(next(self._events), (*where, key)), next(reversed(mapping), "")
            if inline and value == "" and key.isdecimal() and type(mapping.get(last)) is int:
                # Between braces, a decimal comma ends the value.
                mapping[last] = float(f"{mapping[last]}.{key}")
            else:
                mapping[key] = value
        inherited = mapping.pop("<<") if isinstance(mapping.get("<<"), dict) else {}
        return {**inherited, **mapping}

    def _until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self._events), end):
            yield event


def _scalar(event: Any, *, verbatim: bool) -> Any:
    word = normalize("NFKC", event.value).strip().strip("“”«»\u2018\u2019 ").lower()
    if verbatim:
        return None if not event.style and word in ("", "~", "null") else event.value
    if re.fullmatch(r"[-+]?[0-9]{1,18}", word):
        return int(word)
    if re.fullmatch(r"[-+]?[0-9]{0,18}[.,][0-9]{1,18}", word):
        return float(word.replace(",", "."))
    return WORDS.get(word, word)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
