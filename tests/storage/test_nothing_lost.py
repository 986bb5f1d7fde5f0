"""No game in which anyone has moved is lost, whatever happens to the program or its disk."""

import os
import shutil
import sqlite3
from contextlib import closing, nullcontext, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from companion.app.games import RETRY_S
from companion.app.process import only_copy
from companion.diagnostics.faults import Fault
from companion.referee.commands import Resume, Seat
from companion.rules.history import History
from companion.storage.files import NumberedFiles
from companion.storage.games import game_file, highlights_file, index
from companion.storage.games.archive import Archive
from companion.storage.games.folder import GameFolder
from companion.storage.games.game_file import GameWriter, read_game
from companion.storage.games.highlights_file import Highlight, save_highlights
from companion.storage.games.index import listings
from companion.storage.home import Home
from tests.support.command_line import json_of, vulkar
from tests.support.evening import SEATS, Evening
from tests.support.household import Household
from tests.support.saved_games import FAMILY, full_disk, play_on, played, store
from tests.support.stock import GAME


def copies(home, history, numbers):
    first = store(home, numbers[0], history)
    for number in numbers[1:]:
        shutil.copy(first, first.with_name(f"{number:06}.sqlite"))
    for path in first.parent.iterdir():
        os.utime(path, (0, 0))


def resumed(home):
    family = Household(home, cameras=())
    with closing(family.app):
        family.app.start()
    return family.view and family.history.state


def test_restarts_with_no_move_delete_no_game_and_leave_no_heap_of_deals(home):
    copies(home, played(4), range(1, 121))
    with closing(sqlite3.connect(home / "games/000001.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    for number in range(30):
        (home / f"games/{number:06}.sqlite.damaged-1").write_bytes(b"what is left of a game")
    before, family = set((home / "games").iterdir()), Household(home, cameras=())
    for _ in range(5):
        family.app.new_game(SEATS)
        family.step()
    assert set((home / "games").iterdir()) == before | {home / "games/000125.sqlite"}


def test_the_next_game_leaves_a_finished_ones_file_as_it_was(home):
    before = (path := store(home, 1, played(None))).read_bytes()
    archive = Archive(home)
    assert (archive.unfinished(), archive.keep(Resume(FAMILY, played(2)))) == (None, True)
    assert path.read_bytes() == before


def test_films_have_a_budget_and_their_games_stay(home, monkeypatch):
    monkeypatch.setattr(highlights_file, "ALL_GAMES_BYTES", 2500)
    for number in (1, 2, 3):
        save_highlights(store(home, number, played(4)), (Highlight(1, 1, (bytes(1000),)),))
    assert list(NumberedFiles(home / "games", ".sqlite-fireballs").paths()) == [2, 3]
    assert len(json_of("games")) == 3


def test_start_up_and_listing_open_only_the_games_that_have_changed(home, monkeypatch):
    copies(home, played(4), range(1, 51))
    assert len(list(listings(home))) == 50
    store(home, 7, played(9))
    opened, open_file = set(), game_file._opened
    monkeypatch.setattr(game_file, "_opened", lambda path: opened.add(path.stem) or open_file(path))
    actions = {game.id: game.actions for game in listings(home)}
    assert (actions[7], actions[8], bool(resumed(home)), opened) == (9, 4, True, {"000007", "000050"})
    (home / index.NAME).write_text("{")
    assert {game.id: game.actions for game in listings(home)} == actions


def test_simulated_games_wait_for_the_lock_and_leave_the_familys_game_to_resume(home):
    store(home, 1, history := played(20))
    with only_copy(Home(home)):
        refused = vulkar("simulate", "--games", 1, "--save")
    assert (refused.exit_code, "already running" in refused.stderr) == (1, True)
    json_of("simulate", "--games", 1, "--save")
    assert ([game["finished"] for game in json_of("games")], resumed(home)) == ([False, True], history.state)


@pytest.mark.parametrize("then", ["idle", "close", "new game", "new game while still full"])
def test_play_during_a_full_disk_is_saved_once_there_is_room(home, then):
    evening = Evening(family := Household(home, cameras=()))
    evening.play(1)
    with full_disk():
        assert Fault.SAVING in evening.play()[1]
        history = family.step(10).history
        if then == "new game while still full":
            family.app.new_game(SEATS)
            assert family.step().faults == (Fault.SAVING,)
    if then == "close":
        family.app.close()
    elif then == "new game":
        family.app.new_game(SEATS)
        family.step()
    else:
        family.clock.sleep(RETRY_S)
        family.app.step()
        assert family.faults == ()
    assert json_of("games")[0]["actions"] == len(history)


def test_closing_on_a_full_disk_says_what_is_lost(home, caplog):
    evening = Evening(family := Household(home, cameras=()))
    with full_disk():
        evening.play(1)
        family.app.close()
    assert "could not be saved, and are lost" in caplog.text


def test_games_that_were_copied_in_are_listed_and_resumed_under_any_name(home):
    Archive(home).keep(Resume(FAMILY, own := played(3)))
    for actions, name in enumerate(["12.sqlite", "01.sqlite", "game (2).SQLITE"], start=4):
        store(home, name, played(actions))
    (home / "games/._12.sqlite").write_bytes(b"what macOS leaves on a stick")
    listed = [(game["id"], game["actions"]) for game in json_of("games")]
    assert (listed, resumed(home)) == ([(1, 3), (12, 4), (13, 5), (14, 6)], own.state)
    GameFolder(home).number_the_strays()
    assert [(game["id"], game["actions"]) for game in json_of("games")] == listed
    assert len(Archive(home).reopen(12).resume.history) == 4


def test_half_written_files_are_cleared_away_at_start_up(home):
    ours = ["settings.yaml.part", "calibration.zip.bak.part", "recordings/000003.zip.part"]
    ours.append("games/000001.sqlite-fireballs.part")
    for name in (*ours, "holiday.mp4.part"):
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).touch()
    with only_copy(Home(home)):
        assert [path.name for path in home.rglob("*.part")] == ["holiday.mp4.part"]


def test_a_game_that_cannot_be_rolled_back_yet_is_not_taken_for_damaged(home, tmp_path):
    path = store(tmp_path, 1, history := played(60))
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA cache_size = 1")
        database.execute("UPDATE entries SET json = upper(json)")
        shutil.copytree(path.parent, home / "games")  # as a power cut would leave it
    with full_disk():
        assert Archive(home).unfinished() is None
    assert Archive(home).unfinished().resume.history.state == history.state


class Killed(BaseException):
    pass


class Table:
    """An archive that is killed at a chosen step of its work on the disk, and what it has said is saved."""

    STEPS = (
        (GameWriter, "_put"),
        (GameWriter, "write"),
        (Path, "touch"),
        (Path, "replace"),
        (Path, "rename"),
        (Path, "unlink"),
    )

    def __init__(self, home):
        self.home, self.archive, self.game = home, Archive(home), None
        self.deals, self.saved, self.unsaved = 0, {}, {}

    def do(self, deed, rng, kill_at):
        with pytest.MonkeyPatch.context() as patch:
            steps = iter(range(kill_at or 10**6))
            for owner, name in self.STEPS:
                patch.setattr(owner, name, self._mortal(getattr(owner, name), steps))
            try:
                getattr(self, deed)(rng)
            except Killed:
                self.archive, self.game, self.unsaved = Archive(self.home), None, {}

    def deal(self, rng):
        self.deals += 1
        seats = (Seat("red", f"game {self.deals}"), Seat("blue"))
        self._keep(Resume(seats, History.dealt(GAME, GAME.start(2, self.deals))))

    def move(self, rng):
        if self.game:
            play_on(self.game.history, rng.randint(1, 3), rng)
            self._keep(self.game)

    def idle(self, rng):
        self._acknowledge(self.archive.catch_up())

    def restart(self, rng):
        self.archive.close()
        self._acknowledge(not self.archive.is_behind)
        self.archive, self.game, self.unsaved = Archive(self.home), None, {}
        if saved := self.archive.unfinished():
            self._keep(saved.resume)

    def reopen(self, rng):
        numbers = list(self.archive.files.paths())
        if numbers and (saved := self.archive.reopen(rng.choice(numbers))):
            self._keep(saved.resume)

    def _keep(self, game):
        self.game = game
        if len(game.history):
            self.unsaved[game.seats[0].name] = [entry.state for entry in game.history.entries]
        self._acknowledge(self.archive.keep(game))

    def _acknowledge(self, is_saved):
        if is_saved:
            self.saved, self.unsaved = self.saved | self.unsaved, {}

    @staticmethod
    def _mortal(step, steps):
        def mortal(*arguments, **options):
            with suppress(StopIteration):
                next(steps)
                return step(*arguments, **options)
            raise Killed

        return mortal


DEEDS = st.tuples(
    st.sampled_from(["deal", "move", "move", "move", "idle", "restart", "reopen"]),
    st.sampled_from([None, None, None, 1, 30_000]),  # the room on the disk
    st.sampled_from([None] * 12 + list(range(1, 9))),  # the step at which the program is killed
)


@pytest.mark.exam
@settings(max_examples=20, phases=[Phase.generate])  # shrinking a failure would take minutes
@given(st.lists(DEEDS, min_size=15, max_size=30), st.integers(0, 999))
def test_no_sequence_of_new_games_restarts_kills_and_full_disks_loses_a_saved_game(deeds, seed):
    with TemporaryDirectory() as folder:
        table, rng = Table(home := Path(folder)), Random(seed)
        for deed, room, kill_at in [("deal", None, None), ("move", None, None), *deeds]:
            with full_disk(room) if room else nullcontext():
                table.do(deed, rng, kill_at)
        table.idle(rng)
        assert (table.unsaved, bool(table.saved)) == ({}, True)
        games = [read_game(GameFolder(home).path(game.id)).resume for game in listings(home)]
        found = {game.seats[0].name: [entry.state for entry in game.history.entries] for game in games}
        assert len(found) == len(games)
        assert {name: found[name][: len(states)] for name, states in table.saved.items()} == table.saved
