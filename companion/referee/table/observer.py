"""What has happened on the table. The observer makes calls, and the match acts on them."""

import math
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.commands import Seat
from companion.referee.table.evidence import UNSEEN, Evidence
from companion.referee.table.fireball_hits import MarbleRoll, Verdict, a_marble_left
from companion.referee.table.misplaced_pieces import MisplacedPawn, MisplacedPieces, jewel_is_astray
from companion.referee.table.move_detection import MoveStage, Progress, progress_of
from companion.rules.actions import Action, Declare, Move, Overrule, Proceed, Roll, StandUp, TradeToken
from companion.rules.history import Entry, History
from companion.rules.situation import fireball_under_way, marble_may_roll, mover
from companion.rules.state import State
from companion.rules.steps import FireballDue, MarbleRolled, Over, Ready, Rolled, Theft, Tidy
from companion.vision.sighting import CameraState, PawnSighting, Sighting

MAY_GO_ON_S = 1.75  # a pawn on one end may be on its way to another: with the time to settle, two seconds
READING_S = 1.2  # how long a reading that was insisted on may take before the players are asked


class RestoreCause(Enum):
    """Why play waits for every piece to be seen in its place."""

    UNDO = auto()
    RESUME = auto()  # after a power cut, a correction, a redo or a late card
    ACCIDENT = auto()


class MarbleJudged(Struct, frozen=True):
    """The fireball that was due has been rolled."""

    verdict: Verdict
    since: float  # the times of the readings before and after
    until: float


class MoveWithdrawn(Struct, frozen=True):
    """The pawn has left the end at which its move was accepted."""

    actions: int  # how many still stand


class AllInPlace(Struct, frozen=True):
    """The table matches the game again."""


Call = Move | StandUp | Proceed | MarbleJudged | MoveWithdrawn | AllInPlace


class _Revisable(Struct, frozen=True):
    before: Entry
    actions: int
    end: str
    at_origin: PawnSighting
    at_end: PawnSighting


class Findings(Struct, frozen=True):
    """What the table showed when it last came to rest. It stays up while a hand is at work."""

    misplaced: tuple[MisplacedPawn, ...] = ()
    empty_perches: tuple[str, ...] = ()
    jewel_astray: bool = False
    hand_in_the_way: bool = False
    progress: Progress | None = None  # of the move that is due
    alarm: float | None = None  # when there will be something to say, even if nothing stirs


class Observer:
    """Compares each sighting with the game, and says what has happened on the table."""

    def __init__(self, seats: Sequence[Seat], clock: Callable[[], float]) -> None:
        self.camera_state = CameraState.OFF
        self.findings = Findings()
        self.restoring: RestoreCause | None = None
        self.insisted_at: float | None = None  # Roll was pressed with a move still due
        self._seats = seats
        self._clock = clock
        self._pieces = MisplacedPieces()
        self._settled: Evidence | None = None
        self._marble_roll: MarbleRoll | None = None
        self._asked_at = clock()
        self._stirred_at = math.inf  # when the table last began to move
        self._revisable: _Revisable | None = None

    @property
    def evidence(self) -> Evidence | None:
        """The table as it is now."""
        return self._settled if self.camera_state in (CameraState.STILL, CameraState.HAND) else None

    @property
    def is_asking(self) -> bool:
        """Whether only the players can now say where the pawn went."""
        if self.evidence and self.findings.progress and self.findings.progress.stage is MoveStage.CONTESTED:
            return True
        if self.insisted_at is None:
            return False
        if self.evidence:
            return not self.findings.progress or self.findings.progress.stage in (
                MoveStage.UNSURE,
                MoveStage.COVERED,
                MoveStage.FALLEN,
            )
        return self.camera_state is not CameraState.MOVING or self._clock() >= self.insisted_at + READING_S

    def see(self, sighting: Sighting) -> None:
        if self.evidence and sighting.camera_state is CameraState.MOVING and not self.is_asking:
            self.insisted_at = None  # they have had their answer, and are acting on it
        if self.evidence and sighting.camera_state is CameraState.MOVING:
            self._stirred_at = sighting.time
        self.camera_state = sighting.camera_state
        if sighting.camera_state in (CameraState.STILL, CameraState.HAND):
            before, self._settled = self._settled, Evidence(self._seats, sighting)
            followed = self._marble_roll and self._marble_roll.flight
            # A hand that came before the die was rolled may only have put down something round.
            if self._stirred_at < self._asked_at and not (sighting.flight and sighting.flight.was_followed):
                return
            if before and (sighting.flight or (not followed and a_marble_left(before.sighting, sighting))):
                self._marble_roll = MarbleRoll(self._seats, before, self._settled)
        elif sighting.camera_state is not CameraState.MOVING:
            self.findings = Findings()
        if sighting.camera_state is CameraState.OFF:  # anything may be done to the table meanwhile
            self._settled = self._marble_roll = self._revisable = None

    def insist(self) -> None:
        """Ask for a reading now, and ask the players if it does not show the move."""
        self.insisted_at = self._clock()

    def close_the_move(self) -> None:
        """From now on, carrying the pawn to another end no longer replaces its move."""
        self._revisable = None

    def note(self, action: Action, before: Entry, history: History, *, seen: bool) -> None:
        """Call after each action. `seen` says that it was one of our own calls."""
        self.findings = Findings()
        if not isinstance(action, TradeToken):  # which asks nothing of the table
            self.restoring = self.insisted_at = None
        step, evidence = before.state.step, self.evidence
        if isinstance(action, Move | Overrule):
            seat = mover(before.state)
            pawn = evidence.pawns[seat] if evidence else UNSEEN
            at_origin = self._pieces.as_last_seen(seat, before.state.players[seat])
            self._revisable = (
                _Revisable(before, len(history) - 1, action.end, at_origin, pawn) if seen else None
            )
            if evidence and evidence.likeliest(seat) != before.state.players[seat].place:
                self._pieces.excuse_pawn(history.state, pawn, seat)  # a tap outranks the camera
        elif not isinstance(action, Declare | StandUp) and (type(action), type(step)) != (Proceed, Theft):
            self.close_the_move()
        if isinstance(step, FireballDue | Tidy) and isinstance(action, Proceed):
            self._marble_roll = None
        if isinstance(action, Roll):  # a move is made after its roll
            self._asked_at = self._clock()
        elif not seen and isinstance(action, Move | Overrule | StandUp):
            self._asked_at = -math.inf  # a pawn that has not followed its tap is pointed out at once

    def start_again(self, restoring: RestoreCause | None) -> None:
        """After the history has been wound back, or play has been picked up again."""
        self.findings = Findings()
        self.restoring, self.insisted_at, self._marble_roll, self._revisable = restoring, None, None, None

    def skip(self, state: State) -> None:
        """The players say that all is in order, so each piece is left alone until it moves."""
        if self._settled:
            self._pieces.excuse_all(state, self._settled)
        self.start_again(None)

    def call(self, history: History, *, waiting: bool) -> Call | None:
        """`waiting` says that a wait for cards is under way."""
        evidence, state = self.evidence, history.state
        self._find(alarm=None)
        if not evidence:
            if self.insisted_at is not None and not self.is_asking:
                self._find(alarm=self.insisted_at + READING_S)
            return None
        if isinstance(state.step, Over | MarbleRolled):
            return None
        if (
            self._marble_roll
            and not self.restoring
            and (call := self._after_marble(self._marble_roll, history, evidence))
        ):
            return call
        if not self.restoring and not self._marble_roll and (call := self._withdrawn_move(history, evidence)):
            return call
        if not self.restoring and evidence.sighting.time <= self._asked_at and self.insisted_at is None:
            return None
        self._look_for_misplaced(history, evidence)
        if self.restoring or isinstance(state.step, Tidy):
            done = self._is_tidy(history, evidence)
            return None if not done else AllInPlace() if self.restoring else Proceed()
        if self.findings.misplaced:
            return None
        if history.game.routes(state):
            return self._follow_move(history, evidence)
        return StandUp() if not waiting and self._has_stood_up(state, evidence) else None

    def _after_marble(self, marble_roll: MarbleRoll, history: History, evidence: Evidence) -> Call | None:
        game, state = history.game, history.state
        if isinstance(state.step, FireballDue):
            verdict = marble_roll.verdict(game, state.players, must_fall=state.variants.must_fall)
            return MarbleJudged(verdict, *marble_roll.times)
        if marble_roll.may_be_a_foreign_object:  # too little to go on, with no fireball due
            self._marble_roll = None
            return None
        if isinstance(state.step, Rolled) and fireball_under_way(state) and not game.routes(state):
            return Proceed()  # too late for a Reroll
        at_summit = game.routes(state) and evidence.likeliest(mover(state)) == game.board.summit
        if isinstance(state.step, Tidy):
            self._marble_roll = None
        elif not marble_may_roll(state) and not (at_summit and state.jewel.with_idol):
            sighting = evidence.sighting
            if marble_roll.flight and (
                self._pieces.marbles(sighting)
                or (marble_roll.flight.was_followed and self._pieces.a_marble_is_loose(sighting))
            ):
                self.restoring = RestoreCause.ACCIDENT
                self.close_the_move()
            else:
                self._marble_roll = None
        return None

    def _withdrawn_move(self, history: History, evidence: Evidence) -> MoveWithdrawn | None:
        move = self._revisable
        if not move or history.game.routes(history.state):
            return None
        pawn = evidence.pawns[mover(move.before.state)]
        if pawn.moved_since(move.at_end) is False:
            return None
        now = progress_of(move.before.game, move.before.state, evidence, UNSEEN)
        gone = now.stage is MoveStage.UNSURE and move.at_end.outline and move.end not in pawn.places
        walked = (
            now.stage in (MoveStage.NOT_YET, MoveStage.MIDWAY, MoveStage.ARRIVED, MoveStage.PASSING)
            and now.place != move.end
        )
        knocked_over = not evidence.may_be(mover(move.before.state), lying=False)
        if knocked_over or not (gone or walked):
            return None
        self._pieces.excuse_pawn(move.before.state, move.at_origin, mover(move.before.state))
        return MoveWithdrawn(move.actions)

    def _look_for_misplaced(self, history: History, evidence: Evidence) -> None:
        game, state, sighting = history.game, history.state, evidence.sighting
        if self._marble_roll and not self.restoring:
            return  # the marble's work, which is about to be judged
        about_to_move = game.routes(state) or (
            isinstance(state.step, Ready) and state.players[state.active].lying
        )
        home = state.players[state.active].place
        exempt = [mover(state)] if about_to_move else []
        if self.restoring is RestoreCause.UNDO or (
            self._marble_roll and self._marble_roll.was_knocked(mover(state))
        ):
            exempt = []
        elif not game.routes(state) and evidence.place_of(state.active, [home]) != home:
            exempt = []  # it may stand up, but not wander off
        misplaced = self._pieces.pawns(game.board, state, evidence, exempt)
        self._find(
            misplaced=misplaced,
            empty_perches=self._pieces.marbles(sighting),
            hand_in_the_way=self._hides_what_matters(history, evidence, misplaced=bool(misplaced)),
            jewel_astray=not game.routes(state) and jewel_is_astray(game.board, state, evidence),
        )
        if not self.restoring and not isinstance(state.step, Tidy):
            self._pieces.note_calm(sighting)

    def _hides_what_matters(self, history: History, evidence: Evidence, *, misplaced: bool) -> bool:
        state = history.state
        if self.restoring or misplaced or isinstance(state.step, Tidy | FireballDue):
            return bool(evidence.sighting.covered)
        seat, ends = mover(state), [route.end for route in history.game.routes(state)]
        awaited = ends or state.players[seat].lying
        return bool(awaited) and evidence.covers([state.players[seat].place, evidence.likeliest(seat), *ends])

    def _is_tidy(self, history: History, evidence: Evidence) -> bool:
        state, step = history.state, history.state.step
        if self.restoring is RestoreCause.UNDO:
            awaited: Sequence[int] = state.playing
        elif self.findings.empty_perches or self._pieces.a_marble_is_loose(evidence.sighting):
            return False
        else:
            awaited = step.pawns if isinstance(step, Tidy) else ()

        def is_there(seat: int) -> bool:
            hidden = evidence.may_be_hidden_on(seat, state.players[seat].place, history.game.board)
            return hidden or self._pieces.confirms(state, evidence, seat)

        return (
            not self.findings.misplaced and not self.findings.hand_in_the_way and all(map(is_there, awaited))
        )

    def _follow_move(self, history: History, evidence: Evidence) -> Move | None:
        state = history.state
        at_origin = self._pieces.as_last_seen(mover(state), state.players[mover(state)])
        now = progress_of(history.game, state, evidence, at_origin)
        self._find(progress=now)
        insisted = self.insisted_at is not None
        if now.stage in (MoveStage.PASSING, MoveStage.VANISHED) and not insisted:
            due = evidence.sighting.time + MAY_GO_ON_S
            if self._clock() < due:
                self._find(alarm=due)
                return None
        called = now.stage in (MoveStage.ARRIVED, MoveStage.PASSING, MoveStage.VANISHED, MoveStage.ILLEGAL)
        return (
            Move(now.place)
            if now.place and (called or (insisted and now.stage is MoveStage.MIDWAY))
            else None
        )

    def _has_stood_up(self, state: State, evidence: Evidence) -> bool:
        player, pawn = state.players[state.active], evidence.pawns[state.active]
        if not (isinstance(state.step, Ready) and player.lying) or evidence.covers([player.place]):
            return False
        lain = self._pieces.as_last_seen(state.active, player)
        if pawn.stirred_since(lain) is False:
            return False
        crowded = len(state.seats_on(player.place)) > 1
        may_stand = crowded or evidence.may_be(state.active, lying=False)
        return pawn.standing is True or bool(pawn.moved_since(lain) and may_stand)

    def _find(self, **changes: Any) -> None:
        self.findings = replace(self.findings, **changes)
