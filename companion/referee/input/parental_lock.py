"""The adult's lock on whatever rewrites a game."""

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
from companion.rules.actions import Correction, Overrule

OPEN_S = 60

Held = TypeVar("Held")


class ParentalLock(Generic[Held]):
    """A lock that holds one request until the adult's code is given, and then stays open for a minute."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.held: Held | None = None
        self._clock = clock
        self._open_until = -math.inf

    def is_shut(self, code: str | None) -> bool:
        return code is not None and self._clock() >= self._open_until

    def opens_with(self, given: str, code: str | None) -> bool:
        if self.held is None or given != code:
            return False
        self._open_until = self._clock() + OPEN_S
        return True


def rewrites_the_game(command: Command | TakeBack) -> bool:
    goes_back = isinstance(command, Undo | GoBack | TakeBack | Redo | Claim)
    return goes_back or isinstance(
        command, Correction | Overrule | BoardIsRight | Reseat | NewGame | AskForCode
    )
