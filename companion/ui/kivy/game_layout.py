"""Where things are on the game's screen, which depends on the size of the text."""

from typing import NamedTuple

from companion.ui.art.grid import Box


class GameLayout(NamedTuple):
    """The boxes that large text changes."""

    prompt: Box
    map: Box
    column: Box
    is_large: bool


USUAL = GameLayout(Box(6, 6, 724, 54), Box(6, 66, 496, 342), Box(510, 66, 284, 286), is_large=False)
LARGE = GameLayout(Box(6, 6, 724, 100), Box(6, 112, 429, 296), Box(443, 112, 351, 240), is_large=True)
SEATS = Box(6, 414, 496, 60)
TOOLS = Box(510, 358, 284, 50)
KEYS = Box(510, 414, 284, 60)
ADVICE = Box(510, 66, 284, 228)
