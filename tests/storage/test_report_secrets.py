"""A report can be passed round the table in mid-game."""

import shutil
import sqlite3
import zipfile
from contextlib import closing

from companion.rules.events import CardDrawn
from companion.rules.view import view_of
from companion.storage.games.game_file import read_game
from tests.support.command_line import json_of, vulkar
from tests.support.saved_games import played, store
from tests.support.stock import ROOT


def reported(home, history=None):
    if history:
        store(home, 1, history)
    assert vulkar("report", "--out", home / "report.zip").exit_code == 0
    with zipfile.ZipFile(home / "report.zip") as report:
        report.extract("game.sqlite", home)
    return home / "game.sqlite"


def test_a_report_in_mid_game_holds_the_moves_and_no_card_or_luck(home):
    history = played(80)
    history.undo()
    path, state = reported(home, history), history.state
    copy = read_game(path).resume.history
    assert [entry.action for entry in copy.entries] == [entry.action for entry in history.entries[:-1]]
    assert [player.place for player in copy.state.players] == [p.place for p in view_of(state).players]
    assert not any(entry.state.deck or any(p.hand for p in entry.state.players) for entry in copy.entries)
    assert {event.card for entry in copy.entries for event in entry.events if type(event) is CardDrawn} == {
        None
    }
    with closing(sqlite3.connect(path)) as database:
        everything = "".join(database.iterdump())
    assert not any(stream.key in everything for stream in (state.dice, state.shuffles, state.picks))
    assert json_of("replay", home / "report.zip") == []


def test_armed_and_reserved_cards_are_left_out_and_disclosures_stay(home):
    shutil.copytree(ROOT / "tests/storage/format_3", home, dirs_exist_ok=True)
    game = read_game(reported(home)).resume
    assert (game.armed, game.history.state.reserved, len(game.disclosures)) == ((), (), 1)


def test_a_finished_game_goes_in_whole(home):
    history = played(None)
    assert read_game(reported(home, history)).resume.history.state == history.state
