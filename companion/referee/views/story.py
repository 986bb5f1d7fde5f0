"""A finished game in a few lines and figures."""

from collections import Counter
from itertools import pairwise

from msgspec import Struct

from companion.referee.views.event_log import Line, lines_at
from companion.rules import events
from companion.rules.history import History
from companion.rules.steps import MarbleRolled

TURNING_POINTS = (
    events.JewelTaken
    | events.JewelStolen
    | events.JewelDropped
    | events.JewelPickedUp
    | events.TheftFoiled
    | events.Won
)
TOLD = 5  # turning points on the last screen
FEAT_ICONS = {"fireballs": "fireball", "hits_taken": "marble", "thefts": "theft", "cards": "card"}


class Feats(Struct, frozen=True):
    """How often one player did each thing."""

    fireballs: int
    hits_taken: int
    thefts: int
    cards: int


class Story(Struct, frozen=True):
    """What the last screen tells of a game."""

    turning_points: tuple[Line, ...]  # the first, and the last few
    feats: tuple[Feats, ...]  # by seat


def story_of(history: History) -> Story:
    entries = history.entries[: len(history) + 1]
    lines = [line for number in range(len(entries)) for line in lines_at(entries, number)]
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
