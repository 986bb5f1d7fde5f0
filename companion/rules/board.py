"""The island as a graph of places."""

from collections import deque
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct


class Kind(StrEnum):
    """What sort of place it is."""

    TRAIL = "trail"
    START = "start"
    SORCERER_STEP = "sorcerer_step"
    SUMMIT = "summit"
    BRIDGE = "bridge"
    DOCK = "dock"
    CAVE = "cave"
    PIT = "pit"
    WATER = "water"


IDOL = "idol"  # the name of the marble in Vul-Kar's head
PENALTY_KINDS = frozenset({Kind.PIT, Kind.WATER})
ROOMY_KINDS = PENALTY_KINDS | {Kind.START}


class Place(Struct, frozen=True):
    """Anywhere that a pawn can stand."""

    id: str
    kind: Kind = Kind.TRAIL
    dark: bool = False
    pit: str | None = None  # where a pawn hit here goes; None where it is safe
    rubble: str | None = None  # of a pit: the space beside it
    number: int | None = None  # of a cave


class Lane(Struct, frozen=True):
    """The places that a marble may sweep, in order. Advice only: the real marble decides."""

    marble: str
    places: tuple[str, ...]


class Board:
    """The places, the links between them, and the marbles' lanes."""

    def __init__(
        self, places: Iterable[Place], links: Iterable[tuple[str, str]], lanes: Iterable[Lane] = ()
    ) -> None:
        self.places = {place.id: place for place in places}
        self.links = tuple(links)
        self.lanes = tuple(lanes)
        self.neighbours: dict[str, list[str]] = {name: [] for name in self.places}
        exits = [(place.id, place.rubble) for place in self.places.values() if place.rubble]
        for one, other in (*self.links, *exits):
            self.neighbours[one].append(other)
            self.neighbours[other].append(one)
        self.start = self._only(Kind.START)
        self.summit = self._only(Kind.SUMMIT)
        self.dock = self._only(Kind.DOCK)
        self.water = self._only(Kind.WATER)
        self.caves = {place.number: place.id for place in self.places.values() if place.number}
        self._distances: dict[str, dict[str, int]] = {}
        bridges = [name for name in self.distances(self.water) if self.kind(name) is Kind.BRIDGE]
        self.climb = self.shortest_path(self.water, bridges[0]) if bridges else ()

    def kind(self, place: str) -> Kind:
        return self.places[place].kind

    def plays_like(self, other: "Board") -> bool:
        same_links = set(map(frozenset, self.links)) == set(map(frozenset, other.links))
        return same_links and (self.places, self.lanes) == (other.places, other.lanes)

    def distances(self, origin: str) -> dict[str, int]:
        """Steps by trail to every place that can be reached, nearest first."""
        if origin not in self._distances:
            found, frontier = {origin: 0}, deque([origin])
            while frontier:
                here = frontier.popleft()
                for there in self.neighbours[here]:
                    if there not in found:
                        found[there] = found[here] + 1
                        frontier.append(there)
            self._distances[origin] = found
        return self._distances[origin]

    def shortest_path(self, origin: str, end: str) -> tuple[str, ...]:
        """The places entered on the way, `end` included. Empty when no trail leads there."""
        remaining = self.distances(end)
        path, here = [], origin
        while remaining.get(here):
            here = min(self.neighbours[here], key=remaining.__getitem__)
            path.append(here)
        return tuple(path)

    def _only(self, kind: Kind) -> str:
        (name,) = (place.id for place in self.places.values() if place.kind is kind)
        return name
