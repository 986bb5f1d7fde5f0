"""How the number of saved games tells on speed: `python -m tests.tools.many_games`.

Each figure is the least CPU time of a few runs, in milliseconds, over copies of a few finished games.
"""

import os
import shutil
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.storage.games import index
from tests.support.command_line import json_of
from tests.support.household import Household
from tests.support.saved_games import played, store

COUNTS, RUNS, DIFFERENT = (10, 1000), 5, 5


def fill(home, count):
    originals = [store(home, number, played(None, number)) for number in range(1, DIFFERENT + 1)]
    for number in range(DIFFERENT + 1, count + 1):
        shutil.copy(originals[number % DIFFERENT], home / f"games/{number:06}.sqlite")
    for path in (home / "games").iterdir():
        os.utime(path, (0, 0))


def timings(home):
    """Start the application, and open the book as the Games screen does."""
    began = time.process_time()
    family = Household(home, cameras=())
    with closing(family.app):
        family.app.start()
        started, book = time.process_time(), family.app.games.book
        reading = book.refresh()
        while not book.latest.games:
            time.sleep(0.0005)
        first_page = time.process_time()
        reading.result()
        whole = time.process_time()
    json_of("games")
    return {
        "start-up": started - began,
        "first page of Games": first_page - started,
        "the whole book": whole - started,
        "vulkar games": time.process_time() - whole,
    }


def main():
    columns = []
    for count in COUNTS:
        with TemporaryDirectory() as folder:
            os.environ["VULKAR_HOME"] = folder
            fill(home := Path(folder), count)
            assert not (home / index.NAME).exists()
            cold, runs = timings(home), [timings(home) for _ in range(RUNS)]
        column = {name: min(run[name] for run in runs) for name in cold}
        columns.append(column | {f"{name}, no index": cold[name] for name in list(cold)[1:3]})
    print(f"{'':32}{COUNTS[0]:>8}{COUNTS[1]:>8}   ratio")
    for name, few in columns[0].items():
        print(f"{name:32}{1000 * few:8.0f}{1000 * columns[1][name]:8.0f}{columns[1][name] / few:8.1f}")


if __name__ == "__main__":
    main()
