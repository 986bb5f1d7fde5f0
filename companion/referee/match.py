"""One game at one table: turning what people do into the rules' actions, at the right moment."""

from collections.abc import Callable

from msgspec import Struct

from companion.referee.aim import Aim
from companion.referee.floor import Floor
from companion.referee.intents import BoardIsRight, MarkHit, NewGame, Tap
from companion.referee.linesman import InStep, Linesman, Struck, TakeBack, Upset
from companion.referee.pauses import UNTIL_OK, Delays, acts_unanswered, pause_after
from companion.referee.verdict import Verdict
from companion.rules.actions import (
    Action,
    Declare,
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
from companion.rules.board import Board, Lane
from companion.rules.game import Game
from companion.rules.history import History
from companion.rules.refusals import Rule
from companion.rules.situation import mover
from companion.rules.state import State
from companion.rules.steps import FireballDue, MarbleRolled, Over, Ready, Tidy
from companion.vision.sighting import Sighting
from hardware.buttons import Button, Key


class Objection(Struct, frozen=True):
    rule: Rule
    place: str | None = None  # of a refused move
    seen: bool = False  # raised by the camera, and so dropped when the table changes


class Match:
    def __init__(
        self, game: Game, new: NewGame, delays: Delays, clock: Callable[[], float], aim: Aim, revision: int
    ) -> None:
        self.seats = new.seats
        self.history = History(game, game.start(len(new.seats), new.seed))
        self.revision = revision
        self.aim = aim
        self.linesman = Linesman(new.seats, clock)
        self.floor = Floor()
        self.objection: Objection | None = None
        self.verdict = Verdict()
        self.deadline: float | None = None  # of the pause under way
        self.mended_board: Board | None = None  # waiting for a moment at which it suits the game
        self._delays = delays
        self._clock = clock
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
        return self.linesman.holds_play and (
            bool(self.linesman.upset) or not isinstance(self.state.step, Tidy)
        )

    def see(self, sighting: Sighting) -> None:
        self.linesman.see(sighting)
        if self.linesman.evidence and self.objection and (self.objection.seen or not self.objection.place):
            self.objection = None

    def press(self, button: Button) -> None:
        match button:
            case Key.ROLL:
                self._press_roll()
            case Key.OK:
                self._press_ok()
            case Key.UNDO if len(self.history):
                self._wind_back(len(self.history) - 1, Upset.UNDO)
            case int(seat) if seat < len(self.seats):
                self.floor.press(seat)
                self.linesman.close_the_move()  # what its pawn drew may now have been seen
                self._begin_pause_again()

    def tap(self, tap: Tap) -> None:
        if tap.revision != self.revision:
            return
        match tap.choice:
            case MarkHit(seat, hit):
                marked = self.verdict.hit | {seat} if hit else self.verdict.hit - {seat}
                self.verdict, self.deadline = (
                    Verdict(marked, self.verdict.doubtful, flight=self.verdict.flight),
                    None,
                )
            case BoardIsRight():
                self._adopt_board()
            case action:
                self._act(action)

    def is_due(self) -> bool:
        """Whether the mere passing of time has brought something to do."""
        times = (time for time in (self.deadline, self.linesman.alarm) if time is not None)
        return not self.floor and any(self._clock() >= time for time in times)

    def carry_on(self) -> None:
        """Do everything that needs nobody's say."""
        while not self.floor:
            revision = self.revision
            if self.deadline is not None and self._clock() >= self.deadline:
                self.deadline = None
            if self.mended_board and self.history.mend(self.mended_board):
                self.mended_board, self.objection = None, None
                self.linesman.close_the_move()
                self.revision += 1
            if action := self._unopposed():
                self._attempt(action)
            else:
                self._heed_linesman()
            if self.revision == revision:
                return

    def confirmable(self) -> Action | None:
        """What OK stands for now. It never cuts short a pause that is there for other people's cards."""
        state, progress = self.state, self.linesman.progress
        if isinstance(state.step, MarbleRolled):
            return Strike(tuple(self.verdict.hit))
        if self.deadline is not None:
            return None
        if isinstance(state.step, FireballDue | Tidy):
            return Proceed()
        if isinstance(state.step, Ready) and state.players[state.active].lying:
            return StandUp()
        ends = {route.end for route in self.game.routes(state)}
        if self.linesman.is_asking and progress and progress.place in ends:
            return Move(progress.place)
        return Move(ends.pop()) if len(ends) == 1 else None

    def _unopposed(self) -> Action | None:
        if self.deadline is not None or self.linesman.upset is Upset.UNDO:
            return None
        if acts_unanswered(self.game, self.state):
            return Proceed()
        if isinstance(self.state.step, MarbleRolled) and self.verdict.sure:
            return Strike(tuple(self.verdict.hit))
        return self._winning_move

    def _heed_linesman(self) -> None:
        match self.linesman.call(self.history, paused=self.deadline is not None):
            case Struck(verdict):
                self._attempt(Proceed(), seen=True)
                self.verdict = verdict
                self._restart_pause()
                for streak in verdict.flight.streaks if verdict.flight else ():
                    if streak.marble and streak.places and verdict.flight and verdict.flight.was_followed:
                        self.aim.learn(Lane(streak.marble, streak.places))
            case TakeBack(actions):
                self._wind_back(actions, None)
            case InStep():
                # After an undo, a step that would act again at once waits for OK, so that undo can go on.
                if not (self.linesman.upset is Upset.UNDO and acts_unanswered(self.game, self.state)):
                    self._resume()
            case None:
                pass
            case action:
                self._act(action, seen=True)

    def _press_roll(self) -> None:
        if self.floor.waiting == [self.state.active]:
            self.floor.leave(self.state.active)
            self._begin_pause_again()
        deaf = isinstance(self.state.step, Ready) and self.deadline is not None
        if self.floor or deaf or isinstance(self.state.step, Over):
            return
        if self.out_of_step and self.linesman.upset is not Upset.UNDO:
            self.objection = Objection(Rule.PIECES_FIRST)
        elif self.game.routes(self.state):
            self.linesman.insist()
        else:
            self._attempt(Roll())

    def _press_ok(self) -> None:
        if self.floor:
            self.floor.leave(self.floor.waiting[0])
            self._begin_pause_again()
        elif self.out_of_step:
            self.linesman.skip(self.state)
            self._resume()
        elif self.deadline == UNTIL_OK and not isinstance(self.state.step, MarbleRolled):
            self.deadline = None
        elif action := self.confirmable():
            if isinstance(self.state.step, Tidy):
                self.linesman.skip(self.state)
            self._act(action)

    def _adopt_board(self) -> None:
        """A pawn that is due to move, and is on one of its ends, has simply made its move."""
        ends = [route.end for route in self.game.routes(self.state)]
        placings = tuple(
            Placing(stray.seat, stray.seen, stray.lying)
            for stray in self.linesman.strays
            if stray.seen and not (stray.seat == mover(self.state) and stray.seen in ends)
        )
        moved = [stray.seen for stray in self.linesman.strays if stray.seat == mover(self.state)]
        if placings and (rule := self.game.refusal(self.state, Reposition(placings))):
            self.objection = Objection(rule)
            return
        if placings:
            self._attempt(Reposition(placings))
        self.linesman.skip(self.state)
        self._resume()
        if moved and moved[0] in ends:
            self._move(Move(moved[0]))

    def _begin_pause_again(self) -> None:
        if self.deadline is not None:
            self._restart_pause()

    def _act(self, action: Action, *, seen: bool = False) -> None:
        if isinstance(action, Move | Overrule):
            self._move(action, seen=seen)
        else:
            self._attempt(action, seen=seen)

    def _move(self, move: Move | Overrule, *, seen: bool = False) -> None:
        if rule := self.game.refusal(self.state, move):
            if not (seen and self._move_is_in_question()):  # what people tapped outranks the camera
                self.objection = Objection(rule, move.end, seen)
        elif move.end != self.game.board.dock or self.deadline is None:
            self._attempt(move, seen=seen)
        elif not seen:  # a seen one is found again when the pause ends, if the pawn is still there
            self._winning_move = move

    def _move_is_in_question(self) -> bool:
        return bool(self.objection and self.objection.place)

    def _attempt(self, action: Action, *, seen: bool = False) -> None:
        if rule := self.game.refusal(self.state, action):
            if not self._move_is_in_question():
                self.objection = Objection(rule)
            return
        before, verdict, deadline = self.history.latest, self.verdict, self.deadline
        self.history.push(action)
        self._moved_on()
        self.linesman.note(action, before, self.history, seen=seen)
        if isinstance(action, Play | TradeToken | Proceed) and MarbleRolled in map(type, self.state.agenda):
            self.verdict = verdict  # a card played in between does not wipe it
        if isinstance(action, Play):
            self.floor.leave(action.seat)
        if isinstance(action, Declare):
            self.deadline = deadline  # declaring does not begin the turn
        else:
            self._restart_pause()

    def _wind_back(self, actions: int, upset: Upset | None) -> None:
        while len(self.history) > actions:
            self.history.undo()
        self._moved_on()
        self.linesman.start_again(upset)

    def _resume(self) -> None:
        self._moved_on()
        self.linesman.start_again(None)
        self._restart_pause()

    def _moved_on(self) -> None:
        self.revision += 1
        self.objection, self.deadline, self._winning_move, self.verdict = None, None, None, Verdict()

    def _restart_pause(self) -> None:
        if isinstance(self.state.step, MarbleRolled):
            # The camera can be wrong, so the table gets a moment to object.
            seconds = self._delays.countdown if self.verdict.sure else 0
        else:
            seconds = pause_after(self.history.latest, self.game, self._delays)
        self.deadline = self._clock() + seconds if seconds else None
