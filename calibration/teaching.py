"""Learning each pawn's colour from a picture of it standing on a known place."""

from collections.abc import Collection, Mapping
from colorsys import rgb_to_hsv
from itertools import combinations

import cv2
import numpy as np

from calibration import CalibrationError, Problem
from calibration.arrays import Array, Picture
from calibration.comparison import PX_PER_MM, BareBoard, Difference, tones_of
from calibration.layout import PAWN_BASE_RADIUS_MM, Layout
from calibration.model import Calibration, Colour

SMALLEST_PAWN_MM2 = 45
HUES = {"red": 0, "orange": 28, "yellow": 55, "green": 125, "blue": 205, "purple": 275, "pink": 320}
DISTINCT = 0.25  # pawns closer than this in colour may be taken for each other


def teach(calibration: Calibration, picture: Picture, pawns: Mapping[str, str]) -> Calibration:
    """`pawns` gives the place on which each named pawn stands in the picture."""
    for name, place in pawns.items():
        if place not in calibration.places:
            raise CalibrationError(Problem.NO_PAWN, f'there is no place called "{place}" (given for {name})')
    if len(set(pawns.values())) < len(pawns):
        raise CalibrationError(Problem.NO_PAWN, "each pawn needs a place of its own")
    board = BareBoard(calibration)
    difference = board.compare(picture)
    if difference is None:
        raise CalibrationError(Problem.BOARD_MOVED, "the board has moved too far between the two pictures")
    if difference.hand.any():
        raise CalibrationError(Problem.HAND, "a hand is over the board in the picture with the pawns")
    colours = {}
    for name, place in pawns.items():
        colour = _colour_at(difference, board.plan.locate(calibration.places[place].point))
        if colour is None:
            raise CalibrationError(
                Problem.NO_PAWN, f"no pawn is seen on {place}, where {name} should stand", place
            )
        colours[name] = colour
    if stray := _misnamed(colours):
        message = f"the pawn on {pawns[stray]} does not look {stray}: are two pawns swapped?"
        raise CalibrationError(Problem.NO_PAWN, message, pawns[stray])
    return calibration.changed(pawns=colours)


def teaching_places(layout: Layout, hidden: Collection[str] = ()) -> list[str]:
    """Four light slabs, easy to count from the start and too far apart for their pawns to touch."""
    return [spot.id for spot in layout.spots if spot.shade == "light" and spot.id not in hidden][:8:2]


def tone_of(colour: Colour) -> Array:
    return np.asarray(tones_of(np.array([[colour]], np.uint8))[0, 0])


def too_alike(pawns: Mapping[str, Colour]) -> list[tuple[str, str]]:
    return [
        (one, other)
        for one, other in combinations(pawns, 2)
        if np.linalg.norm((tone_of(pawns[one]) - tone_of(pawns[other]))[1:]) < DISTINCT
    ]


def _misnamed(pawns: Mapping[str, Colour]) -> str | None:
    """A pawn named after a colour that it is far from, or that another pawn suits much better."""
    hues = {name: 360 * rgb_to_hsv(*colour[::-1])[0] for name, colour in pawns.items() if name in HUES}

    def gap(pawn: str, name: str) -> float:
        return abs((hues[pawn] - HUES[name] + 180) % 360 - 180)

    for one, other in combinations(hues, 2):
        if gap(one, other) + gap(other, one) + 20 < gap(one, one) + gap(other, other):
            return one
    return next((name for name in hues if gap(name, name) > 90), None)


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
