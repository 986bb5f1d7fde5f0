"""Pulling the plug on a game that is being saved: `python -m tests.tools.kills 200`."""

import os
import subprocess
import sys
import time
import zlib
from collections import Counter
from contextlib import closing
from itertools import chain
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec

from companion.diagnostics.faults import Fault
from companion.referee.commands import Seat
from companion.referee.mode import AwaitingPieces
from companion.simulation.players import Players
from companion.simulation.tally import Tally
from companion.storage.games.archive import Archive
from companion.storage.games.game_file import read_game
from companion.storage.games.index import listings
from hardware.buttons import Key
from tests.support.household import Household

ROOT = Path(__file__).parents[2]


def play(folder, seed, when_shown=lambda history: None):
    """Takes up the last game, or else deals one, and plays to the end."""
    family = Household(folder, cameras=())
    with closing(family.app):
        family.app.start()
        if not family.view:
            family.app.new_game(tuple(map(Seat, "abcd")), seed)
        elif isinstance(family.view.mode, AwaitingPieces):
            family.fingers.press(Key.OK)
        family.app.step()
        for _ in chain([None], Players(family.controls, Random(seed), Tally()).play()):
            when_shown(family.step().history)
    assert not set(family.faults) - {Fault.RECOVERED}
    return family.history


def fingerprint(state):
    return zlib.crc32(msgspec.json.encode(state))


def kill_and_resume(folder, seed):
    """Returns the step that the game was cut off in."""
    luck = Random(seed)
    command = [sys.executable, "-m", "tests.tools.kills", "victim", folder, str(seed)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as victim:
        lines = [victim.stdout.readline() for _ in range(luck.randint(1, 400))]
        time.sleep(luck.uniform(0, 0.004))
        victim.kill()
        shown = [tuple(map(int, line.split())) for line in lines + victim.stdout.readlines() if line]
    saved = read_game(Archive(folder).files.path(1))
    history = saved.resume.history
    assert saved.whole
    assert len(history) >= shown[-1][0]
    assert all(fingerprint(history.entries[actions].state) == state for actions, state in shown)
    finished = play(folder, seed + 1)
    if len(list(listings(folder))) == 1:  # unless it had been won before the kill
        assert [entry.state for entry in finished.entries[: len(history) + 1]] == [
            e.state for e in history.entries
        ]
    assert all(game.finished for game in listings(folder))
    return type(history.state.step).__name__


if __name__ == "__main__":
    if sys.argv[1] == "victim":
        play(
            Path(sys.argv[2]),
            int(sys.argv[3]),
            lambda h: os.write(1, b"%d %d\n" % (len(h), fingerprint(h.state))),
        )
    else:
        steps = Counter()
        for seed in range(int(sys.argv[1])):
            with TemporaryDirectory() as scratch:
                steps[kill_and_resume(Path(scratch), seed)] += 1
        print(f"{steps.total()} kills, no acknowledged action lost. Cut off in: {dict(steps.most_common())}")
