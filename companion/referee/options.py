"""The settings that decide how a table is refereed, as opposed to the rules of the game."""

import math

from msgspec import Struct

UNTIL_OK = math.inf


class Options(Struct, frozen=True):
    """The settings that the referee heeds. Times are in seconds."""

    countdown: float | None = None  # a fixed pause before each card or fireball acts
    after_turn: float | None = None  # a fixed pause before the next turn's die shows
    own_button_rolls: bool = False
    real_die: bool = False
    open_hands: bool = False
    advice: bool = False
    adult_code: str | None = None
    how_to_play: str = "button"  # a card, with the controls that are there: a text under `how`
    phones: frozenset[int] = frozenset()  # the seats that have one
    mashing_s: float = 0.5  # presses of Roll or OK that follow each other this closely act once
