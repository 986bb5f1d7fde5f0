"""The README's picture: `python -m tests.tools.screenshot docs/screens.png`."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from companion.referee.commands import Confirm, Level, MarkHit, Seat
from companion.rules.cards import Card
from companion.rules.state import Player
from companion.rules.steps import FireballDue
from tests.support.stock import LAYOUT
from tests.tools.gallery import Tour

SEATS = Seat("red", "Zoé"), Seat("blue", "Sam"), Seat("orange", "Mum"), Seat("pink", rival=Level.CLEVER)
HAND = Card.REROLL, Card.TALISMAN
GAP = 12


def scenes(tour):
    """Set each picture up in turn: a move, the summit, a fireball and the chase."""

    def move(pawn, end):
        tour.tap("button.roll").wait(2)
        tour.family.table.carry(pawn, LAYOUT.by_id[end].mm)
        tour.settle_table()
        tour.wait(0)  # the screen sees the move, and its scene begins
        tour.wait(1.65)  # the scene has come to rest, and the light is at its brightest

    sam = Player("beach_4", hand=HAND)
    tour.sit(Player("thunder_13", hand=HAND[:1]), sam, "gully_3", "cave_3", rolls=[4])
    tour.tap("button.roll").wait(2)
    tour.wait(1)
    yield
    tour.sit("chute_13", sam, "chute_9", "gully_3", rolls=[4])
    move("red", "vulkar_point")
    yield
    tour.sit(
        "chute_5", Player("bridge_1", hand=HAND), "gully_3", "beach_2", holder=1, agenda=(FireballDue(0),)
    )
    for command in (Confirm(), MarkHit(1, True), Confirm()):
        tour.family.tap(command)
        tour.wait(0.6)
    yield
    tour.sit("viper_8", Player("viper_7", hand=HAND), "chasm_2", "viper_6", holder=0, rolls=[3])
    move("red", "dock_run_3")
    yield


def main(scratch, path):
    tour, sheet = Tour(scratch, "en", (800, 480), SEATS), Image.new("RGB", (1600 + GAP, 960 + GAP), "grey")
    for number, _ in enumerate(scenes(tour)):
        tour.driver.screenshot(scratch / "one.png")
        row, column = divmod(number, 2)
        sheet.paste(Image.open(scratch / "one.png"), (column * (800 + GAP), row * (480 + GAP)))
    sheet.save(path, optimize=True)


if __name__ == "__main__":
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    with TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1])
