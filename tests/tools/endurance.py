"""A long evening, as ratios within one run: `python -m tests.tools.endurance actions|frames|peak`."""

import os
import re
import subprocess
import sys
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import cv2

from companion.app.process import keep_memory_small
from companion.referee.commands import Seat
from companion.rules.actions import SetJewel
from companion.rules.state import Jewel
from companion.rules.steps import Ready
from companion.simulation.careless_players import CarelessPlayers
from companion.simulation.players import Players
from companion.simulation.tally import Tally
from hardware.mock.room import FULL_SIZE
from tests.support.household import Household
from tests.support.stock import BOARD

SEATS = tuple(map(Seat, ("red", "blue", "orange", "pink")))
USUAL_ACTIONS = 450
HOURS = 2


def actions(home):
    family, times = Household(home, cameras=()), []
    family.app.start()
    family.app.new_game(SEATS, seed=1)
    family.step()
    history = family.history
    for _ in Players(family.controls, Random(1), Tally()).play():
        state = history.state
        if (
            state.step == Ready()
            and (holder := state.jewel.holder) is not None
            and "viper" in state.players[holder].place
        ):
            history.push(SetJewel(Jewel()))  # so that nobody wins
        family.clock.sleep(1)
        before, began = len(history), perf_counter()
        family.app.step()
        times += [perf_counter() - began] * (len(history) == before + 1)
        if len(history) >= 10 * USUAL_ACTIONS:
            break
    first, last = (1000 * median(part) for part in (times[: len(times) // 10], times[-len(times) // 10 :]))
    print(f"{len(history)} actions, each saved. First tenth {first:.2f} ms, last {last / first:.2f} x that")


def frames(home):
    """The whole app, window and simulated table included."""
    from kivy.clock import Clock

    Clock._max_fps = 0
    family, sizes = Household(home).calibrated(), []
    family.app.change_setting("sound.speech", False)
    driver = family.open().tap("Red").tap("Blue").tap("Orange").tap("Pink").tap("Start")

    def games():
        for seed in count():
            family.table.set_up({seat.pawn: BOARD.start for seat in SEATS})
            family.app.new_game(SEATS, seed)
            family.step()
            yield from CarelessPlayers(family.controls, Random(seed), Tally(), family.table).play()

    for frame, _ in enumerate(games()):
        family.step()
        if frame % 4 == 0:
            driver.settle()
            Clock.tick()  # on which Kivy frees what was drawn before
        if frame % 40 == 0:
            driver.app.window.dispatch("on_draw")
        if family.clock() >= 900 * (len(sizes) + 1):
            sizes.append(
                int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") // 10**6
            )
            print(f"{15 * len(sizes)} minutes: {sizes[-1]} MB", flush=True)
            if len(sizes) == 4 * HOURS:
                break
    print(f"The last is {sizes[-1] / sizes[1]:.2f} x the second")


def peak(home):
    """The real `vulkar play`, on a film of a move, a fireball and a shove that has the board sought again."""
    family = Household(home).calibrated()
    table, film = (
        family.table,
        cv2.VideoWriter(str(home / "film.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 15, FULL_SIZE),
    )
    family.app.new_game(SEATS)
    family.app.step()
    family.app.close()
    table.set_up({seat.pawn: BOARD.start for seat in SEATS})
    shoved = table.room.shoved(table.layout, 48, -14, 10)
    for deed in (
        lambda: None,
        lambda: table.carry("red", table.layout.by_id["chute_4"].mm),
        lambda: table.roll(BOARD.lanes[1].marble, BOARD.lanes[1].places),
        lambda: setattr(table, "room", shoved),
        lambda: None,
    ):
        deed()
        for _ in range(90):
            film.write(family.rig.camera.capture().full())
    film.release()
    command = [Path(sys.executable).with_name("vulkar"), "play", "--appliance", "--camera", home / "film.avi"]
    with subprocess.Popen(
        command, env=os.environ | {"VULKAR_HOME": str(home)}, stderr=subprocess.PIPE
    ) as app:
        next(line for line in app.stderr if b"no more pictures" in line)
        print(*re.findall(r"(?:VmHWM|RssFile):.*", Path(f"/proc/{app.pid}/status").read_text()), sep="\n")
        app.terminate()


if __name__ == "__main__":
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    import companion.ui.kivy  # noqa: F401  (sets Kivy's environment)

    keep_memory_small()
    with TemporaryDirectory() as scratch:
        {"actions": actions, "frames": frames, "peak": peak}[sys.argv[1]](Path(scratch))
