"""Scoring photographs of a board of square cells, each taken from its own point of view."""

import math
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from calibration.plan import LEVEL_MM
from calibration.pose import fit_lens
from companion.vision.pieces.teaching import teach
from companion.vision.reader import Reader
from tests.tools.footage.clip import flat_calibration, verdict_on


def score_stills(clip):
    """Each still is read with its own calibration, and with that of the still on which it was taught."""
    stills, scores = clip["stills"], {}
    views = {name: _calibrated(clip, still) for name, still in stills.items()}
    lessons = {still["taught_on"] for still in stills.values()}
    taught = {name: teach(*views[name], stills[name]["pawns"]) for name in lessons}
    for name, still in stills.items():
        (own, picture), lesson = views[name], taught[still["taught_on"]]
        calibrations = {"own_view": replace(own, pawns=lesson.pawns)}
        if name != still["taught_on"] and own.lens.size == lesson.lens.size:
            calibrations["camera_moved"] = lesson
        for how, calibration in calibrations.items():
            seen = Reader(calibration).read(picture).sighting
            scores[f"{name}_{how}"] = {
                "state": str(seen.camera_state),
                **Counter(verdict_on(seen.pawns.get(pawn), place) for pawn, place in still["pawns"].items()),
                "standing": sum(pawn.standing is True for pawn in seen.pawns.values()),
                "loose_marbles": seen.loose_marbles,
                "tilt": round(math.degrees(math.acos(own.lens.rotation[2, 2]))),
                "taught_here": name == still["taught_on"],
            }
            clip.notes += [
                f"{name} {how} {colour}: {pawn}"
                for colour, pawn in seen.pawns.items()
                if pawn.place != still["pawns"].get(colour) or not pawn.standing
            ]
    return scores


def _calibrated(clip, still):
    """A calibration from the four corners of the board in this still, and the still's picture."""
    picture, cells, side = clip.still(still["file"]), clip["cells"], clip["cell_mm"]
    size, corners = picture.shape[1::-1], np.float32(still["corners"])
    square = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]) * cells * side
    centres = {
        f"r{row}c{column}": ((column + 0.5) * side, (row + 0.5) * side)
        for row in range(cells)
        for column in range(cells)
    }
    onto_picture = cv2.getPerspectiveTransform(square, corners)
    pixels = cv2.perspectiveTransform(np.float32([list(centres.values())]), onto_picture)[0]
    lens = fit_lens(np.array([(*at, LEVEL_MM) for at in centres.values()]), pixels.astype(float), size, 0.5)
    points = lens.point_under(pixels, np.full(len(pixels), LEVEL_MM)).tolist()
    warp = cv2.getPerspectiveTransform(np.float32(clip["bare_corners"]), corners)
    bare = cv2.warpPerspective(clip.still(clip["bare_flat"]), warp, size, borderMode=cv2.BORDER_REPLICATE)
    return flat_calibration(lens, dict(zip(centres, points, strict=True)), bare, {}), picture
