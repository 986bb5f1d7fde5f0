"""What the rivals say for themselves. It follows from public events, so it gives no hand away."""

from collections.abc import Iterator, Sequence

from companion.referee.commands import Seat
from companion.rules import events
from companion.rules.history import Entry
from companion.text import Message, say


def remark_on(entry: Entry, seats: Sequence[Seat]) -> Message | None:
    said = ((seat, occasion) for seat, occasion in _occasions(entry) if seats[seat].rival)
    return next((say(f"rival.{seats[seat].rival}.{occasion}", who=seat) for seat, occasion in said), None)


def _occasions(entry: Entry) -> Iterator[tuple[int, str]]:
    for event in entry.events:
        match event:
            case events.DieRolled(seat) if entry.state.turn == 0 or len(entry.events) > 1:
                yield seat, "hello"  # only the roll for first player comes before a turn, or begins one
            case events.JewelTaken(seat) | events.JewelPickedUp(seat):
                yield seat, "jewel"
            case events.JewelStolen(seat, victim):
                yield victim, "robbed"
                yield seat, "jewel"
            case events.Hit(seat):
                yield seat, "hit"
            case events.Won(seat):
                yield seat, "won"
                yield from (
                    (other, "lost") for other in entry.state.playing if entry.state.are_opposed(seat, other)
                )
