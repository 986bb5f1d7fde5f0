"""Telling who is who from one game to the next, and correcting their names."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.commands import Seat


def identity_of(seat: Seat) -> str:
    """Return what identifies a player across games: the rival, the name in any case, or else the pawn."""
    if seat.rival:
        return f"rival:{seat.rival}"
    return f"name:{seat.name.casefold()}" if seat.name else f"pawn:{seat.pawn.casefold()}"


class Renaming(Struct, frozen=True):
    """A corrected name. Giving someone another player's name merges the two.

    It leaves later games alone, so that the old name is free for someone else.
    """

    old: Seat  # any seat of that player
    name: str
    last_game: int  # the number of the newest game at the time


def renamed(seats: tuple[Seat, ...], game: int, renamings: Iterable[Renaming]) -> tuple[Seat, ...]:
    """Return the seats of the game with this number, under their corrected names."""
    for renaming in renamings:
        if game <= renaming.last_game:
            old = identity_of(renaming.old)
            seats = tuple(replace(s, name=renaming.name) if identity_of(s) == old else s for s in seats)
    return seats
