"""Where a pawn may go along the trails, and why it may not go elsewhere."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from companion.rules.actions import Gain
from companion.rules.board import PENALTY_KINDS, ROOMY_KINDS, Board, Kind
from companion.rules.refusals import Rule
from companion.rules.state import State, Token

# An overruled move this close to the count is a miscounted slab; a longer one is a link that the map lacks.
MISCOUNT = 2
LONGEST_MOVE = 24  # two sixes, doubled
# Of up to that length, from all the places together. The boxed board has some 23,000.
# More would allow a board with more loops, and let one move take over a second to work out.
MOST_PATHS = 500_000

Path = tuple[str, ...]


class Route(Struct, frozen=True):
    """One legal way to make a move."""

    path: Path  # the places entered; it goes past `end` only when a thief runs into a dead end
    end: str
    gains: tuple[Gain, ...] = ()


def goal_of(board: Board, state: State, seat: int) -> str:
    """The dock for the jewel's holder; for anyone else, wherever the jewel is."""
    holder = state.jewel.holder
    if holder is None:
        return state.jewel.dropped_on or board.summit
    return board.dock if holder == seat else state.players[holder].place


class Walk(Struct, frozen=True):
    """All that decides one pawn's move."""

    board: Board
    origin: str
    count: int
    occupied: frozenset[str]
    carrying: bool
    robs_on: frozenset[str]
    jewel_on: str | None
    summit_stops: bool
    wants_token: bool
    away_from: str | None  # the pawn's goal, when it is being moved back

    @classmethod
    def of(cls, board: Board, state: State, seat: int, count: int, *, back: bool = False) -> "Walk":
        player, jewel = state.players[seat], state.jewel
        robs_on: list[str] = []
        goal = goal_of(board, state, seat)
        if state.are_opposed(seat, jewel.holder):
            robs_on = board.neighbours[goal] if board.kind(goal) is Kind.CAVE else [goal]
        taken = {other.place for other in state.players if board.kind(other.place) not in ROOMY_KINDS}
        return cls(
            board,
            player.place,
            count,
            occupied=frozenset(taken - {player.place}),
            carrying=jewel.holder == seat,
            robs_on=frozenset(robs_on),
            jewel_on=jewel.dropped_on,
            summit_stops=jewel.with_idol,
            wants_token=player.token is Token.UNCLAIMED,
            away_from=goal if back else None,
        )

    def routes(self) -> tuple[Route, ...]:
        """One route for each different outcome."""
        return _survey(self).routes

    def steps_left(self, place: str) -> int | None:
        """The fewest steps from this place to the end of a legal move that passes through it."""
        return _survey(self).steps_left.get(place)

    def objection(self, end: str) -> Rule:
        """The rule that best explains why no route leads to `end`."""
        path = self.board.shortest_path(self.origin, end)
        if rule := self.entry_bar(path or (end,)):
            return rule
        if end in self.occupied:
            return Rule.OCCUPIED
        if not self._loses_ground(end):
            return Rule.BACK_MUST_LOSE_GROUND
        for length, place in enumerate(path[: self.count], start=1):
            if rule := self._step_bar(path[:length]):
                return rule
            if place != end and self._stops_on(place):
                return Rule.STOP_ON_BRIDGE if self.board.kind(place) is Kind.BRIDGE else Rule.STOP_AT_SUMMIT
        return Rule.FULL_COUNT

    def overruled(self, end: str) -> Route:
        """The likeliest way to a place that the table insists on."""
        path = self.board.shortest_path(self.origin, end)
        return self._route(path if 0 < len(path) <= self.count + MISCOUNT else (end,), end)

    def entry_bar(self, path: Path) -> Rule | None:
        """What forbids entering the path's last place, whatever the map says of the way there."""
        kind = self.board.kind(path[-1])
        if kind in PENALTY_KINDS:
            return Rule.NO_WALKING_IN
        if self.away_from and (kind in (Kind.CAVE, Kind.DOCK) or (kind is Kind.SUMMIT and self.summit_stops)):
            return Rule.BACK_BARRED
        if kind is Kind.CAVE and path[-1] in self.occupied:
            return Rule.OCCUPIED
        if kind is Kind.DOCK and not (self.carrying or self.jewel_on in path or self._robs(path)):
            return Rule.DOCK_NEEDS_JEWEL
        return None

    def last_free(self, path: Path) -> str:
        return next((place for place in reversed(path) if place not in self.occupied), self.origin)

    def _step_bar(self, path: Path) -> Rule | None:
        climb = self.board.climb if self.origin == self.board.water else ()
        if len(path) <= len(climb) and path[-1] != climb[len(path) - 1]:
            return Rule.CLIMB_TO_BRIDGE
        return self.entry_bar(path)

    def _stops_on(self, place: str) -> bool:
        kind = self.board.kind(place)
        if kind is Kind.BRIDGE:
            return place not in self.occupied
        return kind in (Kind.CAVE, Kind.DOCK) or (kind is Kind.SUMMIT and self.summit_stops)

    def _robs(self, path: Path) -> bool:
        return not self.robs_on.isdisjoint(path)

    def _loses_ground(self, end: str) -> bool:
        if self.away_from is None:
            return True
        distance = self.board.distances(self.away_from)
        return distance.get(end, 0) > distance.get(self.origin, 0)

    def _onward(self, path: Path) -> Iterator[Path]:
        for place in dict.fromkeys(self.board.neighbours[path[-1] if path else self.origin]):
            longer = (*path, place)
            if place != self.origin and place not in path and not self._step_bar(longer):
                yield longer

    def _explore(self, path: Path) -> list[Route]:
        if path:
            here = path[-1]
            if self._stops_on(here) or (len(path) >= self.count and here not in self.occupied):
                return [self._route(path, here)]
        found = [route for longer in self._onward(path) for route in self._explore(longer)]
        if not found and self._robs(path) and not self._robs(path[:-1]):
            return [self._route(blocked, self.last_free(blocked)) for blocked in self._dead_ends(path)]
        return found

    def _dead_ends(self, path: Path) -> list[Path]:
        return [end for longer in self._onward(path) for end in self._dead_ends(longer)] or [path]

    def _route(self, path: Path, end: str) -> Route:
        gains = []
        if self._robs(path):
            gains.append(Gain.THEFT)
        if self.jewel_on in path:
            gains.append(Gain.PICK_UP)
        if self.wants_token and any(self.board.kind(place) is Kind.SORCERER_STEP for place in path):
            gains.append(Gain.TOKEN)
        return Route(path, end, tuple(gains))


class _Survey(NamedTuple):
    """What is worth keeping of all the paths that one move can take."""

    routes: tuple[Route, ...]
    steps_left: dict[str, int]


@lru_cache(maxsize=256)
def _survey(walk: Walk) -> _Survey:
    outcomes: dict[tuple[str, tuple[Gain, ...]], Route] = {}
    steps_left: dict[str, int] = {}
    for route in (route for route in walk._explore(()) if walk._loses_ground(route.end)):
        outcomes.setdefault((route.end, route.gains), route)
        before_the_end = route.path[: route.path.index(route.end)] if route.end in route.path else ()
        for steps, place in enumerate(reversed(before_the_end), start=1):
            steps_left[place] = min(steps, steps_left.get(place, steps))
    return _Survey(tuple(outcomes.values()), steps_left)


def tangle_in(board: Board) -> str | None:
    """A place from which many paths lead, if the board has over MOST_PATHS in all. Otherwise None.

    A move may not cross its own path, so its ends can be found only by trying every path, and their
    number grows exponentially with the loops in the trails.
    """
    ways = {
        place: [onto for onto in dict.fromkeys(beside) if board.kind(onto) not in PENALTY_KINDS]
        for place, beside in board.neighbours.items()
    }
    stops = {board.dock, *board.caves.values()}
    paths: dict[str, int] = {}

    def count(here: str, entered: set[str], allowed: int) -> int:
        """The paths that go on from here, or as soon as that is known, a number above `allowed`."""
        found = 0
        entered.add(here)
        for onto in ways[here]:
            if onto not in entered and found <= allowed:
                goes_on = len(entered) < LONGEST_MOVE and onto not in stops
                found += 1 + (count(onto, entered, allowed - found - 1) if goes_on else 0)
        entered.remove(here)
        return found

    allowed = MOST_PATHS
    for origin in board.places:
        paths[origin] = count(origin, set(), allowed)
        if (allowed := allowed - paths[origin]) < 0:
            return max(paths, key=paths.__getitem__)
    return None
