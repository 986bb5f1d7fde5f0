"""What people can tell the referee."""

from collections.abc import Callable
from enum import StrEnum, auto

from msgspec import Struct

from companion.rules.actions import Action, Play
from companion.rules.game import Game
from companion.rules.history import History
from hardware.buttons import Button


class Seat(Struct, frozen=True):
    pawn: str  # as named in the calibration
    name: str = ""


class NewGame(Struct, frozen=True):
    seats: tuple[Seat, ...]
    seed: int | None = None


class Resume(Struct, frozen=True):
    seats: tuple[Seat, ...]
    history: History
    hit: frozenset[int] = frozenset()  # marked so far, if a fireball was being judged


class Press(Struct, frozen=True):
    """A button of the box, or its twin on the screen or the keyboard."""

    button: Button


class Release(Struct, frozen=True):
    button: Button


class Peek(Struct, frozen=True):
    """Show this player's cards for a few seconds."""

    seat: int


class PutAway(Struct, frozen=True):
    seat: int


class MarkHit(Struct, frozen=True):
    seat: int
    hit: bool


class BoardIsRight(Struct, frozen=True):
    """Where the table and the game differ, the game is to follow the table."""


class Claim(Struct, frozen=True):
    """Ask the table to let a card be played as if fewer `actions` stood."""

    play: Play
    actions: int


class Decline(Struct, frozen=True):
    """No, to the question on the screen. OK is yes."""


class Redo(Struct, frozen=True):
    pass


Answer = Action | MarkHit | BoardIsRight | Claim | Decline | Redo


class Tap(Struct, frozen=True):
    """A choice made on the display of a given revision. It is dropped if the game has moved on since."""

    revision: int
    choice: Answer


class Unlock(Struct, frozen=True):
    """An attempt at the adult's code. Any other than the right one gives up."""

    code: str


class Guarded(Struct, frozen=True):
    """Something outside the game that the adult's lock covers too. It is done on the referee's thread."""

    deed: Callable[[], None]


class Away(Struct, frozen=True):
    """Whether another screen hides the game. Nothing acts by itself meanwhile."""

    away: bool


class Mend(Struct, frozen=True):
    """The owner's files have changed. The board enters the game under way; the rest waits for the next."""

    game: Game


class Fault(StrEnum):
    """What can go wrong without ending the game."""

    CAMERA = auto()
    CALIBRATION = auto()
    VISION = auto()
    BUTTONS = auto()
    SAVING = auto()
    RECOVERED = auto()
    INTERNAL = auto()


class Trouble(Struct, frozen=True):
    fault: Fault
    present: bool = True


def edge(button: Button, down: bool) -> Press | Release:
    return Press(button) if down else Release(button)
