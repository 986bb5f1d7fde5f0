"""One game at one table: what people, the camera and the clock each do to its position."""

from collections.abc import Callable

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
from companion.referee.countdowns import acts_unanswered
from companion.referee.cues import Cue, Moment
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
from companion.referee.position import Position, Refusal
from companion.referee.table.marble_routes import MarbleRoutes, lanes_in_play
from companion.referee.table.observer import AllInPlace, MarbleJudged, MoveWithdrawn, RestoreCause
from companion.referee.undo import undo_warning
from companion.rules.actions import (
    Action,
    Move,
    Placing,
    Proceed,
    Reposition,
    Roll,
    StandUp,
    Strike,
)
from companion.rules.board import Board
from companion.rules.history import History
from companion.rules.refusals import Rule
from companion.rules.situation import mover, route_of
from companion.rules.steps import MarbleRolled
from companion.text import tidy_name
from companion.vision.sighting import Sighting


class Match(Position):
    """It turns commands, calls and the end of a wait into changes of position. Only its methods make them."""

    def __init__(
        self,
        seats: tuple[Seat, ...],
        history: History,
        options: Options,
        clock: Callable[[], float],
        marble_routes: MarbleRoutes,
        revision: int = 0,
    ) -> None:
        super().__init__(seats, history, options, clock, revision)
        self.marble_routes = marble_routes
        self._paused = False
        self._new_board: Board | None = None  # waiting for a moment at which it suits the game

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
