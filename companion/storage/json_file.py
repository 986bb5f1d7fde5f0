"""The small JSON files that the app writes for itself. Each carries the number of its format."""

import logging
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from companion.storage.files import write_atomically

log = logging.getLogger(__name__)


class Versioned(Struct, frozen=True):
    """The one field that every stored document has, and that is read before the others."""

    format: int


Content = TypeVar("Content", bound=Versioned)


def load_json(path: Path, kind: type[Content], known_format: int) -> Content | None:
    """Read the file, or return None if it is absent, damaged or of another format."""
    try:
        content = msgspec.json.decode(path.read_bytes(), type=kind)
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        log.warning("%s cannot be read: %s", path, error)
        return None
    return content if content.format == known_format else None


def save_json(path: Path, content: Versioned) -> None:
    """Replace the file in one step. Raises OSError."""
    write_atomically(path, msgspec.json.encode(content))
