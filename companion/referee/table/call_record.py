"""The record of one call by the camera: what it said, and what the players accepted."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto

from msgspec import Struct

from companion.referee.commands import Seat
from companion.referee.table.fireball_hits import Verdict
from companion.rules.state import HouseRules
from companion.rules.view import View

ASK = "ask"

CallAnswer = Mapping[str, str]  # by pawn: a place, "hit", "missed" or ASK. The kinds of call say more.


class CallKind(StrEnum):
    """The question that a call answers."""

    MOVE = auto()  # where the pawn that was due to move stopped
    FIREBALL = auto()  # who was hit
    PLACES = auto()  # where each pawn is, with " lying" after it if so
    HAND = auto()  # {"hand": "seen"}
    MARBLE = auto()  # {"marble": its name}


class Score(StrEnum):
    """How an answer compares with the players'."""

    RIGHT = auto()
    ASKED = auto()
    WRONG = auto()


class CallRecord(Struct, frozen=True, kw_only=True):
    """One call by the camera, with the players' answer. It holds no secret; the table test's has no game."""

    kind: CallKind
    said: CallAnswer
    accepted: CallAnswer | None = None  # None if the players have not said
    since: float  # the call rests on the readings after this time...
    until: float  # ...up to this one
    seats: tuple[Seat, ...] = ()  # without their names
    state: View | None = None
    house: HouseRules = HouseRules()


def score_of(answer: CallAnswer, accepted: CallAnswer) -> Score:
    """Compare an answer with the players'. One wrong part makes it wrong, whatever else was asked."""
    given = {subject: answer.get(subject, ASK) for subject in accepted}
    if any(given[subject] not in (ASK, right) for subject, right in accepted.items()):
        return Score.WRONG
    return Score.ASKED if ASK in given.values() else Score.RIGHT


def placed(place: str, *, lying: bool) -> str:
    """Word a pawn's place and pose as they stand in a `CallAnswer`."""
    return f"{place} lying" if lying else place


def hits_in(verdict: Verdict, seats: Sequence[Seat]) -> CallAnswer:
    """Put a verdict as an answer: "hit", "missed" or ASK for each pawn."""
    return {
        seat.pawn: ASK
        if number in verdict.doubtful | verdict.moot
        else "hit"
        if number in verdict.hit
        else "missed"
        for number, seat in enumerate(seats)
    }
