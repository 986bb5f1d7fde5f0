"""The adult's lock on whatever rewrites a game."""

import math
from collections.abc import Callable

from companion.referee.commands import Answer, BoardIsRight, Claim, Redo
from companion.rules.actions import Correction, Overrule

OPEN_S = 60


class Lock:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.held: Callable[[], None] | None = None  # waiting for the code
        self._clock = clock
        self._open_until = -math.inf

    def guard(self, deed: Callable[[], None], code: str | None) -> None:
        if code is None or self._clock() < self._open_until:
            deed()
        else:
            self.held = deed

    def attempt(self, given: str, code: str | None) -> None:
        deed, self.held = self.held, None
        if deed and given == code:
            self._open_until = self._clock() + OPEN_S
            deed()


def rewrites_the_game(answer: Answer) -> bool:
    return isinstance(answer, Correction | Overrule | BoardIsRight | Claim | Redo)
