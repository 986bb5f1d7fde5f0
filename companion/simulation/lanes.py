"""Where simulated marbles roll."""

from companion.rules.board import Board, Lane
from companion.vision.marbles.flight import IDOL

STAND_IN_PLACES = 12  # about as far as a marble follows a trail on the boxed board


def lanes_on(board: Board) -> tuple[Lane, ...]:
    """Return the board's lanes. If its file gives none, the idol's marble rolls down from the summit."""
    return board.lanes or tuple(
        Lane(IDOL, board.shortest_path(board.summit, foot)[:STAND_IN_PLACES])
        for foot in (board.dock, board.start)
    )
