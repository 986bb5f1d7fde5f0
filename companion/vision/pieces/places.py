"""On which place a thing is."""

from collections.abc import Sequence

import numpy as np

from calibration.arrays import Array
from calibration.model import Calibration
from calibration.plan import Plan
from companion.vision.pieces.detector import Detection, PieceKind

# How far from a place's centre pawns are put, as standard deviations that include the calibration's error.
# Raising them forgives more careless moves, and asks more often between two close places.
OFF_CENTRE_MM, LYING_OFF_CENTRE_MM = 4.0, 6.0
ROOMY_SHARE = 0.65  # the share of a large place's radius within which pawns stand anywhere
ON_NO_PLACE = 0.002  # as likely as a space that is 3.5 standard deviations away


def place_probabilities(things: Sequence[Detection], calibration: Calibration, plan: Plan) -> Array:
    """Return the probability of each thing, by row, on each place. What a row lacks of 1 is for no place."""
    feet = np.reshape([thing.foot for thing in things], (-1, 1, 2))
    radii = np.array([place.radius_mm for place in calibration.places.values()])
    gaps = np.maximum(np.linalg.norm(feet - plan.locate(calibration.points), axis=2) - ROOMY_SHARE * radii, 0)
    errors = np.array([_error_mm(thing) for thing in things])[:, None]
    fits = (
        np.exp(-((gaps / errors) ** 2) / 2) / (1 + ROOMY_SHARE * radii / errors / 2) ** 1.4
    )  # thinner on a large place
    return np.asarray(fits / (fits.sum(axis=1, keepdims=True) + ON_NO_PLACE))


def _error_mm(thing: Detection) -> float:
    placing = OFF_CENTRE_MM + (LYING_OFF_CENTRE_MM - OFF_CENTRE_MM) * thing.kinds[PieceKind.LYING]
    return float(np.hypot(placing, thing.foot_error_mm))
