"""The table's question when it cannot tell which seat a phone's owner has now."""

from functools import partial

from companion.referee.views.table_view import TableView
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.toolkit.context import Goto
from companion.ui.kivy.toolkit.page import BODY, Page
from companion.ui.web.invitation import UnsurePhone

QUESTION, SEATS, _, KEYS = BODY.rows([90, 170, ..., 80])


class SeatingScreen(Page):
    """Asks about one phone at a time, and goes back to the game when none is left."""

    def watches(self) -> object:
        return self.context.host.phones.unsure(), self.context.host.phones.free_seats()

    def tick(self) -> None:
        if self.context.host.phones.unsure():
            super().tick()
        else:
            self.context.go(Goto.GAME)

    def draw(self) -> None:
        phones, view = self.context.host.phones, self.context.view
        self.title(self.words("phones.who_sits_where"), self.going(Goto.GAME))
        if not (view and (unsure := phones.unsure())):
            return
        phone, free = unsure[0], phones.free_seats()
        name = phone.last_seat.name or self.context.catalogue.pawn(phone.last_seat.pawn)
        picture, question = QUESTION.columns([76, ...])
        self.icon("phone", picture.centre, 64, theme.pawn_colour(phone.last_seat.pawn))
        self.heading(question, self.words(say("phones.was", name=name)), 28)
        for seat, box in enumerate(SEATS.columns(len(view.seats))):
            if seat in free:
                self._draw_seat(view, phone, seat, box)
        nobody, unchanged = KEYS.columns(2)
        self.button(nobody, self.words("phones.nobody"), partial(phones.settle, phone, None), size=24)
        seat_of_pawn = {view.seats[seat].pawn: seat for seat in free}
        if all(each.last_seat.pawn in seat_of_pawn for each in unsure):
            seats = {each: seat_of_pawn[each.last_seat.pawn] for each in unsure}
            self.button(
                unchanged, self.words("phones.same_places"), partial(self._settle, seats), theme.GOLD, 24
            )

    def _draw_seat(self, view: TableView, phone: UnsurePhone, seat: int, box: Box) -> None:
        name = self.context.catalogue.names(view.seats)[seat]
        self.fill(box, theme.RAISED, corner=12)
        picture, caption = box.inset(8).rows([..., 44])
        self.pawn(picture.centre, seat, view.seats[seat].pawn, 78)
        self.text(caption, name, 25, bold=True)
        self.on_tap(box, name, partial(self._settle, {phone: seat}))

    def _settle(self, seats: dict[UnsurePhone, int]) -> None:
        for phone, seat in seats.items():
            self.context.host.phones.settle(phone, seat)
