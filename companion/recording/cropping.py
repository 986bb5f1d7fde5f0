"""Blanking out the room round the board. The picture keeps its size, so that its calibration still fits."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.model import Calibration
from calibration.plan import LEVEL_MM, Plan
from companion.vision.scene.alignment import FLAT_NUDGE_MM
from companion.vision.scene.bare_board import MARGIN_MM

BLANK = 96  # the grey level of what is blanked
KEPT_MM = MARGIN_MM + FLAT_NUDGE_MM  # round the outermost places: all that the reader looks at


def cropped(picture: Picture, calibration: Calibration) -> Picture:
    """Return a copy of the picture in which everything away from the board is plain grey."""
    level = Plan.level_of(calibration.lens, calibration.points)
    (west, north), (east, south) = level.min(axis=0) - KEPT_MM, level.max(axis=0) + KEPT_MM
    corners = np.array([(west, north), (east, north), (east, south), (west, south)])
    edge = np.linspace(corners, np.roll(corners, -1, axis=0), 8, axis=1).reshape(-1, 2)  # a lens bends it
    lens = calibration.lens.scaled_to((picture.shape[1], picture.shape[0]))
    outline = lens.project(np.column_stack([edge, np.full(len(edge), LEVEL_MM)]))
    inside = cv2.fillPoly(np.zeros(picture.shape[:2], np.uint8), [np.rint(outline).astype(np.int32)], (1,))
    return cv2.copyTo(picture, inside, np.full_like(picture, BLANK))


def with_cropped_picture(calibration: Calibration) -> Calibration:
    """Return the calibration with the room blanked out of its picture of the bare board."""
    return replace(calibration, bare_board=cropped(calibration.bare_board, calibration))
