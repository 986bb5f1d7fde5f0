"""Records the stored games again, after a deliberate change of rule: `python -m tests.tools.transcripts`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from companion.app.simulate import Simulation
from companion.storage.games.archive import Archive
from companion.storage.games.game_file import read_game
from companion.storage.home import Home
from tests.support.stock import ROOT

GAMES = [(2, 5), (3, 2), (4, 8)]  # players, seed


def path_of(players, seed):
    return ROOT / "tests/rules/transcripts" / f"{players}_players_seed_{seed}.jsonl"


if __name__ == "__main__":
    for game in GAMES:
        with TemporaryDirectory() as folder:
            Simulation(Home(Path(folder)), camera=False, save=True).play(*game)
            entries = read_game(Archive(Path(folder)).files.path(1)).resume.history.entries[1:]
        path_of(*game).write_bytes(
            msgspec.json.Encoder().encode_lines([(e.action, e.events) for e in entries])
        )
