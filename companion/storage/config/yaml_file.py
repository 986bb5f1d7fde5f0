"""Reading a YAML file into a checked model, with errors that name the file, the line and the remedy."""

import codecs
import re
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from companion.storage.config.yaml_parsing import Document, YamlError, parse

FORMAT = 1
MAX_BYTES = 256 * 1024
ERRORS_SHOWN = 5
# By the first word of pydantic's type of error.
REMEDIES = {
    "missing": "it is missing: add it",
    "bool": "give yes or no",
    "int": "give a whole number",
    "string": "give a name of letters, digits and _",
    "float": "give a number",
    **dict.fromkeys(("list", "tuple"), "give a list, as in [a, b]"),
    **dict.fromkeys(
        ("model", "dict"), 'put lines of "key: value" under it, indented, with a space after each colon'
    ),
}


class FileError(Exception):
    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(f"{path}: {problem}")
        self.path = path
        self.problem = problem


class ContentError(ValueError):
    """Raised by a model's own checks, with the `key` or the `culprits` to look for in the file."""

    def __init__(self, message: str, *, key: str | None = None, culprits: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.key = key
        self.culprits = culprits


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, content: Any) -> Any:
        for key in content if isinstance(content, dict) else ():
            if key not in cls.model_fields:
                raise ContentError(f"unknown key: {suggestion(key, cls.model_fields)}", key=key)
        return content


Model = TypeVar("Model", bound=Section)


def suggestion(word: str, known: Iterable[str]) -> str:
    known = list(known)
    if nearest := get_close_matches(word[:60], known, 1):
        return f"did you mean {nearest[0]}?"
    return f"choose from {', '.join(known[:14])}" + "..." * (len(known) > 14)


def read_yaml(path: Path) -> Document:
    try:
        document = parse(_read_text(path))
    except YamlError as error:
        raise FileError(path, _at(error.line) + str(error)) from error
    if not isinstance(document.content, dict):
        raise FileError(path, f'expected lines of "key: value", starting with "format: {FORMAT}"')
    found, line = document.content.get("format"), _at(document.line_of(("format",)))
    if isinstance(found, int | float) and found > FORMAT:
        raise FileError(path, f"{line}it has format {found}, and this release reads {FORMAT}: update vulkar")
    if found != FORMAT:
        raise FileError(path, f'{line}{"write" if line else "add the line"} "format: {FORMAT}"')
    return document


def validate(model: type[Model], document: Document, path: Path) -> Model:
    try:
        return model.model_validate(document.content)
    except ValidationError as error:
        details = error.errors()
        # A list is also called too short when one of its items is at fault.
        causes = [detail for detail in details if detail["type"] != "too_short"] or details
        raise FileError(
            path, "; ".join(_explained(cause, document) for cause in causes[:ERRORS_SHOWN])
        ) from error


def _explained(detail: ErrorDetails, document: Document) -> str:
    where, context = tuple(part for part in detail["loc"] if part != "[key]"), detail.get("ctx", {})
    problem, cause, line = detail["msg"].removeprefix("Value error, "), context.get("error"), None
    if isinstance(cause, ContentError):
        where += (cause.key,) if cause.key else ()
        line = document.mentions.get(cause.culprits[0]) if cause.culprits else None
    elif detail["type"] in ("enum", "literal_error"):
        known = re.findall(r"\w+", context["expected"].replace(" or ", " "))
        problem = f"{str(detail['input'])[:40]} is not known: {suggestion(str(detail['input']), known)}"
    elif remedy := REMEDIES.get(detail["type"].split("_")[0]):
        problem = remedy
    key = ".".join(str(part)[:40] for part in where)
    return _at(line or document.line_of(where)) + f"{key}: " * bool(key) + problem


def _at(line: int | None) -> str:
    return f"line {line}: " if line else ""


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error
    if len(raw) > MAX_BYTES:
        raise FileError(path, f"the file is over the limit of {MAX_BYTES // 1024} kB")
    utf_16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if utf_16 else ("utf-8-sig", "cp1252"):
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise FileError(path, "this is not YAML text: save it as plain text, in UTF-8")
