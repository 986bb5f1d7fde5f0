"""What hangs on the game's present position, and is dropped when the game leaves it."""

from msgspec import Struct

from companion.referee.commands import Claim
from companion.referee.rival_modes import Plan
from companion.referee.table.fireball_hits import Verdict
from companion.referee.undo import UndoWarning
from companion.rules.actions import Move, Overrule
from companion.rules.history import Entry
from companion.rules.refusals import Rule


class Objection(Struct, frozen=True):
    """A refusal that the whole table is shown."""

    rule: Rule
    place: str | None = None  # of a refused move
    seen: bool = False  # raised by the camera, and so dropped when the table changes


class Pending(Struct, frozen=True):
    """The waits, questions and choices that belong to one position."""

    until: float | None = None  # the end of the wait for cards
    verdict: Verdict = Verdict()
    question: Claim | UndoWarning | None = None
    objection: Objection | None = None
    sounded: Objection | None = None  # the camera raises the same one each time that the table settles
    undone: Entry | None = None  # if this position was reached by an undo
    winning_move: Move | Overrule | None = None  # tapped in, and waiting for the wait to end
    plan: Plan | None = None
