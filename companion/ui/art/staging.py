"""Each great moment as a few icons that fly across a small stage. The table and the television play it."""

from collections.abc import Sequence

from msgspec import Struct

from companion.narration.idol import Mood
from companion.narration.scenes import Feat, Scene
from companion.ui.art import theme
from companion.ui.art.faces import face_of
from companion.ui.art.grid import Point
from companion.ui.art.theme import Colour

STAGE = (280, 130)
ACTION_S, SCENE_S = 1.2, 3.5  # how long the icons move, and how long the scene stays
BACKDROPS = {
    Feat.SUMMIT: theme.mix(theme.LAVA, theme.INK, 0.45),
    Feat.THEFT: theme.RAISED,
    Feat.FOILED: theme.JUNGLE,
    Feat.TRIPLE_HIT: theme.LAVA,
    Feat.DOCK: theme.SEA,
}


class Sprite(Struct, frozen=True):
    """An icon that goes from one point of the stage to another, turning as it goes."""

    icon: str
    side: float
    start: Point
    end: Point
    degrees: float = 0
    colour: Colour = theme.TEXT


def sprites_of(scene: Scene, pawns: Sequence[str]) -> list[Sprite]:
    """List the icons that act out a scene, the hindmost first."""

    def pawn(seat: int, start: Point, end: Point, degrees: float = 0) -> Sprite:
        return Sprite(f"seat_{seat}", 58, start, end, degrees, theme.pawn_colour(pawns[seat]))

    first, last = scene.cast[0], scene.cast[-1]
    match scene.feat:
        case Feat.SUMMIT:
            return [
                Sprite("fireball", 40, (70, 60), (140, 26), 180),
                Sprite("fireball", 32, (70, 70), (146, 104), 200),
                Sprite(face_of(Mood.FURIOUS), 112, (66, 74), (66, 64), -8),
                pawn(first, (140, 90), (226, 92)),
                Sprite("jewel", 56, (70, 90), (226, 38), 360),
            ]
        case Feat.THEFT:
            return [
                pawn(last, (110, 92), (76, 92), -25),
                pawn(first, (32, 92), (214, 92)),
                Sprite("theft", 60, (110, 38), (214, 36), 360),
            ]
        case Feat.FOILED:
            return [
                pawn(last, (76, 92), (76, 92)),
                Sprite("jewel", 56, (76, 88), (76, 36)),
                pawn(first, (120, 92), (214, 92), 25),
                Sprite("fake_jewel", 56, (76, 36), (226, 38), 200),
            ]
        case Feat.TRIPLE_HIT:
            spots = [100 + 140 * number / len(scene.cast) for number in range(len(scene.cast))]
            felled = [
                pawn(seat, (x, 68), (x + 20, 36 + 58 * (number % 2)), 110)
                for number, (seat, x) in enumerate(zip(scene.cast, spots, strict=True))
            ]
            return [*felled, Sprite("fireball", 76, (238, 50), (48, 74))]
        case Feat.DOCK:
            return [
                Sprite(face_of(Mood.BEATEN), 76, (46, 60), (46, 70), -10),
                Sprite("win", 112, (130, 68), (216, 68), 4),
                pawn(first, (100, 84), (150, 92)),
                Sprite("jewel", 48, (100, 36), (150, 38), 360),
            ]
