"""Whose cards are on the table's screen, and who else play is waiting for."""

from collections.abc import Callable

# A button held for longer is stuck. More allows a longer look, and lets a stuck one stop play longer.
STUCK_S = 120
# For a player who has asked for a moment. More hurries them less, and holds up the others longer.
THINK_S = 20
# For the next in line to ask for their cards again. More waits longer for one who has lost interest.
CALL_S = 6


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
