"""Correcting the calibrated places through an evening, from the moves that the game has confirmed."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from calibration.arrays import Array
from calibration.layout import as_point
from calibration.model import Calibration
from companion.vision.reader import Reading

NEAR_MM = 11  # a foot farther than this from its place says nothing about the place
# The fitted position weighs as much as the first number of visits, and earlier visits as the second at
# most. Raising them makes a place steadier under careless players, and slower to be put right.
TRUST_IN_FIT, MOST_VISITS_WEIGHED = 3, 12
VISITS_PER_SAVE = 10  # fewer loses less at a power cut, and wears the card more


class DriftCorrector:
    """Draws each place a little towards where its pawn was really put."""

    def __init__(self, calibration: Calibration, when_refined: Callable[[Calibration], None]) -> None:
        self._stored = calibration  # in the pose of the stored picture, wherever the board is tonight
        self._when_refined = when_refined
        self._learnt_on: dict[str, str] = {}
        self._visits = 0

    def refined(self, calibration: Calibration, reading: Reading, places: Mapping[str, str]) -> Calibration:
        """Return the calibration with each newly visited place moved.

        `places` says where the game has each pawn.
        """
        for pawn, place in places.items():
            seen, calibrated = reading.pawns.get(pawn), calibration.places.get(place)
            if not (seen and calibrated and reading.lined_up and reading.sighting.pawns[pawn].standing):
                continue
            if calibrated.radius_mm or self._learnt_on.get(pawn) == place:
                continue
            offset = (
                reading.lined_up.plan.point_at(seen.foot, np.array(calibrated.point[2])) - calibrated.point
            )
            if np.linalg.norm(offset) < NEAR_MM:
                self._learnt_on[pawn] = place
                shift = offset / (
                    TRUST_IN_FIT + 1 + min(self._stored.places[place].visits, MOST_VISITS_WEIGHED)
                )
                calibration = _visited(calibration, place, shift)
                self._stored = _visited(self._stored, place, shift)
                self._visits += 1
                if self._visits % VISITS_PER_SAVE == 0:
                    self._when_refined(self._stored)
        return calibration


def _visited(calibration: Calibration, place: str, shift: Array) -> Calibration:
    calibrated = calibration.places[place]
    moved = replace(calibrated, point=as_point(calibrated.point + shift), visits=calibrated.visits + 1)
    return calibration.changed(places=calibration.places | {place: moved})
