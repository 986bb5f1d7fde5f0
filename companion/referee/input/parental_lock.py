"""The adult's lock, and the one place that says what it guards."""

import math
from collections.abc import Callable
from typing import Generic, TypeVar

from companion.referee.commands import (
    AskForCode,
    BoardIsRight,
    Claim,
    Command,
    GoBack,
    NewGame,
    Redo,
    Reseat,
    TakeBack,
    Undo,
)
from companion.referee.mode import GameOver, Mode
from companion.rules.actions import Correction, Overrule

OPEN_S = 60  # more spares the adult from typing again, and gives a child longer once the adult has left
CODE_SETTING = "play.adult_code"
GUARDED_SETTINGS = ("play.", "delays.")  # a way to see every hand, choose one's roll or hurry the others

Held = TypeVar("Held")


class ParentalLock(Generic[Held]):
    """A lock that holds one request until the adult's code is given, and then stays open for a minute."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.held: Held | None = None
        self._clock = clock
        self._open_until = -math.inf

    def stops(self, command: Command | TakeBack, code: str | None, mode: Mode | None) -> bool:
        """Say whether a command must wait for the code. `mode` is None when there is no game."""
        if code is None:
            return False
        if command == AskForCode(CODE_SETTING):  # even between games, and even while the lock is open
            return True
        return mode is not None and _could_tilt_the_game(command, mode) and self._clock() >= self._open_until

    def opens_with(self, given: str, code: str | None) -> bool:
        if self.held is None or given != code:
            return False
        self._open_until = self._clock() + OPEN_S
        return True


def _could_tilt_the_game(command: Command | TakeBack, mode: Mode) -> bool:
    match command:
        case AskForCode(str(setting)) if not setting.startswith(GUARDED_SETTINGS):
            return False
        case AskForCode() | NewGame():
            return not isinstance(mode, GameOver)
    goes_back = isinstance(command, Undo | GoBack | TakeBack | Redo | Claim)
    return goes_back or isinstance(command, Correction | Overrule | BoardIsRight | Reseat)
