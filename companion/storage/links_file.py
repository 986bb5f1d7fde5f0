"""phones.json: whether phones are on, and the key in each player's link. It never goes into a report."""

import logging
from pathlib import Path

import msgspec
from msgspec import Struct

from companion.referee.commands import Seat
from companion.storage.files import write_atomically

log = logging.getLogger(__name__)

FORMAT = 1
NAME = "phones.json"


class Link(Struct, frozen=True):
    """One player's way in. It holds from game to game, while they keep their pawn and name."""

    seat: Seat
    key: str
    claimed: bool = False


class LinksFile(Struct, frozen=True):
    """The content of phones.json."""

    format: int = FORMAT
    on: bool = False
    hotspot: bool = False
    links: tuple[Link, ...] = ()
    spectator_key: str = ""


def load_links(folder: Path) -> LinksFile:
    """A file that cannot be read costs only a new scan of each code."""
    try:
        content = msgspec.json.decode((folder / NAME).read_bytes(), type=LinksFile)
    except (OSError, ValueError) as error:
        if not isinstance(error, FileNotFoundError):
            log.warning("%s cannot be read, so phones are off: %s", NAME, type(error).__name__)
        return LinksFile()
    return content if content.format == FORMAT else LinksFile()


def save_links(folder: Path, content: LinksFile) -> None:
    try:
        write_atomically(folder / NAME, msgspec.json.encode(content), private=True)
    except OSError as error:
        log.warning("Phones will have to join again after a restart: %s", error)
