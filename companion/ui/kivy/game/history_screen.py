"""All that has happened in this game, a page at a time."""

from functools import partial

from companion.text import say
from companion.ui.art import theme
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.page import FOOT, SHEET, Page
from companion.ui.kivy.toolkit.panel import Offer

LINES = 10


class HistoryScreen(Page):
    """Lists what has happened in the game, with the newest page first."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._view = context.view
        self._lines = self._view.log if self._view else ()
        self._end = len(self._lines)

    def draw(self) -> None:
        words = self.words
        self.title(words("button.history"), self.going(Goto.MENU))
        self.fill(SHEET, theme.PANEL, corner=12)
        first, turn = max(0, self._end - LINES), None
        for line, row in zip(self._lines[first : self._end], SHEET.inset(8).rows(LINES, 0), strict=False):
            pawn, number, event = row.columns([32, 90, ...])
            if line.turn and line.turn != turn and self._view:
                self.pawn(pawn.centre, line.seat, self._view.seats[line.seat].pawn, 26)
                self.label(number, words(say("screen.turn", count=line.turn)), 17, theme.FAINT)
            self.label(event, words(line.message), 20)
            turn = line.turn
        earlier = Offer(words("button.earlier"), partial(self._turn_page, -1) if first else None)
        later = Offer(
            words("button.later"), partial(self._turn_page, 1) if self._end < len(self._lines) else None
        )
        self.buttons(FOOT, [earlier, later])

    def _turn_page(self, direction: int) -> None:
        self._end = min(max(self._end + direction * LINES, LINES), len(self._lines))
