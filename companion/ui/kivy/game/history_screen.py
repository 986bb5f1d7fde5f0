"""All that has happened in this game, a page at a time. A tap on a line goes back to it."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from companion.referee.commands import GoBack
from companion.referee.views.event_log import Line
from companion.referee.views.table_view import TableView
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.toolkit.context import Goto
from companion.ui.kivy.toolkit.page import BODY, TITLE_BAR, Page
from companion.ui.kivy.toolkit.panel import Offer

ROWS = 8


class HistoryScreen(Page):
    """Gives one row to each action, and opens at the newest."""

    _pages_back = 0

    def watches(self) -> object:
        return (view := self.context.view) and view.log

    def draw(self) -> None:
        view, words = self.context.view, self.words
        self.title(words("button.history"), self.going(Goto.MENU))
        if not view:
            return
        rows = [list(lines) for _, lines in groupby(view.log, lambda line: (line.actions, line.turn))]
        end = max(len(rows) - ROWS * self._pages_back, min(ROWS, len(rows)))
        first, turn = max(0, end - ROWS), None
        for lines, box in zip(rows[first:end], BODY.rows(ROWS, 1), strict=False):
            self._draw_row(view, lines, box, starts_a_turn=lines[0].turn not in (0, turn))
            turn = lines[0].turn
        _, hint, pages, _ = TITLE_BAR.columns([160, ..., 226, 140])
        self.text(hint, words("screen.tap_to_go_back"), 16, theme.FAINT)
        earlier = Offer(words("button.earlier"), partial(self._turn_back, 1) if first else None)
        later = Offer(words("button.later"), partial(self._turn_back, -1) if self._pages_back else None)
        self.buttons(pages, [earlier, later])

    def _draw_row(self, view: TableView, lines: Sequence[Line], box: Box, *, starts_a_turn: bool) -> None:
        (pawn, number, event, arrow), first = box.inset(6, 1).columns([32, 80, ..., 36]), lines[0]
        text = " ".join(self.words(line.message) for line in lines)
        self.fill(box, theme.PANEL)
        if starts_a_turn:
            self.pawn(pawn.centre, first.seat, view.seats[first.seat].pawn, 26)
            self.label(number, self.words(say("screen.turn", count=first.turn)), 17, theme.FAINT)
        self.label(event, text, 20)
        if first.actions is not None:
            self.icon("undo", arrow.centre, 24, theme.FAINT)
            self.on_tap(box, text, partial(self._go_back, view, first.actions))

    def _go_back(self, view: TableView, actions: int) -> None:
        """Ask the referee to go back, and show the game's screen, where the table is asked to agree."""
        self.context.choose(view, GoBack(actions))
        self.context.go(Goto.GAME)

    def _turn_back(self, pages: int) -> None:
        self._pages_back += pages
