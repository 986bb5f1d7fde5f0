"""The cards of the player who has asked to see them, in a strip that one hand can shield."""

from collections.abc import Callable
from functools import partial

from companion.referee.commands import ShowCards
from companion.referee.mode import viewing_in
from companion.referee.views.seat_view import HandCard
from companion.referee.views.table_view import Choice, TableView
from companion.text import say
from companion.ui.art import theme
from companion.ui.kivy.context import Context
from companion.ui.kivy.grid import FINGER, Box
from companion.ui.kivy.panel import Panel, TouchArea

STRIP = Box(6, 214, 496, 194)


class HandStrip:
    """A card that needs a rival, or can only be claimed late, opens up when it is tapped."""

    def __init__(self, context: Context, panel: Panel) -> None:
        self._context = context
        self._panel = panel
        self._opened: HandCard | None = None

    def draw(self, view: TableView) -> None:
        panel, words, viewing = self._panel, self._context.words, viewing_in(view.mode)
        cards = self._context.cards_on_show(viewing.seat) if viewing else None
        if not (cards and self._opened in cards):
            self._opened = None
        if not viewing:
            return
        seat = viewing.seat
        panel.fill(STRIP, theme.pawn_colour(view.seats[seat].pawn))
        panel.fill(STRIP.inset(2), theme.NIGHT, corner=7)
        panel.touch_areas.append(TouchArea(STRIP, "", partial(self._open, seat, None)))  # shields the map too
        if self._opened:
            self._draw_opened(view, self._opened)
        elif cards:
            for card, box in zip(cards, STRIP.inset(5).columns(4, 4), strict=False):
                self._draw_card(view, seat, card, box)
        else:
            key = "screen.covered" if cards is None else "screen.no_cards"
            panel.icon("card", (STRIP.centre[0], STRIP.y + 58), 76, opacity=1 if cards is None else 0.25)
            panel.text(Box(STRIP.x + 16, STRIP.y + 104, STRIP.width - 32, 80), words(say(key, who=seat)), 21)

    def _draw_card(self, view: TableView, seat: int, card: HandCard, box: Box) -> None:
        panel, words, playable = self._panel, self._context.words, not card.refusal
        ink, (x, y, width, height) = theme.INK if playable else theme.TEXT, box.inset(4)
        panel.fill(box, theme.GOLD if playable else theme.RAISED)
        panel.fill(box.inset(2), theme.TEXT if playable else theme.PANEL, corner=6)
        panel.icon(card.card, (x + 18, y + 22), 38, opacity=1 if playable else 0.7)
        panel.text(Box(x + 38, y, width - 38, 46), words(f"card.{card.card}"), 16, ink, bold=True)
        panel.text(Box(x, y + 48, width, 70), words(f"effect.{card.card}"), 14, ink)
        foot, open_up = Box(x, y + height - FINGER, width, FINGER), partial(self._open, seat, card)
        if card.refusal:
            panel.text(Box(x, foot.y - 6, width, FINGER + 6), words(f"rule.{card.refusal}"), 13, theme.EMBER)
            panel.touch_areas.append(TouchArea(box, words(f"card.{card.card}"), open_up))
        else:
            play = self._playing(view, card.plays[0]) if len(card.plays) == 1 else open_up
            panel.button(foot, words("button.play"), play, theme.GOLD)

    def _draw_opened(self, view: TableView, card: HandCard) -> None:
        panel, words, (x, y, width, height) = self._panel, self._context.words, STRIP.inset(10)
        panel.icon(card.card, (x + 46, y + 52), 88)
        panel.text(Box(x + 104, y, width - 104, 32), words(f"card.{card.card}"), 24, bold=True, align="left")
        reason = words(f"rule.{card.refusal}") if card.refusal else words("rule.needs_opponent")
        lines = [
            (words(f"effect.{card.card}"), theme.TEXT),
            (reason, theme.EMBER if card.refusal else theme.GOLD),
        ]
        panel.paragraphs(Box(x + 104, y + 36, width - 104, 80), lines, 17)
        for play, box in zip(
            card.plays, Box(x, y + height - 52, width, 52).columns(len(card.plays)), strict=True
        ):
            panel.button(box, words(play.label), self._playing(view, play), theme.GOLD)

    def _playing(self, view: TableView, play: Choice) -> Callable[[], None]:
        return partial(self._context.choose, view, play.command)

    def _open(self, seat: int, card: HandCard | None) -> None:
        self._opened = card
        self._context.submit(ShowCards(seat))  # more time to read
        self._panel.redraw()
