"""Scoring a video on whatever its `clip.yaml` gives the truth of: moves, hands, rolls, hits and balls."""

import math
from collections import Counter

import numpy as np

from calibration import CalibrationError
from companion.cli.observe import _roll
from companion.referee.commands import Seat
from companion.vision.scene.alignment import Aligner
from companion.vision.scene.arms import ArmFinder
from tests.support.stock import GAME
from tests.tools.footage.clip import within
from tests.tools.footage.pieces import score_pieces
from tests.tools.footage.playing import play

LONG_CLIP = 1000  # frames; from here on, hands are scored in every third
MOVING_MM_PER_S = 30
ON_THE_PATH_MM = 10


def score_video(clip):
    try:
        calibration = clip.calibration()
    except CalibrationError as error:
        return {"teaching_failed": str(error)}
    playing = play(clip, calibration)
    rests, false_rolls = playing.rests, playing.rolls
    clip.notes += [f"taught {calibration.pawns}", " ".join(f"{rest.frame}:{rest.state}" for rest in rests)]
    score = {
        "seconds": round(playing.frames / clip.fps, 1),
        "readings": Counter(rest.state for rest in rests),
    }
    if "moves" in clip:
        score |= score_pieces(clip, rests)
    if "hand" in clip:
        score["hand_frames"] = score_hands(clip, calibration, every=1 if playing.frames < LONG_CLIP else 3)
        settled = (f"{_hand_truth(clip, rest.frame) or 'edge'}_called_{rest.state}" for rest in rests)
        score["settled_readings"] = Counter(sorted(settled))
    if "rolls" in clip:
        score["rolls"], false_rolls = _score_rolls(clip, playing.rolls)
    if "hits" in clip:
        roll = _roll([Seat(name) for name in calibration.pawns], rests[0].sighting, rests[-1].sighting, GAME)
        score["verdicts"] = Counter(
            f"{true}_called_{roll.pawns[name]}" for name, true in clip["hits"].items()
        )
        clip.notes.append(f"verdicts {roll}")
    if "balls" in clip:
        score["balls_called_marbles"] = [f"{len(r.reading.marbles)} of {len(clip['balls'])}" for r in rests]
    clip.notes += [
        f"false track in frames {frames[0]}-{frames[-1]}, from {pixels[0].round()} to {pixels[-1].round()}: "
        f"{len(frames)} points, score {track.score:.1f}, reach {track.reach_mm:.0f} mm"
        for frames, pixels, track in false_rolls
    ]
    return score | {
        "false_roll_tracks": len(false_rolls),
        "flights": [
            [rest.frame, [streak.marble for streak in rest.sighting.flight.streaks]]
            for rest in rests
            if rest.sighting.flight
        ],
        "readings_with_loose_marbles": sum(rest.sighting.loose_marbles > 0 for rest in rests),
    }


def score_hands(clip, calibration, every):
    """The reader's test for a hand on the labelled frames, settled or not, as when OK forces a reading."""
    aligner, finder, calls = Aligner(calibration), ArmFinder(), []
    aligner._relocated = lambda picture: None  # slow, and only tried once the board is lost
    for number, picture in enumerate(clip.pictures()):
        if (truth := _hand_truth(clip, number)) and number % every == 0:
            call = "lost"
            if lined_up := aligner.line_up(picture):
                call = (
                    "hand" if finder.over(lined_up, aligner.board).are_over(aligner.board.island) else "clear"
                )
            calls.append(f"{truth}_called_{call}")
            if call != truth:
                clip.notes.append(f"hands: frame {number} {truth} called {call}")
    return Counter(sorted(calls))


def _hand_truth(clip, frame):
    return "hand" if within(frame, clip["hand"]) else "clear" if within(frame, clip["no_hand"]) else None


def _score_rolls(clip, seen):
    """The score of each true roll, and the rolls that were seen and match none of them."""
    scores, matched, px_per_mm = {}, set(), clip["px_per_mm"]
    for roll in clip["rolls"]:
        path, errors, tracks = roll["path"], {}, 0
        moving = [
            frame
            for frame in path
            if frame - 1 not in path
            or math.dist(path[frame], path[frame - 1]) * clip.fps / px_per_mm > MOVING_MM_PER_S
        ]
        for number, (frames, pixels, _) in enumerate(seen):
            near = {
                frame: error
                for frame, at in zip(frames, pixels, strict=True)
                if frame in path and (error := math.dist(at, path[frame]) / px_per_mm) < ON_THE_PATH_MM
            }
            if len(near) > 2:
                errors, tracks = errors | near, tracks + 1
                matched.add(number)
        scores[roll["name"]] = {
            "moving_frames": len(moving),
            "followed": sum(frame in errors for frame in moving),
            "tracks": tracks,
            "median_error_mm": round(float(np.median(list(errors.values()))), 1) if errors else None,
        }
    return scores, [roll for number, roll in enumerate(seen) if number not in matched]
