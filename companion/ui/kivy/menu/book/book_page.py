"""What the sheets of the family book share: turning to one, asking before a change, and naming players."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from companion.book.family import Book
from companion.referee.commands import Seat
from companion.text import Message
from companion.ui.art import theme
from companion.ui.art.grid import PAGE, Box, Point
from companion.ui.kivy.menu.code_screen import Keypad
from companion.ui.kivy.toolkit.context import Context
from companion.ui.kivy.toolkit.keyboard import NameKeyboard
from companion.ui.kivy.toolkit.page import Page
from companion.ui.kivy.toolkit.panel import Offer

T = TypeVar("T")


class Sheet(NamedTuple):
    """One view of the book. It is drawn again whenever what it `watches` changes."""

    draw: Callable[[], None]
    watches: Callable[[], object] = lambda: None


class Pager:
    """Which part of a long list is on show."""

    def __init__(self, length: int) -> None:
        self.length = length
        self._first = 0

    def shown(self, items: Sequence[T]) -> Sequence[T]:
        self._first = min(self._first, max(len(items) - 1, 0) // self.length * self.length)
        return items[self._first : self._first + self.length]

    def offers(self, count: int, back: str, onward: str) -> list[Offer]:
        """Return the two buttons that turn the pages of a list of `count` items."""
        return [
            Offer(label, partial(setattr, self, "_first", first) if first in range(count) else None)
            for label, first in ((back, self._first - self.length), (onward, self._first + self.length))
        ]


class BookPage(Page):
    """A pile of sheets, of which the top one is on show. Subclasses draw the bottom one."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.games = context.host.games
        self.games.book.refresh()
        self._sheets: list[Sheet] = []
        self._keypad: Keypad | None = None

    @property
    def book(self) -> Book:
        return self.games.book.latest

    def draw_first_sheet(self) -> None:
        raise NotImplementedError

    def watches(self) -> object:
        return self.book, self.context.host.faults.present, [sheet.watches() for sheet in self._sheets[-1:]]

    def typed(self, text: str) -> None:
        if self._keypad:
            self._keypad.add(text)
            self.redraw()
        super().typed(text)

    def draw(self) -> None:
        if self._keyboard:
            self._keyboard.draw(self)
        elif self._keypad:
            self.title(self.words("screen.code"), partial(setattr, self, "_keypad", None))
            self._keypad.draw(self)
        elif self._sheets:
            self._sheets[-1].draw()
        else:
            self.draw_first_sheet()

    def turn_to(self, sheet: Sheet) -> None:
        self._sheets.append(sheet)

    def turn_back(self) -> None:
        del self._sheets[-1:]

    def name_of(self, seat: Seat) -> str:
        return self.context.catalogue.names([seat])[0]

    def worded(self, message: Message | str, seats: Sequence[Seat] = ()) -> str:
        """Word a message with these players' names, and not those of the game under way."""
        return self.context.catalogue(message, self.context.catalogue.names(seats))

    def badge(self, centre: Point, seat: Seat, side: float) -> None:
        """Draw a rival's face, or a disc of a person's colour with their initial."""
        if seat.rival:
            self.icon(seat.rival, centre, side)
        else:
            self.disc(centre, side / 2, theme.banner_colour(seat.pawn))
            self.text(
                Box.around(centre, 0.45 * side), self.name_of(seat)[:1], 0.55 * side, theme.INK, bold=True
            )

    def ask_name(self, seat: Seat, named: Callable[[str], None]) -> None:
        def done(name: str) -> None:
            self._keyboard = None
            named(name)

        self._keyboard = NameKeyboard(self.context.catalogue, seat.pawn, seat.name, done)

    def confirm(self, question: str, detail: str, yes: str, change: Callable[[], None]) -> None:
        """Make a change once the players have said yes, and given the adult's code if there is one."""

        def agree() -> None:
            self.turn_back()
            self.with_the_code(change)

        def draw() -> None:
            heading, text, keys = PAGE.inset(34, 48).rows([110, ..., 90], 20)
            self.text(heading, question, 40, theme.GOLD, bold=True)
            self.text(text, detail, 26)
            self.buttons(
                keys, [Offer(self.words("book.leave_it"), self.turn_back), Offer(yes, agree, theme.EMBER)], 26
            )

        self.turn_to(Sheet(draw))

    def with_the_code(self, change: Callable[[], None]) -> None:
        """Make a change once any adult's code is typed. The referee's lock covers only a game in play."""

        def check(typed: str) -> None:
            self._keypad = None
            if typed == code:
                change()

        if code := self.context.host.files.settings.play.adult_code:
            self._keypad = Keypad(check)
        else:
            change()
