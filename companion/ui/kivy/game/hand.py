"""The cards of the player who has asked to see them on the table's screen."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from companion.bots.advice import Advice
from companion.referee.commands import ShowCards
from companion.referee.mode import viewing_in
from companion.referee.views.seat_view import HandCard
from companion.referee.views.table_view import Choice, TableView
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import FINGER, Box
from companion.ui.art.theme import Colour
from companion.ui.kivy.toolkit.context import Context
from companion.ui.kivy.toolkit.panel import Panel, TouchArea

COVERED = Box(6, 336, 496, 72)


class HandOnScreen:
    """A card that needs a rival, or can only be claimed late, opens up when it is tapped."""

    def __init__(self, context: Context, panel: Panel) -> None:
        self._context = context
        self._panel = panel
        self._opened: HandCard | None = None
        self._asked: Future[Advice | None] | None = None
        self._asked_of: object = None  # advice is for one seat, in one position
        self._advice: Advice | None = None

    def tick(self) -> bool:
        """True when advice has just come."""
        if not (self._asked and self._asked.done()):
            return False
        asked, self._asked = self._asked, None
        self._advice = asked.result()
        return True

    def draw(self, view: TableView) -> None:
        panel, words, viewing = self._panel, self._context.words, viewing_in(view.mode)
        cards = self._context.cards_on_show(viewing.seat) if viewing else None
        if not (cards and self._opened in cards):
            self._opened = None
        if not viewing or cards is None or self._asked_of != (viewing.seat, view.revision):
            self._asked = self._advice = None
        if not viewing:
            return
        if cards is not None and self._context.host.adviser.is_allowed():
            self._draw_advice(view, viewing.seat)
        seat, frame = viewing.seat, self._context.layout.hand if cards else COVERED
        panel.fill(frame, theme.pawn_colour(view.seats[seat].pawn))
        panel.fill(frame.inset(2), theme.NIGHT, corner=7)
        tap = partial(self._context.submit, ShowCards(seat)) if cards is None else partial(self._open, None)
        panel.touch_areas.append(TouchArea(frame, "", tap))  # shields the map too
        if self._opened:
            self._draw_opened(view, self._opened)
        elif cards:
            for card, box in zip(cards, self._context.layout.hand.inset(5).cells(4, 2, 4), strict=False):
                self._draw_card(view, card, box)
        else:
            line = words(say("screen.covered" if cards is None else "screen.no_cards", who=seat))
            panel.icon("card", (frame.x + 40, frame.centre[1]), 56, opacity=1 if cards is None else 0.25)
            panel.text(Box(frame.x + 76, frame.y + 4, frame.width - 86, 64), line, 21, align="left")

    def _draw_advice(self, view: TableView, seat: int) -> None:
        """Never spoken, since it may name a card."""
        panel, words, (x, y, width, height) = self._panel, self._context.words, self._context.layout.advice

        def ask() -> None:
            self._asked, self._asked_of = self._context.host.adviser.ask(seat), (seat, view.revision)

        if not self._advice:
            panel.button(Box(x, y + height - FINGER, width, FINGER), words("button.advice"), ask, size=20)
            return
        panel.fill(self._context.layout.advice, theme.RAISED)
        panel.icon("expert", (x + 26, y + 26), 40)
        panel.text(
            Box(x + 54, y + 6, width - 60, 40), words("rival.expert.name"), 22, bold=True, align="left"
        )
        what, why = map(words, self._advice)
        panel.paragraphs(
            Box(x + 10, y + 54, width - 20, height - 58), [(what, theme.GOLD), (why, theme.TEXT)], 22
        )

    def _draw_card(self, view: TableView, card: HandCard, box: Box) -> None:
        panel, words, playable = self._panel, self._context.words, not card.refusal
        ink, (x, y, width, height) = theme.INK if playable else theme.TEXT, box.inset(5)
        panel.fill(box, theme.GOLD if playable else theme.RAISED)
        panel.fill(box.inset(2), theme.TEXT if playable else theme.PANEL, corner=6)
        if self._context.layout.is_large:
            self._draw_large_card(card, box, ink)
            return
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

    def _draw_large_card(self, card: HandCard, box: Box, ink: Colour) -> None:
        """What it does is told when it is opened."""
        panel, name = self._panel, self._context.words(f"card.{card.card}")
        panel.icon(card.card, (box.centre[0], box.y + 46), 76, opacity=0.7 if card.refusal else 1)
        panel.text(Box(box.x + 4, box.y + 86, box.width - 8, box.height - 90), name, 34, ink, bold=True)
        panel.touch_areas.append(TouchArea(box, name, partial(self._open, card)))

    def _draw_opened(self, view: TableView, card: HandCard) -> None:
        panel, words, (x, y, width, height) = (
            self._panel,
            self._context.words,
            self._context.layout.hand.inset(14),
        )
        panel.icon(card.card, (x + 64, y + 110), 124)
        panel.text(Box(x + 140, y, width - 140, 50), words(f"card.{card.card}"), 32, bold=True, align="left")
        reason = (
            words(f"rule.{card.refusal}")
            if card.refusal
            else words("rule.needs_opponent") * (len(card.plays) > 1)
        )
        lines = [
            (words(f"effect.{card.card}"), theme.TEXT),
            (reason, theme.EMBER if card.refusal else theme.GOLD),
        ]
        panel.paragraphs(
            Box(x + 140, y + 56, width - 140, height - 124),
            lines,
            32 if self._context.layout.is_large else 24,
        )
        for play, box in zip(
            card.plays, Box(x, y + height - 62, width, 62).columns(len(card.plays)), strict=True
        ):
            panel.button(box, words(play.label), self._playing(view, play), theme.GOLD, 22)

    def _playing(self, view: TableView, play: Choice) -> Callable[[], None]:
        return partial(self._context.choose, view, play.command)

    def _open(self, card: HandCard | None) -> None:
        self._opened = card
        self._panel.redraw()
