"""A game looked back on: line by line, and in a few figures."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from companion.referee.views.event_log import tell
from companion.rules import events
from companion.rules.history import Entry
from companion.rules.steps import MarbleRolled
from companion.text import Message

TURNING_POINTS = (
    events.JewelTaken
    | events.JewelStolen
    | events.JewelDropped
    | events.JewelPickedUp
    | events.TheftFoiled
    | events.Won
)
TOLD = 5


class Line(Struct, frozen=True):
    turn: int
    seat: int  # whose turn it was
    message: Message


class Feats(Struct, frozen=True):
    fireballs: int
    hits_taken: int
    thefts: int
    cards: int


class Story(Struct, frozen=True):
    turning_points: tuple[Line, ...]  # the first, and the last few
    feats: tuple[Feats, ...]  # by seat


def chronicle(entries: Sequence[Entry]) -> list[Line]:
    return [line for line, event in _lines(entries) if not isinstance(event, events.TurnPassed)]


def story_of(entries: Sequence[Entry]) -> Story:
    lines = _lines(entries)
    points = [line for line, event in lines if isinstance(event, TURNING_POINTS)]
    done = Counter((type(event), getattr(event, "seat", None)) for _, event in lines)
    rolled = Counter(
        after.state.step.seat
        for before, after in pairwise(entries)
        if isinstance(after.state.step, MarbleRolled) and after.state.step not in before.state.agenda
    )
    feats = tuple(
        Feats(
            rolled[seat],
            done[events.Hit, seat],
            done[events.JewelStolen, seat],
            done[events.CardPlayed, seat],
        )
        for seat in range(len(entries[0].state.players))
    )
    return Story(tuple(points[:1] + points[1:][1 - TOLD :]), feats)


def _lines(entries: Sequence[Entry]) -> list[tuple[Line, events.Event]]:
    return [
        (Line(before.state.turn, before.state.active, tell(event)), event)
        for before, after in pairwise([entries[0], *entries])
        for event in after.events
    ]
