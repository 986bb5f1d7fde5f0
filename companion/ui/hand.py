"""The cards of the player who has the floor."""

from collections.abc import Callable
from functools import partial

from companion.referee.display import Choice, Hand, HandCard
from companion.text import Message, say
from companion.ui import theme
from companion.ui.panel import Box, Panel, Target

Words = Callable[[Message | str], str]


def draw_hand(panel: Panel, box: Box, hand: Hand, words: Words, choose: Callable[[Choice], None]) -> None:
    panel.fill(box, theme.PANEL)
    panel.targets.append(Target(box, "", lambda: None))  # the map beneath takes no taps
    inner = box.inset(8)
    panel.text(
        Box(inner.x, inner.y, 260, 46),
        words(say("screen.hand_of", who=hand.seat)),
        20,
        bold=True,
        align="left",
    )
    if hand.trade:
        trade = Box(inner.x + inner.width - 200, inner.y, 200, 46)
        panel.button(trade, words(hand.trade.label), partial(choose, hand.trade), theme.GOLD)
    row = Box(inner.x, inner.y + 54, inner.width, inner.height - 54)
    if not hand.cards:
        panel.text(row, words("screen.covered" if hand.cards is None else "screen.no_cards"), 20, theme.FAINT)
    for card, slot in zip(hand.cards or (), row.columns(4), strict=False):
        _draw_card(panel, slot, card, words, choose)


def _draw_card(
    panel: Panel, box: Box, card: HandCard, words: Words, choose: Callable[[Choice], None]
) -> None:
    ink = theme.INK if card.plays else theme.TEXT
    panel.fill(box, theme.TEXT if card.plays else theme.RAISED)
    x, y, width, height = box.inset(5)
    panel.text(Box(x, y, width, 46), words(f"card.{card.card}"), 18, ink, bold=True)
    panel.text(Box(x, y + 48, width, 72), words(f"effect.{card.card}"), 14, ink, top=True)
    if card.refusal:
        panel.text(Box(x, y + 140, width, height - 140), words(f"rule.{card.refusal}"), 14, theme.EMBER)
    buttons = Box(x, y + height - 50 * len(card.plays) + 4, width, 50 * len(card.plays) - 4)
    for play, slot in zip(card.plays, buttons.rows(len(card.plays), gap=4), strict=True):
        panel.button(slot, words(play.label), partial(choose, play), theme.GOLD)
