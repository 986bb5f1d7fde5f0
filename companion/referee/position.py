"""Where a game stands, and how it goes from one position to the next."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from companion.referee.commands import (
    Confirm,
    Reason,
    Seat,
)
from companion.referee.countdowns import wait_after
from companion.referee.cues import Cue, Moment, moments_of
from companion.referee.mode import (
    AwaitingMove,
    Mode,
    rival_in,
)
from companion.referee.options import Options
from companion.referee.pending import Objection, Pending
from companion.referee.rival_modes import with_rivals
from companion.referee.step_modes import mode_of_step
from companion.referee.table.call_log import CallLog
from companion.referee.table.fireball_hits import Verdict
from companion.referee.table.phase import Phase, RestoreCause
from companion.rules.actions import (
    Action,
    Correction,
    Declare,
    Move,
    Overrule,
    Play,
    Proceed,
    TradeToken,
)
from companion.rules.game import Game
from companion.rules.history import Entry, History
from companion.rules.refusals import Rule
from companion.rules.routes import Route
from companion.rules.state import State
from companion.rules.steps import MarbleRolled, Over, Tidy
from companion.vision.sighting import CameraState

Refusal = Reason | Rule | None
ALWAYS_SAID = Rule.PIECES_FIRST, Rule.TAP_THE_DIE


class Position:
    """A game's history, and all that hangs on its present entry. `Match` decides when it changes."""

    def __init__(
        self,
        seats: tuple[Seat, ...],
        history: History,
        options: Options,
        clock: Callable[[], float],
        revision: int,
    ) -> None:
        self.seats = seats
        self.history = history
        self.options = options
        self.revision = revision  # rises whenever a choice made on an earlier view would be stale
        self.pending = Pending()
        self.phase = Phase(clock())
        self.calls = CallLog(seats)
        self._clock = clock
        self.looked: dict[int, int] = {}  # how many actions stood when each seat last saw its cards
        self._moments: list[Moment] = []
        self._routes: tuple[Entry | None, tuple[Route, ...]] = None, ()

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def step_mode(self) -> Mode:
        """The mode, were nothing interrupting it."""
        if self._routes[0] is not self.history.latest:  # finding them is slow, and this is asked often
            self._routes = self.history.latest, self.game.routes(self.state)
        until, verdict = self.pending.until, self.pending.verdict
        mode = mode_of_step(self.game.board, self.state, self._routes[1], until, verdict, self.phase.findings)
        return with_rivals(mode, self.seats, self.state, self.pending.plan)

    def take_moments(self) -> list[Moment]:
        moments, self._moments = self._moments, []
        return moments

    def act(self, action: Action, *, seen: bool = False) -> Rule | None:
        before, plan = self.state, self.pending.plan
        if isinstance(action, Move) and (isinstance(plan, Route) or rival_in(self.step_mode)):
            if not isinstance(plan, Route) or action.end != plan.end:
                return Rule.NOT_ITS_CHOICE
            action = Move(plan.end, plan.gains)
        if isinstance(action, Move | Overrule) and action.end == self.game.board.dock and self.pending.until:
            rule = self.game.refusal(before, action)
            if not (rule or seen):  # a seen one is found again when the wait ends, if the pawn is still there
                self.note(winning_move=action)
            return rule
        rule = self.apply(action, seen=seen)
        if isinstance(action, Correction) and self.phase.camera_state is not CameraState.OFF:
            self.check_the_table_if_moved(before)
        return rule

    def apply(self, action: Action, *, seen: bool = False) -> Rule | None:
        if rule := self.game.refusal(self.state, action):
            return rule
        before, pending = self.history.latest, self.pending
        self.calls.note_action(action, self.history, self.phase, seen=seen)
        self._moments += moments_of(before, self.history.push(action))
        self._leave_position()
        self.phase = self.phase.after_action(self.history, self._clock(), seen=seen)
        if isinstance(action, Play | TradeToken | Proceed) and MarbleRolled in map(type, self.state.agenda):
            self.note(verdict=pending.verdict)  # a card played in between does not wipe it
        if isinstance(action, TradeToken):
            self.note(plan=pending.plan)  # someone may already be carrying the pawn
        if isinstance(action, Declare) or (isinstance(action, TradeToken) and pending.until is not None):
            self.note(until=pending.until)  # neither begins the turn
        else:
            self.start_waiting()
        return None

    def object_to(self, attempt: object, refusal: Refusal, *, seen: bool = False) -> None:
        """A refused move stays on the screen until people tap another."""
        if not isinstance(refusal, Rule):
            return
        place = attempt.end if isinstance(attempt, Move | Overrule) else None
        if isinstance(attempt, Confirm) and isinstance(mode := self.step_mode, AwaitingMove):
            place = mode.guess
        standing = self.pending.objection
        if standing and standing.place and (seen or not place) and refusal not in ALWAYS_SAID:
            return
        objection = Objection(refusal, place, seen)
        if objection != self.pending.sounded and refusal is not Rule.WHICH_PATH:
            self._moments.append(Moment(Cue.REFUSAL))
        self.note(objection=objection, sounded=objection)

    def rewind(self, actions: int, cause: RestoreCause | None = None) -> None:
        while len(self.history) > actions:
            self.history.undo()
        self.looked = {seat: min(actions, looked) for seat, looked in self.looked.items()}
        self._leave_position()
        self.phase = self.phase.restarted(cause)

    def check_the_table(self, hit: frozenset[int] = frozenset()) -> None:
        """Go on from a position that the table may not match, once it does."""
        self._leave_position()
        self.note(verdict=Verdict(hit))
        in_disorder_anyway = isinstance(self.state.step, MarbleRolled | Tidy | Over)
        self.phase = self.phase.restarted(None if in_disorder_anyway else RestoreCause.RESUME)

    def check_the_table_if_moved(self, before: State) -> None:
        if [(p.place, p.lying) for p in before.players] != [(p.place, p.lying) for p in self.state.players]:
            self.check_the_table(self.pending.verdict.hit)

    def play_on(self) -> None:
        undone = self.pending.undone
        self._leave_position()
        self.note(undone=undone)
        self.phase = self.phase.restarted(None)
        self.start_waiting()

    def _leave_position(self) -> None:
        self.outdate_views()
        self.pending = Pending()

    def outdate_views(self) -> None:
        """Make any choice that was made on an earlier view stale. The revision rises here alone."""
        self.revision += 1

    def start_waiting(self) -> None:
        seconds = wait_after(self.history.latest, self.options, sure_of_verdict=self.pending.verdict.sure)
        self.note(until=self._clock() + seconds if seconds else None)

    def wait_again(self) -> None:
        """After an interruption, everyone gets the whole wait."""
        if self.pending.until is not None:
            self.start_waiting()

    def cue(self, cue: Cue) -> None:
        self._moments.append(Moment(cue))

    def note(self, **changes: Any) -> None:
        self.pending = replace(self.pending, **changes)
