"""The real footage in ../shared, scored by `python -m tests.tools.footage`."""

import re
from functools import cache

import cv2
import numpy as np
import pytest
import yaml

from tests.support.stock import SHARED, needs_shared
from tests.tools.footage.clip import Clip
from tests.tools.footage.stills import score_stills
from tests.tools.footage.videos import score_video


@cache
def scored(name):
    clip = Clip(SHARED / "footage" / name)
    return score_video(clip), clip


@pytest.mark.exam
@needs_shared
class TestRealFootage:
    @pytest.mark.parametrize("name", ["chess", "near_hand", "ludo"])
    def test_hands_are_seen_and_clear_boards_are_called_clear(self, name):
        calls = scored(name)[0]["hand_frames"]
        hands, clear = (
            sum(n for call, n in calls.items() if call.startswith(each)) for each in ("hand", "clear")
        )
        assert calls["hand_called_hand"] >= 0.9 * hands > 0
        assert calls["clear_called_clear"] >= 0.99 * clear > 0

    def test_both_pool_balls_are_followed(self):
        rolls = scored("pool")[0]["rolls"]
        assert [roll["followed"] >= 0.9 * roll["moving_frames"] for roll in rolls.values()] == [True, True]

    def test_the_pool_balls_that_are_hit_are_told_from_the_rest(self):
        verdicts = scored("pool_hits")[0]["verdicts"]
        assert verdicts["missed_called_missed"] == 7
        # One ball is nudged by 4 mm and ends against another, about which it is fair to ask.
        assert (verdicts["hit_called_hit"], verdicts["hit_called_ask"]) in {(2, 0), (1, 1)}

    def test_every_ludo_move_is_read_promptly(self):
        score = scored("ludo")[0]
        assert score["moves"] == {"true": 12, "right": 12}
        assert max(score["seconds_from_hand_leaving_to_reading"]) <= 0.4

    @pytest.mark.parametrize("name", ["chess", "ludo"])
    def test_no_piece_is_on_a_wrong_place(self, name):
        assert {verdict for verdict in scored(name)[0]["pieces"] if verdict.endswith("wrong")} == set()

    @pytest.mark.parametrize("name", ["chess", "near_hand", "ludo", "pool", "pool_hits"])
    def test_nothing_rolls_that_did_not(self, name):
        score, clip = scored(name)
        assert (score["false_roll_tracks"], len(score["flights"])) == (0, int("rolls" in clip))

    def test_every_throw_of_the_die_is_followed_and_nothing_else(self):
        score, clip = scored("die")
        assert {roll["tracks"] for roll in score["rolls"].values()} == {1}
        # The die is also thrown in frames 22 to 38, for which the clip gives no path.
        false_tracks = [note for note in clip.notes if note.startswith("false track")]
        assert [note for note in false_tracks if not re.match(r"false track in frames 2\d-3\d,", note)] == []


def test_stills_are_scored_from_their_own_view_and_from_the_one_that_was_taught(tmp_path):
    blotches = np.random.default_rng(0).integers(90, 200, (40, 40, 3), np.uint8)
    flat = cv2.resize(blotches, (600, 600), interpolation=cv2.INTER_NEAREST)
    cv2.imwrite(str(tmp_path / "flat.png"), flat)
    corners, stills = [[100, 100], [500, 100], [500, 500], [100, 500]], {}
    for name, (row, column) in {"a": (2, 3), "b": (5, 4)}.items():
        foot = (125 + 50 * column, 125 + 50 * row)
        picture = cv2.circle(cv2.circle(flat.copy(), foot, 14, (150, 50, 10), -1), foot, 8, (210, 90, 30), -1)
        cv2.imwrite(str(tmp_path / f"{name}.png"), picture)
        pawns = {"blue": f"r{row}c{column}"}
        stills[name] = {"file": f"{name}.png", "corners": corners, "taught_on": "a", "pawns": pawns}
    description = {
        "cells": 8,
        "cell_mm": 30,
        "bare_flat": "flat.png",
        "bare_corners": corners,
        "stills": stills,
    }
    (tmp_path / "clip.yaml").write_text(yaml.safe_dump(description))
    scores = score_stills(Clip(tmp_path))
    assert {name: score.get("right") for name, score in scores.items()} == dict.fromkeys(
        ["a_own_view", "b_own_view", "b_camera_moved"], 1
    )
