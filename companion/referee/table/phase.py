"""All that the observer remembers, as one immutable value, and how sightings and actions change it."""

import math
from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.commands import Seat
from companion.referee.table.evidence import UNSEEN, Evidence
from companion.referee.table.fireball_hits import MarbleRoll, a_marble_left
from companion.referee.table.misplaced_pieces import Baseline, MisplacedPawn
from companion.referee.table.move_detection import Progress
from companion.rules.actions import Declare, Move, Overrule, Proceed, Roll, StandUp, TradeToken
from companion.rules.history import Entry, History
from companion.rules.situation import mover
from companion.rules.state import State
from companion.rules.steps import FireballDue, Theft, Tidy
from companion.vision.sighting import CameraState, PawnSighting, Sighting

AT_REST = CameraState.STILL, CameraState.HAND


class RestoreCause(Enum):
    """Why play waits for every piece to be seen in its place."""

    UNDO = auto()
    RESUME = auto()  # after a power cut, a correction, a redo or a late card
    ACCIDENT = auto()


class Findings(Struct, frozen=True):
    """What the table showed when it last came to rest. It stays on the screen while a hand is at work."""

    misplaced: tuple[MisplacedPawn, ...] = ()
    empty_perches: tuple[str, ...] = ()
    jewel_astray: bool = False
    hand_in_the_way: bool = False
    progress: Progress | None = None  # of the move that is due
    asking: bool = False  # only the players can now say where the pawn went
    alarm: float | None = None  # the time at which there will be something to say, even if nothing stirs


class SeenMove(Struct, frozen=True):
    """A move that the camera called, and that carrying the pawn to another end would still replace."""

    before: Entry
    actions: int  # how many stood before it
    end: str
    at_origin: PawnSighting
    at_end: PawnSighting


class Phase(Struct, frozen=True):
    """What the observer carries from one look at the table to the next. Times are on the referee's clock."""

    asked_at: float  # a picture from before this time cannot show the act that is due
    camera_state: CameraState = CameraState.OFF
    last_rest: Evidence | None = None
    stirred_at: float = math.inf  # when the table last began to move
    marble_is_rolling: bool = False
    insisted_at: float | None = None  # when Roll was pressed with a move still due
    restoring: RestoreCause | None = None
    marble_roll: MarbleRoll | None = None  # seen, and not yet dealt with
    seen_move: SeenMove | None = None
    baseline: Baseline = Baseline()
    findings: Findings = Findings()

    @property
    def evidence(self) -> Evidence | None:
        """The table as it is now, or None while it moves or cannot be seen."""
        return self.last_rest if self.camera_state in AT_REST else None

    def after_sighting(self, seats: Sequence[Seat], sighting: Sighting) -> "Phase":
        """Return the phase with this sighting as its evidence, noting any marble that has rolled."""
        phase = replace(
            self, camera_state=sighting.camera_state, marble_is_rolling=sighting.marble_is_rolling
        )
        match sighting.camera_state:
            case CameraState.MOVING if self.evidence:
                # Players who are not being asked have had their answer, and are acting on it.
                insisted_at = self.insisted_at if self.findings.asking else None
                return replace(phase, stirred_at=sighting.time, insisted_at=insisted_at)
            case CameraState.MOVING:
                return phase
            case CameraState.LOST:
                return replace(phase, findings=Findings())
            case CameraState.OFF:  # anything may be done to the table meanwhile
                return replace(phase, findings=Findings(), last_rest=None, marble_roll=None, seen_move=None)
        before, now = self.last_rest, Evidence(seats, sighting)
        roll = MarbleRoll(seats, before, now) if before and self._shows_a_roll(before, sighting) else None
        baseline = self.baseline.with_marbles_found(sighting)
        return replace(phase, last_rest=now, marble_roll=roll or self.marble_roll, baseline=baseline)

    def after_action(self, history: History, now: float, *, seen: bool) -> "Phase":
        """Follow the latest action of the history. `seen` says that the observer itself called it."""
        before, action = history.entries[len(history) - 1], history.latest.action
        step = before.state.step
        phase = replace(self, findings=Findings())
        if not isinstance(action, TradeToken):  # which asks nothing of the table
            phase = replace(phase, restoring=None, insisted_at=None)
        match action, step:
            case Move(end) | Overrule(end), _:
                phase = phase._after_move(history, end, seen=seen)
            case (Declare() | StandUp(), _) | (Proceed(), Theft()):
                pass
            case Proceed(), FireballDue() | Tidy():
                phase = replace(phase, marble_roll=None, seen_move=None)
            case _:
                phase = phase.with_the_move_closed()
        if isinstance(action, Roll):  # a move is made after its roll
            return replace(phase, asked_at=now)
        # A pawn that has not followed its tap is pointed out at once.
        tapped = not seen and isinstance(action, Move | Overrule | StandUp)
        return replace(phase, asked_at=-math.inf) if tapped else phase

    def insisting(self, now: float) -> "Phase":
        """Ask for a reading now, and ask the players if it does not show the move."""
        return replace(self, insisted_at=now)

    def with_the_move_closed(self) -> "Phase":
        """Make the last move final, so that carrying the pawn to another end no longer replaces it."""
        return replace(self, seen_move=None)

    def restarted(self, restoring: RestoreCause | None = None) -> "Phase":
        """Forget what was under way, since the history has been wound back or play is picked up again."""
        return replace(
            self, restoring=restoring, insisted_at=None, marble_roll=None, seen_move=None, findings=Findings()
        )

    def trusting_the_players(self, state: State) -> "Phase":
        """Take the players' word that all is in order, and leave each piece alone until it moves."""
        baseline = self.baseline.with_everything(state, self.last_rest) if self.last_rest else self.baseline
        return replace(self.restarted(), baseline=baseline)

    def _shows_a_roll(self, before: Evidence, sighting: Sighting) -> bool:
        if self.stirred_at < self.asked_at:
            # A hand that came before the die was rolled may only have put down something round.
            return bool(sighting.flight and sighting.flight.was_followed)
        followed = self.marble_roll and self.marble_roll.flight
        return bool(sighting.flight or (not followed and a_marble_left(before.sighting, sighting)))

    def _after_move(self, history: History, end: str, *, seen: bool) -> "Phase":
        before, evidence, baseline = history.entries[len(history) - 1], self.evidence, self.baseline
        seat = mover(before.state)
        player, pawn = before.state.players[seat], evidence.pawns[seat] if evidence else UNSEEN
        move = SeenMove(before, len(history) - 1, end, baseline.looks_of(seat, player), pawn)
        if evidence and evidence.likeliest(seat) != player.place:  # a tap outranks the camera
            baseline = baseline.with_pawn(history.state, seat, pawn)
        return replace(self, seen_move=move if seen else None, baseline=baseline)
