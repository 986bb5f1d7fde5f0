"""Telling the second half of a double tap, which must not reach whatever the first half has brought up."""

import math
from typing import Any

from companion.ui.art.grid import FINGER

DOUBLE_TAP_S = 0.35  # more catches slower double taps, and drops more taps that were meant


class DoubleTaps:
    """Spots repeated taps for the whole window. Kivy's own detector lets the third of a burst through."""

    def __init__(self) -> None:
        self._latest: Any = None

    def repeats(self, touch: Any, scale: float) -> bool:
        """Say whether a touch repeats the last. `scale` is in pixels to a unit of the grid."""
        if "repeats" not in touch.ud:
            latest, self._latest = self._latest, (touch.time_start, touch.pos)
            touch.ud["repeats"] = bool(
                latest
                and 0 <= touch.time_start - latest[0] < DOUBLE_TAP_S
                and math.dist(touch.pos, latest[1]) < FINGER * scale
            )
        return bool(touch.ud["repeats"])
