"""Reading a YAML file into a checked model, with errors that name the file and the place in it."""

import codecs
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

FORMAT = 1
MAX_BYTES = 256 * 1024
ERRORS_SHOWN = 5


class FileError(Exception):
    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(f"{path}: {problem}")


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


Model = TypeVar("Model", bound=Section)


class _Loader(yaml.SafeLoader):
    """PyYAML keeps the last of two equal keys without a word."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(None, None, f"{key.value} is given twice", key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        content = yaml.load(_read_text(path), _Loader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise FileError(path, f"{line}{error.problem}") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise FileError(path, f"this is not YAML that can be read ({error})".replace("\n", " ")) from error
    if not isinstance(content, dict):
        raise FileError(path, f'expected lines of "key: value", starting with "format: {FORMAT}"')
    if "format" not in content:
        raise FileError(path, f'add the line "format: {FORMAT}"')
    if content["format"] != FORMAT:
        raise FileError(path, f"it has format {content['format']}, and this release reads format {FORMAT}")
    return content


def validate(model: type[Model], content: dict[str, Any], path: Path) -> Model:
    try:
        return model.model_validate(content)
    except ValidationError as error:
        problems = []
        for detail in error.errors()[:ERRORS_SHOWN]:
            where = ".".join(str(part) for part in detail["loc"] if part != "[key]")
            what = "unknown key" if detail["type"] == "extra_forbidden" else detail["msg"]
            problems.append(f"{where}: " * bool(where) + what.removeprefix("Value error, "))
        raise FileError(path, "; ".join(problems)) from error


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error
    if len(raw) > MAX_BYTES:
        raise FileError(path, f"the file is over the limit of {MAX_BYTES // 1024} kB")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252")
