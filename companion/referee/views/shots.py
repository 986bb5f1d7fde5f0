"""Advice on a fireball: which marble may reach which opponent, and by what channel."""

from msgspec import Struct

from companion.referee.table.marble_routes import MarbleRoutes, target_in
from companion.referee.views.move_ends import marker_of
from companion.rules.board import Kind, Lane
from companion.rules.fireballs import penalty
from companion.rules.game import Game
from companion.rules.state import State


class Shot(Struct, frozen=True):
    """The likeliest way to hit one pawn."""

    target: int | None  # None for a rival's marble that can reach nobody
    marble: str
    marker: str  # the marble's, on the map and in the advice
    channel: tuple[str, ...]  # the places that it sweeps, as far as the pawn's unless it is a rival's


def shots_for(seat: int, game: Game, state: State, routes: MarbleRoutes) -> tuple[Shot, ...]:
    """Return a shot at each opponent who is in reach, the jewel's holder first."""
    markers: dict[str, str] = {}
    shots = []
    for target in sorted(state.playing, key=lambda other: other != state.jewel.holder):
        place = state.players[target].place
        lanes = routes.lanes_to(place, game.board.lanes)
        if state.are_opposed(seat, target) and lanes and penalty(game.board, game.house, place):
            marble, places = lanes[0].marble, lanes[0].places
            marker = markers.setdefault(marble, marker_of(len(markers)))
            shots.append(Shot(target, marble, marker, places[: places.index(place) + 1]))
    return tuple(shots)


def shot_along(lane: Lane, seat: int, state: State) -> Shot:
    """Describe a rival's own choice. Its whole channel is drawn, since the marble may hit others too."""
    return Shot(target_in(lane, seat, state), lane.marble, marker_of(0), lane.places)


def safe_spaces(game: Game) -> tuple[str, ...]:
    """Return the spaces of the trails on which a marble does no harm."""
    trails = (place.id for place in game.board.places.values() if place.kind is Kind.TRAIL)
    return tuple(place for place in trails if not penalty(game.board, game.house, place))
