"""The things on the board, each modelled as a few rounded rods."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array
from calibration.layout import JEWEL_RADIUS_MM, MARBLE_RADIUS_MM, Point
from hardware.mock.room import Colour
from hardware.mock.scene import Hand, Piece, Shape

PAWN_COLOURS: dict[str, Colour] = {
    "red": (40, 32, 200),
    "blue": (215, 160, 55),
    "orange": (28, 125, 235),
    "pink": (185, 95, 225),
}
MARBLE, JEWEL, BLACK = (25, 45, 205), (35, 20, 135), (26, 24, 24)


@dataclass(frozen=True)
class Figure:
    ends: Array  # rods x 2 x 3, in the board's millimetres
    radii: Array
    colours: tuple[Colour, ...]
    ground: float  # the height on which its shadow falls
    glossy: bool = True


# Each row is a rod: one end, the other end, the radius.
_RIM = [(5.6 * np.cos(angle), 5.6 * np.sin(angle), 1.4) for angle in np.linspace(0, 2 * np.pi, 9)]
_PAWN = np.array(
    [
        *((*one, *other, 1.5) for one, other in pairwise(_RIM)),
        (-2.5, 0, 1, 2.5, 0, 1, 2.6),
        (0, -2.5, 1, 0, 2.5, 1, 2.6),
        (-2, 0, 3, -1.6, 0, 13, 2.1),
        (2, 0, 3, 1.6, 0, 13, 2.1),
        (0, 0, 14, 0, 0, 20, 3.7),
        (-4.2, 0, 21, -5.4, 0, 14, 1.4),
        (4.2, 0, 21, 5.4, 0, 14, 1.4),
        (0, 0, 25, 0, 0, 26, 3.1),
    ]
)
_BURDENS = {
    Shape.JEWEL: (np.array([(0, 8, 15, 0, 8, 15, JEWEL_RADIUS_MM)]), JEWEL),
    Shape.TOKEN: (np.array([(-3, 6, 17, 3, 6, 17, 4.5)]), BLACK),
}
_SWEET = np.array([(-3, 0, 3, 3, 0, 3, 5.5)])
_IDOL = np.array(
    [
        (0, -4, 4, 0, -4, 48, 21),
        (0, 8, 10, 0, 14, 8, 12),
        (-13, -8, 56, -17, -10, 76, 7),
        (13, -8, 56, 17, -10, 76, 7),
    ]
)
# The fingertips are at the origin, and the arm comes in along y.
_HAND = np.array(
    [
        *((x / 2, abs(x) / 3, 0, x, 55, 30, 8) for x in (-30, -10, 10, 30)),
        (-14, 18, 0, -46, 78, 26, 9),
        (0, 72, 38, 0, 105, 44, 37),
        (0, 120, 46, 0, 210, 56, 28),
        (0, 225, 58, 0, 800, 120, 38),
    ]
)


def of(piece: Piece) -> Figure:
    match piece.shape:
        case Shape.PAWN:
            return _pawn(piece)
        case Shape.MARBLE:
            return _ball(piece.at, MARBLE_RADIUS_MM, MARBLE)
        case Shape.JEWEL:
            return _ball(piece.at, JEWEL_RADIUS_MM, JEWEL)
    return _placed(_ends(_SWEET), _SWEET[:, 6], (piece.colour or BLACK,), piece.at, piece.heading)


def idol(at: Point, heading: float) -> Figure:
    return _placed(_ends(_IDOL), _IDOL[:, 6], (BLACK,) * len(_IDOL), at, heading)


def hand(hand: Hand) -> Figure:
    colours = (hand.skin,) * (len(_HAND) - 1) + (hand.sleeve,)
    figure = _placed(_ends(_HAND), _HAND[:, 6], colours, hand.fingertips, hand.heading)
    return Figure(figure.ends, figure.radii, colours, ground=hand.fingertips[2] - 30, glossy=False)


def _pawn(piece: Piece) -> Figure:
    rods, colours = _PAWN, (PAWN_COLOURS[piece.name],) * len(_PAWN)
    if piece.burden:
        burden, colour = _BURDENS[piece.burden]
        rods, colours = np.vstack([rods, burden]), (*colours, colour)
    ends = _ends(rods)
    if piece.lying:  # on its back, with its middle on the spot
        ends = np.stack([ends[..., 0], ends[..., 2] - 14, 4 - 0.6 * ends[..., 1]], axis=-1)
    return _placed(ends, rods[:, 6], colours, piece.at, piece.heading)


def _ball(at: Point, radius: float, colour: Colour) -> Figure:
    return _placed(np.full((1, 2, 3), (0, 0, radius / 2)), np.array([radius]), (colour,), at, 0)


def _ends(rods: Array) -> Array:
    return rods[:, :6].reshape(-1, 2, 3)


def _placed(ends: Array, radii: Array, colours: tuple[Colour, ...], at: ArrayLike, heading: float) -> Figure:
    cos, sin = np.cos(heading), np.sin(heading)
    turned = ends @ np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
    return Figure(turned + at, radii, colours, ground=np.asarray(at)[2])
