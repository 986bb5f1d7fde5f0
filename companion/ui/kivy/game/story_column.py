"""The story's part of the game's screen: faces and bubbles, the card just played, and the chase."""

from companion.narration.commentary import chances, standing
from companion.narration.narrator import Narration
from companion.narration.race import Danger
from companion.narration.telling import Remark
from companion.referee.views.table_view import TableView
from companion.rules.events import CardPlayed
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.faces import face_of, face_of_speaker
from companion.ui.art.grid import GAP, Box
from companion.ui.art.race_strip import DANGER_COLOURS, draw_race
from companion.ui.kivy.toolkit.context import Context
from companion.ui.kivy.toolkit.panel import Panel

FACE, CARD, CHASE_LINE = 68, 62, 21  # heights
CHANCES_TOLD = 2  # in words. More would crowd out the news.


def draw_story(panel: Panel, context: Context, view: TableView, free: Box) -> Box:
    """Draw as much of the story as fits at the top of `free`, and return the room that is left."""
    narration, scale = context.host.narrator.of(view), 1.5 if context.has_large_text else 1

    def take(height: float) -> Box | None:
        nonlocal free
        if height > free.height:
            return None
        taken, free = free.top(height), free.bottom(max(0, free.height - height - GAP))
        return taken

    if narration.card and (box := take(CARD)):
        _draw_card(panel, context, view, narration.card, box)
    for remark in narration.remarks:
        if box := take(FACE * scale):
            draw_remark(panel, context, view, narration, remark, box)
    race = narration.race
    if not (race and race.danger) or context.has_large_text:  # the strip says the same
        return free
    headline, lines = standing(race), [context.words(line) for line in chances(race)[:CHANCES_TOLD]]
    if headline and (box := take(48)):
        face = narration.mood if all(remark.speaker is not None for remark in narration.remarks) else None
        picture, words = box.columns([48, ...])
        panel.icon(face_of(face) if face else "jewel", picture.centre, 48 if face else 36)
        colour = theme.mix(DANGER_COLOURS[race.danger], theme.TEXT, 0.3 * (race.danger is Danger.LAST_ROLL))
        panel.heading(words, context.words(headline), 20, colour)
        for line in lines:
            if box := take(CHASE_LINE * (1 + (len(line) > 42)) - 2):
                panel.label(box, line, 15)
    return free


def draw_strip(panel: Panel, context: Context, view: TableView, box: Box) -> None:
    """Draw the race under the map. Between moves, it gives way to a remark that did not fit the column."""
    narration = context.host.narrator.of(view)
    unseen = [remark for remark in narration.remarks if context.words(remark.line) not in panel.texts]
    if unseen and not view.ends:
        draw_remark(panel, context, view, narration, unseen[-1], box)
    elif narration.race:
        draw_race(panel, box, narration.race, narration.mood, [seat.pawn for seat in view.seats])


def draw_remark(
    panel: Panel, context: Context, view: TableView, narration: Narration, remark: Remark, box: Box
) -> None:
    """Draw a character's face, with their line in a bubble."""
    face, bubble = box.columns([min(FACE - 4, box.height + 4), ...], 9)
    colour = theme.TEXT if remark.speaker is None else theme.banner_colour(view.seats[remark.speaker].pawn)
    panel.icon(face_of_speaker(remark, narration.mood, view.seats), face.centre, face.width)
    panel.fill(bubble, colour, corner=12)
    for along, radius in ((0, 6), (-8, 3.5)):
        panel.disc((bubble.x + along, bubble.centre[1] + 0.17 * box.height - along / 2), radius, colour)
    panel.text(
        bubble.inset(7, 3), context.words(remark.line), max(18, 0.27 * box.height), theme.INK, bold=True
    )


def _draw_card(panel: Panel, context: Context, view: TableView, played: CardPlayed, box: Box) -> None:
    player, (who, card) = view.seats[played.seat], box.columns([FACE - 4, ...], 9)
    if player.rival:
        panel.icon(player.rival, who.centre, 54)
    else:
        panel.pawn(who.centre, played.seat, player.pawn, 44)
    picture, name = card.inset(6, 4).columns([54, ...])
    panel.frame(card, theme.pawn_colour(player.pawn), theme.RAISED)
    panel.icon(played.card, picture.centre, 50)
    panel.heading(name, context.words(say(f"card.{played.card}")), 20)
