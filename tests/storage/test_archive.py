import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

from calibration.model import Look
from companion.recording.clip_file import unpacked
from companion.referee.commands import ChangeGame, MarkHit
from companion.rules import game as rules
from companion.rules.actions import Play, Roll
from companion.rules.cards import Card
from companion.rules.steps import CardPending, Over
from companion.storage.calibration_file import load
from companion.storage.games.archive import Archive
from companion.storage.games.game_file import GameWriter, read_game
from companion.storage.games.highlights_file import Highlight, load_highlights, save_highlights
from companion.storage.games.index import listings
from companion.storage.home import KINDS, Home
from companion.vision.sighting import CameraState
from hardware.buttons import Key
from tests.support.command_line import json_of
from tests.support.mending import without
from tests.support.saved_games import play_on, played, store
from tests.support.scene import holding
from tests.support.sitting import FIXED_PAUSES, Sitting
from tests.support.stock import GAME
from tests.tools.kills import kill_and_resume, play

FORMATS = Path(__file__).parent / "format_1"


def saving(home, *players, **fields):
    table = Sitting(*players, **fields)
    table.save = Archive(home).keep
    return table.see()


def after_a_power_cut(home, **fields):
    table, archive = Sitting("start", **fields).see(camera_state=CameraState.OFF), Archive(home)
    table.save = archive.keep
    return table.send(archive.unfinished().resume)


@pytest.mark.exam
@pytest.mark.parametrize("seed", range(3))
def test_a_killed_game_reopens_with_every_action_shown_and_plays_to_the_end(home, seed):
    assert kill_and_resume(home, seed)


def test_an_action_is_on_the_disk_before_it_is_shown(home):
    table, seen = saving(home, "start", rolls=[2]), []
    keep, before = table.save, table.view
    table.save = lambda game: (keep(game), seen.append((table.view, reply.done())))
    reply = table.referee.submit(0, before.revision, Roll())
    table.send()
    assert (seen, table.view.dice) == ([(before, False)], (2,))
    assert Archive(home).unfinished().resume.history.state == table.state


def test_a_chain_of_cards_resumes_with_its_whole_countdown(home):
    table = saving(
        home, holding("start", Card.DOUBLE, Card.CANCEL), holding("start", Card.CANCEL), options=FIXED_PAUSES
    )
    before = table.tap(Play(0, Card.DOUBLE)).tap(Play(1, Card.CANCEL)).wait(2.5).state
    table = after_a_power_cut(home, options=FIXED_PAUSES).wait(600)
    assert (table.state, table.says.startswith("Play goes on from here")) == (before, True)
    assert isinstance(table.press(Key.OK).wait(2.9).state.step, CardPending)


def test_a_fireball_resumes_with_the_hits_marked_so_far(home):
    saving(home, "start", "thunder_7", rolls=[1]).roll().press(Key.OK).tap(MarkHit(1, True))
    assert after_a_power_cut(home).press(Key.OK).state.players[1].place == "pit_b"


def test_undo_and_redo_outlive_a_power_cut(home):
    table = saving(home, "start", rolls=[2]).roll().see(red="witchlord_2").press(Key.UNDO)
    history = after_a_power_cut(home).history
    assert (history.state, history.redo().state.players[0].place) == (table.state, "witchlord_2")


def test_a_game_carries_its_own_board_and_needs_no_rule_to_be_opened(home, monkeypatch):
    saving(home, "start", rolls=[3]).roll().send(without("witchlord_2"))
    monkeypatch.delattr(rules.Game, "apply")
    table = after_a_power_cut(home).send(ChangeGame(GAME)).press(Key.OK)
    assert list(table.view.ends) == ["witchlord_4"]
    assert "witchlord_2" in table.history.entries[0].game.board.places


def half_played(home):
    return (history := played(150)), store(home, 1, history)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:60_000] + bytes(9000) + data[69_000:],
        lambda data: data.replace(b'"turn":7,', b'"turn":9,'),
    ],
    ids=["cut short", "a hole", "flipped bits"],
)
def test_a_damaged_game_is_set_aside_and_what_can_be_read_is_played_on(home, damage):
    history, path = half_played(home)
    path.write_bytes(damaged := damage(path.read_bytes()))
    notices = []
    archive = Archive(home)
    game = archive.unfinished(lambda: notices.append(True)).resume
    recovered = game.history
    states = [entry.state for entry in history.entries]
    assert (notices, (home / "games/000001.sqlite.damaged-1").read_bytes()) == ([True], damaged)
    assert len(recovered) > 10
    assert all(entry.state in states for entry in recovered.entries)
    play_on(recovered, 5, Random(1))
    assert (archive.keep(game), Archive(home).unfinished().resume.history.state) == (True, recovered.state)


def test_a_file_of_noise_is_set_aside_and_a_newer_one_is_left_alone(home, caplog):
    _, path = half_played(home)
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    newer = path.read_bytes()
    (home / "games/000002.sqlite").write_bytes(b"noise" * 999)
    assert (Archive(home).unfinished(), Archive(home).unfinished()) == (None, None)
    saving(home, "start")
    assert sorted(p.name for p in path.parent.iterdir()) == [
        "000001.sqlite",
        "000002.sqlite.damaged-1",
        "000003.sqlite",
    ]
    assert (path.read_bytes(), "update vulkar" in caplog.text) == (newer, True)


def test_a_sample_of_every_stored_format_still_opens(home):
    saved = read_game(FORMATS / "game.sqlite")
    history = saved.resume.history
    assert (saved.whole, saved.resume.seats[0].name, len(history), history.can_redo) == (
        True,
        "Zoé",
        60,
        True,
    )
    assert (
        len(load(FORMATS / "calibration.zip").places) == len(history.game.board.places) == len(saved.places)
    )
    assert unpacked((FORMATS / "clip.zip").read_bytes()).seen["places"] == {"red": "start"}
    assert [type(Home(home).read_any(FORMATS / name)) for name in KINDS] == list(KINDS.values())


@pytest.mark.exam
def test_a_game_of_format_1_resumes_and_finishes(home):
    (home / "games").mkdir()
    shutil.copy(FORMATS / "game.sqlite", home / "games/000001.sqlite")
    before = read_game(FORMATS / "game.sqlite").resume.history
    assert isinstance(play(home, 1).state.step, Over)
    after = read_game(home / "games/000001.sqlite").resume.history
    assert [entry.state for entry in after.entries[:61]] == [entry.state for entry in before.entries[:61]]
    assert [game.finished for game in listings(home)] == [True]


def test_a_game_of_format_2_opens_with_its_rivals_and_variants():
    path = FORMATS.with_name("format_2") / "game.sqlite"
    saved = read_game(path)
    seats, state = saved.resume.seats, saved.resume.history.state
    assert (saved.whole, [seat.rival for seat in seats], state.playing) == (
        True,
        [None, "expert", "gentle", None],
        [0, 1, 2],
    )
    assert (state.variants.teams, state.variants.two_dice, state.variants.must_fall) == (True, True, False)


def test_the_files_of_format_3_open_with_all_that_they_add(home):
    shutil.copytree(FORMATS.with_name("format_3"), home, dirs_exist_ok=True)
    saved = Archive(home).unfinished()
    game, zoe = saved.resume, saved.resume.seats[0]
    assert (saved.whole, zoe.young, zoe.head_start, game.history.can_redo) == (True, True, True, False)
    assert (len(game.armed), len(game.disclosures), len(game.history.state.reserved)) == (1, 1, 1)
    (listed,) = json_of("games")
    assert (listed["players"][:2], listed["date"], listed["minutes"] > 0) == (
        ["Zoé", "Papa"],
        "2026-12-31",
        True,
    )


def test_the_sample_of_best_fireballs_opens():
    assert [len(clip.jpegs) for clip in load_highlights(FORMATS / "game.sqlite")] == [2]


def test_calibrations_of_both_formats_open_whole():
    with zipfile.ZipFile(FORMATS / "calibration.zip") as archive:
        colours = json.loads(archive.read("calibration.json"))["pawns"]
    assert (
        load(FORMATS / "calibration.zip").pawns
        == {name: Look(tuple(colour)) for name, colour in colours.items()}
        != {}
    )
    second = load(FORMATS.with_name("format_2") / "calibration.zip")
    assert (second.lens.mirrored, len(second.clutter), second.pawns["red"].width_mm) == (True, 1, 14.5)


@pytest.mark.exam
def test_no_flipped_bit_in_a_calibrations_directory_is_more_than_damage(home):
    content = (FORMATS / "calibration.zip").read_bytes()
    (home / "calibration.zip.bak").write_bytes(content)
    good, damaged = load(FORMATS / "calibration.zip"), []
    for bit in range(8 * content.rindex(b"PK\x01\x02", 0, content.rindex(b"PK\x01\x02")), 8 * len(content)):
        flipped = bytearray(content)
        flipped[bit // 8] ^= 1 << bit % 8
        (home / "calibration.zip").write_bytes(flipped)
        assert Home(home).load_calibration(lambda: damaged.append(True)).places == good.places
    assert len(damaged) > 300


def test_resuming_never_trades_unsaved_moves_for_an_older_file(home, monkeypatch):
    archive, table = Archive(home), Sitting("start", rolls=[2])
    half_played(home)
    table.save = archive.keep
    table.see()
    assert archive.reopen(2) is None  # the one under way
    monkeypatch.setattr(GameWriter, "write", Mock(side_effect=sqlite3.OperationalError("disk full")))
    table.roll()
    assert archive.reopen(1) is None


def test_a_damaged_game_keeps_its_best_fireballs(home):
    _, path = half_played(home)
    save_highlights(path, clips := (Highlight(3, 1, (b"jpeg",)),))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE entries SET crc = 0 WHERE number = 2")
    archive = Archive(home)
    assert (archive.unfinished().whole, load_highlights(archive.path)) == (False, clips)
