"""The race at a glance: a track to the goal, the spaces left, and the roll that each pawn needs."""

from collections.abc import Sequence

from companion.narration.idol import Mood
from companion.narration.race import Danger, NeededRoll, Race, RaceStage
from companion.rules.steps import FACES
from companion.ui.art import theme
from companion.ui.art.faces import face_of
from companion.ui.art.grid import Box
from companion.ui.art.surface import Surface

DANGER_COLOURS = {
    Danger.NONE: theme.DIM,
    Danger.JEWEL_OUT: theme.GOLD,
    Danger.HOME_STRETCH: theme.EMBER,
    Danger.LAST_ROLL: theme.RUBY,
}
CHANCES_SHOWN = 3
CHANCE_WIDTH = 2.1  # in heights of the strip, as all lengths here are


def draw_race(surface: Surface, box: Box, race: Race, mood: Mood | None, pawns: Sequence[str]) -> None:
    """Draw the strip. Vul-Kar stands at its end during the climb, and at its start once he is robbed."""
    unit, middle, colour = box.height, box.centre[1], DANGER_COLOURS[race.danger]
    chances = [*filter(None, [race.win]), *race.catches][:CHANCES_SHOWN]
    right = box.x + box.width - len(chances) * CHANCE_WIDTH * unit
    idol = face_of(mood) if mood else "idol"
    origin, goal = ("light_space", idol) if race.stage is RaceStage.CLIMB else (idol, "win")
    start, end = box.x + 1.5 * unit, right - 2.5 * unit

    def x_of(progress: float) -> float:
        return start + (end - start) * progress

    surface.fill(box, theme.mix(theme.PANEL, colour, 0.1 * race.danger), 6)
    surface.icon(origin, (box.x + 0.6 * unit, middle), unit)
    surface.line([(start, middle), (end, middle)], theme.NIGHT, 0.28 * unit)
    if race.stage is not RaceStage.CLIMB and race.jewel_progress:
        surface.line([(start, middle), (x_of(race.jewel_progress), middle)], colour, 0.2 * unit)
    surface.icon(goal, (end + 0.85 * unit, middle), unit)
    to_go = "?" if race.to_go is None else str(race.to_go)
    surface.letter((end + 1.9 * unit, middle), to_go, 0.66 * unit, theme.TEXT)
    for seat in sorted(range(len(pawns)), key=lambda seat: seat == race.holder):
        if (progress := race.progress[seat]) is not None:
            side = (0.85 if seat == race.holder else 0.62) * unit
            at = x_of(progress), middle + (seat != race.holder) * (seat % 2 - 0.5) * 0.3 * unit
            surface.icon(f"seat_{seat}", at, side, theme.pawn_colour(pawns[seat]))
    if race.stage is not RaceStage.CLIMB and race.jewel_progress is not None:
        surface.icon(
            "jewel", (x_of(race.jewel_progress), middle), (0.7 if race.holder is None else 0.5) * unit
        )
    for number, chance in enumerate(chances):
        slot = Box(right + number * CHANCE_WIDTH * unit, box.y, CHANCE_WIDTH * unit, unit)
        _draw_chance(surface, slot.inset(0.05 * unit), chance, pawns, wins=chance is race.win)


def _draw_chance(surface: Surface, box: Box, chance: NeededRoll, pawns: Sequence[str], *, wins: bool) -> None:
    """Draw a pawn, the die that it needs, and a plus if a higher roll will do too."""
    unit, middle = box.height, box.centre[1]
    surface.fill(box, theme.GOLD if wins else theme.NIGHT, 5)
    ink = theme.INK if wins else theme.TEXT
    pawn = theme.pawn_colour(pawns[chance.seat])
    surface.icon(f"seat_{chance.seat}", (box.x + 0.45 * unit, middle), 0.78 * unit, pawn)
    if chance.roll in FACES:
        surface.icon(f"die_{chance.roll}", (box.x + 1.28 * unit, middle), 0.8 * unit)
    else:
        surface.letter((box.x + 1.28 * unit, middle), str(chance.roll), 0.66 * unit, ink)
    if chance.exact:
        surface.icon("cave", (box.x + 1.95 * unit, middle), 0.48 * unit)
    elif not chance.is_highest:
        surface.letter((box.x + 1.95 * unit, middle), "+", 0.66 * unit, ink)
