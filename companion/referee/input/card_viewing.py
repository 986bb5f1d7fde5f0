"""Whose cards are on the screen, and who is waiting to see theirs."""

from collections.abc import Callable

PEEK_S = 7  # after a touch
HOLD_S = 30  # a button held for longer is stuck
THINK_S = 20  # with the cards covered and the clock stopped
CALL_S = 6  # for the next in line to ask for their cards


class CardViewing:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.waiting: list[int] = []  # in the order of their presses; the first has the floor
        self.shown = False
        self.until: float | None = None
        self._clock = clock

    def __bool__(self) -> bool:
        return bool(self.waiting)

    def ask(self, seat: int, seconds: float) -> None:
        if seat not in self.waiting:
            self.waiting.append(seat)
        if seat == self.waiting[0]:
            self.shown, self.until = True, self._clock() + seconds

    def cover(self, seat: int, *, thinking: bool) -> None:
        """A player who is `thinking` keeps the floor, so that the clock stays stopped."""
        if self.shown and seat == self.waiting[0]:
            self.shown, self.until = False, self._clock() + THINK_S
            if not thinking:
                self.leave(seat)

    def leave(self, seat: int) -> None:
        """The next hand stays covered until its owner presses again: the last player is still looking."""
        if self.waiting[:1] == [seat]:
            self.shown, self.until = False, self._clock() + CALL_S if self.waiting[1:] else None
        if seat in self.waiting:
            self.waiting.remove(seat)

    def lapse(self, *, thinking: bool) -> None:
        if self.until is not None and self._clock() >= self.until:
            if self.shown:
                self.cover(self.waiting[0], thinking=thinking)
            else:
                self.leave(self.waiting[0])
