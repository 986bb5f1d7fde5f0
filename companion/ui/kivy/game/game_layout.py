"""Where things are on the game's screen, which depends on the size of the text."""

from typing import NamedTuple

from companion.ui.art.grid import Box


class GameLayout(NamedTuple):
    """The boxes that large text changes."""

    prompt: Box
    map: Box
    column: Box
    is_large: bool

    @property
    def hand(self) -> Box:
        return self.map._replace(width=496)

    @property
    def advice(self) -> Box:
        """Beside the hand, and above the button that trades a token."""
        return Box(510, self.column.y, 284, self.column.height - 58)


USUAL = GameLayout(Box(6, 6, 724, 54), Box(6, 66, 496, 342), Box(510, 66, 284, 286), is_large=False)
LARGE = GameLayout(Box(6, 6, 724, 100), Box(6, 112, 429, 296), Box(443, 112, 351, 240), is_large=True)
SEATS = Box(6, 414, 496, 60)
TOOLS = Box(510, 358, 284, 50)
KEYS = Box(510, 414, 284, 60)
