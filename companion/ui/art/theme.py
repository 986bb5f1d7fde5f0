"""The colours of the screen and the phones, each as red, green, blue and opacity from 0 to 1."""

Colour = tuple[float, ...]


def _hex(code: str) -> Colour:
    return *(value / 255 for value in bytes.fromhex(code[1:])), 1.0


NIGHT, PANEL, RAISED = _hex("#14121c"), _hex("#211d2e"), _hex("#3a3450")
TEXT, FAINT, DIM, INK = _hex("#f7f1e3"), _hex("#b9b3cc"), _hex("#544d6c"), _hex("#1a1410")
GOLD, EMBER, GOOD = _hex("#ffc94a"), _hex("#ff8a65"), _hex("#6fd59a")
SEA, SKY, JUNGLE, TRACK = _hex("#17466b"), _hex("#58b7dd"), _hex("#2f5d43"), _hex("#8b7f78")
PATH, LIGHT_SLAB, DARK_SLAB = _hex("#241d22"), _hex("#ebe3dc"), _hex("#4b4468")
LAVA, RUBY, WOOD, CLAY = _hex("#a5361c"), _hex("#ff2d55"), _hex("#a9773f"), _hex("#b9705a")
TEAMS = (TEXT, SKY)  # the stripe on the tiles of each team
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
    "white": _hex("#f4f1ea"),
    "black": _hex("#8d8d99"),  # light enough to show on the dark screen, and to take dark print
}


def mix(one: Colour, other: Colour, share: float) -> Colour:
    """Return the colour that is this `share` of the way from one to the other."""
    return tuple(a + (b - a) * share for a, b in zip(one, other, strict=True))


def faded(colour: Colour, opacity: float) -> Colour:
    return *colour[:3], opacity


def lit(is_on: object, colour: Colour = GOOD) -> Colour:
    """Give the colour of a button that lights up while something is switched on or chosen."""
    return colour if is_on else RAISED


def pawn_colour(name: str) -> Colour:
    return PAWNS.get(name.lower(), LIGHT_SLAB)


def banner_colour(name: str) -> Colour:
    """Give a pawn's colour, made pale enough for dark print even to eyes that see red as dark."""
    return mix(pawn_colour(name), TEXT, 0.5 if name.lower() in ("red", "black", "purple") else 0.2)


def as_hex(colour: Colour) -> str:
    return "#" + bytes(round(255 * value) for value in colour[:3]).hex()
