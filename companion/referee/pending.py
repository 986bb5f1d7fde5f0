"""The referee's state that lasts for one position only: its delay, question, objection and verdict."""

from msgspec import Struct

from companion.referee.commands import Claim
from companion.referee.delays import Delay
from companion.referee.table.fireball_hits import Verdict
from companion.referee.undo import UndoQuestion
from companion.rules.actions import Move, Overrule, Roll, StandUp
from companion.rules.board import Lane
from companion.rules.history import Entry
from companion.rules.refusals import Rule
from companion.rules.routes import Route

RivalPlan = Route | Lane  # what a rival has chosen, and a person is still to carry out


class Objection(Struct, frozen=True):
    """A refusal that the whole table is shown."""

    rule: Rule
    place: str | None = None  # of a refused move
    seen: bool = False  # raised by the camera, and so dropped when the table changes


class HeldAct(Struct, frozen=True):
    """An act that came before the others had had their moment. It is carried out when they have."""

    action: Roll | StandUp | Move | Overrule
    seen: bool  # the camera will call it again, if the pawn is still there


class Pending(Struct, frozen=True):
    """The waits, questions and choices that belong to one position."""

    since: float  # when the position was reached, on the referee's clock
    delay: Delay | None = None
    held: HeldAct | None = None
    verdict: Verdict = Verdict()
    question: Claim | UndoQuestion | None = None
    objection: Objection | None = None
    sounded: Objection | None = None  # the camera raises the same one each time that the table settles
    undone: tuple[Entry, Entry] | None = None  # the entries before and after what an undo has taken back
    spared: frozenset[int] = frozenset()  # the seats that a verdict first called hit, and then did not
    plan: RivalPlan | None = None

    @property
    def until(self) -> float | None:
        """The end of the wait that the players can see, if there is one."""
        if self.delay and (self.delay.is_shown or self.held):
            return self.delay.end
        return self.since if self.held else None
