"""Making a recorded call again with today's code, for `vulkar replay` and the table test."""

from collections.abc import Sequence

from companion.referee.commands import Seat
from companion.referee.public_state import without_secrets
from companion.referee.table.call_record import ASK, CallAnswer, CallKind, CallRecord, hits_in, placed
from companion.referee.table.evidence import Evidence
from companion.referee.table.observer import MarbleJudged, step
from companion.referee.table.phase import Phase
from companion.rules.actions import Move
from companion.rules.board import Board
from companion.rules.game import Game
from companion.rules.situation import mover
from companion.vision.sighting import CameraState, Sighting


def answer_to(call: CallRecord, board: Board, sightings: Sequence[Sighting]) -> CallAnswer:
    """Return what the referee now answers to a recorded call, given new sightings of its pictures."""
    settled = [each for each in sightings if each.camera_state in (CameraState.STILL, CameraState.HAND)]
    answer: CallAnswer = {}
    if settled and call.kind in (CallKind.MOVE, CallKind.FIREBALL):
        answer = _refereed(call, board, settled)
    elif settled:
        answer = plainly_seen(call.kind, settled[-1], call.accepted or call.said)
    return {subject: answer.get(subject, ASK) for subject in call.said}


def plainly_seen(kind: CallKind, sighting: Sighting, expected: CallAnswer) -> CallAnswer:
    """Answer a call that has no move or fireball to judge. What is `expected` wins a doubt."""
    if kind is CallKind.HAND:
        return {"hand": "seen" if sighting.camera_state is CameraState.HAND else "unseen"}
    if kind is CallKind.MARBLE:
        return {"marble": (sighting.flight and sighting.flight.streaks[0].marble) or ASK}
    evidence, answer = Evidence([Seat(pawn) for pawn in expected], sighting), {}
    for seat, (pawn, placing) in enumerate(expected.items()):
        wanted, _, pose = placing.partition(" ")
        place, lying = (
            evidence.place_of(seat, {wanted}),
            bool(pose) == evidence.may_be(seat, lying=bool(pose)),
        )
        answer[pawn] = placed(place, lying=lying) if place and not evidence.covers([place]) else ASK
    return answer


def _refereed(call: CallRecord, board: Board, settled: Sequence[Sighting]) -> CallAnswer:
    if call.state is None:
        raise ValueError("a call has no position")
    state, now = without_secrets(call.state), settled[0].time
    phase = Phase(now).after_sighting(call.seats, settled[0])
    seat = mover(state) if call.kind is CallKind.MOVE else None
    if seat is None or (phase.evidence and phase.evidence.likeliest(seat) == state.players[seat].place):
        phase = phase.trusting_the_players(state)  # all was in order then, whatever today's code makes of it
    for sighting in settled[1:]:
        phase = phase.after_sighting(call.seats, sighting)
    match step(phase.insisting(now), Game(board, {}, call.house), state, now).call:
        case Move(end) if seat is not None:
            return {call.seats[seat].pawn: end}
        case MarbleJudged(verdict):
            return hits_in(verdict, call.seats)
    return {}
