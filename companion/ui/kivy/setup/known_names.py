"""The start screen's offer of the people whom the family book knows."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.referee.commands import Seat
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.toolkit.page import Page
from companion.ui.kivy.toolkit.textures import can_draw

IN_A_ROW, ON_A_SHEET = 3, 30


def known_names(page: Page, seated: Sequence[Seat]) -> list[Seat]:
    """Return the people who have played before and are not yet seated, the latest to have played first."""
    taken = {seat.name.casefold() for seat in seated if not seat.rival}
    known = page.context.host.games.book.latest.known_names
    return [seat for seat in known if seat.name.casefold() not in taken and can_draw(seat.name)][:ON_A_SHEET]


def draw_some_names(
    page: Page,
    box: Box,
    known: Sequence[Seat],
    choose: Callable[[Seat], None] | None,
    show_all: Callable[[], None],
) -> None:
    """Draw the first few in a row, and a button for the others. With no `choose`, the table is full."""
    shown = known if len(known) <= IN_A_ROW + 1 else known[:IN_A_ROW]
    cells = box.columns(IN_A_ROW + 1)[-min(len(known), IN_A_ROW + 1) :]
    for seat, cell in zip(shown, cells, strict=False):
        _draw_name(page, cell, seat, choose)
    if len(shown) < len(known):
        page.button(cells[-1], page.words("book.others"), show_all if choose else None)


def draw_all_names(page: Page, box: Box, known: Sequence[Seat], choose: Callable[[Seat], None]) -> None:
    for seat, cell in zip(known, box.cells(ON_A_SHEET, 5), strict=False):
        _draw_name(page, cell, seat, choose)


def _draw_name(page: Page, box: Box, seat: Seat, choose: Callable[[Seat], None] | None) -> None:
    """Draw a button in the colour of the person's pawn, with a mark if they are young."""
    page.button(box, seat.name, choose and partial(choose, seat), theme.banner_colour(seat.pawn))
    if seat.young:
        corner = box.top(22).right(22).centre
        page.disc(corner, 12, theme.INK)
        page.icon("young", corner, 20)
