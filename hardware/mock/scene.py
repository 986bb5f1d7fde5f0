"""Everything on and over the simulated table at one moment."""

from dataclasses import dataclass
from enum import Enum, auto

from calibration.layout import BoardPoint
from calibration.model import Bgr

IDOL, JEWEL = "idol", "jewel"  # the idol's marble goes by the idol's name


class Shape(Enum):
    """What a simulated piece is."""

    PAWN = auto()
    MARBLE = auto()
    JEWEL = auto()
    TOKEN = auto()
    SWEET = auto()


@dataclass(frozen=True)
class Piece:
    """One thing on the simulated table."""

    name: str
    shape: Shape
    at: BoardPoint
    lying: bool = False
    heading: float = 0.0
    moving: bool = False
    velocity: tuple[float, float] | None = None  # in millimetres a second, of a piece that rolls or flies
    burden: Shape | None = None  # what a pawn carries
    colour: Bgr | None = None  # of a sweet


@dataclass(frozen=True)
class Hand:
    """Where a simulated hand is, and how it looks."""

    fingertips: BoardPoint
    heading: float
    skin: Bgr
    sleeve: Bgr


@dataclass(frozen=True)
class Light:
    """A passing shadow, and the glow of the screen."""

    shadow: tuple[float, float] | None = None  # of someone who leans over the table
    glow: Bgr = (0, 0, 0)  # from the screen and the LEDs at the south edge, as a share of the lamp's light


@dataclass(frozen=True)
class SimulatedScene:
    """All that one simulated frame shows."""

    pieces: tuple[Piece, ...]  # those that can be seen from above
    hands: tuple[Hand, ...]
    idol_heading: float
    light: Light
