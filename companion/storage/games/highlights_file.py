"""A game's best fireballs, kept beside its file."""

import logging
from pathlib import Path

import msgspec
from msgspec import Struct

from companion.storage.files import NumberedFiles, write_atomically

log = logging.getLogger(__name__)

FORMAT = 1
ENDING = "-fireballs"
MOST_KEPT, MOST_BYTES = 3, 2_000_000  # of one game
ALL_GAMES_BYTES = 200 * 10**6  # beyond this, the oldest games lose their films


class Highlight(Struct, frozen=True):
    """The film of one fireball, with the turn in which it was rolled and how well it rates."""

    turn: int
    score: float
    jpegs: tuple[bytes, ...]


Highlights = tuple[Highlight, ...]  # in the order of play


class _File(Struct, frozen=True):
    format: int
    fireballs: Highlights


def best_of(highlights: Highlights) -> Highlights:
    """Choose the best highlights, as many as may be kept. Of two that are as good, the later wins."""
    best = sorted(highlights, key=lambda each: (each.score, each.turn), reverse=True)[:MOST_KEPT]
    while len(_encoded(tuple(best))) > MOST_BYTES:
        best.pop()
    return tuple(sorted(best, key=lambda each: each.turn))


def path_beside(game: Path) -> Path:
    """Return the file that holds the highlights of the game stored at this path."""
    return game.with_name(game.name + ENDING)


def load_highlights(game: Path) -> Highlights:
    """Read a game's highlights. There are none if their file is absent or damaged."""
    try:
        content = msgspec.msgpack.decode(path_beside(game).read_bytes(), type=_File)
    except FileNotFoundError:
        return ()
    except (OSError, ValueError) as error:
        log.warning("The fireballs of %s cannot be read: %s", game, error)
        return ()
    return content.fireballs if content.format == FORMAT else ()


def save_highlights(game: Path, highlights: Highlights) -> None:
    """Store a game's films, and delete the oldest games' if all together are over their budget."""
    try:
        write_atomically(path_beside(game), _encoded(highlights))
        NumberedFiles(game.parent, game.suffix + ENDING).trim_to(ALL_GAMES_BYTES)
    except OSError as error:
        log.warning("The fireballs of %s cannot be kept: %s", game, error)


def _encoded(highlights: Highlights) -> bytes:
    return msgspec.msgpack.encode(_File(FORMAT, highlights))
