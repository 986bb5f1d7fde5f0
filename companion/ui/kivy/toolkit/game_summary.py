"""A game's story and its players' figures, as both its ending and the family book show them."""

from collections.abc import Sequence

from companion.book.titles import Title
from companion.referee.commands import Seat
from companion.referee.views.story import FEAT_ICONS, Story
from companion.text import Catalogue, say
from companion.ui.art import theme
from companion.ui.art.grid import Box, Sizes
from companion.ui.kivy.toolkit.panel import Panel


def draw_story(
    panel: Panel, box: Box, words: Catalogue, seats: Sequence[Seat], story: Story, turns: int
) -> None:
    """Draw the game's turning points."""
    heading, lines = box.inset(13, 6).rows([36, ...], 4)
    panel.fill(box, theme.PANEL, corner=14)
    panel.heading(heading, words(say("screen.story", count=turns)), 21, theme.GOLD)
    for line, row in zip(story.turning_points, lines.rows(5, 2), strict=False):
        turn, event = row.columns([70, ...], 2)
        panel.label(turn, words(say("screen.turn", count=line.turn)), 15, theme.FAINT)
        panel.label(event, words(line.message, words.names(seats)))


def draw_feats(
    panel: Panel, box: Box, words: Catalogue, seats: Sequence[Seat], story: Story, titles: Sequence[Title]
) -> None:
    """Draw a row of figures for each player, over their title if they have one yet."""
    widths: Sizes = [28, 96, *[...] * len(FEAT_ICONS)]
    icons, headings, *rows = box.inset(6).rows([34, 34, ..., ..., ..., ...], 1)
    panel.fill(box, theme.PANEL, corner=14)
    columns = zip(
        FEAT_ICONS.items(), icons.columns(widths, 2)[2:], headings.columns(widths, 2)[2:], strict=True
    )
    for (feat, icon), picture, heading in columns:
        panel.icon(icon, picture.centre, 32)
        panel.text(heading, words(f"feat.{feat}"), 13, theme.FAINT)
    for seat, name in enumerate(words.names(seats)):
        figures, below = rows[seat].rows([28, ...], 0)
        pawn, heading, *counts = figures.columns(widths, 2)
        panel.pawn(pawn.centre, seat, seats[seat].pawn, 26)
        panel.heading(heading, name, 18)
        for feat, count in zip(FEAT_ICONS, counts, strict=True):
            panel.text(count, str(getattr(story.feats[seat], feat)), 21, bold=True)
        if titles:
            line = f"{words(titles[seat].name)} \N{MIDDLE DOT} {words(titles[seat].reason)}"
            panel.label(below.right(below.width - 30).top(22), line, 16, theme.GOLD)
