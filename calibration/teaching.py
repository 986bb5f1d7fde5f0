"""Learning each pawn's colour from a picture of it standing on a known place."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np

from calibration import CalibrationError
from calibration.arrays import Array, Picture
from calibration.comparison import PX_PER_MM, BareBoard, Difference, tones_of
from calibration.layout import PAWN_BASE_RADIUS_MM, Layout
from calibration.model import Calibration, Colour

SMALLEST_PAWN_MM2 = 45
DISTINCT = 0.25  # pawns closer than this in colour may be taken for each other


def teach(calibration: Calibration, picture: Picture, pawns: Mapping[str, str]) -> Calibration:
    """`pawns` gives the place on which each named pawn stands in the picture."""
    for name, place in pawns.items():
        if place not in calibration.places:
            raise CalibrationError(f'there is no place called "{place}" (given for {name})')
    if len(set(pawns.values())) < len(pawns):
        raise CalibrationError("each pawn needs a place of its own")
    board = BareBoard(calibration)
    difference = board.compare(picture)
    if difference is None:
        raise CalibrationError("the board has moved, or is not in the picture with the pawns")
    colours = {}
    for name, place in pawns.items():
        colour = _colour_at(difference, board.plan.locate(calibration.places[place].point))
        if colour is None:
            raise CalibrationError(f"no pawn is seen on {place}, where {name} should stand")
        colours[name] = colour
    return replace(calibration, pawns=colours, version=calibration.version + 1)


def teaching_places(layout: Layout) -> list[str]:
    """Four light slabs, easy to count from the start and too far apart for their pawns to touch."""
    return [spot.id for spot in layout.spots if spot.shade == "light"][:8:2]


def tone_of(colour: Colour) -> Array:
    return np.asarray(tones_of(np.array([[colour]], np.uint8))[0, 0])


def too_alike(pawns: Mapping[str, Colour]) -> list[tuple[str, str]]:
    return [
        (one, other)
        for one, other in combinations(pawns, 2)
        if np.linalg.norm((tone_of(pawns[one]) - tone_of(pawns[other]))[1:]) < DISTINCT
    ]


def _colour_at(difference: Difference, foot: Array) -> Colour | None:
    near = np.zeros(difference.changed.shape, np.uint8)
    cv2.circle(
        near, np.rint(foot).astype(int).tolist(), round(1.3 * PAWN_BASE_RADIUS_MM * PX_PER_MM), (1,), -1
    )
    pawn = near & (difference.changed > 0.9)
    if pawn.sum() < SMALLEST_PAWN_MM2 * PX_PER_MM**2:
        return None
    core = cv2.erode(pawn, np.ones((3, 3), np.uint8))  # the rim is blended with the slab
    blue, green, red = np.median(difference.picture[(core if core.any() else pawn) > 0], axis=0).tolist()
    return blue, green, red
