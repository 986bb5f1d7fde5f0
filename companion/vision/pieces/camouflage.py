"""Where a pawn may be that the detector misses for being the colour of its ground: black in a cave, say."""

from collections.abc import Mapping

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.model import Look
from companion.vision.pieces.detector import TopView
from companion.vision.pieces.looks import likeness

PATCH_MM = 7  # half the side of the square that is compared
BLENDS_IN = 0.15  # a likeness


def places_hiding(look: Look, centres: Mapping[str, Array], view: TopView) -> list[str]:
    """The places of this pawn's colour whose print something has covered."""
    colour = Look(look.colour)
    alike = [
        likeness([_colour(picture, at) for at in centres.values()], 0, colour) > BLENDS_IN
        for picture in (view.picture, view.bare)
    ]
    return [
        place
        for (place, at), blends in zip(centres.items(), alike[0] & alike[1], strict=True)
        if blends and not view.is_unchanged(at, PATCH_MM)
    ]


def _colour(picture: Picture, at: Array) -> Array:
    patch = cv2.getRectSubPix(picture, (2 * PATCH_MM,) * 2, (float(at[0]), float(at[1])))
    return np.asarray(np.sort(patch.reshape(-1, 3), axis=0)[2 * PATCH_MM**2])
