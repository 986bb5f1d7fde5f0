"""Small drawings. The default font has no dice, gems or arrows."""

from companion.ui import theme
from companion.ui.panel import Box, Panel, Point

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)]


def die(panel: Panel, box: Box, pips: int) -> None:
    panel.fill(box, theme.TEXT, corner=box.width / 6)
    x, y = box.centre
    for across, down in _CORNERS[: pips - pips % 2] + [(0, 0)] * (pips % 2):
        centre = (x + across * box.width / 4, y + down * box.width / 4)
        panel.disc(centre, box.width / (6 if pips == 1 else 11), theme.RUBY if pips == 1 else theme.INK)


def pawn(
    panel: Panel, centre: Point, name: str, seat: int, *, lying: bool = False, radius: float = 10
) -> None:
    """The seat's number tells pawns apart where colour does not."""
    x, y = centre
    for colour, extra in ((theme.INK, 2), (theme.pawn_colour(name), 0)):
        if lying:
            panel.line([(x - 0.7 * radius, y), (x + 0.7 * radius, y)], colour, 1.3 * radius + 2 * extra)
        else:
            panel.disc(centre, radius + extra, colour)
    panel.text(Box.around(centre, radius), str(seat + 1), 1.35 * radius, theme.INK, bold=True)


def jewel(panel: Panel, centre: Point, size: float = 5) -> None:
    x, y = centre
    outline = [(x, y + size), (x - size, y - size / 3), (x - size / 2, y - size), (x + size / 2, y - size)]
    outline += [(x + size, y - size / 3), (x, y + size)]
    panel.line(outline, theme.TEXT, 5)
    panel.line(outline, theme.RUBY, 2.5)
    panel.disc((x, y - size / 5), 0.65 * size, theme.RUBY)


def token(panel: Panel, centre: Point) -> None:
    panel.disc(centre, 7, theme.INK)
    panel.ring(centre, 6, theme.GOLD, 3)


def boat(panel: Panel, centre: Point) -> None:
    x, y = centre
    panel.polygon([(x - 11, y + 3), (x + 11, y + 3), (x + 6, y + 9), (x - 6, y + 9)], theme.WOOD)
    panel.polygon([(x - 2, y - 13), (x + 8, y + 1), (x - 2, y + 1)], theme.TEXT)
