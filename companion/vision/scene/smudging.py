"""Rubbing small things out of a picture, for want of one of the ground under them."""

from collections.abc import Iterable

import cv2
import numpy as np

from calibration.arrays import Array, Picture

WINDOW_MM = 41  # a median over this much leaves no trace of a pawn


def smudged(plan: Picture, discs: Iterable[tuple[Array, float]] | None = None) -> Picture:
    """Rub out what is in these discs, each a centre and a radius in millimetres, or all small things."""
    plain = cv2.medianBlur(plan, WINDOW_MM)
    if discs is None:
        return plain
    inside = np.zeros(plan.shape[:2], np.uint8)
    for centre, radius in discs:
        cv2.circle(inside, np.rint(centre).astype(int).tolist(), round(radius), (1,), -1)
    return cv2.copyTo(plain, inside, plan.copy())
