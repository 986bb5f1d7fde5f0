"""YAML text as mappings, lists and strings, with the line of each value.

No type is guessed here. Only a file's model knows whether `on` is a yes, a name or a mistake.
"""

import re
from itertools import count
from typing import Any
from unicodedata import normalize

import yaml

from companion.text import Phrase

DEEPEST, MOST_VALUES, MOST_ALIASES = 12, 20_000, 100
TOO_DEEP = Phrase("the nesting is over the limit of {limit} levels", limit=DEEPEST)
VERBATIM_KEYS = {"adult_code", "camera", "doubt", "name", "pawn"}  # all other text is read in lower case
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

Where = tuple[str | int, ...]


class YamlError(Exception):
    """Text that cannot be read as YAML, or is over a limit."""

    def __init__(self, problem: Phrase, mark: Any = None) -> None:
        super().__init__(problem)
        self.problem = problem
        self.line: int | None = mark.line + 1 if mark else None


class Document:
    """The content of one file, and where each part of it was written. Raises YamlError."""

    def __init__(self, text: str) -> None:
        self.mentions: dict[str, int] = {}  # the last line on which each word is a value
        self._lines: dict[Where, int] = {}
        self._values = count(1)
        roots = _composed(_unpasted(text))
        if len(roots) > 1:
            raise YamlError(Phrase("a second document begins: remove the --- before it"), roots[1].start_mark)
        self.content: Any = self._plain(roots[0], ()) if roots else None

    def line_of(self, where: Where) -> int | None:
        """Return the line of this key, or of the nearest one above it that the file has."""
        above = (where[:depth] for depth in range(len(where), 0, -1))
        return next((self._lines[key] for key in above if key in self._lines), None)

    def _plain(self, node: Any, where: Where) -> Any:
        self._lines.setdefault(where, node.start_mark.line + 1)
        if len(where) > 2 * DEEPEST:  # through aliases, which can loop
            raise YamlError(TOO_DEEP, node.start_mark)
        if next(self._values) > MOST_VALUES:
            problem = Phrase(
                "the file is over the limit of {limit} values, aliases included", limit=MOST_VALUES
            )
            raise YamlError(problem, node.start_mark)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, where)
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*where, number)) for number, item in enumerate(node.value)]
        word = normalize("NFKC", node.value).strip("“”«»\u2018\u2019 ").lower()
        self.mentions[word] = node.start_mark.line + 1
        if word in ("~", "null") and not node.style:
            return None
        return node.value if where and where[-1] in VERBATIM_KEYS else word

    def _mapping(self, node: Any, where: Where) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for name, value in node.value:
            if not isinstance(name, yaml.ScalarNode):
                raise YamlError(Phrase("a key must be a plain word"), name.start_mark)
            key = re.sub(r"[ -]+", "_", name.value.strip().lower())
            if key in mapping:
                first = self._lines[*where, key]
                problem = Phrase(
                    "{key} is given twice: keep this one or that of line {line}", key=key, line=first
                )
                raise YamlError(problem, name.start_mark)
            self._lines[*where, key] = name.start_mark.line + 1
            mapping[key] = self._plain(value, (*where, key))
        inherited = mapping.pop("<<") if isinstance(mapping.get("<<"), dict) else {}
        return {**inherited, **mapping}


def _composed(text: str) -> list[Any]:
    try:
        _check_limits(text)
        return [root for root in yaml.compose_all(text, _LOADER) if root.value]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        if "nesting" in str(error.problem):  # libyaml reads ahead, and so can meet its own limit first
            problem = TOO_DEEP
        elif "\t" in "".join(text.splitlines()[line : line + 1]):
            problem = Phrase("indent with spaces, not tabs")
        else:
            problem = Phrase("this cannot be read: check the indentation, colons and brackets up to here")
        raise YamlError(problem, error.problem_mark) from error
    except yaml.YAMLError as error:
        raise YamlError(Phrase("this is not YAML text: save it as plain text, in UTF-8")) from error


def _check_limits(text: str) -> None:
    """Refuse deep nesting and many aliases before composing, which recurses as deep as the text goes."""
    depth = aliases = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > DEEPEST:
            raise YamlError(TOO_DEEP, event.start_mark)
        if aliases > MOST_ALIASES:
            problem = Phrase("the file is over the limit of {limit} aliases", limit=MOST_ALIASES)
            raise YamlError(problem, event.start_mark)


def _unpasted(text: str) -> str:
    """Remove what French keyboards, editors and forums slip into a text. Lines keep their numbers."""
    text = re.sub(r"(?m)^```.*$", "", re.sub("[\u00a0\u202f]", " ", text))
    if re.search(r"(?m)^ +[^\s#]", text):  # mixed with spaces, a tab's depth would be a guess
        return text
    return re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text)
