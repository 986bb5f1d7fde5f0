"""Every icon. The default font has no dice, gems or arrows."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.ui.art.faces import FACES
from companion.ui.art.grid import Point
from companion.ui.art.pen import Pen, arc, rounded
from companion.ui.art.theme import (
    CLAY,
    DARK_SLAB,
    EMBER,
    FAINT,
    GOLD,
    GOOD,
    INK,
    LAVA,
    LIGHT_SLAB,
    RAISED,
    RUBY,
    SKY,
    TEXT,
    WOOD,
    Colour,
    mix,
)

Icon = Callable[[Pen, Colour], None]  # the colour is the one that a caller may choose

_PIPS = [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)]


def die(pips: int, pen: Pen, _: Colour, side: float = 88) -> None:
    pen.slab(50 - side / 2, 50 - side / 2, 50 + side / 2, 50 + side / 2, TEXT, edge=3)
    for across, down in _PIPS[: pips - pips % 2] + [(0, 0)] * (pips % 2):
        radius, colour = (side / 5.5, RUBY) if pips == 1 else (side / 10, INK)
        pen.disc(50 + across * side / 4, 50 + down * side / 4, radius, colour)


def die_unknown(pen: Pen, colour: Colour) -> None:
    """Draw a die that has not been rolled yet, with a question mark."""
    die(0, pen, colour)
    pen.line([*arc(50, 38, 14, 180, 420), (50, 58)], INK, 9)
    pen.disc(50, 75, 6, INK)


def young(pen: Pen, _: Colour) -> None:
    """Draw a balloon, which marks a young player."""
    pen.line([(50, 70), (42, 82), (54, 95)], FAINT, 5)
    pen.shape([(50, 62), (59, 76), (41, 76)], SKY, edge=3)
    pen.disc(50, 37, 31, SKY, edge=4)
    pen.line(arc(50, 37, 20, 195, 250), TEXT, 6)


def hourglass(pen: Pen, _: Colour) -> None:
    pen.shape([(22, 10), (78, 10), (54, 50), (78, 90), (22, 90), (46, 50)], TEXT, edge=5)
    pen.shape([(50, 62), (68, 86), (32, 86)], WOOD)
    pen.shape([(36, 28), (64, 28), (50, 50)], WOOD)


def seat(number: int, pen: Pen, colour: Colour) -> None:
    """Draw one seat's own shape, so that players are told apart by more than colour."""
    outlines: list[Sequence[Point]] = [
        arc(50, 50, 40, 0, 360),
        [(15, 15), (85, 15), (85, 85), (15, 85)],
        [(50, 8), (93, 82), (7, 82)],
        [(50, 7), (93, 50), (50, 93), (7, 50)],
    ]
    corners = [(50 + 0.88 * (x - 50), 50 + 0.88 * (y - 50)) for x, y in outlines[number]]
    pen.line([*corners, corners[0]], TEXT, 22)  # red on green is all one to many eyes
    pen.shape(corners, colour, edge=5)


def jewel(pen: Pen, _: Colour, body: Colour = RUBY) -> None:
    pen.shape([(27, 18), (73, 18), (92, 42), (50, 90), (8, 42)], body, edge=5)
    pen.shape([(27, 18), (50, 18), (34, 42), (8, 42)], mix(body, TEXT, 0.45))
    pen.shape([(50, 18), (66, 42), (34, 42)], mix(body, TEXT, 0.7))
    pen.shape([(66, 42), (92, 42), (50, 90)], mix(body, INK, 0.3))


def fake_jewel(pen: Pen, colour: Colour) -> None:
    jewel(pen, colour, FAINT)
    pen.line([(56, 18), (43, 38), (58, 52), (46, 66), (50, 88)], INK, 5)


def fireball(pen: Pen, _: Colour) -> None:
    tongues = [
        (94, 6),
        (94, 6),
        (78, 36),
        (95, 33),
        (95, 33),
        (76, 76),
        (44, 98),
        (4, 84),
        (2, 44),
        (44, 10),
        (44, 10),
        (44, 26),
    ]
    pen.shape(rounded(tongues), EMBER, edge=3)
    pen.shape(rounded([(76, 24), (76, 24), (68, 72), (40, 90), (12, 78), (14, 46)]), GOLD)
    pen.disc(38, 64, 19, RUBY)
    pen.disc(32, 57, 5, TEXT)


def cancel(pen: Pen, _: Colour) -> None:
    pen.disc(50, 50, 42, RUBY, edge=3)
    pen.disc(50, 50, 30, TEXT)
    pen.line([(27, 73), (73, 27)], RUBY, 13)


def talisman(pen: Pen, _: Colour) -> None:
    pen.shape(
        rounded(
            [(50, 6), (50, 6), (88, 20), (88, 20), (88, 72), (50, 95), (50, 95), (12, 72), (12, 20), (12, 20)]
        ),
        SKY,
        edge=3,
    )
    pen.shape(rounded([(22, 46), (22, 46), (50, 20), (78, 46), (78, 46), (50, 72)]), TEXT, edge=2)
    pen.disc(50, 46, 10, INK)


def reroll(pen: Pen, colour: Colour) -> None:
    pen.arrow(arc(50, 52, 39, -50, 235), LAVA, 9)
    die(3, pen, colour, side=38)


def extra_turn(pen: Pen, _: Colour) -> None:
    pen.disc(50, 50, 43, GOOD, edge=3)
    pen.arrow(arc(50, 51, 30, -50, 230), INK, 7)
    pen.line([(39, 52), (61, 52)], TEXT, 9)
    pen.line([(50, 41), (50, 63)], TEXT, 9)


def card(pen: Pen, _: Colour) -> None:
    pen.slab(22, 10, 78, 90, TEXT, edge=4)
    pen.slab(28, 16, 72, 84, LAVA)
    pen.shape([(50, 32), (62, 50), (50, 68), (38, 50)], GOLD)


def take_card(pen: Pen, _: Colour) -> None:
    for left, top in ((58, 24), (44, 12)):
        pen.slab(left, top, left + 36, top + 58, LAVA, edge=3)
    pen.arrow([(62, 46), (40, 58), (24, 72)], GOLD, 12)


def chevrons(count: int, direction: int, pen: Pen, _: Colour) -> None:
    """Draw an arrow with a pip for each space."""
    corners = [(-44, -22), (8, -22), (8, -40), (46, 0), (8, 40), (8, 22), (-44, 22)]
    pen.shape([(50 + direction * x, 50 + y) for x, y in corners], GOOD if direction > 0 else EMBER, edge=3)
    for pip in range(count):
        row, column = divmod(pip, 3)
        pen.disc(50 + direction * (19 * column - 28), 50 if count <= 3 else 40 + 20 * row, 6.5, INK)


def double(pen: Pen, _: Colour) -> None:
    for shift in (38, 6):
        pen.slab(shift, 44 - shift, shift + 54, 98 - shift - 4, GOLD, edge=3)
        for pip in (17, 37):
            pen.disc(shift + pip, 42 - shift + pip, 6, INK)


def token(pen: Pen, _: Colour) -> None:
    pen.disc(50, 50, 40, GOLD, edge=5)
    pen.shape([(50, 20), (58, 42), (80, 50), (58, 58), (50, 80), (42, 58), (20, 50), (42, 42)], LAVA)


def cave(pen: Pen, _: Colour) -> None:
    pen.shape([(6, 88), (12, 40), (34, 12), (68, 14), (90, 44), (94, 88)], CLAY, edge=4)
    pen.shape([(22, 88), *arc(50, 54, 28, 180, 360), (78, 88)], INK)


def theft(pen: Pen, colour: Colour) -> None:
    jewel(pen, colour)
    pen.shape(rounded([(0, 28), (50, 32), (100, 28), (84, 66), (50, 52), (16, 66)]), INK)
    for x in (32, 68):
        pen.disc(x, 44, 7, TEXT)


def win(pen: Pen, _: Colour) -> None:
    pen.shape([(8, 66), (92, 66), (74, 88), (24, 88)], WOOD, edge=4)
    pen.shape([(48, 8), (84, 56), (48, 56)], TEXT, edge=4)
    pen.shape([(38, 24), (38, 56), (16, 56)], GOLD, edge=4)


def idol(pen: Pen, _: Colour) -> None:
    head = [(10, 6), (34, 24), (66, 24), (90, 6), (84, 44), (88, 62), (70, 94), (30, 94), (12, 62), (16, 44)]
    pen.shape(head, RAISED, edge=4)
    for side in (-1, 1):
        pen.shape([(50 + 28 * side, 38), (50 + 7 * side, 49), (50 + 24 * side, 54)], GOLD)
    pen.disc(50, 73, 13, EMBER, edge=3)


def marble(pen: Pen, _: Colour) -> None:
    pen.disc(50, 50, 49, TEXT)
    pen.disc(50, 50, 31, RUBY, edge=8)
    pen.disc(40, 39, 9, TEXT)


def shield(pen: Pen, _: Colour) -> None:
    pen.shape([(50, 10), (84, 22), (80, 64), (50, 90), (20, 64), (16, 22)], GOOD, edge=9)


def space(colour: Colour, pen: Pen, _: Colour) -> None:
    pen.slab(14, 22, 86, 78, TEXT)
    pen.slab(18, 26, 82, 74, colour)


def pit(pen: Pen, _: Colour) -> None:
    pen.disc(50, 50, 46, CLAY)
    pen.disc(50, 50, 34, INK)
    pen.slab(38, 42, 76, 58, GOLD)
    pen.disc(30, 50, 10, GOLD)


def bridge(pen: Pen, _: Colour) -> None:
    pen.slab(4, 60, 96, 88, SKY)
    pen.line(arc(50, 96, 62, 225, 315), WOOD, 14)
    for x, y in arc(50, 96, 62, 232, 308)[::7]:
        pen.line([(x, y), (x, y - 20)], WOOD, 6)


def gentle(pen: Pen, _: Colour) -> None:
    """Draw the gentle rival, a turtle."""
    for x in (26, 58):
        pen.slab(x - 7, 62, x + 7, 84, GOOD, edge=3)
    pen.disc(82, 50, 14, GOOD, edge=3)
    pen.shape(arc(42, 68, 37, 180, 360), WOOD, edge=3)
    pen.line([(24, 66), (32, 46), (52, 46), (60, 66)], INK, 3)
    pen.disc(86, 46, 3, INK)


def clever(pen: Pen, _: Colour) -> None:
    """Draw the clever rival, a parrot."""
    pen.shape([(14, 94), (22, 44), (62, 52), (58, 94)], SKY, edge=3)
    pen.shape([(60, 22), (86, 30), (94, 62), (78, 50), (62, 56)], GOLD, edge=3)
    pen.disc(43, 37, 27, RUBY, edge=3)
    pen.disc(51, 33, 10, TEXT)
    pen.disc(53, 33, 4, INK)


def expert(pen: Pen, _: Colour) -> None:
    """Draw the expert rival, a cobra."""
    pen.line([(50, 56), (54, 76), (34, 86), (80, 88)], INK, 19)
    pen.shape(rounded([(50, 2), (88, 22), (72, 62), (50, 74), (28, 62), (12, 22)]), GOLD, edge=3)
    pen.line([(50, 56), (54, 76), (34, 86), (80, 88)], GOLD, 13)
    pen.disc(50, 30, 16, WOOD, edge=2)
    for x in (43, 57):
        pen.disc(x, 27, 3.5, INK)
    pen.line([(50, 44), (50, 56)], RUBY, 4)


def phone(pen: Pen, colour: Colour) -> None:
    pen.slab(26, 6, 74, 94, colour)
    pen.slab(33, 16, 67, 76, INK)


def eye(pen: Pen, colour: Colour) -> None:
    pen.shape(rounded([(2, 50), (2, 50), (50, 4), (98, 50), (98, 50), (50, 96)]), colour)
    pen.disc(50, 50, 19, INK)
    pen.disc(44, 44, 6, colour)


def strokes(*lines: Sequence[Point]) -> Icon:
    def icon(pen: Pen, colour: Colour) -> None:
        for line in lines:
            pen.line(line, colour, 12)

    return icon


def turning(direction: int, pen: Pen, colour: Colour) -> None:
    pen.arrow(
        [(50 + direction * (x - 50), y) for x, y in [(70, 82), *arc(38, 58, 24, 90, 270), (68, 34)]],
        colour,
        12,
    )


ICONS: dict[str, Icon] = {
    **{
        icon.__name__: icon
        for icon in (jewel, fake_jewel, fireball, cancel, talisman, reroll, extra_turn, card)
    },
    **{icon.__name__: icon for icon in (take_card, double, token, cave, theft, win, idol, marble, eye)},
    **{
        icon.__name__: icon
        for icon in (shield, phone, pit, bridge, gentle, clever, expert, die_unknown, young, hourglass)
    },
    **FACES,
    "light_space": partial(space, LIGHT_SLAB),
    "dark_space": partial(space, DARK_SLAB),
    "then": strokes([(14, 50), (84, 50)], [(58, 24), (84, 50), (58, 76)]),
    **{f"die_{pips}": partial(die, pips) for pips in range(1, 7)},
    **{f"seat_{number}": partial(seat, number) for number in range(4)},
    **{f"move_ahead_{count}": partial(chevrons, count, 1) for count in (4, 5, 6)},
    **{f"move_back_{count}": partial(chevrons, count, -1) for count in (1, 2, 3)},
    "undo": partial(turning, -1),
    "redo": partial(turning, 1),
    "tick": strokes([(16, 54), (40, 78), (84, 24)]),
    "cross": strokes([(22, 22), (78, 78)], [(78, 22), (22, 78)]),
    "menu": strokes(*([(16, y), (84, y)] for y in (24, 50, 76))),
}
