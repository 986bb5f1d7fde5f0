"""The screen on which, in mid-game, a seat is handed to a rival or a person, or is dropped."""

from functools import partial

from companion.referee.commands import Level, Reseat
from companion.referee.views.table_view import TableView
from companion.rules.actions import Leave
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.keyboard import NameKeyboard
from companion.ui.kivy.toolkit.page import BODY, Page
from companion.ui.kivy.toolkit.panel import Offer

ROWS, ADVICE = BODY.rows([..., 64])


class PlayersScreen(Page):
    """Hands each seat to a person or a rival, or drops it from the game."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._dropping: int | None = None  # it takes a second tap

    def watches(self) -> object:
        return self.context.view

    def draw(self) -> None:
        if self._keyboard:
            self._keyboard.draw(self)
            return
        self.title(self.words("screen.come_and_go"), self.going(Goto.GAME))
        if not (view := self.context.view):
            return
        for seat, box in enumerate(ROWS.rows(4)[: len(view.seats)]):
            self._draw_seat(view, seat, box)
        line, ink = (f"rule.{view.rule}", theme.EMBER) if view.rule else ("screen.leaving", theme.FAINT)
        self.label(ADVICE.inset(6, 0), self.words(line), 20, ink)

    def _draw_seat(self, view: TableView, seat: int, box: Box) -> None:
        words, player = self.words, view.seats[seat]
        pawn, name, choices = box.inset(5).columns([54, 156, ...], 4)
        self.fill(box, theme.PANEL)
        self.pawn(pawn.centre, seat, player.pawn, 46)
        self.heading(name, self.context.catalogue.names(view.seats)[seat])
        if view.state.players[seat].gone:
            self.label(choices, words(say("news.left", who=seat)), 20, theme.FAINT)
            return
        offers = [Offer(words("level.person"), partial(self._ask_name, seat), theme.lit(not player.rival))]
        for level in Level:
            hand_over = partial(self.context.choose, view, Reseat(seat, level, player.name))
            offers.append(Offer(words(f"level.{level}"), hand_over, theme.lit(level is player.rival), level))
        sure = self._dropping == seat
        label = words("button.sure_drop" if sure else "button.drop")
        offers.append(Offer(label, partial(self._drop, view, seat), theme.lit(sure, theme.EMBER)))
        self.buttons(choices, offers, 17)

    def _ask_name(self, seat: int) -> None:
        def named(name: str) -> None:
            self._keyboard = None
            if view := self.context.view:
                self.context.choose(view, Reseat(seat, None, name))

        if view := self.context.view:
            self._keyboard = NameKeyboard(
                self.context.catalogue, view.seats[seat].pawn, view.seats[seat].name, named
            )

    def _drop(self, view: TableView, seat: int) -> None:
        if self._dropping == seat:
            self.context.choose(view, Leave(seat))
        self._dropping = None if self._dropping == seat else seat
