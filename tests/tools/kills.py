"""Pulling the plug on a game that is being saved: `python -m tests.tools.kills 200`."""

import os
import subprocess
import sys
import time
import zlib
from collections import Counter
from contextlib import closing
from itertools import chain, islice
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


def fingerprint(history):
    return b"%d" % zlib.crc32(
        msgspec.json.encode([entry.state for entry in history.entries[: len(history) + 1]])
    )


def be_the_victim(folder, seed):
    """Print each game that is shown, and each that is about to be saved: a late answer rewrites history."""

    def keep(archive, game, keep=Archive.keep):
        os.write(1, b"saving %s\n" % fingerprint(game.history))
        return keep(archive, game)

    Archive.keep = keep
    play(folder, seed, lambda history: os.write(1, b"shown %s\n" % fingerprint(history)))


def kill_and_resume(folder, seed):
    """Returns the step that the game was cut off in."""
    rng = Random(seed)
    command = [sys.executable, "-m", "tests.tools.kills", "victim", folder, str(seed)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as victim:
        shown = (line for line in victim.stdout if line.startswith(b"shown"))
        lines = list(islice(shown, rng.randint(1, 400)))
        time.sleep(rng.uniform(0, 0.004))
        victim.kill()
        told = [line.split() for line in lines + victim.stdout.readlines()]
    last_shown = max(number for number, (kind, _) in enumerate(told) if kind == b"shown")
    saved = read_game(Archive(folder).files.path(1))
    history = saved.resume.history
    assert saved.whole
    assert fingerprint(history) in [game for _, game in told[last_shown:]]
    finished = play(folder, seed + 1)
    if len(list(listings(folder))) == 1:  # unless it had been won before the kill
        turn = history.state.turn - 1  # what was done since can still be answered
        settled = [entry.state for entry in history.entries if entry.state.turn < turn]
        assert [entry.state for entry in finished.entries[: len(settled)]] == settled
    assert all(game.finished for game in listings(folder))
    return type(history.state.step).__name__


if __name__ == "__main__":
    if sys.argv[1] == "victim":
        be_the_victim(Path(sys.argv[2]), int(sys.argv[3]))
    else:
        steps = Counter()
        for seed in range(int(sys.argv[1])):
            with TemporaryDirectory() as scratch:
                steps[kill_and_resume(Path(scratch), seed)] += 1
        print(f"{steps.total()} kills, no acknowledged action lost. Cut off in: {dict(steps.most_common())}")
