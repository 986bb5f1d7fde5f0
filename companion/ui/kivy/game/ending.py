"""The end of a game: its winner, its best fireballs, its story, and a rematch."""

from collections.abc import Callable
from functools import partial

from companion.referee.views.story import Story
from companion.referee.views.table_view import TableView
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import SCREEN, Box
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.highlights_player import HighlightsPlayer
from companion.ui.kivy.toolkit.panel import Panel
from hardware.buttons import Key

FEATS = {"fireballs": "fireball", "hits_taken": "marble", "thefts": "theft", "cards": "card"}
LEFT = Box(6, 114, 380, 292)


class Ending:
    """The fireballs, if the camera filmed any, take turns with the story."""

    def __init__(self, context: Context, panel: Panel) -> None:
        self._context, self._panel = context, panel
        self._player: HighlightsPlayer | None = None
        self._tells_the_story = False
        self._frame: int | None = None

    def tick(self, now: float) -> bool:
        """True if it must be drawn again."""
        highlights, before = self._context.host.games.highlights, self._frame
        if highlights != (self._player.highlights if self._player else ()):
            self._player = HighlightsPlayer(highlights, now) if highlights else None
        self._frame = self._player.frame_at(now) if self._player and not self._tells_the_story else None
        return self._frame != before

    def draw(self, view: TableView, story: Story) -> None:
        panel, context, words = self._panel, self._context, self._context.words
        panel.fill(Box(0, 0, *SCREEN), theme.NIGHT, corner=0)
        panel.fill(Box(6, 6, 788, 100), theme.banner_colour(view.seats[view.addressee or 0].pawn), corner=14)
        panel.icon("win", (70, 56), 84)
        panel.icon("jewel", (730, 56), 76)
        panel.text(Box(126, 10, 548, 92), words(view.prompt), 52, theme.INK, bold=True)
        panel.fill(LEFT, theme.PANEL, corner=14)
        if self._player and not self._tells_the_story:
            self._player.draw(panel, LEFT, context.host.clock(), context.catalogue)
        else:
            _draw_story(panel, context, view, story)
        _draw_feats(panel, context, view, story)
        keys: dict[str, Callable[[], None]] = {
            "button.undo": partial(context.click, Key.UNDO),
            "button.menu": partial(context.go, Goto.MENU),
        }
        if self._player:
            keys["button.highlights" if self._tells_the_story else "button.story"] = self._switch
        *boxes, last = Box(6, 414, 788, 60).columns(len(keys) + 1)
        for (key, action), box in zip(keys.items(), boxes, strict=True):
            panel.button(box, words(key), action)
        rematch = partial(context.host.new_game, view.seats, variants=view.state.variants)
        panel.button(last, words("button.rematch"), rematch, theme.GOLD, 24)

    def _switch(self) -> None:
        self._tells_the_story = not self._tells_the_story


def _draw_story(panel: Panel, context: Context, view: TableView, story: Story) -> None:
    words, rows = context.words, Box(20, 160, 354, 240).rows(5, 2)
    heading = words(say("screen.story", count=view.state.turn))
    panel.text(Box(20, 120, 352, 36), heading, 21, theme.GOLD, bold=True, align="left")
    for line, (x, y, width, height) in zip(story.turning_points, rows, strict=False):
        turn = words(say("screen.turn", count=line.turn))
        panel.text(Box(x, y, 70, height), turn, 15, theme.FAINT, align="left")
        panel.text(Box(x + 72, y, width - 72, height), words(line.message), 17, align="left")


def _draw_feats(panel: Panel, context: Context, view: TableView, story: Story) -> None:
    panel.fill(Box(394, 114, 400, 292), theme.PANEL, corner=14)
    columns, rows = Box(530, 120, 260, 0).columns(4, 2), Box(402, 202, 0, 200).rows(4, 2)
    for (feat, icon), column in zip(FEATS.items(), columns, strict=True):
        panel.icon(icon, (column.centre[0], 144), 36)
        panel.text(Box(column.x, 164, column.width, 34), context.words(f"feat.{feat}"), 13, theme.FAINT)
        for feats, row in zip(story.feats, rows, strict=False):
            panel.text(
                Box(column.x, row.y, column.width, row.height), str(getattr(feats, feat)), 23, bold=True
            )
    for seat, (name, row) in enumerate(zip(context.catalogue.names(view.seats), rows, strict=False)):
        panel.pawn((row.x + 14, row.centre[1]), seat, view.seats[seat].pawn, 28)
        panel.text(Box(row.x + 32, row.y, 104, row.height), name, 18, bold=True, align="left")
