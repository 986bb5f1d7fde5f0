"""names.json: the names that the owner has corrected or merged. The games' own files are never rewritten."""

from pathlib import Path

from companion.book.names import Renaming
from companion.storage.files import cannot_write, set_aside
from companion.storage.json_file import Versioned, load_json, save_json

NAME, FORMAT = "names.json", 1


class _File(Versioned, frozen=True):
    renamings: tuple[Renaming, ...]


def load_renamings(home_folder: Path) -> tuple[Renaming, ...]:
    """Read the corrections, in the order in which they were made."""
    content = load_json(home_folder / NAME, _File, FORMAT)
    return content.renamings if content else ()


def save_renamings(home_folder: Path, renamings: tuple[Renaming, ...]) -> None:
    """Write the corrections. An unreadable file is set aside, not overwritten. Raises FileError."""
    path = home_folder / NAME
    try:
        if path.exists() and not load_json(path, _File, FORMAT):
            set_aside(path)
        save_json(path, _File(FORMAT, renamings))
    except OSError as error:
        raise cannot_write(path, error) from error
