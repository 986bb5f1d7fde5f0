"""phones.json: whether phones are on, and the key in each person's link. It never goes into a report."""

import logging
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.referee.commands import Seat
from companion.storage.files import write_atomically

log = logging.getLogger(__name__)

FORMAT = 2
NAME = "phones.json"


class Presence(StrEnum):
    """Whether the owner of a link is known to be in the game."""

    SEATED = auto()
    UNSURE = auto()  # the link shows no cards until the table has said where its owner sits
    ABSENT = auto()  # the link waits for a game in which its owner's name appears


class PlayerLink(Struct, frozen=True):
    """The secret key by which one person's phone joins, and the seat that they last had."""

    seat: Seat
    key: str
    claimed: bool = False  # a phone has opened it, so it belongs to a person and its code is hidden
    presence: Presence = Presence.SEATED  # format 1 kept only the links of seated players


class LinksFile(Struct, frozen=True):
    """The content of phones.json."""

    format: int = FORMAT
    on: bool = False
    hotspot: bool = False
    links: tuple[PlayerLink, ...] = ()
    spectator_key: str = ""


def load_links(folder: Path) -> LinksFile:
    """Read phones.json. A file that cannot be read costs only a new scan of each code."""
    try:
        content = msgspec.json.decode((folder / NAME).read_bytes(), type=LinksFile)
    except (OSError, ValueError) as error:
        if not isinstance(error, FileNotFoundError):
            log.warning("%s cannot be read, so phones are off: %s", NAME, type(error).__name__)
        return LinksFile()
    return replace(content, format=FORMAT) if content.format in (1, FORMAT) else LinksFile()


def save_links(folder: Path, content: LinksFile) -> bool:
    """Write phones.json, and return whether that worked.

    If it did not, the old file is removed, which a full disk still allows. After a restart it would
    otherwise let a dropped phone back in, or show a hand to whoever had that seat before.
    """
    try:
        write_atomically(folder / NAME, msgspec.json.encode(content), private=True)
    except OSError as error:
        with suppress(OSError):
            (folder / NAME).unlink()
            log.warning("Until %s can be written, a restart makes phones join again: %s", NAME, error)
        return False
    return True
