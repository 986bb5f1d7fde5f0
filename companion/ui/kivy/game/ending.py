"""The end of a game: its winner, its best fireballs, its story, each player's title, and a rematch."""

from functools import partial

from companion.book.titles import Honours
from companion.referee.views.story import Story
from companion.referee.views.table_view import TableView
from companion.text import Message
from companion.ui.art import theme
from companion.ui.art.grid import GAP, PAGE
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.game_summary import draw_feats, draw_story
from companion.ui.kivy.toolkit.highlights_player import HighlightsPlayer
from companion.ui.kivy.toolkit.panel import Offer, Panel
from hardware.buttons import Key

RECORD_S = 4  # for which each broken record is shown, when there are several
BANNER, _MIDDLE, KEYS = PAGE.rows([100, ..., 60], 8)
LEFT, RIGHT = _MIDDLE.columns([380, ...], 8)


class Ending:
    """Draws the end of a game. A button switches between its story and its fireballs, if any were filmed."""

    def __init__(self, context: Context, panel: Panel) -> None:
        self._context, self._panel = context, panel
        self._player: HighlightsPlayer | None = None
        self._tells_the_story = False
        self._frame: int | None = None
        self._honours: Honours | None = None
        self._record: Message | None = None  # the broken one that is on show

    def tick(self, now: float) -> bool:
        """Return True if the ending must be drawn again."""
        highlights, before = self._context.host.games.highlights, (self._frame, self._honours, self._record)
        self._honours = self._context.host.games.honours
        records = self._honours.broken_records if self._honours else ()
        self._record = records[int(now / RECORD_S) % len(records)] if records else None
        if highlights != (self._player.highlights if self._player else ()):
            self._player = HighlightsPlayer(highlights, now) if highlights else None
        self._frame = self._player.frame_at(now) if self._player and not self._tells_the_story else None
        return (self._frame, self._honours, self._record) != before

    def draw(self, view: TableView, story: Story) -> None:
        panel, context, words = self._panel, self._context, self._context.words
        boat, winner, jewel = BANNER.inset(4).columns([116, ..., 116], 0)
        panel.fill(PAGE.inset(-GAP), theme.NIGHT, corner=0)
        panel.fill(BANNER, theme.banner_colour(view.seats[view.addressee or 0].pawn), corner=14)
        panel.icon("win", boat.centre, 84)
        panel.icon("jewel", jewel.centre, 76)
        if self._record:
            winner, record = winner.rows([..., 30], 0)
            panel.fill(record, theme.INK)
            panel.text(record.inset(6, 0), words(self._record), 19, theme.GOLD, bold=True)
        panel.text(winner, words(view.prompt), 52, theme.INK, bold=True)
        panel.fill(LEFT, theme.PANEL, corner=14)
        if self._player and not self._tells_the_story:
            self._player.draw(panel, LEFT, context.host.clock(), context.catalogue)
        else:
            draw_story(panel, LEFT, context.catalogue, view.seats, story, view.state.turn)
        draw_feats(
            panel, RIGHT, context.catalogue, view.seats, story, self._honours.titles if self._honours else ()
        )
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
