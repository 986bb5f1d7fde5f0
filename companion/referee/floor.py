"""Whose cards are on the screen, and who is waiting to see theirs."""


class Floor:
    def __init__(self) -> None:
        self.waiting: list[int] = []  # in the order of their presses; the first has the floor
        self.shown = False

    def __bool__(self) -> bool:
        return bool(self.waiting)

    def press(self, seat: int) -> None:
        if seat not in self.waiting:
            self.shown |= not self.waiting
            self.waiting.append(seat)
        elif seat == self.waiting[0] and not self.shown:
            self.shown = True
        else:
            self.leave(seat)

    def leave(self, seat: int) -> None:
        """The next hand stays covered until its owner presses again: the last player is still looking."""
        if seat in self.waiting:
            self.shown &= seat != self.waiting[0]
            self.waiting.remove(seat)
