"""One thing that the referee says, with the buttons that go with it."""

from msgspec import Struct

from companion.referee.snapshot import Snapshot
from companion.referee.views.shots import Shot
from companion.referee.views.table_view import Choice
from companion.rules.board import Kind
from companion.text import Message, say


class Prompt(Struct, frozen=True):
    """A headline, the lines under it, and the answers on offer."""

    seat: int | None  # who is being spoken to
    line: Message
    details: tuple[Message, ...] = ()
    choices: tuple[Choice, ...] = ()
    shots: tuple[Shot, ...] = ()


def cave_theft(victim: int, snapshot: Snapshot) -> tuple[Message, ...]:
    """Return the line that explains a theft in a cave, whose thief may be on the far side of the island."""
    is_in = snapshot.game.board.kind(snapshot.state.players[victim].place) is Kind.CAVE
    return (say("detail.cave_theft"),) * is_in
