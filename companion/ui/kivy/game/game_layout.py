"""Where things are on the game's screen, which depends on the size of the text."""

from functools import cache
from typing import NamedTuple

from companion.narration.narrator import Amount
from companion.ui.art.grid import FINGER, PAGE, Box
from companion.ui.kivy.toolkit.context import Context

LEFT, RIGHT = PAGE.columns([496, ...], 8)
RACE = 38  # the height of its strip
SEATS = LEFT.bottom(60)
TOOLS, KEYS = RIGHT.bottom(116).rows([FINGER, 60])


class GameLayout(NamedTuple):
    """The boxes that large text and the story's setting change."""

    prompt: Box
    map: Box
    column: Box
    race: Box  # the strip under the map
    is_large: bool

    @property
    def hand(self) -> Box:
        return self.map.left(LEFT.width).top(self.map.height + self.race.height)

    @property
    def advice(self) -> Box:
        """The room beside the hand, above the button that trades a token."""
        return self.column.right(RIGHT.width).top(self.column.height - 58)


@cache
def _layout(*, is_large: bool, has_race: bool) -> GameLayout:
    prompt_height, map_width = (100, 429) if is_large else (54, LEFT.width)
    top, middle, _ = PAGE.rows([prompt_height, ..., SEATS.height])
    island, column = middle.columns([map_width, ...], 8)
    island, race = island.rows([..., RACE * has_race], 0)
    return GameLayout(top.left(724), island, column.rows([..., TOOLS.height])[0], race, is_large)


USUAL = _layout(is_large=False, has_race=False)


def layout_for(context: Context) -> GameLayout:
    has_race = context.host.files.settings.narration is not Amount.PROMPTS
    return _layout(is_large=context.has_large_text, has_race=has_race)
