"""All that has happened in this game, a page at a time."""

from functools import partial

from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.page import Page

LINES = 10


class HistoryScreen(Page):
    """The game's log."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._view = context.view
        self._lines = self._view.log if self._view else ()
        self._end = len(self._lines)

    def draw(self) -> None:
        words, sheet = self.words, Box(6, 64, 788, 350)
        self.title(words("button.history"), partial(self.context.go, Goto.MENU))
        self.fill(sheet, theme.PANEL, corner=12)
        first, turn = max(0, self._end - LINES), None
        for line, (x, y, width, height) in zip(
            self._lines[first : self._end], sheet.inset(8).rows(LINES, 0), strict=False
        ):
            if line.turn and line.turn != turn and self._view:
                self.pawn((x + 16, y + height / 2), line.seat, self._view.seats[line.seat].pawn, 26)
                self.text(
                    Box(x + 38, y, 90, height),
                    words(say("screen.turn", count=line.turn)),
                    17,
                    theme.FAINT,
                    align="left",
                )
            self.text(Box(x + 134, y, width - 134, height), words(line.message), 20, align="left")
            turn = line.turn
        earlier, later = Box(6, 420, 788, 54).columns(2)
        self.button(earlier, words("button.earlier"), partial(self._turn_page, -1) if first else None)
        self.button(
            later,
            words("button.later"),
            partial(self._turn_page, 1) if self._end < len(self._lines) else None,
        )

    def _turn_page(self, direction: int) -> None:
        self._end = min(max(self._end + direction * LINES, LINES), len(self._lines))
