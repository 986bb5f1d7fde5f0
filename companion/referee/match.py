"""One game at one table: passing actions to the rules at the right moment."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.commands import (
    Aim,
    BoardIsRight,
    Claim,
    Confirm,
    CoverCards,
    Decline,
    GameCommand,
    MarkHit,
    PutCardsAway,
    Reason,
    Redo,
    Reseat,
    SawCards,
    Seat,
    ShowCards,
    Source,
    TakeBack,
    Undo,
    ViewingCommand,
    Wait,
)
from companion.referee.countdowns import acts_unanswered, wait_after
from companion.referee.cues import Cue, Moment, moments_of
from companion.referee.input.card_viewing import CardViewing
from companion.referee.mode import (
    CLOCK_STOPPED,
    AwaitingAnswer,
    AwaitingMarble,
    AwaitingMove,
    AwaitingPieces,
    AwaitingRoll,
    AwaitingStandUp,
    AwaitingTidy,
    AwaitingVerdict,
    Mode,
    Paused,
    ViewingCards,
    countdown_in,
    rival_in,
)
from companion.referee.options import Options
from companion.referee.permissions import refusal_in
from companion.referee.rival_modes import Plan, with_rivals
from companion.referee.step_modes import mode_of_step
from companion.referee.table.call_log import CallLog
from companion.referee.table.fireball_hits import Verdict
from companion.referee.table.marble_routes import MarbleRoutes, lanes_in_play
from companion.referee.table.observer import AllInPlace, MarbleJudged, MoveWithdrawn, Observer, RestoreCause
from companion.referee.undo import UndoWarning, undo_warning
from companion.rules.actions import (
    Action,
    Correction,
    Declare,
    Leave,
    Move,
    Overrule,
    Placing,
    Play,
    Proceed,
    Reposition,
    Roll,
    StandUp,
    Strike,
    TradeToken,
)
from companion.rules.board import Board
from companion.rules.game import Game
from companion.rules.history import Entry, History
from companion.rules.refusals import Rule
from companion.rules.routes import Route
from companion.rules.situation import mover, route_of
from companion.rules.state import State
from companion.rules.steps import MarbleRolled, Over, Tidy
from companion.text import tidy_name
from companion.vision.sighting import CameraState, Sighting

Refusal = Reason | Rule | None
ALWAYS_SAID = Rule.PIECES_FIRST, Rule.TAP_THE_DIE


class Objection(Struct, frozen=True):
    """A refusal that the whole table is shown."""

    rule: Rule
    place: str | None = None  # of a refused move
    seen: bool = False  # raised by the camera, and so dropped when the table changes


class Pending(Struct, frozen=True):
    """All that hangs on the present position, and is dropped when the game leaves it."""

    until: float | None = None  # the end of the wait for cards
    verdict: Verdict = Verdict()
    question: Claim | UndoWarning | None = None
    objection: Objection | None = None
    sounded: Objection | None = None  # the camera raises the same one each time that the table settles
    undone: Entry | None = None  # if this position was reached by an undo
    winning_move: Move | Overrule | None = None  # tapped in, and waiting for the wait to end
    plan: Plan | None = None


class Match:
    """A game's history, and what is under way round it. Only its own methods change it."""

    def __init__(
        self,
        seats: tuple[Seat, ...],
        history: History,
        options: Options,
        clock: Callable[[], float],
        marble_routes: MarbleRoutes,
        revision: int = 0,
    ) -> None:
        self.seats = seats
        self.history = history
        self.options = options
        self.marble_routes = marble_routes
        self.revision = revision  # rises with each change of position, and with each late card claimed
        self.pending = Pending()
        self.observer = Observer(seats, clock)
        self.calls = CallLog(seats, self.observer)
        self._clock = clock
        self._viewing = CardViewing(clock)
        self._paused = False
        self._looked: dict[int, int] = {}  # how many actions stood when each seat last saw its cards
        self._new_board: Board | None = None  # waiting for a moment at which it suits the game
        self._moments: list[Moment] = []
        self._routes: tuple[Entry | None, tuple[Route, ...]] = None, ()

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def mode(self) -> Mode:
        """A pause outranks a question, which outranks a look at cards, which outranks misplaced pieces."""
        mode, cause, queue = self.step_mode, self.observer.restoring, self._viewing.queue
        if cause or (self.observer.findings.misplaced and not isinstance(mode, AwaitingTidy)):
            mode = AwaitingPieces(cause, mode)
        if queue:
            shown = self._viewing.shown or self.options.open_hands
            mode = ViewingCards(queue[0], shown, queue != [self.state.active], mode, tuple(queue))
        if self.pending.question:
            mode = AwaitingAnswer(self.pending.question)
        return Paused(mode) if self._paused else mode

    @property
    def step_mode(self) -> Mode:
        """The mode, were nothing interrupting it."""
        if self._routes[0] is not self.history.latest:  # finding them is slow, and this is asked often
            self._routes = self.history.latest, self.game.routes(self.state)
        until, verdict = self.pending.until, self.pending.verdict
        mode = mode_of_step(self.game.board, self.state, self._routes[1], until, verdict, self.observer)
        return with_rivals(mode, self.seats, self.state, self.pending.plan)

    def take_moments(self) -> list[Moment]:
        moments, self._moments = self._moments, []
        return moments

    # What happens round the game

    def see(self, sighting: Sighting) -> None:
        self.observer.see(sighting)
        objection = self.pending.objection
        if self.observer.evidence and objection and (objection.seen or not objection.place):
            self._set(objection=None)

    def set_paused(self, paused: bool) -> None:
        if paused != self._paused:
            self._paused = paused
            if not paused and self.pending.objection and not self.pending.objection.place:
                self._set(objection=None)  # it answered something on the other screen
            self._wait_again()

    def change_options(self, options: Options) -> None:
        self.options = options

    def change_board(self, board: Board) -> None:
        self._new_board = None if board.plays_like(self.game.board) else board

    def resume_from_storage(self, hit: frozenset[int]) -> None:
        self._check_the_table(hit)

    # What happens by itself: waits that end, and calls from the camera

    def is_due(self) -> bool:
        """Whether the mere passing of time has brought something to do."""
        stopped = isinstance(self.mode, CLOCK_STOPPED)
        times = [self._viewing.until] if stopped else [self.pending.until, self.observer.findings.alarm]
        return any(time is not None and self._clock() >= time for time in times)

    def advance(self) -> None:
        """End the waits that are over, and act on what the camera has seen, until nothing more happens."""
        if self._viewing.queue:
            self._viewing.expire(thinking=countdown_in(self.step_mode) is not None)
            self._wait_again()
        revision = None
        while revision != self.revision and not isinstance(self.mode, CLOCK_STOPPED):
            revision = self.revision
            if self.pending.until is not None and self._clock() >= self.pending.until:
                self._set(until=None)
            if self._new_board and self.history.mend(self._new_board):
                self._new_board, self.revision = None, self.revision + 1
                self._set(objection=None, plan=None)
                self.observer.close_the_move()
            if action := self._unopposed():
                self._object_to(action, self._apply(action))
            else:
                self._follow_the_camera()

    def _unopposed(self) -> Action | None:
        if self.pending.until is not None or self.observer.restoring in (
            RestoreCause.UNDO,
            RestoreCause.RESUME,
        ):
            return None
        if acts_unanswered(self.game, self.state):
            return Proceed()
        if isinstance(self.state.step, MarbleRolled) and self.pending.verdict.sure:
            return Strike(tuple(self.pending.verdict.hit))
        return self.pending.winning_move

    def _follow_the_camera(self) -> None:
        match self.observer.call(self.history, waiting=self.pending.until is not None):
            case MarbleJudged(verdict) as judged:
                self.calls.note_verdict(judged, self.history)
                self._apply(Proceed(), seen=True)
                self._set(verdict=verdict)
                self._start_waiting()
                self.marble_routes.learn_from(verdict.flight)
            case MoveWithdrawn(actions):
                self._rewind(actions)
            case AllInPlace():
                # After an undo, a step that would act again at once waits for OK, so that undo can go on.
                acts = acts_unanswered(self.game, self.state) or rival_in(self.step_mode)
                if not (self.observer.restoring is RestoreCause.UNDO and acts):
                    self._play_on()
            case Move() if rival_in(self.step_mode):
                pass  # it is found again once the rival has chosen
            case Move() | StandUp() | Proceed() as action:
                self._object_to(action, self._act(action, seen=True), seen=True)
            case None if isinstance(self.step_mode, AwaitingMove):
                self.calls.note_question(self.history)

    # What people ask for

    def perform(self, command: GameCommand | TakeBack, *, aloud: bool) -> Refusal:
        """The mode must allow it. A rule that it breaks is shown to all only if it was asked `aloud`."""
        refusal = self._perform(command)
        if aloud:
            self._object_to(command, refusal)
        return refusal

    def _perform(self, command: GameCommand | TakeBack) -> Refusal:
        match command:
            case Roll():
                return self._roll(command)
            case Confirm():
                return self._confirm()
            case Undo():
                return self._undo()
            case TakeBack(actions):
                self._rewind(actions)
                self._check_the_table()
            case Redo() if self.history.can_redo:
                self._redo()
            case Decline():
                self._drop_question()
            case ShowCards() | CoverCards() | Wait() | SawCards() | PutCardsAway():
                return self._view_cards(command)
            case Move() | Aim() if rival_in(self.mode):
                return self._plan(command)
            case Reseat(seat) if seat in self.state.playing:
                self._reseat(command)
            case MarkHit(seat, hit) if seat in self.state.playing:
                self._set(verdict=self.pending.verdict.marked(seat, hit=hit), until=None)
            case Claim(play):
                self._viewing.leave(play.seat)
                self.revision += 1  # so that an OK which is already on its way does not answer it
                self._set(question=command)
            case BoardIsRight():
                return self._follow_the_table()
            case Redo() | MarkHit() | Aim() | Reseat():
                return Reason.NOT_NOW
            case _:
                return self._act(command)
        return None

    def _plan(self, choice: Move | Aim) -> Refusal:
        if isinstance(choice, Aim):
            if choice.lane not in lanes_in_play(self.game, self.state, self.marble_routes):
                return Reason.NOT_NOW
            self._set(plan=choice.lane)
        elif rule := self.game.refusal(self.state, choice):
            return rule
        else:
            self._set(plan=route_of(self.game.board, self.state, choice))
        return None

    def _reseat(self, change: Reseat) -> None:
        seats = list(self.seats)
        seats[change.seat] = Seat(seats[change.seat].pawn, tidy_name(change.name), change.rival)
        self.seats, self.revision = tuple(seats), self.revision + 1
        self._viewing.leave(change.seat)
        self._set(plan=None)

    def _roll(self, roll: Roll) -> Refusal:
        match self.mode:
            case ViewingCards(seat):
                self._view_cards(PutCardsAway(seat))
                return refusal_in(self.mode, self.options, Source.SCREEN, roll) or self._roll(roll)
            case AwaitingPieces(cause) if cause is not RestoreCause.UNDO:
                return Rule.PIECES_FIRST
        if roll.pips is None and isinstance(self.step_mode, AwaitingMove):
            self.observer.insist()  # the next player thinks that the move has been made
            return None
        if roll.pips is None and self.options.real_die and isinstance(self.step_mode, AwaitingRoll):
            return Rule.TAP_THE_DIE
        return self._apply(roll)

    def _confirm(self) -> Refusal:
        match self.mode:
            case AwaitingAnswer(Claim() as claim):
                before = self.state
                self._rewind(claim.actions)
                self._apply(claim.play)
                self._check_the_table_if_moved(before)
            case AwaitingAnswer():
                return self._undo()
            case ViewingCards(seat):
                self._view_cards(PutCardsAway(seat))
            case AwaitingPieces():
                self.calls.note_skip(self.history)
                self.observer.skip(self.state)
                self._play_on()
            case AwaitingVerdict(verdict=verdict):
                return self._act(Strike(tuple(verdict.hit)))
            case AwaitingTidy():
                self.observer.skip(self.state)
                return self._act(Proceed())
            case AwaitingMarble():
                return self._act(Proceed())
            case AwaitingStandUp():
                return self._act(StandUp())
            case AwaitingMove(guess=str(end)):
                return self._act(Move(end))
            case _:
                self._set(until=None)
        return None

    def _undo(self) -> Refusal:
        if isinstance(self.pending.question, Claim):
            self._drop_question()
            return None
        if not len(self.history):
            return Reason.NOT_NOW
        everyone = dict.fromkeys(range(len(self.seats)), len(self.history))
        warning = undo_warning(self.history, everyone if self.options.open_hands else self._looked)
        if warning and not self.pending.question:
            self._set(question=warning)
            return None
        undone = self.history.latest
        self.calls.note_undo(self.history)
        self._rewind(len(self.history) - 1, RestoreCause.UNDO)
        self._set(undone=undone)
        self._moments.append(Moment(Cue.UNDO))
        return None

    def _redo(self) -> None:
        if action := self.history.entries[len(self.history) + 1].action:
            self.calls.note_action(action, self.history, seen=False)
        self.history.redo()
        self._check_the_table()

    def _view_cards(self, command: ViewingCommand) -> Refusal:
        seat = command.seat
        if seat not in self.state.playing:
            return Reason.NOT_NOW
        if isinstance(command, ShowCards | SawCards):
            self._looked[seat] = len(self.history)
            self.observer.close_the_move()  # what its pawn drew may now have been seen
        match command:
            case ShowCards(held=held):
                self._viewing.show(seat, held=held)
            case Wait():
                self._viewing.wait_for(seat)
            case PutCardsAway() if seat in self._viewing.queue:
                self._viewing.leave(seat)
                self._wait_again()
            case CoverCards() if seat in self._viewing.queue and not self.options.open_hands:
                self._viewing.cover(seat, thinking=countdown_in(self.step_mode) is not None)
                self._wait_again()
        return None

    def _drop_question(self) -> None:
        self._set(question=None)
        self._wait_again()

    def _follow_the_table(self) -> Refusal:
        """A pawn that is due to move, and is on one of its ends, has simply made its move."""
        ends, seat = [route.end for route in self.game.routes(self.state)], mover(self.state)
        misplaced = self.observer.findings.misplaced
        arrived = [pawn for pawn in misplaced if pawn.seat == seat and pawn.seen in ends]
        placings = [Placing(p.seat, p.seen, p.lying) for p in misplaced if p.seen and p not in arrived]
        if placings and (rule := self._apply(Reposition(tuple(placings)))):
            return rule
        self.observer.skip(self.state)
        self._play_on()
        for end in filter(None, (pawn.seen for pawn in arrived)):
            self._object_to(Move(end), self._act(Move(end)))
        return None

    # Changes of position

    def _act(self, action: Action, *, seen: bool = False) -> Rule | None:
        before, plan = self.state, self.pending.plan
        if isinstance(action, Move) and (isinstance(plan, Route) or rival_in(self.step_mode)):
            if not isinstance(plan, Route) or action.end != plan.end:
                return Rule.NOT_ITS_CHOICE
            action = Move(plan.end, plan.gains)
        if isinstance(action, Move | Overrule) and action.end == self.game.board.dock and self.pending.until:
            rule = self.game.refusal(before, action)
            if not (rule or seen):  # a seen one is found again when the wait ends, if the pawn is still there
                self._set(winning_move=action)
            return rule
        rule = self._apply(action, seen=seen)
        if isinstance(action, Correction) and self.observer.camera_state is not CameraState.OFF:
            self._check_the_table_if_moved(before)
        return rule

    def _apply(self, action: Action, *, seen: bool = False) -> Rule | None:
        if rule := self.game.refusal(self.state, action):
            return rule
        before, pending = self.history.latest, self.pending
        self.calls.note_action(action, self.history, seen=seen)
        self._moments += moments_of(before, self.history.push(action))
        self._leave_position()
        self.observer.note(action, before, self.history, seen=seen)
        if isinstance(action, Play | TradeToken | Proceed) and MarbleRolled in map(type, self.state.agenda):
            self._set(verdict=pending.verdict)  # a card played in between does not wipe it
        if isinstance(action, TradeToken):
            self._set(plan=pending.plan)  # someone may already be carrying the pawn
        if isinstance(action, Play | Leave):
            self._viewing.leave(action.seat)
        if isinstance(action, Declare) or (isinstance(action, TradeToken) and pending.until is not None):
            self._set(until=pending.until)  # neither begins the turn
        else:
            self._start_waiting()
        return None

    def _object_to(self, attempt: object, refusal: Refusal, *, seen: bool = False) -> None:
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
        self._set(objection=objection, sounded=objection)

    def _rewind(self, actions: int, cause: RestoreCause | None = None) -> None:
        while len(self.history) > actions:
            self.history.undo()
        self._looked = {seat: min(actions, looked) for seat, looked in self._looked.items()}
        self._leave_position()
        self.observer.start_again(cause)

    def _check_the_table(self, hit: frozenset[int] = frozenset()) -> None:
        """Go on from a position that the table may not match, once it does."""
        self._leave_position()
        self._set(verdict=Verdict(hit))
        in_disorder_anyway = isinstance(self.state.step, MarbleRolled | Tidy | Over)
        self.observer.start_again(None if in_disorder_anyway else RestoreCause.RESUME)

    def _check_the_table_if_moved(self, before: State) -> None:
        if [(p.place, p.lying) for p in before.players] != [(p.place, p.lying) for p in self.state.players]:
            self._check_the_table(self.pending.verdict.hit)

    def _play_on(self) -> None:
        undone = self.pending.undone
        self._leave_position()
        self._set(undone=undone)
        self.observer.start_again(None)
        self._start_waiting()

    def _leave_position(self) -> None:
        self.revision += 1
        self.pending = Pending()

    def _start_waiting(self) -> None:
        seconds = wait_after(self.history.latest, self.options, sure_of_verdict=self.pending.verdict.sure)
        self._set(until=self._clock() + seconds if seconds else None)

    def _wait_again(self) -> None:
        """After an interruption, everyone gets the whole wait."""
        if self.pending.until is not None:
            self._start_waiting()

    def _set(self, **changes: Any) -> None:
        self.pending = replace(self.pending, **changes)
