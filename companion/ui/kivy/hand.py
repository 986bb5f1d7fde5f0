"""The cards of the player who has asked to see them on the table's screen."""

from collections.abc import Callable
from functools import partial

from companion.referee.commands import ShowCards
from companion.referee.mode import viewing_in
from companion.referee.views.seat_view import HandCard
from companion.referee.views.table_view import Choice, TableView
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import FINGER, Box
from companion.ui.kivy.context import Context
from companion.ui.kivy.panel import Panel, TouchArea

OPEN = Box(6, 66, 496, 342)
COVERED = Box(6, 336, 496, 72)


class HandOnScreen:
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
        seat, frame = viewing.seat, OPEN if cards else COVERED
        panel.fill(frame, theme.pawn_colour(view.seats[seat].pawn))
        panel.fill(frame.inset(2), theme.NIGHT, corner=7)
        tap = partial(self._context.submit, ShowCards(seat)) if cards is None else partial(self._open, None)
        panel.touch_areas.append(TouchArea(frame, "", tap))  # shields the map too
        if self._opened:
            self._draw_opened(view, self._opened)
        elif cards:
            for card, box in zip(cards, OPEN.inset(5).cells(4, 2, 4), strict=False):
                self._draw_card(view, card, box)
        else:
            line = words(say("screen.covered" if cards is None else "screen.no_cards", who=seat))
            panel.icon("card", (frame.x + 40, frame.centre[1]), 56, opacity=1 if cards is None else 0.25)
            panel.text(Box(frame.x + 76, frame.y + 4, frame.width - 86, 64), line, 21, align="left")

    def _draw_card(self, view: TableView, card: HandCard, box: Box) -> None:
        panel, words, playable = self._panel, self._context.words, not card.refusal
        ink, (x, y, width, height) = theme.INK if playable else theme.TEXT, box.inset(5)
        panel.fill(box, theme.GOLD if playable else theme.RAISED)
        panel.fill(box.inset(2), theme.TEXT if playable else theme.PANEL, corner=6)
        panel.icon(card.card, (x + 23, y + 20), 42, opacity=1 if playable else 0.7)
        panel.text(
            Box(x + 50, y, width - 50, 40), words(f"card.{card.card}"), 24, ink, bold=True, align="left"
        )
        panel.text(Box(x + 2, y + 40, width - 4, 64), words(f"effect.{card.card}"), 19, ink, align="left")
        foot, open_up = Box(x, y + height - FINGER, width, FINGER), partial(self._open, card)
        if card.refusal:
            panel.text(foot.inset(2), words(f"rule.{card.refusal}"), 18, theme.EMBER, align="left")
            panel.touch_areas.append(TouchArea(box, words(f"card.{card.card}"), open_up))
        else:
            play = self._playing(view, card.plays[0]) if len(card.plays) == 1 else open_up
            panel.button(foot, words("button.play"), play, theme.GOLD, 22)

    def _draw_opened(self, view: TableView, card: HandCard) -> None:
        panel, words, (x, y, width, height) = self._panel, self._context.words, OPEN.inset(14)
        panel.icon(card.card, (x + 64, y + 110), 124)
        panel.text(Box(x + 140, y, width - 140, 50), words(f"card.{card.card}"), 32, bold=True, align="left")
        reason = words(f"rule.{card.refusal}") if card.refusal else words("rule.needs_opponent")
        lines = [
            (words(f"effect.{card.card}"), theme.TEXT),
            (reason, theme.EMBER if card.refusal else theme.GOLD),
        ]
        panel.paragraphs(Box(x + 140, y + 56, width - 140, 186), lines, 24)
        for play, box in zip(
            card.plays, Box(x, y + height - 62, width, 62).columns(len(card.plays)), strict=True
        ):
            panel.button(box, words(play.label), self._playing(view, play), theme.GOLD, 22)

    def _playing(self, view: TableView, play: Choice) -> Callable[[], None]:
        return partial(self._context.choose, view, play.command)

    def _open(self, card: HandCard | None) -> None:
        self._opened = card
        self._panel.redraw()
