"""What people can tell the referee."""

from msgspec import Struct

from companion.rules.actions import Action
from companion.rules.game import Game
from hardware.buttons import Button


class Seat(Struct, frozen=True):
    pawn: str  # as named in the calibration


class NewGame(Struct, frozen=True):
    seats: tuple[Seat, ...]
    seed: int | None = None


class Press(Struct, frozen=True):
    """A button of the box, or its twin on the screen or the keyboard."""

    button: Button


class MarkHit(Struct, frozen=True):
    seat: int
    hit: bool


class BoardIsRight(Struct, frozen=True):
    """Where the table and the game differ, the game is to follow the table."""


Answer = Action | MarkHit | BoardIsRight


class Tap(Struct, frozen=True):
    """A choice made on the display of a given revision. It is dropped if the game has moved on since."""

    revision: int
    choice: Answer


class Mend(Struct, frozen=True):
    """The owner's files have changed. The board enters the game under way; the deck waits for the next."""

    game: Game
