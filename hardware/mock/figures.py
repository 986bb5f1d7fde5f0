"""The things on the board, each modelled as a few rounded rods."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array
from calibration.layout import BoardPoint
from calibration.model import Bgr
from hardware.mock.box import Form, GameBox
from hardware.mock.scene import Hand, Piece, Shape

JEWEL, BLACK = (35, 20, 135), (26, 24, 24)


@dataclass(frozen=True)
class Figure:
    """One thing, ready to be drawn."""

    ends: Array  # rods x 2 x 3, in the board's millimetres
    radii: Array
    colours: tuple[Bgr, ...]
    ground: float  # the height on which its shadow falls
    gloss: float | None = 0.8  # None for a hand


# Each row is a rod: one end, the other end, the radius. Until scaled, pawns are 30 high and 14 wide.
_RIM = [(5.6 * np.cos(angle), 5.6 * np.sin(angle), 1.4) for angle in np.linspace(0, 2 * np.pi, 9)]
_BASE = [
    *((*one, *other, 1.5) for one, other in pairwise(_RIM)),
    (-2.5, 0, 1, 2.5, 0, 1, 2.6),
    (0, -2.5, 1, 0, 2.5, 1, 2.6),
]
_PAWNS: dict[Form, list[tuple[float, ...]]] = {
    Form.EXPLORER: [
        *_BASE,
        (-2, 0, 3, -1.6, 0, 13, 2.1),
        (2, 0, 3, 1.6, 0, 13, 2.1),
        (0, 0, 14, 0, 0, 20, 3.7),
        (-4.2, 0, 21, -5.4, 0, 14, 1.4),
        (4.2, 0, 21, 5.4, 0, 14, 1.4),
        (0, 0, 25, 0, 0, 26, 3.1),
    ],
    Form.CONE: [
        *_BASE,
        *((0.8 * x, 0.8 * y, 2, 0.15 * x, 0.15 * y, 21, 1.9) for x, y, _ in _RIM[1:]),
        (0, 0, 25.5, 0, 0, 25.5, 4.3),
    ],
    Form.MEEPLE: [
        (*one, *other, 2.7)
        for y in (-1.8, 1.8)
        for one, other in (
            ((-5.3, y, 2), (-1.6, y, 14)),
            ((5.3, y, 2), (1.6, y, 14)),
            ((-1.6, y, 9), (-1.4, y, 26)),
            ((1.6, y, 9), (1.4, y, 26)),
            ((-5.8, y, 18), (5.8, y, 18)),
        )
    ],
}
_TOKEN = (-3, 6, 17, 3, 6, 17, 4.5)
_SWEET = np.array([(-3, 0, 3, 3, 0, 3, 5.5)])
_CRAG = np.array([(-3, 0, 0, 3, 0, 0, 11), (-5, 4, 3, 4, -5, 3, 7), (2, 3, 6, -2, -2, 7, 6)])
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


def of(piece: Piece, box: GameBox) -> Figure:
    """Return the figure of a piece, with the sizes and colours of this box."""
    match piece.shape:
        case Shape.PAWN:
            figure = _pawn(piece, box)
        case Shape.MARBLE:
            figure = _marble(piece, box)
        case Shape.JEWEL:
            figure = _placed(
                np.full((1, 2, 3), (0, 0, 4)), np.array([box.jewel_radius]), (JEWEL,), piece.at, 0
            )
        case _:
            figure = _placed(_ends(_SWEET), _SWEET[:, 6], (piece.colour or BLACK,), piece.at, piece.heading)
    return replace(figure, gloss=box.gloss) if piece.shape is Shape.PAWN else figure


def crag(at: BoardPoint, colour: Bgr) -> Figure:
    """Return the figure of the tip of a ridge that juts out over the trail."""
    figure = _placed(_ends(_CRAG), _CRAG[:, 6], (colour, colour, colour), at, at[0])
    return replace(figure, ground=at[2] - 25, gloss=0)


def idol(at: BoardPoint, heading: float) -> Figure:
    return _placed(_ends(_IDOL), _IDOL[:, 6], (BLACK,) * len(_IDOL), at, heading)


def hand(hand: Hand) -> Figure:
    colours = (hand.skin,) * (len(_HAND) - 1) + (hand.sleeve,)
    figure = _placed(_ends(_HAND), _HAND[:, 6], colours, hand.fingertips, hand.heading)
    return Figure(figure.ends, figure.radii, colours, ground=hand.fingertips[2] - 30, gloss=None)


def _pawn(piece: Piece, box: GameBox) -> Figure:
    across, up = box.base_radius / 7, box.pawn_height / 30
    rods = np.multiply(_PAWNS[box.form], [across, across, up] * 2 + [across])
    colours = (box.pawns[piece.name],) * len(rods)
    if piece.burden is Shape.JEWEL:
        rods, colours = np.vstack([rods, [*(0, 8, 15 * up) * 2, box.jewel_radius]]), (*colours, JEWEL)
    elif piece.burden:
        rods, colours = np.vstack([rods, np.multiply(_TOKEN, [1, 1, up] * 2 + [1])]), (*colours, BLACK)
    ends = _ends(rods)
    if piece.lying:  # on its back, with its middle on the spot
        ends = np.stack([ends[..., 0], ends[..., 2] - 14 * up, 4 - 0.6 * ends[..., 1]], axis=-1)
    return _placed(ends, rods[:, 6], colours, piece.at, piece.heading)


def _marble(piece: Piece, box: GameBox) -> Figure:
    """Return a marble's figure, whose stripes turn as it rolls."""
    radius = box.marble_radius
    rods, colours = [(0.0, 0.0, 0.8, 0.0, 0.0, 0.8, 1.0)], [box.replaced.get(piece.name, box.marble)]
    if box.stripe:
        rods += [(-0.7, y, 1.2, 0.7, y + 0.1, 1.2, 0.13) for y in (-0.4, 0.3)]
        colours += [box.stripe] * 2
    scaled = radius * np.array(rods)
    return _placed(_ends(scaled), scaled[:, 6], tuple(colours), piece.at, sum(piece.at) / radius)


def _ends(rods: Array) -> Array:
    return rods[:, :6].reshape(-1, 2, 3)


def _placed(ends: Array, radii: Array, colours: tuple[Bgr, ...], at: ArrayLike, heading: float) -> Figure:
    cos, sin = np.cos(heading), np.sin(heading)
    turned = ends @ np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
    return Figure(turned + at, radii, colours, ground=np.asarray(at)[2])
