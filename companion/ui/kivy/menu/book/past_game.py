"""A saved game opened again: its story and figures, its race on the map, and its best fireballs."""

from functools import cached_property, partial

from babel.dates import format_date

from companion.book.listing import Listing
from companion.book.titles import titles_for
from companion.referee.views.story import story_of
from companion.storage.games.game_file import Saved
from companion.storage.games.highlights_file import Highlights
from companion.text import say
from companion.ui.art import theme
from companion.ui.kivy.menu.book.book_page import BookPage, Sheet
from companion.ui.kivy.menu.book.race_replay import RaceReplay
from companion.ui.kivy.toolkit.game_summary import draw_feats, draw_story
from companion.ui.kivy.toolkit.highlights_player import HighlightsPlayer
from companion.ui.kivy.toolkit.page import FOOT, SHEET

STORY, RACE, FIREBALLS = "button.story", "book.race", "button.highlights"


def when(game: Listing, language: str) -> str:
    """Return the game's date as the language writes it, or "" if it is not known."""
    return format_date(game.time.date, locale=language) if game.time.date else ""


def open_game(page: BookPage, game: Listing) -> None:
    sheet = PastGame(page, game)
    page.turn_to(Sheet(sheet.draw, sheet.watches))


class _Contents:
    """What is worked out from a game's file, each part when it is first shown."""

    def __init__(self, page: BookPage, game: Listing, saved: Saved, highlights: Highlights) -> None:
        self._page, self._game, self._saved = page, game, saved
        self.story = story_of(saved.resume.history)
        self.films = HighlightsPlayer(highlights, page.context.host.clock()) if highlights else None

    @cached_property
    def race(self) -> RaceReplay:
        host = self._page.context.host
        host.files.add_former_places(self._saved.places)
        return RaceReplay(self._page, self._saved.resume.history, self._game.seats, host.ground())


class PastGame:
    """Draws one saved game. It shows only what the whole table saw, so an unfinished one is safe."""

    def __init__(self, page: BookPage, game: Listing) -> None:
        self._page, self._game, self._tab = page, game, STORY
        self._opening = page.games.book.open_game(game.id)

    def watches(self) -> object:
        if not (self._opening.done() and (contents := self._contents)):
            return self._opening.done()
        if self._tab == FIREBALLS and contents.films:
            return contents.films.frame_at(self._page.context.host.clock())
        return contents.race.frame if self._tab == RACE else STORY

    def draw(self) -> None:
        page, game = self._page, self._game
        outcome = say(
            "screen.won_in" if game.finished else "screen.left_at", seats=game.winners, count=game.turns
        )
        page.title(page.worded(outcome, game.seats), page.turn_back)
        tabs, delete = FOOT.columns([..., 140], 30)
        page.button(delete, page.words("book.delete"), self._ask_to_delete)
        if not (self._opening.done() and (contents := self._contents)):
            page.text(SHEET, page.words("book.unreadable" if self._opening.done() else "book.reading"), 26)
            return
        keys = [STORY, RACE, *[FIREBALLS] * bool(contents.films)]
        page.tabs(tabs, {key: page.words(key) for key in keys}, self._tab, partial(self._choose, contents))
        if self._tab == RACE:
            contents.race.draw(SHEET)
        elif self._tab == FIREBALLS and contents.films:
            contents.films.draw(page, SHEET, page.context.host.clock(), page.context.catalogue)
        else:
            self._draw_story(contents)

    @cached_property
    def _contents(self) -> _Contents | None:
        opened = self._opening.result()
        return _Contents(self._page, self._game, *opened) if opened else None

    def _draw_story(self, contents: _Contents) -> None:
        page, game, catalogue = self._page, self._game, self._page.context.catalogue
        facts, body = SHEET.rows([28, ...], 4)
        left, right = body.columns([380, ...], 8)
        known = [
            when(game, catalogue.language),
            "" if game.time.minutes is None else catalogue(say("book.minutes", count=game.time.minutes)),
            *(catalogue(f"variant.{name}") for name in game.variant_names),
        ]
        page.label(facts.inset(6, 0), " \N{MIDDLE DOT} ".join(filter(None, known)), 18, theme.FAINT)
        draw_story(page, left, catalogue, game.seats, contents.story, game.turns)
        draw_feats(page, right, catalogue, game.seats, contents.story, titles_for(game.deeds))

    def _choose(self, contents: _Contents, tab: str) -> None:
        self._tab = tab
        if tab == RACE:
            contents.race.play_from(0)

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            page.games.delete(self._game.id)
            page.turn_back()

        page = self._page
        page.confirm(
            page.words("book.delete_it"), page.words("book.for_good"), page.words("book.delete"), delete
        )
