"""The rule that keeps a rival from dawdling.

Played perfectly, the game is a stand-off: one pawn lies in wait by the dock, and the jewel's holder hops
from cave to cave for ever. So only a pawn that is chasing the holder may choose not to get nearer to its
goal.
"""

from statistics import fmean

from companion.rules.actions import Declare, Move
from companion.rules.board import Board
from companion.rules.routes import goal_of
from companion.rules.situation import mover
from companion.rules.state import State
from companion.rules.steps import Way

CAVE_ROLL = 4  # in spaces: what a turn in the caves costs


def makes_headway(board: Board, state: State, seat: int, choice: Move | Declare) -> bool:
    """Say whether a move or a way brings the pawn nearer its goal. One chasing the holder always passes."""
    if mover(state) != seat or state.jewel.holder not in (None, seat):
        return True
    by_trail, far = board.distances(goal_of(board, state, seat)), len(board.places)
    by_cave = CAVE_ROLL + fmean(
        [by_trail[cave] for cave in board.caves.values() if cave in by_trail] or [far]
    )

    def to_go(place: str) -> float:
        to_a_cave = min(board.distances(cave).get(place, far) for cave in board.caves.values())
        return min(by_trail.get(place, far), to_a_cave + by_cave)

    here = state.players[seat].place
    if isinstance(choice, Declare):
        return choice.way is Way.TRAIL or by_trail.get(here, far) > by_cave
    return bool(choice.gains) or to_go(choice.end) < to_go(here)
