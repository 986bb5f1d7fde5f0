"""Vul-Kar's face in each of his moods."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.narration.idol import Mood
from companion.narration.telling import Remark
from companion.referee.commands import Seat
from companion.ui.art.grid import Point
from companion.ui.art.pen import Pen, arc, rounded
from companion.ui.art.theme import CLAY, DIM, EMBER, GOLD, INK, LAVA, RUBY, SKY, TEXT, Colour, mix

STONE = mix(DIM, TEXT, 0.18)
HEAD = [(11, 5), (33, 23), (67, 23), (89, 5), (85, 42), (90, 62), (72, 94), (28, 94), (10, 62), (15, 42)]
EYE_X, EYE_Y = 17, 51  # from the middle, and from the top


def face_of(mood: Mood) -> str:
    """Return the name of the icon of Vul-Kar in this mood."""
    return f"idol_{mood}"


def face_of_speaker(remark: Remark, mood: Mood | None, seats: Sequence[Seat]) -> str:
    """Return the name of the icon of whoever makes a remark: a rival, or Vul-Kar in that mood."""
    if remark.speaker is None:
        return face_of(mood or Mood.WATCHFUL)
    return seats[remark.speaker].rival or f"seat_{remark.speaker}"


def _head(features: Callable[[Pen], None], stone: Colour, pen: Pen, _: Colour) -> None:
    pen.shape(HEAD, stone, edge=3)
    _mirrored(lambda side: pen.shape(side([(39, 5), (17, 23), (35, 36)]), mix(stone, TEXT, 0.35)))
    _mirrored(lambda side: pen.shape(side([(35, 42), (40, 62), (22, 94), (30, 63)]), mix(stone, INK, 0.3)))
    pen.line([(52, 24), (47, 29), (53, 33), (50, 38)], EMBER, 2.5)
    features(pen)


def _mirrored(draw: Callable[[Callable[[Sequence[Point]], list[Point]]], None]) -> None:
    """Draw on both sides. `draw` gets a function that places points whose x counts from the middle."""
    draw(lambda points: [(50 - x, y) for x, y in points])
    draw(lambda points: [(50 + x, y) for x, y in points])


def _lines(pen: Pen, points: Sequence[Point], width: float = 5, colour: Colour = INK) -> None:
    _mirrored(lambda side: pen.line(side(points), colour, width))


def _round_eyes(pen: Pen, radius: float, pupil: float, glance: float = 0) -> None:
    for x in (50 - EYE_X, 50 + EYE_X):
        pen.disc(x, EYE_Y, radius, GOLD, edge=2)
        pen.disc(x + glance, EYE_Y, pupil, INK)


def _drop(pen: Pen, x: float, y: float, colour: Colour) -> None:
    pen.shape(rounded([(x, y - 11), (x, y - 11), (x + 9, y + 8), (x - 9, y + 8)]), colour, edge=1.5)


def _asleep(pen: Pen) -> None:
    _lines(pen, arc(EYE_X, EYE_Y - 4, 10, 20, 160), 4)
    pen.disc(50, 76, 7, INK)
    pen.disc(50, 78, 3.5, LAVA)
    for x, y, size in ((62, 17, 10), (76, 4, 15)):
        letter = [(x, y), (x + size, y), (x, y + size), (x + size, y + size)]
        pen.line(letter, INK, 7)
        pen.line(letter, SKY, 3.5)


def _watchful(pen: Pen) -> None:
    _round_eyes(pen, 9, 4, glance=-3)
    pen.line([(22, 42), (43, 45)], INK, 6)
    pen.line([(57, 39), (67, 34), (78, 37)], INK, 5)
    pen.slab(37, 73, 63, 80, EMBER, edge=3)


def _furious(pen: Pen) -> None:
    _mirrored(lambda side: pen.shape(side([(30, 41), (6, 53), (25, 58)]), GOLD, edge=2))
    _lines(pen, [(32, 36), (4, 50)], 6)
    pen.shape([(34, 66), (66, 66), (72, 87), (28, 87)], INK, edge=2)
    pen.shape([(33, 86), (38, 76), (44, 81), (50, 70), (56, 81), (62, 76), (67, 86)], GOLD)
    _mirrored(lambda side: pen.shape(side([(15, 66), (6, 66), (11, 75)]), TEXT))
    pen.shape([(36, 22), (38, 8), (45, 14), (51, 2), (56, 14), (63, 7), (64, 22)], GOLD, edge=1.5)


def _gloating(pen: Pen) -> None:
    _lines(pen, arc(EYE_X, EYE_Y + 3, 10, 200, 340), 8)
    _lines(pen, arc(EYE_X, EYE_Y + 3, 10, 200, 340), 4, GOLD)
    _lines(pen, [(28, 35), (8, 40)], 4)
    pen.shape(arc(50, 64, 24, 0, 180), INK, edge=2)
    pen.shape(rounded([(38, 86), (42, 76), (58, 76), (62, 86)]), RUBY)
    pen.shape([(28, 65), (72, 65), (68, 72), (32, 72)], TEXT)


def _sulking(pen: Pen) -> None:
    for x in (50 - EYE_X, 50 + EYE_X):
        pen.shape(arc(x, EYE_Y - 2, 10, 0, 180), GOLD, edge=2)
        pen.disc(x + 5, EYE_Y + 1, 3.5, INK)
    _lines(pen, [(29, 46), (5, 48)])
    pen.line(arc(46, 88, 14, 220, 320), INK, 5)
    pen.line([(42, 83), (50, 83)], CLAY, 4)


def _astonished(pen: Pen) -> None:
    _round_eyes(pen, 11, 3.5)
    _lines(pen, arc(EYE_X, 45, 13, 235, 305), 4)
    pen.disc(50, 77, 9, EMBER, edge=4)


def _worried(pen: Pen) -> None:
    _round_eyes(pen, 9, 5)
    _lines(pen, [(29, 42), (8, 35)])
    pen.slab(32, 71, 68, 83, TEXT, edge=2.5)
    for x in (41, 50, 59):
        pen.line([(x, 71), (x, 83)], INK, 2)
    _drop(pen, 87, 38, SKY)


def _beaten(pen: Pen) -> None:
    _lines(pen, [(27, 47), (8, 51), (26, 56)], 4)
    _lines(pen, [(29, 40), (9, 35)], 4)
    pen.shape(arc(50, 85, 15, 180, 360), INK, edge=1)
    for x in (22, 78):
        _drop(pen, x, 69, EMBER)


_FEATURES = {
    Mood.ASLEEP: (_asleep, STONE),
    Mood.WATCHFUL: (_watchful, STONE),
    Mood.FURIOUS: (_furious, mix(LAVA, RUBY, 0.35)),
    Mood.GLOATING: (_gloating, mix(STONE, LAVA, 0.4)),
    Mood.SULKING: (_sulking, mix(STONE, SKY, 0.2)),
    Mood.ASTONISHED: (_astonished, STONE),
    Mood.WORRIED: (_worried, mix(STONE, TEXT, 0.2)),
    Mood.BEATEN: (_beaten, STONE),
}
FACES = {face_of(mood): partial(_head, *_FEATURES[mood]) for mood in Mood}
