"""Where each place is in the camera's picture, and what the pawns look like. Arrays in, values out."""

from collections.abc import Mapping
from enum import StrEnum, auto


class Problem(StrEnum):
    """What went wrong, for a screen to put in the player's own language."""

    NO_MARBLES = auto()
    NO_TRAILS = auto()
    CUT_OFF = auto()
    TOO_FAR = auto()
    SLANTED = auto()
    LANDMARKS = auto()
    BOARD_MOVED = auto()
    HAND = auto()
    NO_PAWN = auto()
    PICTURE = auto()
    FILE = auto()


class CalibrationError(Exception):
    """A picture or a file cannot be used. The message says why, and what to try."""

    def __init__(self, problem: Problem, wording: str, /, **values: object) -> None:
        """Keep the `wording` apart from the values for its blanks, so that it can be translated."""
        super().__init__(wording.format(**values))
        self.problem = problem
        self.wording = wording
        self.values: Mapping[str, object] = values
