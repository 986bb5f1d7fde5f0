"""A long evening, as ratios within one run: `python -m tests.endurance actions|frames`."""

import os
import sys
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from companion.referee.intents import NewGame, Seat
from companion.rules.actions import SetJewel
from companion.rules.state import Jewel
from companion.rules.steps import Ready
from companion.simulation.careless_players import CarelessPlayers
from companion.simulation.players import Players
from companion.simulation.tally import Tally
from tests.household import Household
from tests.stock import BOARD

SEATS = tuple(map(Seat, ("red", "blue", "orange", "pink")))
USUAL_ACTIONS = 450
HOURS = 2


def actions(home):
    family, times = Household(home, cameras=()), []
    family.console.start()
    family.referee.post(NewGame(SEATS, seed=1))
    family.step()
    history = family.referee.match.history
    for _ in Players(family.referee, family.fingers.press, Random(1), Tally()).play():
        state = history.state
        if (
            state.step == Ready()
            and (holder := state.jewel.holder) is not None
            and "viper" in state.players[holder].place
        ):
            history.push(SetJewel(Jewel()))  # so that nobody wins
        family.clock.sleep(1)
        before, began = len(history), perf_counter()
        family.console.step()
        times += [perf_counter() - began] * (len(history) == before + 1)
        if len(history) >= 10 * USUAL_ACTIONS:
            break
    first, last = (1000 * median(part) for part in (times[: len(times) // 10], times[-len(times) // 10 :]))
    print(f"{len(history)} actions, each saved. First tenth {first:.2f} ms, last {last / first:.2f} x that")


def frames(home):
    """The whole app, window and simulated table included."""
    family, sizes = Household(home).calibrated(), []
    driver = family.open().tap("Red").tap("Blue").tap("Orange").tap("Pink").tap("Start")

    def games():
        for seed in count():
            family.table.set_up({seat.pawn: BOARD.start for seat in SEATS})
            family.referee.post(NewGame(SEATS, seed))
            family.step()
            yield from CarelessPlayers(
                family.referee, family.fingers.press, Random(seed), Tally(), family.table
            ).play()

    for _ in games():
        family.step()
        driver.settle()
        if driver.app.window.canvas.needs_redraw and family.clock() % 1 < 0.1:
            driver.app.window.dispatch("on_draw")
        if family.clock() >= 900 * (len(sizes) + 1):
            sizes.append(
                int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") // 10**6
            )
            if len(sizes) == 4 * HOURS:
                break
    print(f"MB after each quarter of an hour: {sizes}. The last is {sizes[-1] / sizes[1]:.2f} x the second")


if __name__ == "__main__":
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    with TemporaryDirectory() as scratch:
        {"actions": actions, "frames": frames}[sys.argv[1]](Path(scratch))
