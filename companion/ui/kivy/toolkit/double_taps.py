"""Telling the second half of a double tap, which must not reach whatever the first half has brought up."""

import math
from typing import Any

from companion.ui.art.grid import FINGER

SOONER_THAN_S = 0.35


class DoubleTaps:
    """One serves the whole window. Kivy's own detector lets the third of a burst of taps through."""

    def __init__(self) -> None:
        self._latest: Any = None

    def repeats(self, touch: Any, scale: float) -> bool:
        """Each layer that is touched may ask. `scale` is in pixels to a unit of the grid."""
        if "repeats" not in touch.ud:
            latest, self._latest = self._latest, (touch.time_start, touch.pos)
            touch.ud["repeats"] = bool(
                latest
                and 0 <= touch.time_start - latest[0] < SOONER_THAN_S
                and math.dist(touch.pos, latest[1]) < FINGER * scale
            )
        return bool(touch.ud["repeats"])
