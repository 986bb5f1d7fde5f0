"""What is drawn over a picture to point something out. Each shows on any ground, and in any colour vision."""

import math
from collections.abc import Sequence

from companion.ui.art import theme
from companion.ui.art.grid import Point
from companion.ui.art.surface import Surface
from companion.ui.art.theme import Colour


def draw_pawn(
    surface: Surface, centre: Point, seat: int, pawn: str, side: float = 24, *, lying: bool = False
) -> None:
    surface.icon(f"seat_{seat}", centre, side, theme.pawn_colour(pawn))
    middle = (centre[0], centre[1] + 0.08 * side * (seat == 2))  # lower down in the triangle
    if lying:
        surface.icon("cross", middle, 0.45 * side, theme.INK)
    else:
        surface.letter(middle, str(seat + 1), round(0.48 * side), theme.INK)


def draw_marker(surface: Surface, at: Point, marker: str, radius: float, colour: Colour = theme.GOLD) -> None:
    """The letter by which a button or a sentence refers to a spot."""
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
    """It follows the points, and stops short of whatever is drawn on the last."""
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
