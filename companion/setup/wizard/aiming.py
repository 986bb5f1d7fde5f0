"""Judging how the camera is aimed, so that the owner can mend it before calibrating."""

import cv2
import numpy as np
from msgspec import Struct

from calibration import CalibrationError, Problem
from calibration.arrays import Array, Picture
from calibration.blind_spots import out_of_frame
from calibration.fit import LOWEST_PX_PER_MM, sketch
from calibration.layout import Layout
from calibration.plan import Plan
from companion.vision.scene.picture_faults import faults_in


class Framing(Struct, frozen=True):
    """How well the camera is aimed, and where the places would be."""

    faults: tuple[str, ...]  # keys of the catalogues' `problem` section, the worst first
    marks: Array | None = None  # the places, as fractions of the picture, if the board was found


def judge_framing(layout: Layout, picture: Picture) -> Framing:
    try:
        fit = sketch(layout, picture)
    except CalibrationError as error:
        height, width = picture.shape[:2]
        middle = picture[height // 5 : -height // 5, width // 4 : -width // 4]
        return Framing(
            (*faults_in(cv2.resize(middle, (600, 420), interpolation=cv2.INTER_AREA)), error.problem)
        )
    points = fit.points[: len(layout.places)]
    level = Plan.level_of(fit.lens, points)
    faults = faults_in(Plan(fit.lens, level.min(axis=0), level.max(axis=0), px_per_mm=1).draw(picture))
    if out_of_frame(fit.lens, points).any():
        faults.insert(0, Problem.CUT_OFF)
    if np.median(fit.lens.px_per_mm(points)) < LOWEST_PX_PER_MM:
        faults.insert(0, Problem.TOO_FAR)
    return Framing(tuple(faults), fit.lens.project(points) / fit.lens.size)
