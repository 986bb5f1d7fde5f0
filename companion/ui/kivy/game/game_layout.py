"""Where things are on the game's screen, which depends on the size of the text."""

from typing import NamedTuple

from companion.ui.art.grid import FINGER, PAGE, Box
from companion.ui.kivy.toolkit.context import Context

LEFT, RIGHT = PAGE.columns([496, ...], 8)
SEATS = LEFT.bottom(60)
TOOLS, KEYS = RIGHT.bottom(116).rows([FINGER, 60])


class GameLayout(NamedTuple):
    """The boxes that large text changes."""

    prompt: Box
    map: Box
    column: Box
    is_large: bool

    @property
    def hand(self) -> Box:
        return self.map.left(LEFT.width)

    @property
    def advice(self) -> Box:
        """The room beside the hand, above the button that trades a token."""
        return self.column.right(RIGHT.width).top(self.column.height - 58)


def _layout(prompt_height: float, map_width: float, *, is_large: bool) -> GameLayout:
    top, middle, _ = PAGE.rows([prompt_height, ..., SEATS.height])
    island, column = middle.columns([map_width, ...], 8)
    return GameLayout(top.left(724), island, column.rows([..., TOOLS.height])[0], is_large)


USUAL, LARGE = _layout(54, LEFT.width, is_large=False), _layout(100, 429, is_large=True)


def layout_for(context: Context) -> GameLayout:
    return LARGE if context.has_large_text else USUAL
