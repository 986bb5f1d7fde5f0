"""The fourteen card faces."""

from enum import StrEnum

HAND_LIMIT = 4


class Card(StrEnum):
    """The fourteen kinds of card."""

    FIREBALL = "fireball"
    FAKE_JEWEL = "fake_jewel"
    CANCEL = "cancel"
    TALISMAN = "talisman"
    REROLL = "reroll"
    EXTRA_TURN = "extra_turn"
    TAKE_CARD = "take_card"
    MOVE_AHEAD_4 = "move_ahead_4"
    MOVE_AHEAD_5 = "move_ahead_5"
    MOVE_AHEAD_6 = "move_ahead_6"
    MOVE_BACK_1 = "move_back_1"
    MOVE_BACK_2 = "move_back_2"
    MOVE_BACK_3 = "move_back_3"
    DOUBLE = "double"


AHEAD = {Card.MOVE_AHEAD_4: 4, Card.MOVE_AHEAD_5: 5, Card.MOVE_AHEAD_6: 6}
BACK = {Card.MOVE_BACK_1: 1, Card.MOVE_BACK_2: 2, Card.MOVE_BACK_3: 3}
