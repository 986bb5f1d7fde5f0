"""The packaged game, and positions in it set up by hand."""

from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.data import DATA
from companion.rules.chance import Stream
from companion.rules.state import Jewel, Player
from companion.rules.steps import Ready
from companion.storage.home import Home

GAME = Home(DATA).game()
BOARD = GAME.board
LAYOUT = Home(DATA).board().layout()
PINS = Home(DATA).settings().pins.pins()

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(
    not (SHARED / "scenes").is_dir(),
    reason="pictures of the real board are not ours to ship (../shared is absent)",
)


def dice_that_roll(*rolls):
    """A real stream that happens to begin with these rolls."""

    def fits(stream):
        return all(replace(stream, drawn=n).below(6)[0] + 1 == pips for n, pips in enumerate(rolls))

    return next(filter(fits, (Stream.seeded(seed, "dice") for seed in count())))


def position(*players, rolls=(), holder=None, dropped_on=None, **fields):
    """A state with seat 0 to roll. A player is a Player or just a place; a lone one gets an idle opponent."""
    seated = [Player(player) if isinstance(player, str) else player for player in players]
    if len(seated) == 1:
        seated.append(Player("pit_b"))
    return replace(
        GAME.start(len(seated), seed=0).state,
        **{
            "players": tuple(seated),
            "agenda": (Ready(),),
            "dice": dice_that_roll(*rolls),
            "jewel": Jewel(holder, dropped_on),
            **fields,
        },
    )
