"""What is wrong with a picture of the board, redrawn at one pixel to the millimetre."""

import cv2
import numpy as np

from calibration.arrays import Array, Picture

DARK = 70  # the level that a tenth of the board should exceed; raising it warns of more dim rooms
BURNT, DULLEST_WHITE = 250, 200  # the level at which most cameras clip, and the lowest at which any does
GLARE_SHARE = 0.02  # of the board that may be burnt out; raising it warns of fewer reflections
# Fine detail over coarse detail, on a plan. docs/measurements.md gives the figures behind it.
BLURRED = 0.27


def sharpness(board: Picture) -> float:
    """Return fine detail over coarse detail: about 0.4 for a picture in focus, and less if blurred."""
    grey = cv2.cvtColor(board, cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, medium, coarse = (cv2.GaussianBlur(grey, (0, 0), sigma) for sigma in (0.7, 1.5, 5))
    return float((fine - medium).std() / ((medium - coarse).std() + 1e-3))


def faults_in(board: Picture) -> list[str]:
    """List which of "dark", "glare" and "blurred" the owner should be warned of."""
    if np.quantile(board.max(axis=2), 0.9) < DARK:
        return ["dark"]
    found = {
        "glare": (board.min(axis=2) >= BURNT).mean() > GLARE_SHARE,
        "blurred": sharpness(board) < BLURRED,
    }
    return [fault for fault, present in found.items() if present]


def washed_out(board: Picture) -> Array:
    """Return a mask of the glare. Not every camera clips at 255, so white is where bright pixels pile up."""
    levels = board.min(axis=2)
    white = max(float(np.quantile(levels, 0.995)), DULLEST_WHITE) - 4
    return np.asarray(levels >= (white if (levels >= white).mean() > GLARE_SHARE else BURNT))
