"""The cards of the player who has asked to see them on the table's screen."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from companion.bots.advice import Advice
from companion.referee.commands import ShowCards
from companion.referee.mode import viewing_in
from companion.referee.views.hand_cards import HandCard
from companion.referee.views.table_view import Choice, TableView
from companion.referee.views.tiles import seat_on, words_on
from companion.rules.cards import Card
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import FINGER, Box
from companion.ui.kivy.game.game_layout import layout_for
from companion.ui.kivy.toolkit.context import Context
from companion.ui.kivy.toolkit.panel import Offer, Panel


class HandOnScreen:
    """Draws one player's cards over the map. A tap opens a card up, to play it or to arm it."""

    def __init__(self, context: Context, panel: Panel) -> None:
        self._context = context
        self._panel = panel
        self._layout = layout_for(context)
        self._opened: Card | None = None
        self._asked: Future[Advice | None] | None = None
        self._asked_of: object = None  # advice is for one seat, in one position
        self._advice: Advice | None = None
        self._shown: object = None

    def tick(self) -> bool:
        """Return True when advice has just come, or the hand has changed with no sign in the table's view."""
        before, self._shown = self._shown, (own := self._context.hand_on_show()) and own.cards
        if not (self._asked and self._asked.done()):
            return self._shown != before
        asked, self._asked = self._asked, None
        self._advice = asked.result()
        return True

    def draw(self, view: TableView) -> None:
        panel, words, viewing = self._panel, self._context.words, viewing_in(view.mode)
        cards = own.cards if (own := self._context.hand_on_show()) else None
        opened = next((held for held in cards or () if held.card is self._opened), None)
        self._opened = opened.card if opened else None
        if not viewing or cards is None or self._asked_of != (viewing.seat, view.revision):
            self._asked = self._advice = None
        if not viewing or (cards is None and viewing.seat in self._context.host.phones.connected()):
            return  # someone who asked for a moment by phone has their cards there
        if cards is not None and self._context.host.adviser.is_allowed():
            self._draw_advice(view, viewing.seat)
        seat, frame = viewing.seat, self._layout.hand if cards else self._layout.hand.bottom(72)
        panel.frame(frame, theme.pawn_colour(view.seats[seat].pawn), theme.NIGHT)
        tap = partial(self._context.submit, ShowCards(seat)) if cards is None else partial(self._open, None)
        panel.on_tap(frame, "", tap)  # shields the map too
        if opened:
            self._draw_opened(view, opened)
        elif cards:
            for card, box in zip(cards, self._layout.hand.inset(5).cells(4, 2, 4), strict=False):
                self._draw_card(view, card, box)
        else:
            line = words(say("screen.covered" if cards is None else "screen.no_cards", who=seat))
            picture, sentence = frame.inset(6, 4).columns([66, ...])
            panel.icon("card", picture.centre, 56, opacity=1 if cards is None else 0.25)
            panel.label(sentence, line, 21)

    def _draw_advice(self, view: TableView, seat: int) -> None:
        """Offer or show the expert's advice. It is never spoken, since it may name a card."""
        panel, words, room = self._panel, self._context.words, self._layout.advice

        def ask() -> None:
            self._asked, self._asked_of = self._context.host.adviser.ask(seat), (seat, view.revision)

        if not self._advice:
            panel.button(room.bottom(FINGER), words("button.advice"), ask, size=20)
            return
        heading, advice = room.inset(8, 5).rows([42, ...])
        face, name = heading.columns([40, ...])
        panel.fill(room, theme.RAISED)
        panel.icon("expert", face.centre, 40)
        panel.heading(name, words("rival.expert.name"), 22)
        what, why = map(words, self._advice)
        panel.paragraphs(advice, [(what, theme.GOLD), (why, theme.TEXT)], 22)

    def _draw_card(self, view: TableView, card: HandCard, box: Box) -> None:
        panel, words, printed, open_up = (
            self._panel,
            self._context.words,
            words_on(card),
            partial(self._open, card.card),
        )
        ink, opacity = (theme.TEXT, 0.7) if card.refusal else (theme.INK, 1)
        is_armed = any(arm.selected for arm in card.arms)
        panel.frame(box, *((theme.RAISED, theme.PANEL) if card.refusal else (theme.GOLD, theme.TEXT)))
        panel.on_tap(box, words(printed.name), open_up)
        if is_armed:
            panel.tick_mark(box.top(28).right(28).centre, 11)
        if self._layout.is_large:  # what the card does is told when it is opened
            face, name = box.inset(4).rows([82, ...], 0)
            panel.icon(card.card, face.centre, 76, opacity=opacity)
            panel.text(name, words(printed.name), 34, ink, bold=True)
            return
        heading, effect, foot = box.inset(5).rows([40, ..., FINGER], 0)
        face, name = heading.columns([46, ...], 4)
        panel.icon(card.card, face.centre, 42, opacity=opacity)
        panel.heading(name, words(printed.name), 24, ink)
        panel.label(effect.inset(2, 0), words(printed.effect), 19, ink)
        if card.arms and card.refusal:
            panel.button(
                foot, words("button.armed" if is_armed else "button.arm"), open_up, theme.lit(is_armed), 20
            )
        elif printed.refusal:
            panel.label(foot.inset(2), words(printed.refusal), 18, theme.EMBER)
        elif card.plays[1:]:
            panel.button(foot, words("button.play"), open_up, theme.GOLD, 22)
        else:
            panel.button(foot, words(card.plays[0].label), self._playing(view, card.plays[0]), theme.GOLD, 22)

    def _draw_opened(self, view: TableView, card: HandCard) -> None:
        panel, words, printed = self._panel, self._context.words, words_on(card)
        upper, arms, keys = self._layout.hand.inset(10).rows([..., 84 * bool(card.arms), 56])
        face, about = upper.columns([128, ...], 12)
        name, effect = about.rows([40, ...], 0)
        panel.icon(card.card, face.centre, min(124, face.height))
        panel.heading(name, words(printed.name), 32)
        lines = [(words(printed.effect), theme.TEXT)]
        if printed.refusal and not card.arms:
            lines.append((words(printed.refusal), theme.EMBER))
        elif any(seat_on(play) is not None for play in card.plays[1:]):
            lines.append((words("rule.needs_opponent"), theme.GOLD))
        panel.paragraphs(effect, lines, 32 if self._layout.is_large else 24)
        if card.arms:
            question, switches = arms.rows([26, ...], 2)
            panel.label(question, words("screen.plays_itself"), 19, theme.GOLD)
            offers = [
                Offer(words(arm.label), self._playing(view, arm), theme.lit(arm.selected))
                for arm in card.arms
            ]
            panel.buttons(switches, offers, 17)
            for arm, switch in zip(card.arms, switches.columns(len(card.arms)), strict=True):
                if arm.selected:
                    panel.tick_mark(switch.top(8).right(16).centre, 11)
        plays = [Offer(words(play.label), self._playing(view, play), theme.GOLD) for play in card.plays]
        panel.buttons(keys, [Offer(words("button.my_cards"), partial(self._open, None)), *plays], 20)

    def _playing(self, view: TableView, play: Choice) -> Callable[[], None]:
        return partial(self._context.choose, view, play.command)

    def _open(self, card: Card | None) -> None:
        self._opened = card
        self._panel.redraw()
