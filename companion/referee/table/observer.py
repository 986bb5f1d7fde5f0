"""Deciding what has happened on the table. `step` makes the calls, and the match acts on them."""

from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.table.evidence import UNSEEN, Evidence
from companion.referee.table.fireball_hits import MarbleRoll, Verdict
from companion.referee.table.misplaced_pieces import jewel_is_astray
from companion.referee.table.move_detection import MoveStage, progress_of
from companion.referee.table.phase import Phase, RestoreCause
from companion.rules.actions import Move, Proceed, StandUp
from companion.rules.game import Game
from companion.rules.situation import fireball_under_way, marble_may_roll, mover
from companion.rules.state import State
from companion.rules.steps import FireballDue, MarbleRolled, Over, Ready, Rolled, Tidy
from companion.vision.sighting import CameraState

# A pawn on one end may be on its way to another. Waiting longer spares more moves from being
# replaced, and holds up the next player. With the time to settle, this makes two seconds.
MAY_GO_ON_S = 1.75
# How long a reading that was insisted on may take. Raising it asks the players less often, but later.
READING_S = 1.2
# How long a doubt about a pawn that has been put back may hold play up. Raising it gives the players
# longer to straighten the pawn, and keeps them waiting when it was the camera that misread it.
DOUBTFUL_PAWN_S = 2.0
# By what factor the odds that a stirred pawn is upright must rise, for it to have stood up. Raising it
# needs OK pressed more often, and lets fewer changes of light pass for standing up.
STOOD_UP_ODDS = 3.0

_NEEDS_THE_PLAYERS = MoveStage.UNSURE, MoveStage.COVERED, MoveStage.FALLEN
_MAY_GO_ON = MoveStage.PASSING, MoveStage.VANISHED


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


class Observation(NamedTuple):
    """The observer's next phase, which holds its findings, and what it calls, if anything."""

    phase: Phase
    call: Call | None = None


def step(phase: Phase, game: Game, state: State, now: float) -> Observation:
    """Compare the phase's evidence with the game. The same arguments always give the same result."""
    phase, call = _look(_finding(phase, alarm=None), game, state, now)
    return Observation(_finding(phase, asking=_must_ask(phase, now)), call)


def _look(phase: Phase, game: Game, state: State, now: float) -> Observation:
    if not (evidence := phase.evidence):
        if phase.insisted_at is not None and not _must_ask(phase, now):
            phase = _finding(phase, alarm=phase.insisted_at + READING_S)
        return Observation(phase)
    if isinstance(state.step, Over | MarbleRolled):
        return Observation(phase)
    call: Call | None = None
    if phase.marble_roll and not phase.restoring:
        phase, call = _explain_marble(phase, phase.marble_roll, game, state, evidence)
    if not (call or phase.marble_roll or phase.restoring):
        phase, call = _check_last_move(phase, game, state, evidence)
    is_old = evidence.sighting.time <= phase.asked_at and phase.insisted_at is None
    if call or (is_old and not phase.restoring):
        return Observation(phase, call)
    if phase.restoring or not phase.marble_roll:  # otherwise it is the marble's work, soon to be judged
        phase = _survey(phase, game, state, evidence)
    return _call_what_is_due(phase, game, state, evidence, now)


def _call_what_is_due(phase: Phase, game: Game, state: State, evidence: Evidence, now: float) -> Observation:
    if phase.restoring or isinstance(state.step, Tidy):
        done = AllInPlace() if phase.restoring else Proceed()
        if (doubted := _pawns_awaited(phase, game, state, evidence)) is None:
            return Observation(phase)
        if doubted and now < (due := evidence.sighting.time + DOUBTFUL_PAWN_S):
            return Observation(_finding(phase, alarm=due))
        for seat in doubted:
            phase = replace(phase, baseline=phase.baseline.with_pawn(state, seat, evidence.pawns[seat]))
        return Observation(phase, done)
    if misplaced := phase.findings.misplaced:
        felled = any(pawn.lying and not state.players[pawn.seat].lying for pawn in misplaced)
        if not (felled and isinstance(state.step, FireballDue)):
            return Observation(phase)
        # No marble was seen, but one was due and pawns have fallen: only the players can say why.
        seats = frozenset(pawn.seat for pawn in misplaced)
        return Observation(phase, MarbleJudged(Verdict(seats, seats), phase.asked_at, evidence.sighting.time))
    if game.routes(state):
        return _follow_move(phase, game, state, evidence, now)
    return Observation(phase, StandUp() if _has_stood_up(phase, state, evidence) else None)


def _must_ask(phase: Phase, now: float) -> bool:
    progress = phase.findings.progress
    if phase.evidence and progress and progress.stage is MoveStage.CONTESTED:
        return True
    if phase.insisted_at is None:
        return False
    if phase.evidence:
        return not progress or progress.stage in _NEEDS_THE_PLAYERS
    return phase.camera_state is not CameraState.MOVING or now >= phase.insisted_at + READING_S


def _explain_marble(phase: Phase, roll: MarbleRoll, game: Game, state: State, now: Evidence) -> Observation:
    """Decide whether a marble was the fireball, one rolled a little early, an accident, or nothing."""
    if isinstance(state.step, FireballDue):
        verdict = roll.verdict(game, state.players, must_fall=state.variants.must_fall)
        return Observation(phase, MarbleJudged(verdict, *roll.times))
    dismissed = Observation(replace(phase, marble_roll=None))
    if roll.may_be_a_foreign_object or isinstance(state.step, Tidy):
        return dismissed
    if isinstance(state.step, Rolled) and fireball_under_way(state) and not game.routes(state):
        return Observation(phase, Proceed())  # too late for a Reroll
    at_summit = game.routes(state) and now.likeliest(mover(state)) == game.board.summit
    if marble_may_roll(state) or (at_summit and state.jewel.with_idol):
        return Observation(phase)
    baseline, flight = phase.baseline, roll.flight
    if flight and (
        baseline.empty_perches(now.sighting)
        or (flight.was_followed and baseline.a_marble_is_loose(now.sighting))
    ):
        return Observation(replace(phase, restoring=RestoreCause.ACCIDENT, seen_move=None))
    return dismissed


def _check_last_move(phase: Phase, game: Game, state: State, evidence: Evidence) -> Observation:
    """Withdraw the move that was last called, if its pawn has since been carried elsewhere."""
    if not (move := phase.seen_move) or game.routes(state):
        return Observation(phase)
    before, seat = move.before.state, mover(move.before.state)
    pawn = evidence.pawns[seat]
    if pawn.moved_since(move.at_end) is False or not evidence.may_be(seat, lying=False):
        return Observation(phase)
    now = progress_of(move.before.game, before, evidence, UNSEEN)
    gone = now.stage is MoveStage.UNSURE and move.at_end.outline and move.end not in pawn.places
    on_its_way = now.stage in (MoveStage.NOT_YET, MoveStage.MIDWAY, MoveStage.ARRIVED, MoveStage.PASSING)
    if not (gone or (on_its_way and now.place != move.end)):
        return Observation(phase)
    baseline = phase.baseline.with_pawn(before, seat, move.at_origin)
    return Observation(replace(phase, baseline=baseline), MoveWithdrawn(move.actions))


def _survey(phase: Phase, game: Game, state: State, evidence: Evidence) -> Phase:
    """Find the pieces that are out of place, and whether a hand hides one that matters."""
    sighting, seat = evidence.sighting, mover(state)
    player, ends = state.players[seat], [route.end for route in game.routes(state)]
    standing_up = isinstance(state.step, Ready) and player.lying
    may_move = bool(ends) or (standing_up and evidence.place_of(seat, [player.place]) == player.place)
    knocked = phase.marble_roll and phase.marble_roll.was_knocked(seat)
    exempt = [seat] if may_move and not knocked and phase.restoring is not RestoreCause.UNDO else []
    baseline, misplaced = phase.baseline.check(game.board, state, evidence, exempt)
    if phase.restoring or misplaced or isinstance(state.step, Tidy | FireballDue):
        hidden = bool(sighting.covered)
    else:
        hidden = bool(ends or player.lying) and evidence.covers(
            [player.place, evidence.likeliest(seat), *ends]
        )
    if not (phase.restoring or isinstance(state.step, Tidy)):
        baseline = replace(baseline, loose_marbles=sighting.loose_marbles)
    return _finding(
        replace(phase, baseline=baseline),
        misplaced=misplaced,
        empty_perches=baseline.empty_perches(sighting),
        hand_in_the_way=hidden,
        jewel_astray=not ends and jewel_is_astray(game.board, state, evidence),
    )


def _pawns_awaited(phase: Phase, game: Game, state: State, evidence: Evidence) -> set[int] | None:
    """Return the seats whose pawns may be back but are not confirmed, or None if more is amiss than that."""
    findings, baseline = phase.findings, phase.baseline
    if phase.restoring is RestoreCause.UNDO:
        awaited = tuple(state.playing)
    elif findings.empty_perches or baseline.a_marble_is_loose(evidence.sighting):
        return None
    else:
        awaited = state.step.pawns if isinstance(state.step, Tidy) else ()
    doubted = {pawn.seat for pawn in findings.misplaced} | {
        seat
        for seat in awaited
        if not evidence.may_be_hidden_on(seat, state.players[seat].place, game.board)
        and not baseline.confirms(state, evidence, seat)
    }
    may_be_back = all(evidence.may_be_back(seat, state) for seat in doubted)
    return doubted if may_be_back and not findings.hand_in_the_way else None


def _follow_move(phase: Phase, game: Game, state: State, evidence: Evidence, now: float) -> Observation:
    seat, insisted = mover(state), phase.insisted_at is not None
    progress = progress_of(game, state, evidence, phase.baseline.looks_of(seat, state.players[seat]))
    phase, due = _finding(phase, progress=progress), evidence.sighting.time + MAY_GO_ON_S
    if progress.stage in _MAY_GO_ON and not insisted and now < due:
        return Observation(_finding(phase, alarm=due))
    has_stopped = progress.stage in (MoveStage.ARRIVED, MoveStage.ILLEGAL, *_MAY_GO_ON)
    called = has_stopped or (insisted and progress.stage is MoveStage.MIDWAY)
    return Observation(phase, Move(progress.place) if called and progress.place else None)


def _has_stood_up(phase: Phase, state: State, evidence: Evidence) -> bool:
    player, pawn = state.players[state.active], evidence.pawns[state.active]
    if not (isinstance(state.step, Ready) and player.lying) or evidence.covers([player.place]):
        return False
    lain = phase.baseline.looks_of(state.active, player)
    if pawn.stirred_since(lain) is False:
        return False
    crowded = len(state.seats_on(player.place)) > 1
    may_stand = crowded or evidence.may_be(state.active, lying=False)
    has_risen = pawn.upright * (1 - lain.upright) > STOOD_UP_ODDS * lain.upright * (1 - pawn.upright)
    return pawn.standing is True or bool(may_stand and (pawn.moved_since(lain) or has_risen))


def _finding(phase: Phase, **changes: Any) -> Phase:
    return replace(phase, findings=replace(phase.findings, **changes))
