"""A game's race, as the moves that a map can show one after another."""

from itertools import pairwise
from typing import NamedTuple

from companion.referee.views.news import GREAT, news_of
from companion.rules.board import Board
from companion.rules.events import Hit, Moved
from companion.rules.history import History
from companion.rules.routes import LONGEST_MOVE, Path
from companion.rules.state import State
from companion.rules.view import View, view_of
from companion.text import Message


class Leg(NamedTuple):
    """One action that moved a pawn or the jewel. It holds no secret."""

    turn: int
    paths: tuple[Path, ...]  # by seat, from where the pawn was to where it ended; one place if it stayed
    after: View
    news: tuple[Message, ...]  # of a turning point or a hit; nothing for a plain move


def legs_of(history: History) -> list[Leg]:
    """List the deal, and then each leg of the game up to its present position."""
    entries = history.entries[: len(history) + 1]
    deal = entries[0].state
    legs = [Leg(deal.turn, tuple((player.place,) for player in deal.players), view_of(deal), ())]
    for before, entry in pairwise(entries):
        news = tuple(line for event, line in news_of(entry.events) if isinstance(event, GREAT | Hit))
        if news or _pieces(before.state) != _pieces(entry.state):
            walkers = {event.seat for event in entry.events if isinstance(event, Moved)}
            paths = tuple(
                _path(entry.game.board, was.place, now.place, walked=seat in walkers)
                for seat, (was, now) in enumerate(zip(before.state.players, entry.state.players, strict=True))
            )
            legs.append(Leg(before.state.turn, paths, view_of(entry.state), news))
    return legs


def _pieces(state: State) -> object:
    return state.jewel, [(player.place, player.gone) for player in state.players]


def _path(board: Board, origin: str, end: str, *, walked: bool) -> Path:
    """Return the path to show: the shortest trail for a walk, and a straight line for a fall or a cave."""
    if origin == end:
        return (origin,)
    trail = (
        board.shortest_path(origin, end) if walked and not {origin, end} <= set(board.caves.values()) else ()
    )
    return origin, *(trail if 0 < len(trail) <= LONGEST_MOVE else (end,))
