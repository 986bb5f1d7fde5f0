"""Random pawns, marbles, jewels and clutter, each resting on the origin."""

from functools import reduce
from itertools import pairwise
from operator import add

import numpy as np

from companion.vision.pieces.detector import PieceKind
from tests.tools.training.chance import Luck, direction
from tests.tools.training.solids import Solid, ball, lathe, rod, slab


def shape_of(kind: PieceKind, luck: Luck) -> Solid:
    match kind:
        case PieceKind.STANDING:
            solid = _stub(luck) if luck.random() < 0.14 else _pawn(luck)
        case PieceKind.LYING:
            solid = _felled(_pawn(luck), luck)
        case PieceKind.MARBLE:
            radius = luck.uniform(7, 10.5)
            solid = ball(radius).moved([0, 0, radius * luck.uniform(0.4, 1)])
        case PieceKind.JEWEL:
            solid = _jewel(luck)
        case PieceKind.OTHER:
            solid = _grounded(_clutter(luck))
    return solid.turned([0, 0, luck.uniform(0, 2 * np.pi)])


def _pawn(luck: Luck) -> Solid:
    maker = (_explorer, _cone, _turned, _meeple)[luck.choice(4, p=[0.38, 0.26, 0.1, 0.26])]
    return maker(luck, luck.uniform(19, 41), luck.uniform(5.2, 9.6))


def _explorer(luck: Luck, height: float, base: float) -> Solid:
    plinth, girth = luck.uniform(1.2, 3), luck.uniform(0.75, 1.3) * (height / 30) ** 0.5
    parts = [
        lathe([(0, 0), (base, 0), (base - 0.3, plinth), (0, plinth)]),
        rod((0, 0, 0.47 * height), (0, 0, 0.7 * height), girth * luck.uniform(2.8, 4)),
        ball(girth * luck.uniform(2.3, 3.4)).moved([0, 0, 0.88 * height]),
    ]
    for side in (-1, 1):
        foot = side * luck.uniform(1.5, 3.5), luck.uniform(-2.5, 2.5), plinth
        hand = side * luck.uniform(3, 7.5), luck.uniform(-4, 6), height * luck.uniform(0.4, 0.85)
        parts.append(rod(foot, (1.4 * side, 0, 0.47 * height), 1.9 * girth))
        parts.append(rod((3.4 * side * girth, 0, 0.72 * height), hand, 1.4 * girth))
    if luck.random() < 0.6:  # a hat
        parts.append(ball(luck.uniform(3.2, 5.2), 0.8).moved([0, 0, 0.92 * height]))
    if luck.random() < 0.3:  # a rucksack
        parts.append(rod((0, -3.5, 0.55 * height), (0, -3.5, 0.68 * height), 2.4))
    if luck.random() < 0.45:  # a knobbly base
        bead, angles = luck.uniform(1, 1.9), np.linspace(0, 2 * np.pi, luck.integers(9, 20))
        parts = parts[luck.integers(2) :]
        parts += [ball(bead).moved([*(base - bead) * direction(angle), plinth]) for angle in angles]
    return reduce(add, parts)


def _cone(luck: Luck, height: float, base: float) -> Solid:
    head, shares = base * luck.uniform(0.4, 0.8), np.linspace(0, 1, 9)
    neck, rim = head * luck.uniform(0.4, 0.9), luck.uniform(0.3, 3)
    radii = neck + (base - neck) * (1 - shares) ** luck.uniform(0.8, 2.6)
    flank = np.column_stack([radii, rim + shares * (height - 1.6 * head - rim)])
    body = lathe([(0, 0), (base, 0), *flank, (0, height - head)])
    return body + ball(head, head * luck.uniform(0.6, 1.1)).moved([0, 0, height - head])


def _turned(luck: Luck, height: float, base: float) -> Solid:
    """Like a chessman, a skittle or a peg."""
    knots = luck.integers(3, 7)
    radii = base * luck.uniform(0.35, 0.95, knots) * np.linspace(1, 0.75, knots)
    flank = np.column_stack([radii, np.linspace(0.22, 0.96, knots) * height])
    return lathe([(0, 0), (base, 0), (base, 0.08 * height), *flank, (0, height)])


def _meeple(luck: Luck, height: float, base: float) -> Solid:
    half = [(0, 0.22), (0.25, 0), (1, 0), (0.55, 0.48), (1, 0.52), (0.95, 0.66), (0.35, 0.74), (0.4, 0.9)]
    size = luck.uniform(0.95, 1.3) * base, luck.uniform(0.85, 1.05) * height
    right = np.array([*half, (0.18, 1)]) * size * luck.uniform(0.92, 1.08, (9, 1))
    outline, thickness = np.vstack([right, right[:0:-1] * (-1, 1)]), luck.uniform(6.5, 11.5)
    if luck.random() < 0.45:
        return slab(outline, thickness)
    bevel = luck.uniform(1, 2.6)  # moulded, or tumbled until its edges are round
    inner = outline * (1 - bevel / np.array(size) * (1, 2)) + (0, bevel)
    edges = (
        rod((one[0], y, one[1]), (other[0], y, other[1]), bevel)
        for y in (bevel - thickness / 2, thickness / 2 - bevel)
        for one, other in pairwise([*inner, inner[0]])
    )
    return reduce(add, edges, slab(inner, thickness - luck.uniform(0, 1) * bevel))


def _stub(luck: Luck) -> Solid:
    """A drum or a little house, borrowed from another game."""
    height = luck.uniform(11, 22)
    if luck.random() < 0.4:
        radius = luck.uniform(5.5, 8.5)
        return lathe(
            [(0, 0), (radius, 0), (radius, height), (0, height)], facets=int(luck.choice([0, 0, 6, 8]))
        )
    half, eaves = luck.uniform(5, 10), height * luck.uniform(0.55, 1)
    return slab([(-half, 0), (half, 0), (half, eaves), (0, height), (-half, eaves)], luck.uniform(9, 15))


def _felled(pawn: Solid, luck: Luck) -> Solid:
    rolled = pawn.turned([0, 0, luck.normal(0, 0.15 if luck.random() < 0.6 else 2)])
    return _grounded(rolled.turned([np.pi / 2 + luck.uniform(-0.3, 0.3), 0, 0]))


def _jewel(luck: Luck) -> Solid:
    radius = luck.uniform(5.5, 10)
    profile = [
        (0, 0),
        (radius, radius * luck.uniform(0.5, 1)),
        (radius * luck.uniform(0.4, 0.7), 1.3 * radius),
    ]
    gem = lathe([*profile, (0, 1.3 * radius)], facets=int(luck.integers(5, 11)))
    return _grounded(gem.turned([float(luck.choice([0, np.pi, luck.uniform(0, np.pi)])), 0, 0]))


def _clutter(luck: Luck) -> Solid:
    radius, flat, side = luck.uniform(4.5, 8), luck.uniform(1, 3.5), luck.uniform(5, 8)
    match luck.integers(6):
        case 0:  # a round sweet
            return ball(radius, radius * luck.uniform(0.35, 0.6))
        case 1:  # a long one
            return rod((0, 0, 0), (luck.uniform(3, 12), 0, 0), luck.uniform(3.5, 6))
        case 2 | 3:  # a counter, a coin, a token
            rim = [(1.5 * radius, 0), (1.5 * radius, flat), (1.2 * radius, flat)]
            return lathe(
                [(0, 0), *rim, (radius, flat * luck.uniform(0.5, 1)), (0, flat)], int(luck.choice([0, 0, 6]))
            )
        case 4:  # a die
            return slab([(-side, 0), (side, 0), (side, 2 * side), (-side, 2 * side)], 2 * side)
    ends = (luck.normal(0, (4, 4, 1), (2, 3)) for _ in range(3))
    crumbs = (rod(one, other, luck.uniform(1.5, 3.5)) for one, other in ends)
    return reduce(add, crumbs)


def _grounded(solid: Solid) -> Solid:
    low, high = solid.points.min(axis=0), solid.points.max(axis=0)
    return solid.moved([*-(low + high)[:2] / 2, -low[2]])
