"""The README's picture: `python -m tests.ui.screenshot PATH`."""

import os
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from companion.referee.intents import NewGame, Press, Seat
from companion.simulation.demo import demo_room
from companion.simulation.mouse import Mouse
from companion.simulation.table_players import TablePlayers
from companion.simulation.tally import Tally
from hardware.mock.figures import PAWN_COLOURS
from tests.household import Household
from tests.stock import LAYOUT


def main(folder, path):
    family = Household(folder, demo_room(LAYOUT)).calibrated()
    referee, table = family.referee, family.table
    table.set_up(dict.fromkeys(PAWN_COLOURS, "start"))
    referee.post(NewGame(tuple(map(Seat, PAWN_COLOURS)), seed=2))
    referee.step()
    driver = family.open(size=(1360, 480), tabletop=Mouse(table, (), lambda: family.station.lookout.latest))
    for _ in TablePlayers(
        referee, lambda button: referee.post(Press(button)), Random(2), Tally(), table
    ).play():
        family.step()
        display = referee.display
        if (
            display.view.turn > 40
            and len(display.ends) > 2
            and any(piece.moving for piece in table.pieces.values())
        ):
            break
    driver.screenshot(path)


if __name__ == "__main__":
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    with TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1])
