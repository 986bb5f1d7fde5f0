"""One game at one table: what people, the camera and the clock each do to its position."""

from collections.abc import Callable

from msgspec.structs import replace

from companion.referee.chances import ANSWERS, acts_by_itself
from companion.referee.commands import (
    Aim,
    Answer,
    Arm,
    BoardIsRight,
    Claim,
    Confirm,
    CoverCards,
    Decline,
    DisclosureKind,
    GameCommand,
    GoBack,
    GoOn,
    MarkHit,
    PutCardsAway,
    Reason,
    Redo,
    Reseat,
    Resume,
    SawCards,
    ShowCards,
    TakeBack,
    Undo,
    Wait,
)
from companion.referee.disclosures import Disclosures
from companion.referee.hands import Hands
from companion.referee.mode import (
    AwaitingAnswer,
    AwaitingMarble,
    AwaitingMove,
    AwaitingPieces,
    AwaitingStandUp,
    AwaitingTidy,
    AwaitingVerdict,
    Mode,
    Paused,
    ViewingCards,
    actor_in,
    is_stopped,
    on_the_board,
    rival_in,
)
from companion.referee.position import Position, Refusal
from companion.referee.snapshot import Snapshot
from companion.referee.table.observer import READING_S, AllInPlace, MarbleJudged, MoveWithdrawn, step
from companion.referee.table.phase import RestoreCause
from companion.referee.way_back import WayBack
from companion.rules.actions import (
    Action,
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
)
from companion.rules.board import Board
from companion.rules.history import History
from companion.rules.refusals import Rule
from companion.rules.situation import mover
from companion.rules.steps import MarbleRolled, Tidy
from companion.text import tidy_name
from companion.vision.sighting import CameraState, Sighting


class Match:
    """One game at one table. It turns commands, the camera's calls and the clock into changes of position."""

    def __init__(self, number: int, position: Position, clock: Callable[[], float]) -> None:
        self.number = number
        self.position = position
        self._clock = clock
        self._hands = Hands(position, clock)
        self._disclosures = Disclosures(position)
        self._handovers = [0] * len(position.seats)
        self._way_back = WayBack(position)
        self._paused = False
        self._new_board: Board | None = None  # waiting for a moment at which it suits the game

    @property
    def mode(self) -> Mode:
        """What the referee is waiting for.

        A pause outranks a question, which outranks a look at cards, which outranks misplaced pieces.
        """
        position, viewing = self.position, self._hands.viewing
        mode, phase = position.step_mode, position.phase
        actor = actor_in(mode)
        if phase.restoring or (phase.findings.misplaced and not isinstance(mode, AwaitingTidy)):
            mode = AwaitingPieces(phase.restoring, mode)
        if queue := tuple(viewing.queue):
            interrupts = queue != (position.state.active if actor is None else actor,)
            shown = viewing.shown or (position.options.open_hands and queue[0] not in viewing.thinking)
            mode = ViewingCards(queue[0], shown, interrupts, mode, queue, None if shown else viewing.until)
        if position.pending.question:
            mode = AwaitingAnswer(position.pending.question)
        return Paused(mode) if self._paused else mode

    def snapshot(self) -> Snapshot:
        position = self.position
        history, pending, phase = position.history, position.pending, position.phase
        return Snapshot(
            game_number=self.number,
            revision=position.revision,
            seats=position.seats,
            handovers=tuple(self._handovers),
            options=position.options,
            history=History(history.entries, len(history)),
            marble_routes=position.marble_routes.copy(),
            mode=self.mode,
            step_mode=position.step_mode,
            chances=position.chances,
            delay=pending.delay,
            is_tumbling=bool(pending.held and isinstance(pending.held.action, Roll)),
            held_end=held.action.end if (held := pending.held) and isinstance(held.action, Move) else None,
            standing_verdict=position.standing_verdict,
            spared=pending.spared,
            objection=pending.objection,
            undone=pending.undone,
            undone_cards=self._way_back.undone_cards,
            disclosures=self._disclosures.all,
            armed=self._hands.armed,
            looked=dict(position.looked),
            camera_state=phase.camera_state,
            findings=phase.findings,
            restoring=phase.restoring,
            insisted_at=phase.insisted_at,
            doubted=position.calls.doubted,
        )

    def to_save(self) -> Resume:
        position = self.position
        hit = position.pending.verdict.hit
        return Resume(position.seats, position.history, hit, self._hands.armed, self._disclosures.all)

    # What happens round the game

    def resume(self, saved: Resume) -> None:
        self._hands.armed, self._disclosures.all = saved.armed, saved.disclosures
        self.position.check_the_table(saved.hit)

    def see(self, sighting: Sighting) -> None:
        position, objection = self.position, self.position.pending.objection
        position.phase = position.phase.after_sighting(position.seats, sighting)
        if position.phase.evidence and objection and (objection.seen or not objection.place):
            position.note(objection=None)

    def set_paused(self, paused: bool) -> None:
        if paused != self._paused:
            self._paused, objection = paused, self.position.pending.objection
            if not paused and objection and not objection.place:
                self.position.note(objection=None)  # it answered something on the other screen
            self.position.restart_the_countdown()

    def change_board(self, board: Board) -> None:
        self._new_board = None if board.plays_like(self.position.game.board) else board

    # What happens by itself: delays that end, armed answers, and calls from the camera

    def is_due(self) -> bool:
        """Say whether the mere passing of time has brought something to do."""
        position, times = self.position, [self._hands.viewing.until]
        if not is_stopped(self.mode):
            delay = position.pending.delay
            times += [delay.end if delay else None, position.phase.findings.alarm]
        return any(time is not None and self._clock() >= time for time in times)

    def advance(self) -> None:
        """End the delays that are over, and act on what the camera has seen, until nothing more happens."""
        position, revision = self.position, None
        self._hands.follow_the_game()
        while revision != position.revision and not is_stopped(self.mode):
            revision, delay = position.revision, position.pending.delay
            if delay and delay.is_over(self._clock()):
                position.note(delay=None)
            if self._new_board and position.history.mend(self._new_board):
                self._new_board = None
                position.outdate_views()
                position.note(objection=None, plan=None)
                position.phase = position.phase.with_the_move_closed()
            is_in_play = position.phase.restoring not in (RestoreCause.UNDO, RestoreCause.RESUME)
            if not (is_in_play and (self._hands.fire_an_armed_answer() or self._do_what_was_waiting())):
                self._follow_the_camera()
        self._disclosures.follow_the_game()

    def _do_what_was_waiting(self) -> bool:
        position = self.position
        pending, action = position.pending, None
        if pending.delay:
            return False
        # With no camera to see the marbles put back after a miss, a reminder does as well as a third OK.
        only_marbles = position.state.step == Tidy((), marbles=True) and not pending.spared
        if acts_by_itself(position.game, position.state) or (
            only_marbles and position.phase.camera_state is CameraState.OFF
        ):
            return not position.apply(Proceed())
        if isinstance(position.state.step, MarbleRolled) and pending.verdict.sure:
            return not position.apply(Strike(tuple(pending.verdict.hit)))
        if pending.held and not isinstance(on_the_board(self.mode), AwaitingPieces):
            position.note(held=None)
            action = None if pending.held.seen else pending.held.action
        return action is not None and not self._act(action)

    def _follow_the_camera(self) -> None:
        position = self.position
        position.phase, call = step(position.phase, position.game, position.state, self._clock())
        match call:
            case MarbleJudged(verdict):
                position.calls.note_verdict(call, position.history, position.phase)
                position.apply(Proceed(), seen=True)
                position.note(verdict=verdict)
                position.start_the_delay()
                position.marble_routes.learn_from(verdict.flight)
            case MoveWithdrawn(actions):
                position.rewind(actions)
            case AllInPlace():
                # After an undo, a step that would act again at once waits for OK, so that undo can go on.
                acts = acts_by_itself(position.game, position.state) or rival_in(position.step_mode)
                if not (position.phase.restoring is RestoreCause.UNDO and acts):
                    position.play_on()
            case Move() if rival_in(position.step_mode):
                pass  # it is found again once the rival has chosen
            case Move() | StandUp() | Proceed():
                pressed_at, turn = position.phase.insisted_at, position.state.turn
                position.object_to(call, self._act(call, seen=True), seen=True)
                if (
                    pressed_at is not None
                    and self._clock() < pressed_at + READING_S
                    and position.state.turn != turn
                ):
                    position.roll_for_an_early_press()
            case None if isinstance(position.step_mode, AwaitingMove):
                position.calls.note_question(position.history, position.phase)

    # What people ask for

    def perform(self, command: GameCommand | TakeBack, *, aloud: bool) -> Refusal:
        """Carry out a command that the mode allows, and return the refusal if there is one.

        A rule that it breaks is shown to the whole table only if the command was given `aloud`.
        """
        refusal = self._perform(command)
        if aloud:
            self.position.object_to(command, refusal)
        match command:
            case _ if refusal:
                pass
            case Play(seat) | Answer(Play(seat)) | Leave(seat):
                self._hands.viewing.leave(seat)
            case ShowCards(seat) if seat in self.position.options.phones:
                self._disclosures.add(DisclosureKind.HAND_SHOWN, seat)
        return refusal

    def _perform(self, command: GameCommand | TakeBack) -> Refusal:  # noqa: C901  (one case for each command)
        position = self.position
        match command:
            case Roll():
                return self._roll(command)
            case Confirm():
                return self._confirm()
            case Decline():
                self._way_back.decline()
            case Undo():
                return self._way_back.undo()
            case GoBack(actions):
                return self._way_back.go_back(actions)
            case TakeBack(actions):
                position.rewind(actions)
                position.check_the_table()
            case Redo() if position.history.can_redo:
                position.redo()
            case ShowCards() | CoverCards() | Wait() | SawCards() | PutCardsAway():
                return self._hands.view(command)
            case Answer():
                return self._hands.answer(command)
            case Play(card=card) if card in ANSWERS:
                return self._hands.answer(command)
            case Arm():
                return self._hands.arm(command)
            case GoOn(seat):
                self._hands.go_on(seat)
            case Claim(play):
                self._hands.viewing.leave(play.seat)
                self._way_back.claim(command)
            case Move() | Aim() if rival_in(self.mode):
                return position.plan(command)
            case Reseat(seat) if seat in position.state.playing:
                self._reseat(command)
            case MarkHit(seat, hit) if seat in position.state.playing:
                if not isinstance(position.state.step, MarbleRolled):
                    return position.change_the_verdict(seat, hit=hit)
                position.note(verdict=position.pending.verdict.marked(seat, hit=hit), delay=None)
            case BoardIsRight():
                return self._follow_the_table()
            case Redo() | MarkHit() | Aim() | Reseat():
                return Reason.NOT_NOW
            case _:
                return self._act(command)
        return None

    def _act(self, action: Action, *, seen: bool = False) -> Rule | None:
        """Carry out an action. Whoever does what was awaited of them also leaves the queue for cards."""
        actor = actor_in(self.position.step_mode)
        rule = self.position.act(action, seen=seen)
        if not rule and actor is not None and isinstance(action, Roll | Move | Overrule | StandUp | Proceed):
            self._hands.viewing.leave(actor)
        return rule

    def _reseat(self, change: Reseat) -> None:
        position, seat = self.position, change.seat
        was = position.seats[seat]
        young = was.young if change.young is None else change.young
        now = replace(was, name=tidy_name(change.name), rival=change.rival, young=young)
        position.seats = (*position.seats[:seat], now, *position.seats[seat + 1 :])
        position.outdate_views()
        position.note(plan=None)
        self._handovers[seat] += now.young == was.young
        if was.rival != now.rival:
            self._hands.forget(seat)
        if was.rival and not now.rival:
            self._disclosures.add(DisclosureKind.SEAT_TAKEN, seat)

    def _roll(self, roll: Roll) -> Refusal:
        position, mode = self.position, self.mode
        board = on_the_board(mode)
        if isinstance(board, AwaitingPieces) and board.cause is not RestoreCause.UNDO:
            return Rule.PIECES_FIRST
        if isinstance(mode, ViewingCards) and not mode.interrupts:
            self._hands.view(PutCardsAway(mode.seat))
        if roll.pips is None and isinstance(position.step_mode, AwaitingMove):
            position.phase = position.phase.insisting(self._clock())  # the move is thought to have been made
            return None
        if roll.pips is None and position.options.real_die and not rival_in(mode):
            return position.game.refusal(position.state, roll) or Rule.TAP_THE_DIE
        return position.act(roll, hold=isinstance(mode, ViewingCards) and mode.interrupts)

    def _confirm(self) -> Refusal:
        position, mode = self.position, self.mode
        if isinstance(mode, ViewingCards):
            return self._hands.view(PutCardsAway(mode.seat))
        match mode:
            case AwaitingAnswer():
                self._way_back.agree()
            case AwaitingPieces():
                position.calls.note_skip(position.history, position.phase)
                position.phase = position.phase.trusting_the_players(position.state)
                position.play_on()
            case AwaitingVerdict(verdict=verdict):
                return self._act(Strike(tuple(verdict.hit)))
            case AwaitingTidy():
                position.phase = position.phase.trusting_the_players(position.state)
                return self._act(Proceed())
            case AwaitingMarble():
                return self._act(Proceed())
            case AwaitingStandUp():
                return self._act(StandUp())
            case AwaitingMove(guess=str(end)):
                return self._act(Move(end))
            case _ if delay := position.pending.delay:
                position.note(delay=delay.after_ok())
        return None

    def _follow_the_table(self) -> Refusal:
        """Correct the game to match the table.

        A pawn on a legal end of its move has simply made that move.
        """
        position, misplaced = self.position, self.position.phase.findings.misplaced
        ends, seat = [route.end for route in position.game.routes(position.state)], mover(position.state)
        arrived = [pawn for pawn in misplaced if pawn.seat == seat and pawn.seen in ends]
        placings = [Placing(p.seat, p.seen, p.lying) for p in misplaced if p.seen and p not in arrived]
        if placings and (rule := position.apply(Reposition(tuple(placings)))):
            return rule
        position.phase = position.phase.trusting_the_players(position.state)
        position.play_on()
        for end in filter(None, (pawn.seen for pawn in arrived)):
            position.object_to(Move(end), self._act(Move(end)))
        return None
