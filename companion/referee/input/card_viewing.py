"""Whose cards are on the table's screen, and who else play is waiting for."""

from collections.abc import Callable

STUCK_S = 120  # a button that is held for longer is stuck
THINK_S = 20  # for each player who has asked for a moment, with the clock stopped
CALL_S = 6  # for the next in line to ask for their cards again


class CardViewing:
    """The queue of players who have asked to see their cards, or for a moment. The first is being served."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.queue: list[int] = []
        self.thinking: set[int] = set()  # those of them who only asked for a moment
        self.shown = False
        self.until: float | None = None
        self._clock = clock

    def show(self, seat: int, *, held: bool) -> None:
        self.thinking.discard(seat)
        if seat not in self.queue:
            self.queue.append(seat)
        if seat == self.queue[0]:
            self.shown, self.until = True, self._clock() + STUCK_S if held else None

    def wait_for(self, seat: int) -> None:
        if not self.queue:
            self.until = self._clock() + THINK_S
        if seat not in self.queue:
            self.queue.append(seat)
            self.thinking.add(seat)

    def cover(self, seat: int, *, thinking: bool) -> None:
        """Hide a player's cards. One who is `thinking` stays first, and so keeps the clock stopped."""
        if self.shown and seat == self.queue[0]:
            self.shown, self.until = False, self._clock() + THINK_S
            if not thinking:
                self.leave(seat)

    def leave(self, seat: int) -> None:
        """Take a player out of the queue. The next hand stays covered, as the last one is still looking."""
        if self.queue[:1] == [seat]:
            seconds = [THINK_S if other in self.thinking else CALL_S for other in self.queue[1:2]]
            self.shown, self.until = False, self._clock() + seconds[0] if seconds else None
        if seat in self.queue:
            self.queue.remove(seat)
        self.thinking.discard(seat)

    def expire(self, *, thinking: bool) -> None:
        """Cover the cards, or serve the next player, if the time is up."""
        if self.until is not None and self._clock() >= self.until:
            if self.shown:
                self.cover(self.queue[0], thinking=thinking)
            else:
                self.leave(self.queue[0])
