"""What is drawn over a picture to point something out. Each shows on any ground, and in any colour vision."""

import math
from collections.abc import Sequence

from companion.ui.art import theme
from companion.ui.art.grid import Point
from companion.ui.art.surface import Surface
from companion.ui.art.theme import Colour


def draw_pawn(surface: Surface, centre: Point, seat: int, pawn: str, side: float = 24) -> None:
    """Draw a player's shape and colour, with the number of their button."""
    middle = _draw_shape(surface, centre, seat, pawn, side)
    surface.letter(middle, str(seat + 1), round(0.48 * side), theme.INK)


def draw_figure(
    surface: Surface, centre: Point, seat: int, pawn: str, side: float, *, lying: bool = False
) -> None:
    """Draw a pawn on the map. It bears a little person, since a number would be read as a step of a move."""
    x, y = _draw_shape(surface, centre, seat, pawn, side)
    unit = side / 31

    def at(across: float, down: float) -> Point:
        return (x + down * unit, y + across * unit) if lying else (x + across * unit, y + down * unit)

    surface.disc(at(0, -4.5), 2.7 * unit, theme.INK)
    for limbs in ([at(-4.2, 0.5), at(4.2, 0.5)], [at(-2.6, 6), at(0, 0), at(2.6, 6)]):
        surface.line(limbs, theme.INK, 2.6 * unit)


def spread_out(points: Sequence[Point]) -> list[Point]:
    """Give each pawn its own spot: those that share a point stand round it."""
    spots = []
    for number, (x, y) in enumerate(points):
        sharing = points.count((x, y))
        angle, radius = math.tau * (points[:number].count((x, y)) / sharing + 5 / 8), 15 * (sharing > 1)
        spots.append((x + radius * math.cos(angle), y + radius * math.sin(angle)))
    return spots


def _draw_shape(surface: Surface, centre: Point, seat: int, pawn: str, side: float) -> Point:
    """Return the middle of the shape, which is lower down in the triangle."""
    surface.icon(f"seat_{seat}", centre, side, theme.pawn_colour(pawn))
    return centre[0], centre[1] + 0.08 * side * (seat == 2)


def draw_marker(surface: Surface, at: Point, marker: str, radius: float, colour: Colour = theme.GOLD) -> None:
    """Draw the letter by which a button or a sentence refers to a spot."""
    surface.disc(at, radius + 2, theme.INK)
    surface.disc(at, radius, colour)
    surface.letter(at, marker, round(1.45 * radius / len(marker) ** 0.5), theme.INK)


def draw_ring(surface: Surface, at: Point, radius: float, colour: Colour) -> None:
    surface.ring(at, radius, theme.INK, 7)
    surface.ring(at, radius, colour, 4)


def draw_path(surface: Surface, points: Sequence[Point], colour: Colour, width: float) -> None:
    surface.line(points, theme.INK, width + 3)
    surface.line(points, colour, width)


def draw_arrow(surface: Surface, points: Sequence[Point], colour: Colour, short_by: float) -> None:
    """Draw an arrow through the points, which stops short of whatever is drawn on the last."""
    goal = points[-1]
    shaft = [points[0], *(point for point in points[1:] if math.dist(point, goal) > 1.3 * short_by)]
    (x, y), length = shaft[-1], max(math.dist(shaft[-1], goal), 1)
    heading, reach = math.atan2(goal[1] - y, goal[0] - x), max(0.3 * length, length - short_by)
    tip = x + reach * math.cos(heading), y + reach * math.sin(heading)
    left, right = (
        (tip[0] - 12 * math.cos(heading + turn), tip[1] - 12 * math.sin(heading + turn))
        for turn in (-0.55, 0.55)
    )
    for ink, width in ((theme.INK, 8), (colour, 5)):
        surface.line([*shaft, tip], ink, width)
        surface.line([left, tip, right], ink, width)
