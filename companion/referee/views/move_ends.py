"""The legal ends of a move, each with its marker and what a player would want to know of it."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from string import ascii_uppercase

from msgspec import Struct

from companion.rules.actions import Gain
from companion.rules.board import Board, Kind
from companion.rules.cards import HAND_LIMIT
from companion.rules.fireballs import penalty
from companion.rules.game import Game
from companion.rules.routes import Route, goal_of
from companion.rules.situation import mover
from companion.rules.state import State
from companion.text import Message, say


class Prize(StrEnum):
    """What a move can bring, from the most to the least."""

    WIN = auto()
    THEFT = auto()
    JEWEL = auto()
    TOKEN = auto()
    CAVE = auto()
    CARD = auto()


class End(Struct, frozen=True):
    """One place at which a move may end."""

    marker: str  # on the map, on its button and in the prompts, since the board prints no names
    path: tuple[str, ...]  # from where the pawn stands
    prizes: tuple[Prize, ...]
    safe: bool
    traits: tuple[Message, ...]  # all of that in words, the weightiest first


GAINS = {Gain.THEFT: Prize.THEFT, Gain.PICK_UP: Prize.JEWEL, Gain.TOKEN: Prize.TOKEN}


def marker_of(number: int) -> str:
    """Return the letter that marks an end or a marble: A, B, and after Z, AA."""
    laps, letter = divmod(number, len(ascii_uppercase))
    return ascii_uppercase[letter] * (laps + 1)


def ends_of(game: Game, state: State, routes: Iterable[Route]) -> dict[str, End]:
    """Describe each end of these routes, nearest to the goal first. Of two paths, the richer counts."""
    seat, board = mover(state), game.board
    origin, to_goal = state.players[seat].place, board.distances(goal_of(board, state, seat))
    richest = {route.end: route for route in sorted(routes, key=lambda route: len(route.gains))}
    ends = {}
    for number, place in enumerate(
        sorted(richest, key=lambda end: (to_goal.get(end, len(board.places)), end))
    ):
        route = richest[place]
        prizes, safe = tuple(_prizes(game, state, route)), not penalty(board, game.house, place)
        traits = [say(f"end.{prize}", other=state.jewel.holder) for prize in Prize if prize in prizes]
        if not {Prize.WIN, Prize.THEFT, Prize.JEWEL, Prize.CAVE} & set(prizes):
            traits.insert(Prize.TOKEN in prizes, heading_of(board, state, seat, place))
        if board.kind(place) is Kind.BRIDGE:
            traits.insert(bool(route.gains), say("end.bridge"))
        traits += [say("end.safe")] * (safe and Prize.WIN not in prizes)
        ends[place] = End(marker_of(number), (origin, *route.path), prizes, safe, tuple(traits))
    return ends


def heading_of(board: Board, state: State, seat: int, place: str) -> Message:
    """Say whether this place is nearer to the pawn's goal than where it stands, and how far is left."""
    to_goal = board.distances(goal_of(board, state, seat))
    steps_before, steps_after = to_goal.get(state.players[seat].place, 0), to_goal.get(place, 0)
    goal = "dock" if state.jewel.holder == seat else "jewel"
    return say(f"end.{'towards' if steps_after < steps_before else 'away_from'}_{goal}", count=steps_after)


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
