"""Random pawns, marbles, jewels and clutter, each resting on the origin."""

from functools import reduce
from itertools import pairwise
from operator import add

import numpy as np

from companion.vision.pieces.detector import PieceKind
from tests.tools.training.chance import Rng, direction
from tests.tools.training.solids import Solid, ball, lathe, rod, slab


def shape_of(kind: PieceKind, rng: Rng) -> Solid:
    match kind:
        case PieceKind.STANDING:
            solid = _stub(rng) if rng.random() < 0.14 else _pawn(rng)
        case PieceKind.LYING:
            solid = _felled(_pawn(rng), rng)
        case PieceKind.MARBLE:
            radius = rng.uniform(7, 10.5)
            solid = ball(radius).moved([0, 0, radius * rng.uniform(0.4, 1)])
        case PieceKind.JEWEL:
            solid = _jewel(rng)
        case PieceKind.OTHER:
            solid = _grounded(_clutter(rng))
    return solid.turned([0, 0, rng.uniform(0, 2 * np.pi)])


def _pawn(rng: Rng) -> Solid:
    maker = (_explorer, _cone, _turned, _meeple)[rng.choice(4, p=[0.38, 0.26, 0.1, 0.26])]
    return maker(rng, rng.uniform(19, 41), rng.uniform(5.2, 9.6))


def _explorer(rng: Rng, height: float, base: float) -> Solid:
    plinth, girth = rng.uniform(1.2, 3), rng.uniform(0.75, 1.3) * (height / 30) ** 0.5
    parts = [
        lathe([(0, 0), (base, 0), (base - 0.3, plinth), (0, plinth)]),
        rod((0, 0, 0.47 * height), (0, 0, 0.7 * height), girth * rng.uniform(2.8, 4)),
        ball(girth * rng.uniform(2.3, 3.4)).moved([0, 0, 0.88 * height]),
    ]
    for side in (-1, 1):
        foot = side * rng.uniform(1.5, 3.5), rng.uniform(-2.5, 2.5), plinth
        hand = side * rng.uniform(3, 7.5), rng.uniform(-4, 6), height * rng.uniform(0.4, 0.85)
        parts.append(rod(foot, (1.4 * side, 0, 0.47 * height), 1.9 * girth))
        parts.append(rod((3.4 * side * girth, 0, 0.72 * height), hand, 1.4 * girth))
    if rng.random() < 0.6:  # a hat
        parts.append(ball(rng.uniform(3.2, 5.2), 0.8).moved([0, 0, 0.92 * height]))
    if rng.random() < 0.3:  # a rucksack
        parts.append(rod((0, -3.5, 0.55 * height), (0, -3.5, 0.68 * height), 2.4))
    if rng.random() < 0.45:  # a knobbly base
        bead, angles = rng.uniform(1, 1.9), np.linspace(0, 2 * np.pi, rng.integers(9, 20))
        parts = parts[rng.integers(2) :]
        parts += [ball(bead).moved([*(base - bead) * direction(angle), plinth]) for angle in angles]
    return reduce(add, parts)


def _cone(rng: Rng, height: float, base: float) -> Solid:
    head, shares = base * rng.uniform(0.4, 0.8), np.linspace(0, 1, 9)
    neck, rim = head * rng.uniform(0.4, 0.9), rng.uniform(0.3, 3)
    radii = neck + (base - neck) * (1 - shares) ** rng.uniform(0.8, 2.6)
    flank = np.column_stack([radii, rim + shares * (height - 1.6 * head - rim)])
    body = lathe([(0, 0), (base, 0), *flank, (0, height - head)])
    return body + ball(head, head * rng.uniform(0.6, 1.1)).moved([0, 0, height - head])


def _turned(rng: Rng, height: float, base: float) -> Solid:
    """Like a chessman, a skittle or a peg."""
    knots = rng.integers(3, 7)
    radii = base * rng.uniform(0.35, 0.95, knots) * np.linspace(1, 0.75, knots)
    flank = np.column_stack([radii, np.linspace(0.22, 0.96, knots) * height])
    return lathe([(0, 0), (base, 0), (base, 0.08 * height), *flank, (0, height)])


def _meeple(rng: Rng, height: float, base: float) -> Solid:
    half = [(0, 0.22), (0.25, 0), (1, 0), (0.55, 0.48), (1, 0.52), (0.95, 0.66), (0.35, 0.74), (0.4, 0.9)]
    size = rng.uniform(0.95, 1.3) * base, rng.uniform(0.85, 1.05) * height
    right = np.array([*half, (0.18, 1)]) * size * rng.uniform(0.92, 1.08, (9, 1))
    outline, thickness = np.vstack([right, right[:0:-1] * (-1, 1)]), rng.uniform(6.5, 11.5)
    if rng.random() < 0.45:
        return slab(outline, thickness)
    bevel = rng.uniform(1, 2.6)  # moulded, or tumbled until its edges are round
    inner = outline * (1 - bevel / np.array(size) * (1, 2)) + (0, bevel)
    edges = (
        rod((one[0], y, one[1]), (other[0], y, other[1]), bevel)
        for y in (bevel - thickness / 2, thickness / 2 - bevel)
        for one, other in pairwise([*inner, inner[0]])
    )
    return reduce(add, edges, slab(inner, thickness - rng.uniform(0, 1) * bevel))


def _stub(rng: Rng) -> Solid:
    """A drum or a little house, borrowed from another game."""
    height = rng.uniform(11, 22)
    if rng.random() < 0.4:
        radius = rng.uniform(5.5, 8.5)
        return lathe(
            [(0, 0), (radius, 0), (radius, height), (0, height)], facets=int(rng.choice([0, 0, 6, 8]))
        )
    half, eaves = rng.uniform(5, 10), height * rng.uniform(0.55, 1)
    return slab([(-half, 0), (half, 0), (half, eaves), (0, height), (-half, eaves)], rng.uniform(9, 15))


def _felled(pawn: Solid, rng: Rng) -> Solid:
    rolled = pawn.turned([0, 0, rng.normal(0, 0.15 if rng.random() < 0.6 else 2)])
    return _grounded(rolled.turned([np.pi / 2 + rng.uniform(-0.3, 0.3), 0, 0]))


def _jewel(rng: Rng) -> Solid:
    radius = rng.uniform(5.5, 10)
    profile = [
        (0, 0),
        (radius, radius * rng.uniform(0.5, 1)),
        (radius * rng.uniform(0.4, 0.7), 1.3 * radius),
    ]
    gem = lathe([*profile, (0, 1.3 * radius)], facets=int(rng.integers(5, 11)))
    return _grounded(gem.turned([float(rng.choice([0, np.pi, rng.uniform(0, np.pi)])), 0, 0]))


def _clutter(rng: Rng) -> Solid:
    radius, flat, side = rng.uniform(4.5, 8), rng.uniform(1, 3.5), rng.uniform(5, 8)
    match rng.integers(6):
        case 0:  # a round sweet
            return ball(radius, radius * rng.uniform(0.35, 0.6))
        case 1:  # a long one
            return rod((0, 0, 0), (rng.uniform(3, 12), 0, 0), rng.uniform(3.5, 6))
        case 2 | 3:  # a counter, a coin, a token
            rim = [(1.5 * radius, 0), (1.5 * radius, flat), (1.2 * radius, flat)]
            return lathe(
                [(0, 0), *rim, (radius, flat * rng.uniform(0.5, 1)), (0, flat)], int(rng.choice([0, 0, 6]))
            )
        case 4:  # a die
            return slab([(-side, 0), (side, 0), (side, 2 * side), (-side, 2 * side)], 2 * side)
    ends = (rng.normal(0, (4, 4, 1), (2, 3)) for _ in range(3))
    crumbs = (rod(one, other, rng.uniform(1.5, 3.5)) for one, other in ends)
    return reduce(add, crumbs)


def _grounded(solid: Solid) -> Solid:
    low, high = solid.points.min(axis=0), solid.points.max(axis=0)
    return solid.moved([*-(low + high)[:2] / 2, -low[2]])
