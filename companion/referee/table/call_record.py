"""One of the camera's calls, beside what the players made of it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto

from msgspec import Struct

from companion.referee.commands import Seat
from companion.referee.table.fireball_hits import Verdict
from companion.rules.state import HouseRules
from companion.rules.view import View

ASK = "ask"

Answer = Mapping[str, str]  # by pawn: a place, "hit", "missed" or ASK. The kinds of call say more.


class CallKind(StrEnum):
    """What the camera was to say."""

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
    """It holds no secret. The table test makes these too, with no game."""

    kind: CallKind
    said: Answer
    accepted: Answer | None = None  # None if the players have not said
    since: float  # the call rests on the readings after this time...
    until: float  # ...up to this one
    seats: tuple[Seat, ...] = ()  # without their names
    state: View | None = None
    house: HouseRules = HouseRules()


def score_of(answer: Answer, accepted: Answer) -> Score:
    given = {subject: answer.get(subject, ASK) for subject in accepted}
    if any(given[subject] not in (ASK, right) for subject, right in accepted.items()):
        return Score.WRONG
    return Score.ASKED if ASK in given.values() else Score.RIGHT


def placed(place: str, *, lying: bool) -> str:
    return f"{place} lying" if lying else place


def hits_in(verdict: Verdict, seats: Sequence[Seat]) -> Answer:
    return {
        seat.pawn: ASK
        if number in verdict.doubtful | verdict.moot
        else "hit"
        if number in verdict.hit
        else "missed"
        for number, seat in enumerate(seats)
    }
