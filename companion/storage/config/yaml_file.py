"""Reading a YAML file into a checked model, with errors that name the file, the line and the remedy."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

from charset_normalizer import from_bytes
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from companion.storage.config.yaml_parsing import Document, YamlError
from companion.storage.files import FileError, about, newer_format, reason_of
from companion.text import Phrase

FORMAT = 1
MAX_BYTES = 256 * 1024
ERRORS_SHOWN = 5
# By the start of pydantic's type of error. The blanks are filled from its context.
REMEDIES: dict[str | tuple[str, ...], Phrase] = {
    "missing": Phrase("it is missing: add it"),
    "bool": Phrase("give yes or no"),
    "int": Phrase("give a whole number"),
    "string": Phrase("give a name of letters, digits and _"),
    "greater": Phrase("give {ge} or more"),
    "less": Phrase("give {le} or less"),
    "too_short": Phrase("give at least {min_length} values"),
    "too_long": Phrase("give at most {max_length} values"),
    ("float", "finite"): Phrase("give a number"),
    ("list", "tuple"): Phrase("give a list, as in [a, b]"),
    ("model", "dict"): Phrase('put lines of "key: value" under it, indented, with a space after each colon'),
    "": Phrase("this value does not fit here"),
}


class ContentError(ValueError):
    """Raised by a model's own checks, with the `key` or the `culprits` to look for in the file."""

    def __init__(self, problem: Phrase, *, key: str | None = None, culprits: tuple[str, ...] = ()) -> None:
        super().__init__(problem)
        self.problem = problem
        self.key = key
        self.culprits = culprits


class Section(BaseModel):
    """The base of every model of a YAML file, or of a mapping in one. It refuses unknown keys."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, content: Any) -> Any:
        for key in content if isinstance(content, dict) else ():
            if key.isdecimal():
                raise ContentError(Phrase("between braces, write a decimal with a point"), key=key)
            if key not in cls.model_fields:
                raise ContentError(
                    Phrase("unknown key: {hint}", hint=suggestion(key, cls.model_fields)), key=key
                )
        return content


Model = TypeVar("Model", bound=Section)


def suggestion(word: str, known: Iterable[str]) -> Phrase:
    """Word a hint for a mistyped word: the nearest known one, or else the choice of them."""
    known = list(known)
    if nearest := get_close_matches(word[:60], known, 1):
        return Phrase("did you mean {word}?", word=nearest[0])
    return Phrase("choose from {words}", words=", ".join(known[:14]) + "..." * (len(known) > 14))


def read_yaml(path: Path) -> Document:
    """Parse a file and check its `format` line. Raises FileError."""
    try:
        document = Document(_read_text(path))
    except YamlError as error:
        raise FileError(path, on_line(error.line, error.problem)) from error
    if not isinstance(document.content, dict):
        raise FileError(
            path, Phrase('expected lines of "key: value", starting with "format: {ours}"', ours=FORMAT)
        )
    found, line = str(document.content.get("format")), document.line_of(("format",))
    if not line:
        raise FileError(path, Phrase('add the line "format: {ours}"', ours=FORMAT))
    number = float(found) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", found) else 0
    if number > FORMAT:
        raise FileError(path, on_line(line, newer_format(found, FORMAT)))
    if number != FORMAT:
        raise FileError(path, on_line(line, Phrase('write "format: {ours}"', ours=FORMAT)))
    return document


def validate(model: type[Model], document: Document, path: Path) -> Model:
    """Check a parsed file against its model. The FileError gives the first few mistakes and their lines."""
    try:
        return model.model_validate(document.content)
    except ValidationError as error:
        details = error.errors()
        # A list is also called too short when one of its items is at fault.
        causes = [detail for detail in details if detail["type"] != "too_short"] or details
        problems = (_explained(cause, document) for cause in causes[:ERRORS_SHOWN])
        joined = reduce(lambda one, other: Phrase("{one}; {other}", one=one, other=other), problems)
        raise FileError(path, joined) from error


def on_line(line: int | None, problem: Phrase) -> Phrase:
    return Phrase("line {line}: {problem}", line=line, problem=problem) if line else problem


def _explained(detail: ErrorDetails, document: Document) -> Phrase:
    where, context = tuple(part for part in detail["loc"] if part != "[key]"), detail.get("ctx", {})
    cause, line = context.get("error"), None
    if isinstance(cause, ContentError):
        where, problem = where + ((cause.key,) if cause.key else ()), cause.problem
        line = document.mentions.get(cause.culprits[0]) if cause.culprits else None
    elif detail["type"] in ("enum", "literal_error"):
        given, known = str(detail["input"]), re.findall(r"\w+", context["expected"].replace(" or ", " "))
        problem = Phrase("{word} is not known: {hint}", word=given[:40], hint=suggestion(given, known))
    else:
        remedy = next(remedy for start, remedy in REMEDIES.items() if detail["type"].startswith(start))
        problem = Phrase(remedy.wording, **context)
    key = ".".join(str(part)[:40] for part in where)
    return on_line(line or document.line_of(where), about(key, problem) if key else problem)


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(path, reason_of(error)) from error
    if len(raw) > MAX_BYTES:
        raise FileError(path, Phrase("the file is over the limit of {limit} kB", limit=MAX_BYTES // 1024))
    if (text := from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()) is None:
        raise FileError(path, Phrase("this is not YAML text: save it as plain text, in UTF-8"))
    return str(text)
