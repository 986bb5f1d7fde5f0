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
from companion.referee.cues import Cue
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
from companion.referee.position import Position, Refusal
from companion.referee.snapshot import Snapshot
from companion.referee.table.marble_routes import MarbleRoutes, lanes_in_play
from companion.referee.table.observer import AllInPlace, MarbleJudged, MoveWithdrawn, step
from companion.referee.table.phase import RestoreCause
from companion.referee.undo import undo_warning
from companion.rules.actions import (
    Action,
    Leave,
    Move,
    Placing,
    Play,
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


class Match:
    """One game at one table. It turns commands, the camera's calls and the clock into changes of position."""

    def __init__(
        self, number: int, position: Position, clock: Callable[[], float], marble_routes: MarbleRoutes
    ) -> None:
        self.number = number
        self.position = position
        self._clock = clock
        self._viewing = CardViewing(clock)
        self.marble_routes = marble_routes
        self._paused = False
        self._new_board: Board | None = None  # waiting for a moment at which it suits the game

    @property
    def mode(self) -> Mode:
        """A pause outranks a question, which outranks a look at cards, which outranks misplaced pieces."""
        mode, cause, queue = self.position.step_mode, self.position.phase.restoring, self._viewing.queue
        if cause or (self.position.phase.findings.misplaced and not isinstance(mode, AwaitingTidy)):
            mode = AwaitingPieces(cause, mode)
        if queue:
            shown = self._viewing.shown or self.position.options.open_hands
            mode = ViewingCards(queue[0], shown, queue != [self.position.state.active], mode, tuple(queue))
        if self.position.pending.question:
            mode = AwaitingAnswer(self.position.pending.question)
        return Paused(mode) if self._paused else mode

    def snapshot(self) -> Snapshot:
        position = self.position
        phase, history = position.phase, position.history
        return Snapshot(
            game_number=self.number,
            revision=position.revision,
            seats=position.seats,
            options=position.options,
            history=History(history.entries, len(history)),
            marble_routes=self.marble_routes.copy(),
            mode=self.mode,
            step_mode=position.step_mode,
            objection=position.pending.objection,
            undone=position.pending.undone,
            camera_state=phase.camera_state,
            findings=phase.findings,
            restoring=phase.restoring,
            insisted_at=phase.insisted_at,
            doubted=position.calls.doubted,
        )

    # What happens round the game

    def see(self, sighting: Sighting) -> None:
        self.position.phase = self.position.phase.after_sighting(self.position.seats, sighting)
        objection = self.position.pending.objection
        if self.position.phase.evidence and objection and (objection.seen or not objection.place):
            self.position.note(objection=None)

    def set_paused(self, paused: bool) -> None:
        if paused != self._paused:
            self._paused = paused
            if not paused and self.position.pending.objection and not self.position.pending.objection.place:
                self.position.note(objection=None)  # it answered something on the other screen
            self.position.wait_again()

    def change_options(self, options: Options) -> None:
        self.position.options = options

    def change_board(self, board: Board) -> None:
        self._new_board = None if board.plays_like(self.position.game.board) else board

    def resume_from_storage(self, hit: frozenset[int]) -> None:
        self.position.check_the_table(hit)

    # What happens by itself: waits that end, and calls from the camera

    def is_due(self) -> bool:
        """Whether the mere passing of time has brought something to do."""
        stopped = isinstance(self.mode, CLOCK_STOPPED)
        times = (
            [self._viewing.until]
            if stopped
            else [self.position.pending.until, self.position.phase.findings.alarm]
        )
        return any(time is not None and self._clock() >= time for time in times)

    def advance(self) -> None:
        """End the waits that are over, and act on what the camera has seen, until nothing more happens."""
        if self._viewing.queue:
            self._viewing.expire(thinking=countdown_in(self.position.step_mode) is not None)
            self.position.wait_again()
        revision = None
        while revision != self.position.revision and not isinstance(self.mode, CLOCK_STOPPED):
            revision = self.position.revision
            if self.position.pending.until is not None and self._clock() >= self.position.pending.until:
                self.position.note(until=None)
            if self._new_board and self.position.history.mend(self._new_board):
                self._new_board = None
                self.position.outdate_views()
                self.position.note(objection=None, plan=None)
                self.position.phase = self.position.phase.with_the_move_closed()
            if action := self._unopposed():
                self.position.object_to(action, self.position.apply(action))
            else:
                self._follow_the_camera()

    def _unopposed(self) -> Action | None:
        if self.position.pending.until is not None or self.position.phase.restoring in (
            RestoreCause.UNDO,
            RestoreCause.RESUME,
        ):
            return None
        if acts_unanswered(self.position.game, self.position.state):
            return Proceed()
        if isinstance(self.position.state.step, MarbleRolled) and self.position.pending.verdict.sure:
            return Strike(tuple(self.position.pending.verdict.hit))
        return self.position.pending.winning_move

    def _follow_the_camera(self) -> None:
        self.position.phase, call = step(
            self.position.phase, self.position.game, self.position.state, self._clock()
        )
        match call:
            case MarbleJudged(verdict) as judged:
                self.position.calls.note_verdict(judged, self.position.history, self.position.phase)
                self.position.apply(Proceed(), seen=True)
                self.position.note(verdict=verdict)
                self.position.start_waiting()
                self.marble_routes.learn_from(verdict.flight)
            case MoveWithdrawn(actions):
                self.position.rewind(actions)
            case AllInPlace():
                # After an undo, a step that would act again at once waits for OK, so that undo can go on.
                acts = acts_unanswered(self.position.game, self.position.state) or rival_in(
                    self.position.step_mode
                )
                if not (self.position.phase.restoring is RestoreCause.UNDO and acts):
                    self.position.play_on()
            case Move() if rival_in(self.position.step_mode):
                pass  # it is found again once the rival has chosen
            case StandUp() if self.position.pending.until is not None:
                pass  # likewise, once the wait is over
            case Move() | StandUp() | Proceed() as action:
                self.position.object_to(action, self.position.act(action, seen=True), seen=True)
            case None if isinstance(self.position.step_mode, AwaitingMove):
                self.position.calls.note_question(self.position.history, self.position.phase)

    # What people ask for

    def perform(self, command: GameCommand | TakeBack, *, aloud: bool) -> Refusal:
        """The mode must allow it. A rule that it breaks is shown to all only if it was asked `aloud`."""
        refusal = self._perform(command)
        if isinstance(command, Play | Leave) and not refusal:
            self._viewing.leave(command.seat)
        if aloud:
            self.position.object_to(command, refusal)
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
                self.position.rewind(actions)
                self.position.check_the_table()
            case Redo() if self.position.history.can_redo:
                self._redo()
            case Decline():
                self._drop_question()
            case ShowCards() | CoverCards() | Wait() | SawCards() | PutCardsAway():
                return self._view_cards(command)
            case Move() | Aim() if rival_in(self.mode):
                return self._plan(command)
            case Reseat(seat) if seat in self.position.state.playing:
                self._reseat(command)
            case MarkHit(seat, hit) if seat in self.position.state.playing:
                self.position.note(verdict=self.position.pending.verdict.marked(seat, hit=hit), until=None)
            case Claim(play):
                self._viewing.leave(play.seat)
                self.position.outdate_views()  # so that an OK which is already on its way does not answer it
                self.position.note(question=command)
            case BoardIsRight():
                return self._follow_the_table()
            case Redo() | MarkHit() | Aim() | Reseat():
                return Reason.NOT_NOW
            case _:
                return self.position.act(command)
        return None

    def _plan(self, choice: Move | Aim) -> Refusal:
        if isinstance(choice, Aim):
            if choice.lane not in lanes_in_play(self.position.game, self.position.state, self.marble_routes):
                return Reason.NOT_NOW
            self.position.note(plan=choice.lane)
        elif rule := self.position.game.refusal(self.position.state, choice):
            return rule
        else:
            self.position.note(plan=route_of(self.position.game.board, self.position.state, choice))
        return None

    def _reseat(self, change: Reseat) -> None:
        seats = list(self.position.seats)
        seats[change.seat] = Seat(seats[change.seat].pawn, tidy_name(change.name), change.rival)
        self.position.seats = tuple(seats)
        self.position.outdate_views()
        self._viewing.leave(change.seat)
        self.position.note(plan=None)

    def _roll(self, roll: Roll) -> Refusal:
        match self.mode:
            case ViewingCards(seat):
                self._view_cards(PutCardsAway(seat))
                return refusal_in(self.mode, self.position.options, Source.SCREEN, roll) or self._roll(roll)
            case AwaitingPieces(cause) if cause is not RestoreCause.UNDO:
                return Rule.PIECES_FIRST
        if roll.pips is None and isinstance(self.position.step_mode, AwaitingMove):
            self.position.phase = self.position.phase.insisting(
                self._clock()
            )  # the next player thinks that the move has been made
            return None
        if (
            roll.pips is None
            and self.position.options.real_die
            and isinstance(self.position.step_mode, AwaitingRoll)
        ):
            return Rule.TAP_THE_DIE
        return self.position.apply(roll)

    def _confirm(self) -> Refusal:
        match self.mode:
            case AwaitingAnswer(Claim() as claim):
                before = self.position.state
                self.position.rewind(claim.actions)
                self.position.apply(claim.play)
                self.position.check_the_table_if_moved(before)
            case AwaitingAnswer():
                return self._undo()
            case ViewingCards(seat):
                self._view_cards(PutCardsAway(seat))
            case AwaitingPieces():
                self.position.calls.note_skip(self.position.history, self.position.phase)
                self.position.phase = self.position.phase.trusting_the_players(self.position.state)
                self.position.play_on()
            case AwaitingVerdict(verdict=verdict):
                return self.position.act(Strike(tuple(verdict.hit)))
            case AwaitingTidy():
                self.position.phase = self.position.phase.trusting_the_players(self.position.state)
                return self.position.act(Proceed())
            case AwaitingMarble():
                return self.position.act(Proceed())
            case AwaitingStandUp():
                return self.position.act(StandUp())
            case AwaitingMove(guess=str(end)):
                return self.position.act(Move(end))
            case _:
                self.position.note(until=None)
        return None

    def _undo(self) -> Refusal:
        if isinstance(self.position.pending.question, Claim):
            self._drop_question()
            return None
        if not len(self.position.history):
            return Reason.NOT_NOW
        everyone = dict.fromkeys(range(len(self.position.seats)), len(self.position.history))
        warning = undo_warning(
            self.position.history, everyone if self.position.options.open_hands else self.position.looked
        )
        if warning and not self.position.pending.question:
            self.position.note(question=warning)
            return None
        undone = self.position.history.latest
        self.position.calls.note_undo(self.position.history)
        self.position.rewind(len(self.position.history) - 1, RestoreCause.UNDO)
        self.position.note(undone=undone)
        self.position.cue(Cue.UNDO)
        return None

    def _redo(self) -> None:
        if action := self.position.history.entries[len(self.position.history) + 1].action:
            self.position.calls.note_action(action, self.position.history, self.position.phase, seen=False)
        self.position.history.redo()
        self.position.check_the_table()

    def _view_cards(self, command: ViewingCommand) -> Refusal:
        seat = command.seat
        if seat not in self.position.state.playing:
            return Reason.NOT_NOW
        if isinstance(command, ShowCards | SawCards):
            self.position.looked[seat] = len(self.position.history)
            self.position.phase = (
                self.position.phase.with_the_move_closed()
            )  # what its pawn drew may now have been seen
        match command:
            case ShowCards(held=held):
                self._viewing.show(seat, held=held)
            case Wait():
                self._viewing.wait_for(seat)
            case PutCardsAway() if seat in self._viewing.queue:
                self._viewing.leave(seat)
                self.position.wait_again()
            case CoverCards() if seat in self._viewing.queue and not self.position.options.open_hands:
                self._viewing.cover(seat, thinking=countdown_in(self.position.step_mode) is not None)
                self.position.wait_again()
        return None

    def _drop_question(self) -> None:
        self.position.note(question=None)
        self.position.wait_again()

    def _follow_the_table(self) -> Refusal:
        """A pawn that is due to move, and is on one of its ends, has simply made its move."""
        ends, seat = (
            [route.end for route in self.position.game.routes(self.position.state)],
            mover(self.position.state),
        )
        misplaced = self.position.phase.findings.misplaced
        arrived = [pawn for pawn in misplaced if pawn.seat == seat and pawn.seen in ends]
        placings = [Placing(p.seat, p.seen, p.lying) for p in misplaced if p.seen and p not in arrived]
        if placings and (rule := self.position.apply(Reposition(tuple(placings)))):
            return rule
        self.position.phase = self.position.phase.trusting_the_players(self.position.state)
        self.position.play_on()
        for end in filter(None, (pawn.seen for pawn in arrived)):
            self.position.object_to(Move(end), self.position.act(Move(end)))
        return None
