"""From a doubted call, through a report, to today's score for it."""

import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

from companion.recording import recording_file, recording_store
from companion.recording.clip import expanded
from companion.recording.cropping import BLANK
from companion.referee.commands import MarkHit, Resume, Seat, Source
from companion.rules.actions import Move, Placing, Reposition
from companion.rules.game import Outcome
from companion.rules.history import History
from companion.storage import calibration_file
from hardware.buttons import Key
from hardware.machine import Machine
from tests.support.command_line import json_of, vulkar
from tests.support.household import Household
from tests.support.stock import BOARD, GAME, LAYOUT, position

SAMPLES = Path(__file__).parent / "storage"


@pytest.fixture
def family(home):
    family = Household(home).calibrated()
    family.app.start()
    return family


def rolled(family, red, blue, pips):
    family.table.set_up({"red": red, "blue": blue})
    history = History.dealt(GAME, Outcome(position(red, blue, rolls=[pips]), ()))
    family.referee.submit(Source.APPLICATION, None, Resume((Seat("red", "Zoé"), Seat("blue")), history))
    family.step(30).fingers.press(Key.ROLL)
    return family.step(2)


def corrected_move(family):
    rolled(family, "thunder_5", "start", 2).table.carry("red", LAYOUT.by_id["thunder_7"].mm)
    assert family.step(40).view.state.players[0].place == "thunder_7"
    family.tap(Reposition((Placing(0, "thunder_3"),)))
    return family.step()


def scores(family):
    fields = ("kind", "said", "accepted", "now", "score")
    return [
        tuple(each[field] for field in fields)
        for each in json_of("replay", family.app.write_report().result())
    ]


def test_a_corrected_move_that_is_made_again_scores_as_wrong_even_after_a_new_calibration(family):
    corrected_move(family).home.calibration.write_bytes((SAMPLES / "format_1/calibration.zip").read_bytes())
    said = {"red": "thunder_7"}
    assert scores(family) == [("move", said, {"red": "thunder_3"}, said, "wrong")]
    assert vulkar("replay", family.app.write_report().result()).stdout.endswith("0 right, 0 asked, 1 wrong\n")


@pytest.mark.exam
def test_a_corrected_fireball_keeps_the_players_last_word(family):
    lane = next(lane for lane in BOARD.lanes if "thunder_11" in lane.places)
    rolled(family, "start", "thunder_11", 1).step(40).table.roll(lane.marble, lane.places)
    while not family.view.replay:
        family.step()
    said = {"red": "missed", "blue": "hit"}
    for hit, score in ((False, "wrong"), (True, "right")):
        family.tap(MarkHit(1, hit))
        family.step(8).fingers.press(Key.OK)
        family.step()
        assert scores(family) == [
            ("fireball", said, said | {"blue": "hit" if hit else "missed"}, said, score)
        ]
        family.step(8).fingers.press(Key.UNDO)
        family.step(8).fingers.press(Key.OK)
        family.step(8)


def test_a_question_scores_as_asked_and_a_plain_move_is_not_kept(family):
    rolled(family, "thunder_5", "start", 2).table.carry("red", LAYOUT.by_id["thunder_7"].mm)
    rolled(family.step(40), "thunder_5", "start", 2).table.carry("red", (-80, 240))
    family.step(40).fingers.press(Key.ROLL)
    family.step(3).tap(Move("thunder_3"))
    assert scores(family.step()) == [("move", {"red": "ask"}, {"red": "thunder_3"}, {"red": "ask"}, "asked")]


def test_a_report_shows_nothing_but_the_board_and_holds_no_code(family, tmp_path, monkeypatch):
    corrected_move(family).app.change_setting("play.adult_code", "4321")
    monkeypatch.setattr(Machine, "usb_stick", lambda machine: tmp_path)
    with zipfile.ZipFile(report := family.app.write_report().result()) as archive:
        assert {"report.json", "settings.yaml", "game.sqlite"} <= set(archive.namelist())
        assert (report.parent, b"4321" in archive.read("settings.yaml")) == (tmp_path, False)
        call, (clip,), calibration, _ = recording_file.unpacked(archive.read("recordings/000001.zip"))
        latest = calibration_file.unpacked(archive.read("calibration.zip"), report)
    pictures = [
        *map(expanded, (clip.before, clip.after, *dict(clip.frames).values())),
        calibration.bare_board,
        latest.bare_board,
    ]
    assert max(np.abs(picture[:, :40].astype(int) - BLANK).max() for picture in pictures) <= 2
    assert (call.seats, call.state.hand) == ((Seat("red"), Seat("blue")), ())


def test_the_setting_turns_recording_off(family, home):
    family.app.change_setting("camera.recordings", False)
    assert (scores(corrected_move(family)), (home / "recordings").exists()) == ([], False)


def test_the_oldest_recordings_make_room(family, home, monkeypatch):
    scores(corrected_move(family))
    monkeypatch.setattr(recording_store, "KEPT_BYTES", 2.5 * (home / "recordings/000001.zip").stat().st_size)
    corrected_move(corrected_move(family)).app.close()
    assert list(recording_store.recording_files(home).paths()) == [2, 3]


def test_a_report_of_format_1_still_opens(tmp_path):
    with zipfile.ZipFile(tmp_path / "old.zip", "w") as report:
        report.writestr("report.json", '{"format": 1}')
        for name, sample in (("calibration.zip",) * 2, ("board.yaml",) * 2, ("clips/000001.zip", "clip.zip")):
            report.write(SAMPLES / "format_1" / sample, name)
    (old,) = json_of("replay", tmp_path / "old.zip")
    assert (old["clip"], old["recorded"]["places"], old["score"]) == ("000001", {"red": "start"}, None)
    assert "Clip 000001" in vulkar("replay", tmp_path / "old.zip").stdout


def test_the_sample_of_format_2_is_scored():
    (sample,) = json_of("replay", SAMPLES / "format_2/report.zip")
    assert (sample["said"], sample["accepted"], sample["score"]) == (
        {"red": "thunder_7"},
        {"red": "thunder_3"},
        "wrong",
    )


def test_a_report_can_be_written_with_nothing_set_up_and_a_wrong_zip_is_explained(tmp_path):
    assert "hands over it" in vulkar("report", "--out", tmp_path / "report.zip").stdout
    assert json_of("replay", tmp_path / "report.zip") == []
    (tmp_path / "other.zip").write_text("no zip")
    assert "not a report" in vulkar("replay", tmp_path / "other.zip").stderr


def test_a_damaged_recording_does_not_stop_the_others(tmp_path):
    with zipfile.ZipFile(shutil.copy(SAMPLES / "format_2/report.zip", tmp_path), "a") as report:
        report.writestr("recordings/000000.zip", "PK")
    replayed = json_of("replay", tmp_path / "report.zip")
    assert [(bool(each["error"]), each["score"]) for each in replayed] == [(True, None), (False, "wrong")]
