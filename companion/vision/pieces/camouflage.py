"""Where a pawn may be that the detector misses for being the colour of its ground: black in a cave, say."""

from collections.abc import Mapping

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.model import Look
from companion.vision.pieces.detector import TopView
from companion.vision.pieces.looks import likeness

PATCH_MM = 12  # the side of the square that is compared
BLENDS_IN = 0.15  # the likeness to the pawn from which a place may hide it; lower suspects more places
# A place has print if its grey levels vary by this standard deviation, and it is covered if no more than
# this share is left. Raising the share finds more hidden pawns, and takes more shadows for them.
PRINTED, CONTRAST_LEFT = 12, 0.6


def places_hiding(look: Look, centres: Mapping[str, Array], view: TopView) -> list[str]:
    """Return the places of this pawn's colour whose print something has covered."""
    now, bare = (_patches(picture, centres) for picture in (view.picture, view.bare))
    contrast_now, contrast = (patches.std(axis=1).max(axis=1) for patches in (now, bare))
    covered = (contrast > PRINTED) & (contrast_now < CONTRAST_LEFT * contrast)
    blends_in = likeness(np.median(now, axis=1), 0, Look(look.colour)) > BLENDS_IN
    return [place for place, hides in zip(centres, covered & blends_in, strict=True) if hides]


def _patches(picture: Picture, centres: Mapping[str, Array]) -> Array:
    """Return the pixels round each place's centre, as an array of places by pixels by colours."""
    squares = [cv2.getRectSubPix(picture, (PATCH_MM,) * 2, (float(x), float(y))) for x, y in centres.values()]
    return np.reshape(squares, (len(centres), -1, 3))
