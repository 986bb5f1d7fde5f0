"""Taking a change of light out of a picture."""

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.plan import shrunk

CELL = 8  # light is estimated once in every 8 x 8 pixels...
WINDOW = 9  # ...as a median over this many cells, which is wider than four pawns together
_STEPS = 40  # of a logarithm, packed into 8 bits: wide medians take no more


def relit(picture: Picture, like: Picture) -> Picture:
    """Give a picture the light of `like`, which shows the same ground in cells. Sharp shadows remain."""
    ratios = (like.astype(np.float32) + 1) / (shrunk(picture, CELL).astype(np.float32) + 1)
    packed = np.clip(128 + _STEPS * np.log(ratios), 0, 255).astype(np.uint8)
    gains = np.exp(cv2.blur((cv2.medianBlur(packed, WINDOW).astype(np.float32) - 128) / _STEPS, (3, 3)))
    step = float(gains.max()) / 255
    levels = cv2.resize(np.rint(gains / step).astype(np.uint8), picture.shape[1::-1])
    return cv2.multiply(picture, levels, scale=step)
