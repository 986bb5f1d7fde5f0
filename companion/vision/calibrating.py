"""Calibrating with the detector's help, for marbles that are not plain red."""

from collections.abc import Iterator, Mapping

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration import CalibrationError, Problem, fit
from calibration.arrays import Array, Picture
from calibration.layout import Layout, Point, as_point
from calibration.marbles import has_colour, marble_near, red_discs
from calibration.model import Calibration
from companion.vision.network import STRIDE
from companion.vision.pieces.detector import Detection, Kind, TopView
from companion.vision.pieces.network_detector import NetworkDetector
from companion.vision.scene.bare_board import BareBoard

BOARD_SHARES = (0.95, 0.7, 0.5)  # how much of the picture's height the board is guessed to fill
CANDIDATES = 9
ON_ITS_PERCH_MM = 20


def calibrate(layout: Layout, picture: Picture) -> Calibration:
    try:
        calibration = fit.calibrate(layout, picture)
    except CalibrationError as error:
        if error.problem not in (Problem.NO_MARBLES, Problem.NO_TRAILS) or not has_colour(picture):
            raise
        calibration = fit.calibrate(layout, picture, _any_marbles(layout, picture))
    # It was found by its four marbles, so one that cannot be made out now is there all the same.
    return calibration.changed(perches=calibration.perches | _marbles_on_perches(calibration))


def calibrate_by_hand(layout: Layout, picture: Picture, taps: Mapping[str, ArrayLike]) -> Calibration:
    calibration = fit.calibrate_by_hand(layout, picture, taps)
    return calibration.changed(perches=_marbles_on_perches(calibration))


def _marbles_on_perches(calibration: Calibration) -> dict[str, Point]:
    """Exactly where the marble is, for each perch that has one."""
    board, discs = BareBoard(calibration), red_discs(calibration.bare_board)
    marbles, perches = list(_marbles_in(TopView(board.picture, board.picture, board.lean))), {}
    for name, point in calibration.perches.items():
        gaps = {np.linalg.norm(marble.middle - board.plan.locate(point)): marble for marble in marbles}
        if red := marble_near(calibration.bare_board, calibration.lens, point, discs):
            perches[name] = red
        elif min(gaps, default=np.inf) < ON_ITS_PERCH_MM:
            perches[name] = as_point(board.plan.point_at(gaps[min(gaps)].middle, np.array(point[2])))
    return perches


def _any_marbles(layout: Layout, picture: Picture) -> Array:
    """Rows of x, y and radius, the likeliest first. The scale is not known yet, so several are tried."""
    found: list[tuple[float, Array]] = []
    for share in BOARD_SHARES:
        scale = min(layout.size_mm) / (share * min(picture.shape[:2]))
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        small = small[: len(small) // STRIDE * STRIDE, : small.shape[1] // STRIDE * STRIDE]
        for marble in _marbles_in(TopView(small, small, np.zeros((2, *small.shape[:2]), np.float16))):
            disc = np.array([*marble.middle + 0.5, marble.width_mm / 2]) / scale
            found.append((marble.probability * marble.kinds[Kind.MARBLE], disc))
    merged: list[tuple[float, Array]] = []
    for _, disc in sorted(found, key=lambda one: -one[0]):
        if all(np.linalg.norm((disc - known)[:2]) > known[2] for _, known in merged):
            merged.append(
                (sum(score for score, other in found if np.linalg.norm((disc - other)[:2]) < disc[2]), disc)
            )
    return np.reshape([disc for _, disc in sorted(merged, key=lambda one: -one[0])[:CANDIDATES]], (-1, 3))


def _marbles_in(view: TopView) -> Iterator[Detection]:
    return (
        thing
        for thing in NetworkDetector().detect(view)
        if thing.probability * thing.kinds[Kind.MARBLE] > 0.2
    )
