"""One game at one table: passing actions to the rules at the right moment."""

from collections.abc import Callable

from msgspec import Struct

from companion.referee.commands import Claim, Seat
from companion.referee.countdowns import acts_unanswered, pause_after
from companion.referee.cues import Cue, Moment, moments_of
from companion.referee.input.card_viewing import CardViewing
from companion.referee.options import UNTIL_OK, Options
from companion.referee.table.fireball_hits import Verdict
from companion.referee.table.marble_routes import MarbleRoutes
from companion.referee.table.observer import InStep, Observer, RestoreCause, Struck, TakeBack
from companion.referee.undo import UndoWarning
from companion.rules.actions import (
    Action,
    Correction,
    Declare,
    Move,
    Overrule,
    Play,
    Proceed,
    Roll,
    StandUp,
    Strike,
    TradeToken,
)
from companion.rules.board import Board, Lane
from companion.rules.game import Game
from companion.rules.history import Entry, History
from companion.rules.refusals import Rule
from companion.rules.state import State
from companion.rules.steps import FireballDue, MarbleRolled, Over, Ready, Tidy
from companion.vision.sighting import CameraState, Sighting


class Objection(Struct, frozen=True):
    rule: Rule
    place: str | None = None  # of a refused move
    seen: bool = False  # raised by the camera, and so dropped when the table changes


class Match:
    def __init__(
        self,
        seats: tuple[Seat, ...],
        history: History,
        options: Options,
        clock: Callable[[], float],
        aim: MarbleRoutes,
    ) -> None:
        self.seats = seats
        self.history = history
        self.options = options
        self.aim = aim
        self.revision = 0
        self.observer = Observer(seats, clock)
        self.floor = CardViewing(clock)
        self.objection: Objection | None = None
        self.query: Claim | UndoWarning | None = None  # put to the whole table, with the clock stopped
        self.verdict = Verdict()
        self.deadline: float | None = None  # of the pause under way
        self.undone: Entry | None = None  # if the latest thing done was an undo
        self.mended_board: Board | None = None  # waiting for a moment at which it suits the game
        self.moments: list[Moment] = []  # not shown yet
        self.doubts = 0
        self.looked: dict[int, int] = {}  # how many actions stood when each seat last saw its cards
        self.hidden = False  # behind another screen
        self._clock = clock
        self._sounded: Objection | None = None
        self._winning_move: Move | Overrule | None = None

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def out_of_step(self) -> bool:
        """Nothing acts by itself until the table and the game agree again."""
        return self.observer.holds_play and (
            bool(self.observer.restoring) or not isinstance(self.state.step, Tidy)
        )

    def see(self, sighting: Sighting) -> None:
        self.observer.see(sighting)
        if self.observer.evidence and self.objection and (self.objection.seen or not self.objection.place):
            self.objection = None

    @property
    def is_counting(self) -> bool:
        return self.deadline not in (None, UNTIL_OK) and not isinstance(self.state.step, Ready)

    @property
    def is_interrupted(self) -> bool:
        """Somebody other than the active player has stopped the clock."""
        return self.floor.waiting not in ([], [self.state.active])

    @property
    def may_roll(self) -> bool:
        """After an undo, Roll also says that the pieces are back."""
        held_up = (
            self.query
            or self.deadline
            or (self.out_of_step and self.observer.restoring is not RestoreCause.UNDO)
        )
        return not held_up and not self.game.refusal(self.state, Roll())

    def pick_up(self, hit: frozenset[int] = frozenset()) -> None:
        """Go on from a position that the table may not match."""
        self._moved_on()
        self.verdict = Verdict(hit)
        self.observer.start_again(
            None if isinstance(self.state.step, MarbleRolled | Tidy | Over) else RestoreCause.RESUME
        )

    def hide(self, hidden: bool) -> None:
        if hidden != self.hidden:
            self.hidden = hidden
            self.begin_pause_again()

    def is_due(self) -> bool:
        """Whether the mere passing of time has brought something to do."""
        times = [self.floor.until] if self._is_held else [self.deadline, self.observer.alarm]
        return any(time is not None and self._clock() >= time for time in times)

    def carry_on(self) -> None:
        """Do everything that needs nobody's say."""
        if self.floor:
            self.floor.lapse(thinking=self.is_counting)
            self.begin_pause_again()
        while not self._is_held:
            revision = self.revision
            if self.deadline is not None and self._clock() >= self.deadline:
                self.deadline = None
            if self.mended_board and self.history.mend(self.mended_board):
                self.mended_board, self.objection = None, None
                self.observer.close_the_move()
                self.revision += 1
            if action := self._unopposed():
                self.attempt(action)
            else:
                self._heed_linesman()
            if self.revision == revision:
                return

    def confirmable(self) -> Action | None:
        """What OK stands for now. It never cuts short a pause that is there for other people's cards."""
        state, progress = self.state, self.observer.progress
        if isinstance(state.step, MarbleRolled):
            return Strike(tuple(self.verdict.hit))
        if self.deadline is not None:
            return None
        if isinstance(state.step, FireballDue | Tidy):
            return Proceed()
        if isinstance(state.step, Ready) and state.players[state.active].lying:
            return StandUp()
        ends = {route.end for route in self.game.routes(state)}
        if self.observer.is_asking and progress and progress.place in ends:
            return Move(progress.place)
        return Move(ends.pop()) if len(ends) == 1 else None

    def guide_pieces_home(self, before: State) -> None:
        if [(p.place, p.lying) for p in before.players] != [(p.place, p.lying) for p in self.state.players]:
            self.pick_up(self.verdict.hit)

    def raise_objection(self, objection: Objection) -> None:
        """The camera raises the same one each time that the table settles, and it is sounded once."""
        if objection != self._sounded and objection.rule is not Rule.WHICH_PATH:
            self.moments.append(Moment(Cue.REFUSAL))
        self.objection = self._sounded = objection

    def begin_pause_again(self) -> None:
        if self.deadline is not None:
            self._restart_pause()

    def act(self, action: Action, *, seen: bool = False) -> None:
        if isinstance(action, Move | Overrule):
            self._move(action, seen=seen)
        else:
            before = self.state
            self.attempt(action, seen=seen)
            if isinstance(action, Correction) and self.observer.camera_state is not CameraState.OFF:
                self.guide_pieces_home(before)

    def attempt(self, action: Action, *, seen: bool = False) -> None:
        if rule := self.game.refusal(self.state, action):
            if not self._move_is_in_question():
                self.raise_objection(Objection(rule))
            return
        before, verdict, deadline = self.history.latest, self.verdict, self.deadline
        self.moments += moments_of(before, self.history.push(action))
        self._moved_on()
        self.observer.note(action, before, self.history, seen=seen)
        if isinstance(action, Play | TradeToken | Proceed) and MarbleRolled in map(type, self.state.agenda):
            self.verdict = verdict  # a card played in between does not wipe it
        if isinstance(action, Play):
            self.floor.leave(action.seat)
        if isinstance(action, Declare):
            self.deadline = deadline  # declaring does not begin the turn
        else:
            self._restart_pause()

    def wind_back(self, actions: int, restoring: RestoreCause | None) -> None:
        while len(self.history) > actions:
            self.history.undo()
        self.looked = {seat: min(actions, looked) for seat, looked in self.looked.items()}
        self._moved_on()
        self.observer.start_again(restoring)

    def resume(self) -> None:
        undone = self.undone
        self._moved_on()
        self.undone = undone
        self.observer.start_again(None)
        self._restart_pause()

    @property
    def _is_held(self) -> bool:
        return bool(self.floor or self.query or self.hidden)

    def _unopposed(self) -> Action | None:
        if self.deadline is not None or self.observer.restoring in (RestoreCause.UNDO, RestoreCause.RESUME):
            return None
        if acts_unanswered(self.game, self.state):
            return Proceed()
        if isinstance(self.state.step, MarbleRolled) and self.verdict.sure:
            return Strike(tuple(self.verdict.hit))
        return self._winning_move

    def _heed_linesman(self) -> None:
        match self.observer.call(self.history, paused=self.deadline is not None):
            case Struck(verdict):
                self.attempt(Proceed(), seen=True)
                self.verdict = verdict
                self.doubts += not verdict.sure
                self._restart_pause()
                for streak in verdict.flight.streaks if verdict.flight else ():
                    if streak.marble and streak.places and verdict.flight and verdict.flight.was_followed:
                        self.aim.learn(Lane(streak.marble, streak.places))
            case TakeBack(actions):
                self.wind_back(actions, None)
            case InStep():
                # After an undo, a step that would act again at once waits for OK, so that undo can go on.
                if not (
                    self.observer.restoring is RestoreCause.UNDO and acts_unanswered(self.game, self.state)
                ):
                    self.resume()
            case None:
                pass
            case action:
                self.act(action, seen=True)

    def _move(self, move: Move | Overrule, *, seen: bool = False) -> None:
        if rule := self.game.refusal(self.state, move):
            if not (seen and self._move_is_in_question()):  # what people tapped outranks the camera
                self.raise_objection(Objection(rule, move.end, seen))
        elif move.end != self.game.board.dock or self.deadline is None:
            self.attempt(move, seen=seen)
        elif not seen:  # a seen one is found again when the pause ends, if the pawn is still there
            self._winning_move = move

    def _move_is_in_question(self) -> bool:
        return bool(self.objection and self.objection.place)

    def _moved_on(self) -> None:
        self.revision += 1
        self.objection = self.query = self.deadline = self.undone = self._winning_move = self._sounded = None
        self.verdict = Verdict()

    def _restart_pause(self) -> None:
        if isinstance(self.state.step, MarbleRolled):
            # The camera can be wrong, so the table gets a moment to object.
            seconds = self.options.countdown if self.verdict.sure else 0
        else:
            seconds = pause_after(self.history.latest, self.game, self.options)
        self.deadline = self._clock() + seconds if seconds else None
