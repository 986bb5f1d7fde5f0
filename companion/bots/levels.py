"""What sets the three rivals apart. docs/measurements.md has their strengths."""

from msgspec import Struct

from companion.bots.odds import UNKNOWN, Prices
from companion.referee.commands import Level
from companion.rules.cards import Card

THRIFTY = Prices(
    cards={
        Card.FIREBALL: 0.45,
        Card.FAKE_JEWEL: 0.3,
        Card.CANCEL: 0.25,
        Card.TALISMAN: 0.25,
        Card.REROLL: 0.35,
        Card.EXTRA_TURN: 0.35,
        Card.TAKE_CARD: 0.2,
        Card.MOVE_AHEAD_4: 0.15,
        Card.MOVE_AHEAD_5: 0.2,
        Card.MOVE_AHEAD_6: 0.25,
        Card.MOVE_BACK_1: 0.08,
        Card.MOVE_BACK_2: 0.12,
        Card.MOVE_BACK_3: 0.16,
        Card.DOUBLE: 0.25,
        UNKNOWN: 0.2,
    },
    token=0.45,
    full_hand=0.1,
)
SPENDTHRIFT = Prices(dict.fromkeys(THRIFTY.cards, 0.02), token=0.02, full_hand=0)


class Style(Struct, frozen=True):
    """How one level plays."""

    prices: Prices
    forgets: float = 0  # the chance of not thinking of its cards at a given moment
    slips: float = 0  # the chance of taking its second choice
    is_kind: bool = False  # it plays no Reroll or Double, and spares whoever is last


STYLES = {
    Level.GENTLE: Style(SPENDTHRIFT, forgets=0.85, slips=0.25, is_kind=True),
    Level.CLEVER: Style(SPENDTHRIFT, forgets=0.6, slips=0.1),
    Level.EXPERT: Style(THRIFTY),
}
