"""Colours, as red, green, blue and opacity."""

from kivy.utils import get_color_from_hex

Colour = tuple[float, ...]


def _hex(code: str) -> Colour:
    return tuple(get_color_from_hex(code))


NIGHT, PANEL, RAISED = _hex("#14121c"), _hex("#211d2e"), _hex("#3a3450")
TEXT, FAINT, INK = _hex("#f7f1e3"), _hex("#a59fb8"), _hex("#1a1410")
GOLD, EMBER, GOOD = _hex("#ffc94a"), _hex("#ff8a65"), _hex("#6fd59a")
SEA, SAND, JUNGLE = _hex("#17466b"), _hex("#c9a267"), _hex("#2f5d43")
PATH, LIGHT_SLAB, DARK_SLAB = _hex("#1d3529"), _hex("#e4dcea"), _hex("#746d8c")
LAVA, RUBY, WOOD, CLAY = _hex("#8a2f1c"), _hex("#ff2d55"), _hex("#a9773f"), _hex("#b9705a")
# One for each pit, chosen to stay apart for colour-blind eyes.
ZONES = [_hex(code) for code in ("#e69f00", "#56b4e9", "#00c48f", "#f0e442", "#e37fc0", "#f2653a")]

PAWNS = {
    "red": _hex("#f0453a"),
    "blue": _hex("#4db8f0"),
    "orange": _hex("#ff9626"),
    "pink": _hex("#ff86cf"),
    "green": _hex("#4fc95f"),
    "yellow": _hex("#f2dc3d"),
    "purple": _hex("#b183f5"),
}


def pawn_colour(name: str) -> Colour:
    return PAWNS.get(name.lower(), LIGHT_SLAB)
