"""Past games, the family's tally, and the way back into a game that was left unfinished."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from companion.book.listing import Listing
from companion.storage.games.highlights_file import Highlights
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.highlights_player import HighlightsPlayer
from companion.ui.kivy.toolkit.page import BODY, Page

LIST, TALLY = Box(6, 64, 574, 350), Box(588, 64, 206, 410)
A_PAGE, IN_THE_TALLY = 5, 8


class GamesScreen(Page):
    """The newest comes first."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._games = context.host.games
        self._listed = self._games.book.refresh()
        self._first = 0
        self._player: HighlightsPlayer | None = None

    def watches(self) -> object:
        return self._listed.done(), self._player and self._player.frame_at(self.context.host.clock())

    def draw(self) -> None:
        words = self.words
        if self._player:
            self.title(words("button.highlights"), partial(self._watch, ()))
            self._player.draw(self, BODY, self.context.host.clock(), self.context.catalogue)
            return
        self.title(words("button.games"), partial(self.context.go, Goto.MENU))
        if not self._listed.done():
            return
        games = self._games.book.latest.games[::-1]
        if not games:
            self.text(BODY, words("screen.no_games"), 26)
            return
        for game, box in zip(games[self._first :], LIST.rows(A_PAGE, 5), strict=False):
            self._draw_game(game, box)
        self._draw_tally(games)
        pages = {"button.newer": self._first - A_PAGE, "button.older": self._first + A_PAGE}
        for (key, first), box in zip(pages.items(), Box(6, 420, LIST.width, 54).columns(2), strict=True):
            self.button(
                box,
                words(key),
                partial(setattr, self, "_first", first) if first in range(len(games)) else None,
            )

    def _draw_game(self, game: Listing, box: Box) -> None:
        catalogue, (x, y, width, height) = self.context.catalogue, box
        names, key = catalogue.names(game.seats), Box(x + width - 136, y + 6, 130, height - 12)
        self.fill(box, theme.PANEL)
        self.icon("win" if game.finished else "die_3", (x + 27, y + height / 2), 38)
        outcome = say(
            "screen.won_in" if game.finished else "screen.left_at", seats=game.winners, count=game.turns
        )
        ink = theme.GOLD if game.finished else theme.TEXT
        self.text(Box(x + 56, y + 3, 376, 32), catalogue(outcome, names), 21, ink, bold=True, align="left")
        self.text(Box(x + 56, y + 34, 376, 30), ", ".join(names), 18, theme.FAINT, align="left")
        if not game.finished:
            self.button(
                key,
                self.words("button.resume"),
                partial(self.context.guard, partial(self._resume, game.id)),
                theme.GOOD,
            )
        elif (opened := self._games.book.open_game(game.id).result()) and (highlights := opened[1]):
            self.button(key, self.words("button.watch"), partial(self._watch, highlights))

    def _draw_tally(self, games: Sequence[Listing]) -> None:
        wins: Counter[str] = Counter()
        for game in (game for game in games if game.finished):
            for seat, player in enumerate(game.seats):
                (name,) = self.context.catalogue.names([player])
                wins[name] += seat in game.winners
        self.fill(TALLY, theme.PANEL)
        self.text(
            Box(TALLY.x, TALLY.y + 6, TALLY.width, 38), self.words("screen.wins"), 24, theme.GOLD, bold=True
        )
        rows = Box(TALLY.x + 10, TALLY.y + 50, TALLY.width - 20, TALLY.height - 56).rows(IN_THE_TALLY, 0)
        for (name, count), (x, y, width, height) in zip(wins.most_common(), rows, strict=False):
            self.text(Box(x, y, width - 46, height), name, 22, align="left")
            self.text(Box(x + width - 44, y, 44, height), str(count), 24, bold=True, align="right")

    def _watch(self, highlights: Highlights) -> None:
        self._player = HighlightsPlayer(highlights, self.context.host.clock()) if highlights else None

    def _resume(self, number: int) -> None:
        self._games.resume(number)
        self.context.go(Goto.GAME)
