"""The legal ends of a move, and what each brings."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto

from msgspec import Struct

from companion.rules.actions import Gain
from companion.rules.board import Kind
from companion.rules.cards import HAND_LIMIT
from companion.rules.game import Game
from companion.rules.routes import Route
from companion.rules.situation import mover
from companion.rules.state import State


class Prize(StrEnum):
    """What a move can bring."""

    WIN = auto()
    THEFT = auto()
    JEWEL = auto()
    TOKEN = auto()
    CAVE = auto()
    CARD = auto()


class End(Struct, frozen=True):
    """One place at which a move may end."""

    path: tuple[str, ...]  # from where the pawn stands
    prizes: tuple[Prize, ...]


GAINS = {Gain.THEFT: Prize.THEFT, Gain.PICK_UP: Prize.JEWEL, Gain.TOKEN: Prize.TOKEN}


def ends_of(game: Game, state: State, routes: Iterable[Route]) -> dict[str, End]:
    """Of two paths to one end, the richer is shown."""
    origin = state.players[mover(state)].place
    return {
        route.end: End((origin, *route.path), tuple(_prizes(game, state, route)))
        for route in sorted(routes, key=lambda route: (route.end, len(route.gains)))
    }


def _prizes(game: Game, state: State, route: Route) -> Iterator[Prize]:
    place, player = game.board.places[route.end], state.players[mover(state)]
    yield from (GAINS[gain] for gain in route.gains)
    if place.kind is Kind.DOCK:
        yield Prize.WIN
    if place.kind is Kind.SUMMIT and state.jewel.with_idol:
        yield Prize.JEWEL
    if place.kind is Kind.CAVE:
        yield Prize.CAVE
    if place.dark and place.id != player.place and len(player.hand) < HAND_LIMIT:
        yield Prize.CARD
