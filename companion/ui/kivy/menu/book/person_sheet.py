"""One player's page of the family book, and correcting or merging their name."""

from collections.abc import Mapping
from concurrent.futures import Future
from functools import partial

from msgspec.structs import replace

from companion.book.family import Person
from companion.book.names import identity_of
from companion.book.records import Best, Record
from companion.referee.commands import Seat
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.menu.book.book_page import BookPage, Pager, Sheet
from companion.ui.kivy.menu.book.past_game import open_game
from companion.ui.kivy.toolkit.page import FOOT, SHEET
from companion.ui.kivy.toolkit.panel import Offer

ICONS = {
    Record.QUICKEST_WIN: "win",
    Record.BEST_SHOT: "fireball",
    Record.FELLED: "marble",
    Record.THEFTS: "theft",
    Record.COMEBACK: "pit",
}
OPPONENTS_SHOWN = 6


def open_person(page: BookPage, seat: Seat) -> None:
    sheet = PersonSheet(page, seat)
    page.turn_to(Sheet(sheet.draw, sheet.is_changing))


def draw_records(page: BookPage, box: Box, bests: Mapping[Record, Best], *, with_holders: bool) -> None:
    """Draw a row for each record. A tap opens the game in which it was set."""
    if not bests:
        page.text(box, page.words("book.no_records"), 22, theme.FAINT)
    for best, row in zip(bests.values(), box.rows(len(Record)), strict=False):
        icon, feat, holder = row.inset(8, 4).columns([48, ..., 200 if with_holders else 0])
        is_the_familys = page.book.records.get(best.record) == best
        page.fill(row, theme.PANEL)
        page.on_tap(row, page.words(best.message), partial(open_game, page, best.game))
        page.icon(ICONS[best.record], icon.centre, 42)
        page.label(
            feat,
            page.words(best.message),
            22 if with_holders else 19,
            theme.GOLD if is_the_familys and not with_holders else theme.TEXT,
        )
        if with_holders:
            page.text(
                holder, page.name_of(best.game.seats[best.seat]), 26, theme.GOLD, bold=True, align="right"
            )


class PersonSheet:
    """Draws one player's games, wins, head-to-head scores and records."""

    def __init__(self, page: BookPage, seat: Seat) -> None:
        self._page, self._seat = page, seat
        self._change: tuple[Future[None], Seat] | None = (
            None  # being saved, and who this page will then be of
        )
        self._failed = False
        self._pager = Pager(12)

    def is_changing(self) -> bool:
        return bool(self._change and not self._change[0].done())

    def draw(self) -> None:
        page = self._page
        if self._change and self._change[0].done():
            self._failed = self._change[0].exception() is not None
            self._seat, self._change = self._seat if self._failed else self._change[1], None
        person = page.book.people.get(identity_of(self._seat))
        if self._failed:
            page.title(page.words("book.not_saved"), page.turn_back, theme.EMBER)
        else:
            page.title(page.name_of(person.seat if person else self._seat), page.turn_back)
        if person:
            scores, records = SHEET.columns([340, ...], 8)
            self._draw_scores(person, scores)
            draw_records(page, records, person.bests(), with_holders=False)
            if not person.seat.rival:
                self._draw_keys(person.seat)

    def _draw_scores(self, person: Person, box: Box) -> None:
        page, (totals, duels) = self._page, box.rows([96, ...])
        badge, counts = totals.inset(10).columns([76, ...], 10)
        wins, games = counts.rows([44, ...], 0)
        page.fill(totals, theme.PANEL)
        page.badge(badge.centre, person.seat, 70)
        page.heading(wins, page.words(say("book.wins", count=person.wins)), 30, theme.GOLD)
        page.label(games, page.words(say("book.games", count=person.games)), 22)
        heading, *rows = duels.inset(12, 4).rows([36, *[...] * OPPONENTS_SHOWN], 0)
        page.fill(duels, theme.PANEL)
        page.heading(heading, page.words("book.head_to_head"), 20, theme.FAINT)
        for duel, row in zip(person.head_to_head(), rows, strict=False):
            against, score = row.columns([..., 110])
            ink = theme.GOOD if duel.won > duel.lost else theme.TEXT
            page.label(against, page.worded(say("book.against", who=0), [duel.opponent]), 20)
            page.text(score, f"{duel.won} \N{EN DASH} {duel.lost}", 22, ink, bold=True, align="right")

    def _draw_keys(self, seat: Seat) -> None:
        page, renamings = self._page, self._page.book.renamings
        offers = [
            Offer(page.words("book.correct"), partial(page.ask_name, seat, partial(self._rename, seat))),
            Offer(
                page.words("book.merge"),
                partial(page.turn_to, Sheet(partial(self._draw_others, seat)))
                if self._others(seat)
                else None,
            ),
        ]
        if renamings and identity_of(seat) == identity_of(Seat(seat.pawn, renamings[-1].name)):
            label = page.worded(say("book.undo_name", who=0), [renamings[-1].old])
            offers.append(Offer(label, partial(page.with_the_code, partial(self._undo, renamings[-1].old))))
        page.buttons(FOOT, offers)

    def _others(self, seat: Seat) -> list[Seat]:
        return [other for other in self._page.book.known_names if identity_of(other) != identity_of(seat)]

    def _draw_others(self, seat: Seat) -> None:
        def choose(other: Seat) -> None:
            page.turn_back()
            self._rename(seat, other.name)

        page, pager, others = self._page, self._pager, self._others(seat)
        page.title(page.worded(say("book.merge_with", who=0), [seat]), page.turn_back)
        for other, box in zip(pager.shown(others), SHEET.cells(pager.length, 3), strict=False):
            page.button(box, other.name, partial(choose, other), size=24)
        if len(others) > pager.length:
            page.buttons(
                FOOT, pager.offers(len(others), page.words("button.back"), page.words("button.next"))
            )

    def _rename(self, seat: Seat, name: str) -> None:
        """Rename a player. A name that someone else has merges the two, which is asked about first."""

        def rename() -> None:
            self._change = page.games.book.rename(seat, name), renamed

        page, renamed = self._page, replace(seat, name=name)
        if identity_of(renamed) in map(identity_of, self._others(seat)):
            question = page.worded(say("book.same_person", who=0, other=1), [seat, renamed])
            detail = page.worded(say("book.games_go_to", who=0), [renamed])
            page.confirm(question, detail, page.words("book.same_yes"), rename)
        elif name and name != seat.name:
            page.with_the_code(rename)

    def _undo(self, old: Seat) -> None:
        self._change = self._page.games.book.undo_renaming(), old
