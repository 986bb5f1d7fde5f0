"""Listing the saved games without opening each one every time.

The index is only a cache. A game whose file has changed is read again, and so is every game if the
index is lost.
"""

import logging
import time
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from companion.book.deeds import deeds_in
from companion.book.listing import Listing
from companion.storage.files import FileError
from companion.storage.games.folder import GameFolder
from companion.storage.games.game_file import is_blank, read_game, read_listing
from companion.storage.json_file import Versioned, load_json, save_json

log = logging.getLogger(__name__)

NAME = "games-index.json"
FORMAT = 1  # raise it whenever a listing or its deeds are worked out differently
SETTLED_NS = 10**8  # a file younger than this might change again without its time stamp changing


class _Known(NamedTuple):
    stamp: tuple[int, int]  # the file's size, and when it last changed
    listing: Listing


class _Index(Versioned, frozen=True):
    games: dict[int, _Known]


def listings(home_folder: Path, *, with_deeds: bool = False) -> Generator[Listing, None, None]:
    """Yield every game that can be read, newest first. `with_deeds` reads each finished one whole, once."""
    index = load_json(home_folder / NAME, _Index, FORMAT)
    before, paths = index.games if index else {}, GameFolder(home_folder).every_game()
    known = {number: entry for number, entry in before.items() if number in paths}
    try:
        for number, path in reversed(paths.items()):
            try:
                status = path.stat()
                stamp, entry = (status.st_size, status.st_mtime_ns), known.get(number)
                if entry and entry.stamp == stamp and not (with_deeds and _lacks_deeds(entry.listing)):
                    yield entry.listing
                    continue
                is_settled = abs(time.time_ns() - status.st_mtime_ns) > SETTLED_NS
                if listing := _read(number, path, with_deeds=with_deeds):
                    if is_settled:
                        known[number] = _Known(stamp, listing)
                    yield listing
            except (FileError, OSError) as error:
                log.warning("%s", error)
    finally:
        if known != before:
            with suppress(OSError):  # the next listing is then slower, and no more
                save_json(home_folder / NAME, _Index(FORMAT, known))


def _lacks_deeds(listing: Listing) -> bool:
    return listing.finished and not listing.deeds


def _read(number: int, path: Path, *, with_deeds: bool) -> Listing | None:
    listing = read_listing(path, number)
    if listing and not (with_deeds and listing.finished):
        return listing
    if saved := read_game(path):
        seats, history = saved.resume.seats, saved.resume.history
        listing = Listing.of(number, seats, len(history), history.state, saved.time)
        return replace(listing, deeds=deeds_in(history)) if listing.finished else listing
    if not is_blank(path):
        log.warning("%s is damaged", path)
    return None
