"""The end of a game: its winner, its best fireballs, its story, and a rematch."""

from functools import partial

from companion.referee.views.story import Story
from companion.referee.views.table_view import TableView
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import GAP, PAGE, Sizes
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.highlights_player import HighlightsPlayer
from companion.ui.kivy.toolkit.panel import Offer, Panel
from hardware.buttons import Key

FEATS = {"fireballs": "fireball", "hits_taken": "marble", "thefts": "theft", "cards": "card"}
BANNER, _MIDDLE, KEYS = PAGE.rows([100, ..., 60], 8)
LEFT, RIGHT = _MIDDLE.columns([380, ...], 8)


class Ending:
    """Draws the end of a game. A button switches between its story and its fireballs, if any were filmed."""

    def __init__(self, context: Context, panel: Panel) -> None:
        self._context, self._panel = context, panel
        self._player: HighlightsPlayer | None = None
        self._tells_the_story = False
        self._frame: int | None = None

    def tick(self, now: float) -> bool:
        """Return True if the ending must be drawn again."""
        highlights, before = self._context.host.games.highlights, self._frame
        if highlights != (self._player.highlights if self._player else ()):
            self._player = HighlightsPlayer(highlights, now) if highlights else None
        self._frame = self._player.frame_at(now) if self._player and not self._tells_the_story else None
        return self._frame != before

    def draw(self, view: TableView, story: Story) -> None:
        panel, context, words = self._panel, self._context, self._context.words
        boat, winner, jewel = BANNER.inset(4).columns([116, ..., 116], 0)
        panel.fill(PAGE.inset(-GAP), theme.NIGHT, corner=0)
        panel.fill(BANNER, theme.banner_colour(view.seats[view.addressee or 0].pawn), corner=14)
        panel.icon("win", boat.centre, 84)
        panel.icon("jewel", jewel.centre, 76)
        panel.text(winner, words(view.prompt), 52, theme.INK, bold=True)
        panel.fill(LEFT, theme.PANEL, corner=14)
        if self._player and not self._tells_the_story:
            self._player.draw(panel, LEFT, context.host.clock(), context.catalogue)
        else:
            _draw_story(panel, context, view, story)
        _draw_feats(panel, context, view, story)
        offers = [
            Offer(words("button.undo"), partial(context.click, Key.UNDO)),
            Offer(words("button.menu"), partial(context.go, Goto.MENU)),
        ]
        if self._player:
            offers.append(
                Offer(words("button.highlights" if self._tells_the_story else "button.story"), self._switch)
            )
        rematch = partial(context.host.new_game, view.seats, variants=view.state.variants)
        panel.buttons(KEYS, [*offers, Offer(words("button.rematch"), rematch, theme.GOLD)], 20)

    def _switch(self) -> None:
        self._tells_the_story = not self._tells_the_story


def _draw_story(panel: Panel, context: Context, view: TableView, story: Story) -> None:
    words, (heading, lines) = context.words, LEFT.inset(13, 6).rows([36, ...], 4)
    panel.heading(heading, words(say("screen.story", count=view.state.turn)), 21, theme.GOLD)
    for line, row in zip(story.turning_points, lines.rows(5, 2), strict=False):
        turn, event = row.columns([70, ...], 2)
        panel.label(turn, words(say("screen.turn", count=line.turn)), 15, theme.FAINT)
        panel.label(event, words(line.message))


def _draw_feats(panel: Panel, context: Context, view: TableView, story: Story) -> None:
    panel.fill(RIGHT, theme.PANEL, corner=14)
    widths: Sizes = [28, 96, *[...] * len(FEATS)]
    icons, titles, *rows = (
        row.columns(widths, 2) for row in RIGHT.inset(6).rows([42, 34, ..., ..., ..., ...], 2)
    )
    for (feat, icon), picture, title in zip(FEATS.items(), icons[2:], titles[2:], strict=True):
        panel.icon(icon, picture.centre, 36)
        panel.text(title, context.words(f"feat.{feat}"), 13, theme.FAINT)
    for seat, name in enumerate(context.catalogue.names(view.seats)):
        pawn, title, *counts = rows[seat]
        panel.pawn(pawn.centre, seat, view.seats[seat].pawn, 28)
        panel.heading(title, name, 18)
        for feat, count in zip(FEATS, counts, strict=True):
            panel.text(count, str(getattr(story.feats[seat], feat)), 23, bold=True)
