"""The family book's first sheet: the games, the people and the family's records, on three tabs."""

from functools import partial

from companion.book.family import Person
from companion.book.listing import Listing
from companion.diagnostics.faults import Fault
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.menu.book.book_page import BookPage, Pager
from companion.ui.kivy.menu.book.past_game import open_game, when
from companion.ui.kivy.menu.book.person_sheet import draw_records, open_person
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.page import BODY, FOOT, SHEET, TITLE_BAR

GAMES, TALLY = BODY.columns([..., 206], 8)
IN_THE_TALLY, PEOPLE_ACROSS = 7, 3


class GamesScreen(BookPage):
    """Lists the games, newest first, and leads to every other sheet of the book."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._tab = "button.games"
        self._games_pager, self._people_pager = Pager(5), Pager(4 * PEOPLE_ACROSS)

    def draw_first_sheet(self) -> None:
        tabs = {
            "button.games": self._draw_games,
            "book.people": self._draw_people,
            "book.records": self._draw_records,
        }
        row, close = TITLE_BAR.columns([..., 140], 30)
        self.tabs(row, {key: self.words(key) for key in tabs}, self._tab, partial(setattr, self, "_tab"))
        self.button(close, self.words("button.close"), self.going(Goto.MENU))
        if self.book.games and (self.book.is_whole or self._tab == "button.games"):
            tabs[self._tab]()
        else:
            self.text(BODY, self.words("screen.no_games" if self.book.is_whole else "book.reading"), 26)

    def _draw_games(self) -> None:
        games, pager, (rows, foot) = self.book.games[::-1], self._games_pager, GAMES.rows([..., 54])
        for game, box in zip(pager.shown(games), rows.rows(pager.length, 5), strict=False):
            self._draw_game(game, box)
        self.buttons(foot, pager.offers(len(games), self.words("button.newer"), self.words("button.older")))
        self._draw_tally()

    def _draw_game(self, game: Listing, box: Box) -> None:
        icon, text, key = box.inset(6, 5).columns([44, ..., 116])
        outcome, players = text.inset(0, -3).rows(2, 0)
        players, date = players.columns([..., 100], 2)
        self.fill(box, theme.PANEL)
        self.on_tap(box, f"#{game.id}", partial(open_game, self, game))
        self.icon("win" if game.finished else "die_3", icon.centre, 38)
        line = say(
            "screen.won_in" if game.finished else "screen.left_at", seats=game.winners, count=game.turns
        )
        self.heading(outcome, self.worded(line, game.seats), 21, theme.GOLD if game.finished else theme.TEXT)
        self.label(players, ", ".join(self.context.catalogue.names(game.seats)), 18, theme.FAINT)
        self.text(date, when(game, self.context.catalogue.language), 15, theme.FAINT, align="right")
        if game.finished:
            self.button(key, self.words("book.open"), partial(open_game, self, game))
        else:  # while moves are unsaved, a file may not hold the whole of its game
            resume = partial(self.context.guard, partial(self._resume, game.id))
            is_saved = Fault.SAVING not in self.context.host.faults.present
            self.button(key, self.words("button.resume"), resume if is_saved else None, theme.GOOD)

    def _draw_tally(self) -> None:
        heading, *rows = TALLY.inset(10, 4).rows([44, *[...] * IN_THE_TALLY], 0)
        self.fill(TALLY, theme.PANEL)
        self.text(heading, self.words("screen.wins"), 24, theme.GOLD, bold=True)
        ranking = [person for person in self.book.ranking if person.games and self.book.is_whole]
        for person, row in zip(ranking, rows, strict=False):
            name, wins = row.columns([..., 48], 2)
            self.on_tap(row, self.name_of(person.seat), partial(open_person, self, person.seat))
            self.label(name, self.name_of(person.seat), 22)
            self.text(wins, str(person.wins), 24, bold=True, align="right")

    def _draw_people(self) -> None:
        people, pager = self.book.ranking, self._people_pager
        for person, box in zip(pager.shown(people), SHEET.cells(pager.length, PEOPLE_ACROSS), strict=False):
            self._draw_person(person, box)
        if len(people) > pager.length:
            self.buttons(
                FOOT, pager.offers(len(people), self.words("button.back"), self.words("button.next"))
            )

    def _draw_person(self, person: Person, box: Box) -> None:
        badge, text = box.inset(8).columns([56, ...])
        name, score = text.rows([36, ...], 0)
        self.fill(box, theme.RAISED)
        self.on_tap(box, self.name_of(person.seat), partial(open_person, self, person.seat))
        self.badge(badge.centre, person.seat, 50)
        self.heading(name, self.name_of(person.seat), 24)
        wins, games = say("book.wins", count=person.wins), say("book.games", count=person.games)
        self.label(score, f"{self.words(wins)}, {self.words(games)}", 16, theme.FAINT)

    def _draw_records(self) -> None:
        draw_records(self, BODY, self.book.records, with_holders=True)

    def _resume(self, number: int) -> None:
        self.games.resume(number)
        self.context.go(Goto.GAME)
