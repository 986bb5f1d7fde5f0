"""One game at one table: turning what people do into the rules' actions, at the right moment."""

from collections.abc import Callable

from msgspec import Struct

from companion.referee.evidence import Evidence, Verdict
from companion.referee.floor import Floor
from companion.referee.intents import MarkHit, NewGame, Tap
from companion.referee.pauses import UNTIL_OK, Delays, acts_unanswered, pause_after
from companion.rules.actions import (
    Action,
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
from companion.rules.board import Board
from companion.rules.game import Game
from companion.rules.history import History
from companion.rules.refusals import Rule
from companion.rules.situation import fireball_under_way, mover
from companion.rules.state import State
from companion.rules.steps import FireballDue, MarbleRolled, Over, Ready, Rolled, Tidy
from companion.vision.sighting import Gaze, Sighting
from hardware.buttons import Button, Key


class Objection(Struct, frozen=True):
    rule: Rule
    place: str | None = None  # of a refused move
    seen: bool = False  # raised by the camera, and so dropped when the table changes


class Match:
    def __init__(
        self, game: Game, new: NewGame, delays: Delays, clock: Callable[[], float], revision: int
    ) -> None:
        self.seats = new.seats
        self.history = History(game, game.start(len(new.seats), new.seed))
        self.revision = revision
        self.gaze = Gaze.OFF
        self.floor = Floor()
        self.objection: Objection | None = None
        self.verdict = Verdict()
        self.undone = False  # nothing acts by itself until the table is back in step
        self.deadline: float | None = None  # of the pause under way
        self.mended_board: Board | None = None  # waiting for a moment at which it suits the game
        self._delays = delays
        self._clock = clock
        self._settled: Sighting | None = None  # the latest of a table at rest
        self._before: Sighting | None = None
        self._asked_at = clock()
        self._winning_move: Move | Overrule | None = None

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def evidence(self) -> Evidence | None:
        """The table as it is now, unless the players have yet to act on what was last asked of them."""
        if self.gaze is Gaze.STILL and self._settled and (self.undone or self._settled.time > self._asked_at):
            return Evidence(self.seats, self._settled, self._before)
        return None

    def see(self, sighting: Sighting) -> None:
        self.gaze = sighting.gaze
        if sighting.gaze is Gaze.STILL:
            self._settled = sighting
            if self.objection and self.objection.seen:
                self.objection = None

    def press(self, button: Button) -> None:
        match button:
            case Key.ROLL:
                self._press_roll()
            case Key.OK:
                self._press_ok()
            case Key.UNDO:
                self._undo()
            case seat if seat < len(self.seats):
                self.floor.press(seat)
                self._begin_pause_again()

    def tap(self, tap: Tap) -> None:
        if tap.revision != self.revision:
            return
        match tap.choice:
            case MarkHit(seat, hit):
                self.verdict = Verdict(self.verdict.hit | {seat} if hit else self.verdict.hit - {seat})
                self.deadline = None
            case Move() | Overrule() as move:
                self._move(move)
            case action:
                self._attempt(action)

    def pause_has_run_out(self) -> bool:
        return self.deadline is not None and not self.floor and self._clock() >= self.deadline

    def carry_on(self) -> None:
        """Do everything that needs nobody's say."""
        while not self.floor:
            revision = self.revision
            if self.pause_has_run_out():
                self.deadline = None
            if self.mended_board and self.history.mend(self.mended_board):
                self.mended_board, self.objection = None, None
                self.revision += 1
            if self.undone:
                self._await_table()
            else:
                self._act_unasked()
            if self.revision == revision:
                return

    def _act_unasked(self) -> None:
        if self.deadline is None:
            if acts_unanswered(self.game, self.state):
                return self._attempt(Proceed())
            if self._winning_move:
                return self._attempt(self._winning_move)
            if isinstance(self.state.step, MarbleRolled) and self.verdict.sure:
                return self._attempt(Strike(tuple(self.verdict.hit)))
        if evidence := self.evidence:
            self._follow_table(evidence)
        return None

    def _follow_table(self, evidence: Evidence) -> None:
        state = self.state
        match state.step:
            case Ready() if state.players[state.active].lying:
                if self.deadline is None and evidence.is_upright(state.active):
                    self._attempt(StandUp())
            case FireballDue():
                if verdict := evidence.fireball(state):
                    self._attempt(Proceed())
                    self.verdict = verdict
                    self._restart_pause()
            case Tidy(pawns):
                if evidence.marbles_are_back() and all(evidence.confirms(s, state.players[s]) for s in pawns):
                    self._attempt(Proceed())
            case Rolled() if fireball_under_way(state) and not self.game.routes(state):
                if evidence.fireball(state):  # too late for a Reroll
                    self._attempt(Proceed())
            case _ if routes := self.game.routes(state):
                origin = state.players[mover(state)].place
                place = evidence.place_of(mover(state), {origin, *(route.end for route in routes)})
                ends = [route.end for route in routes]
                # Near an end that the camera cannot see, a pawn that seems misplaced may well be right.
                if place and place != origin and (place in ends or not evidence.blind_to(ends)):
                    self._move(Move(place), seen=True)

    def _await_table(self) -> None:
        evidence = self.evidence
        if not evidence or acts_unanswered(self.game, self.state):
            return  # a step that would act again at once waits for OK, so that undo can go further back
        if all(evidence.confirms(seat, player) for seat, player in enumerate(self.state.players)):
            self._resume()

    def _press_roll(self) -> None:
        if self.floor.waiting == [self.state.active]:
            self.floor.leave(self.state.active)
            self._begin_pause_again()
        deaf = isinstance(self.state.step, Ready) and self.deadline is not None
        if not self.floor and not deaf and not isinstance(self.state.step, Over):
            self._attempt(Roll())

    def _press_ok(self) -> None:
        if self.floor:
            self.floor.leave(self.floor.waiting[0])
            self._begin_pause_again()
        elif self.undone:
            self._resume()
        elif self.deadline == UNTIL_OK and not isinstance(self.state.step, MarbleRolled):
            self.deadline = None
        elif action := self.confirmable():
            self._attempt(action)

    def confirmable(self) -> Action | None:
        """What OK stands for now. It never cuts short a pause that is there for other people's cards."""
        state = self.state
        if isinstance(state.step, MarbleRolled):
            return Strike(tuple(self.verdict.hit))
        if self.deadline is not None:
            return None
        if isinstance(state.step, FireballDue | Tidy):
            return Proceed()
        if isinstance(state.step, Ready) and state.players[state.active].lying:
            return StandUp()
        routes = self.game.routes(state)
        return Move(routes[0].end) if len(routes) == 1 else None

    def _begin_pause_again(self) -> None:
        if self.deadline is not None:
            self._restart_pause()

    def _move(self, move: Move | Overrule, *, seen: bool = False) -> None:
        if rule := self.game.refusal(self.state, move):
            if not (seen and self._move_is_in_question()):  # what people tapped outranks the camera
                self.objection = Objection(rule, move.end, seen)
        elif move.end != self.game.board.dock or self.deadline is None:
            self._attempt(move)
        elif not seen:  # a seen one is found again when the pause ends, if the pawn is still there
            self._winning_move = move

    def _move_is_in_question(self) -> bool:
        return bool(self.objection and self.objection.place)

    def _attempt(self, action: Action) -> None:
        if rule := self.game.refusal(self.state, action):
            if not self._move_is_in_question():
                self.objection = Objection(rule)
            return
        step, verdict, deadline = self.state.step, self.verdict, self.deadline
        self.history.push(action)
        self._moved_on()
        if isinstance(action, Play | TradeToken | Proceed) and MarbleRolled in map(type, self.state.agenda):
            self.verdict = verdict  # a card played in between does not wipe it
        if isinstance(action, Play):
            self.floor.leave(action.seat)
        if isinstance(action, Roll) or (isinstance(step, Ready) and isinstance(action, Play)):
            self._before = self._settled
        # The picture that showed a move may also show the fireball that the move brings.
        done_with_picture = isinstance(action, Roll | Move | Overrule) or isinstance(step, Tidy)
        if done_with_picture and not isinstance(self.state.step, FireballDue):
            self._asked_at = self._clock()
        if isinstance(action, Declare):
            self.deadline = deadline  # declaring does not begin the turn
        else:
            self._restart_pause()

    def _undo(self) -> None:
        if len(self.history):
            self.history.undo()
            self._moved_on()
            self.undone = True

    def _resume(self) -> None:
        self._moved_on()
        self._before, self._asked_at = self._settled, self._clock()
        self._restart_pause()

    def _moved_on(self) -> None:
        self.revision += 1
        self.objection, self.deadline, self._winning_move = None, None, None
        self.verdict, self.undone = Verdict(), False

    def _restart_pause(self) -> None:
        if isinstance(self.state.step, MarbleRolled):
            # A touch that moves nothing cannot be seen, so the table gets a moment to object.
            seconds = self._delays.countdown if self.verdict.sure else 0
        else:
            seconds = pause_after(self.history.latest, self.game, self._delays)
        self.deadline = self._clock() + seconds if seconds else None
