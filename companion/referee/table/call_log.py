"""Noting which of the camera's calls were questioned or corrected, and what the players settled on."""

import math
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.commands import Seat
from companion.referee.table.call_record import ASK, CallAnswer, CallKind, CallRecord, hits_in, placed
from companion.referee.table.evidence import UNSEEN
from companion.referee.table.fireball_hits import Verdict
from companion.referee.table.move_detection import MoveStage
from companion.referee.table.observer import MarbleJudged
from companion.referee.table.phase import Phase
from companion.rules.actions import Action, Move, Overrule, Placing, Proceed, Reposition, Roll, Strike
from companion.rules.history import Entry, History
from companion.rules.situation import mover
from companion.rules.steps import FireballDue
from companion.rules.view import view_of
from companion.vision.sighting import PawnSighting

KEPT = 8  # Calls that stay open to correction. More records later corrections, and each view carries more
NAMES_A_PLACE = MoveStage.MIDWAY, MoveStage.ARRIVED, MoveStage.PASSING, MoveStage.VANISHED, MoveStage.ILLEGAL


class _Call(Struct):
    number: int
    position: Entry
    record: CallRecord
    pawn: PawnSighting  # the one that moved, as it then looked
    doubted: bool


class CallLog:
    """The latest calls of one match. Each stays open to correction until it is crowded out."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        self._seats = tuple(Seat(seat.pawn) for seat in seats)
        self._calls: list[_Call] = []
        self._numbers = count()
        self._rolled_after = -math.inf  # the time of the last reading before the die was rolled

    @property
    def doubted(self) -> Mapping[int, CallRecord]:
        return {call.number: call.record for call in self._calls if call.doubted}

    def note_action(self, action: Action, history: History, phase: Phase, *, seen: bool) -> None:
        """Note what an action says of the camera's calls. Call this before the action is applied."""
        match action:
            case Roll() if phase.evidence:
                self._rolled_after = phase.evidence.sighting.time
            case Move(end) | Overrule(end):
                self._note_move(end, history, phase, seen=seen, overruled=isinstance(action, Overrule))
            case Proceed() if isinstance(history.state.step, FireballDue) and not seen:
                self._open(CallKind.FIREBALL, history, phase, {seat.pawn: ASK for seat in self._seats})
            case Strike(hit) if call := self._latest(CallKind.FIREBALL, history):
                self._accept(call, hits_in(Verdict(frozenset(hit)), self._seats))
            case Reposition() if self._calls and self._calls[-1].record.kind is CallKind.FIREBALL:
                self._accept(self._calls[-1], None)  # something was wrong with it, though not said what
            case Reposition(placings):
                for placing in placings:
                    self._note_correction(placing, phase)

    def note_question(self, history: History, phase: Phase) -> None:
        if phase.findings.asking and not self._latest(CallKind.MOVE, history):
            self._open(CallKind.MOVE, history, phase, {self._mover(history): ASK})

    def note_verdict(self, judged: MarbleJudged, history: History, phase: Phase) -> None:
        said = hits_in(judged.verdict, self._seats)
        self._open(
            CallKind.FIREBALL,
            history,
            phase,
            said,
            doubted=not judged.verdict.sure,
            since=judged.since,
            until=judged.until,
        )

    def note_skip(self, history: History, phase: Phase) -> None:
        """Note that the players overruled the camera, which had found pawns misplaced."""
        misplaced, players = phase.findings.misplaced, history.state.players
        if misplaced and not phase.restoring:
            said = {
                self._seats[p.seat].pawn: placed(p.seen, lying=p.lying) if p.seen else ASK for p in misplaced
            }
            accepted = {
                self._seats[p.seat].pawn: placed(players[p.seat].place, lying=players[p.seat].lying)
                for p in misplaced
            }
            self._open(CallKind.PLACES, history, phase, said, accepted=accepted)

    def note_undo(self, history: History) -> None:
        """Withdraw the players' answer to the call behind the latest action. Call this before undoing it."""
        action = history.latest.action
        kind = CallKind.FIREBALL if isinstance(action, Strike) else CallKind.MOVE
        before = History(history.entries, len(history) - 1)
        if isinstance(action, Move | Overrule | Strike) and (call := self._latest(kind, before)):
            self._accept(call, None)

    def _note_move(self, end: str, history: History, phase: Phase, *, seen: bool, overruled: bool) -> None:
        name, progress = self._mover(history), phase.findings.progress
        earlier, is_seen_there = self._latest(CallKind.MOVE, history), progress and progress.place == end
        if earlier and earlier.doubted and not ((seen or is_seen_there) and self._has_moved(earlier, phase)):
            self._accept(earlier, {name: end})
        elif seen:
            self._open(CallKind.MOVE, history, phase, {name: end}, doubted=False, accepted={name: end})
        elif progress and progress.stage is not MoveStage.NOT_YET:  # some people tap first, and then move
            said = progress.place if progress.place and progress.stage in NAMES_A_PLACE else ASK
            self._open(
                CallKind.MOVE,
                history,
                phase,
                {name: said},
                doubted=said != end or overruled,
                accepted={name: end},
            )

    def _note_correction(self, placing: Placing, phase: Phase) -> None:
        """Count a corrected pawn as the camera's mistake, but only if it has stood still since the call."""
        name = self._seats[placing.seat].pawn
        moves = (c for c in reversed(self._calls) if c.record.kind is CallKind.MOVE and name in c.record.said)
        if (call := next(moves, None)) and not self._has_moved(call, phase):
            self._accept(call, {name: placing.place})

    def _latest(self, kind: CallKind, history: History) -> _Call | None:
        """Return the latest call on the move that is due, or on the fireball that is being judged."""
        turn = [
            entry
            for entry in history.entries[: len(history) + 1][-KEPT:]
            if entry.state.turn == history.state.turn
        ]
        positions = turn[-1:] if kind is CallKind.MOVE else turn
        calls = (call for call in reversed(self._calls) if call.record.kind is kind)
        return next((call for call in calls if any(call.position is entry for entry in positions)), None)

    @staticmethod
    def _has_moved(call: _Call, phase: Phase) -> bool:
        evidence = phase.evidence
        return not evidence or bool(evidence.pawns[mover(call.position.state)].moved_since(call.pawn))

    def _mover(self, history: History) -> str:
        return self._seats[mover(history.state)].pawn

    def _open(
        self,
        kind: CallKind,
        history: History,
        phase: Phase,
        said: CallAnswer,
        *,
        doubted: bool = True,
        **fields: Any,
    ) -> None:
        if not (evidence := phase.evidence):
            return
        fields = {"since": self._rolled_after, "until": evidence.sighting.time} | fields
        record = CallRecord(
            kind=kind,
            said=said,
            seats=self._seats,
            state=view_of(history.state),
            house=history.game.house,
            **fields,
        )
        pawn = evidence.pawns[mover(history.state)] if kind is CallKind.MOVE else UNSEEN
        self._calls = [
            *self._calls[1 - KEPT :],
            _Call(next(self._numbers), history.latest, record, pawn, doubted),
        ]

    @staticmethod
    def _accept(call: _Call, accepted: CallAnswer | None) -> None:
        call.record = replace(call.record, accepted=accepted)
        call.doubted |= accepted != call.record.said
