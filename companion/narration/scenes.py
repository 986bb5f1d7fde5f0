"""The great moments of a game. Each gets one short scene and one sentence."""

from enum import StrEnum, auto

from msgspec import Struct

from companion.referee.views.chronicle import PublicEntry
from companion.referee.views.news import TRIPLE, news_of
from companion.rules import events
from companion.text import Message


class Feat(StrEnum):
    """What a scene is about."""

    SUMMIT = auto()
    THEFT = auto()
    FOILED = auto()
    TRIPLE_HIT = auto()
    DOCK = auto()


class Scene(Struct, frozen=True):
    """One great moment."""

    action: int  # its number in the game
    feat: Feat
    cast: tuple[int, ...]  # the seats in it. A thief comes before the victim.
    sentence: Message


def scene_in(entry: PublicEntry, action: int) -> Scene | None:
    """Return the scene for the action with this number, or None if it was no great moment."""
    hit = tuple(event.seat for event in entry.events if isinstance(event, events.Hit))
    for event, sentence in reversed(list(news_of(entry.events))):
        match event:
            case events.Won(seat):
                return Scene(action, Feat.DOCK, (seat,), sentence)
            case events.JewelTaken(seat):
                return Scene(action, Feat.SUMMIT, (seat,), sentence)
            case events.JewelStolen(seat, victim):
                return Scene(action, Feat.THEFT, (seat, victim), sentence)
            case events.TheftFoiled(seat, victim):
                return Scene(action, Feat.FOILED, (seat, victim), sentence)
            case events.Hit() if len(hit) >= TRIPLE:
                return Scene(action, Feat.TRIPLE_HIT, hit, sentence)
    return None
