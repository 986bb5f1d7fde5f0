"""People come and go: a seat is handed to a rival or to a person, or is dropped."""

from functools import partial

from companion.referee.commands import Level, Reseat
from companion.referee.views.table_view import TableView
from companion.rules.actions import Leave
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.keyboard import NameKeyboard
from companion.ui.kivy.toolkit.page import Page

ROWS = Box(6, 64, 788, 340)


class PlayersScreen(Page):
    """One row for each seat."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._dropping: int | None = None  # it takes a second tap

    def watches(self) -> object:
        return self.context.view

    def draw(self) -> None:
        if self._keyboard:
            self._keyboard.draw(self)
            return
        self.title(self.words("screen.come_and_go"), partial(self.context.go, Goto.GAME))
        if not (view := self.context.view):
            return
        for seat, box in enumerate(ROWS.rows(4)[: len(view.seats)]):
            self._draw_seat(view, seat, box)
        line, ink = (f"rule.{view.rule}", theme.EMBER) if view.rule else ("screen.leaving", theme.FAINT)
        self.text(Box(12, 410, 776, 64), self.words(line), 20, ink, align="left")

    def _draw_seat(self, view: TableView, seat: int, box: Box) -> None:
        words, player, (x, y, _, height) = self.words, view.seats[seat], box
        self.fill(box, theme.PANEL)
        self.pawn((x + 32, y + height / 2), seat, player.pawn, 46)
        self.text(
            Box(x + 64, y, 156, height),
            self.context.catalogue.names(view.seats)[seat],
            24,
            bold=True,
            align="left",
        )
        choices = Box(230, y + 5, 559, height - 10)
        if view.state.players[seat].gone:
            self.text(choices, words(say("news.left", who=seat)), 20, theme.FAINT, align="left")
            return
        person, *rivals, drop = choices.columns(len(Level) + 2)
        self.button(
            person,
            words("level.person"),
            partial(self._ask_name, seat),
            theme.RAISED if player.rival else theme.GOOD,
            17,
        )
        for level, slot in zip(Level, rivals, strict=True):
            hand_over = partial(self.context.choose, view, Reseat(seat, level, player.name))
            colour = theme.GOOD if level is player.rival else theme.RAISED
            self.button(slot, words(f"level.{level}"), hand_over, colour, 17, icon=level)
        sure = self._dropping == seat
        label = words("button.sure_drop" if sure else "button.drop")
        self.button(drop, label, partial(self._drop, view, seat), theme.EMBER if sure else theme.RAISED, 17)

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
