"""Pulling every place home under one smooth warp.

The warp is a Gaussian process. It starts pinned at the marbles, and takes in one slab at a time,
always the one whose position is best known, so that the fit grows along the trails and a slab is
never mistaken for its neighbour.
"""

from typing import NamedTuple

import numpy as np

from calibration.arrays import Array
from calibration.slabs import REACH, Slabs

POSITION_MM, POSITION_REACH_MM = 4.5, 80.0  # errors that neighbours share, and over about what distance
SURVEY_MM = 2.5  # errors that neighbours do not share
SHARPNESS = 2.2  # turns a slab's score into a log-likelihood

_SHIFTS = np.dstack(np.meshgrid(*[np.arange(-REACH, REACH + 1.0)] * 2)).reshape(-1, 2)


class Ruggedness(NamedTuple):
    """How wrong the board file's heights may be, and how far one error extends."""

    error_mm: float
    reach_mm: float


GENTLE, RUGGED = Ruggedness(12, 80), Ruggedness(20, 45)


class Warp:
    """A smooth shift of the places on the plan, fitted to the picture."""

    def __init__(self, at: Array, leans: Array, pose_error_mm: float, relief: Ruggedness) -> None:
        """Start with no shift from `at`. `leans` is how far each point would shift, a millimetre higher."""
        self._at = at
        spread = (at - at.mean(axis=0)) / 250
        apart = np.linalg.norm(at[:, None] - at, axis=-1)
        pose = pose_error_mm**2 * (1 + spread @ spread.T) ** 2
        position = POSITION_MM**2 * np.exp(-((apart / POSITION_REACH_MM) ** 2) / 2)
        height = relief.error_mm**2 * np.exp(-((apart / relief.reach_mm) ** 2) / 2)
        self._mean = np.zeros(at.size)
        self._covariance = np.kron(pose + position, np.eye(2)) + np.kron(height, np.ones((2, 2))) * np.outer(
            leans, leans
        )

    @property
    def positions(self) -> Array:
        return np.asarray(self._at + self._mean.reshape(-1, 2))

    @property
    def doubts(self) -> Array:
        """How far each position may still be off: one standard deviation."""
        return np.asarray(np.sqrt(self._covariance.diagonal().reshape(-1, 2).sum(axis=1).clip(0)))

    def pin(self, index: int, to: Array, error_mm: float) -> None:
        mean, covariance = self._belief(index, error_mm)
        self._update(index, covariance, to - self._at[index] - mean, covariance)

    def follow(self, slabs: Slabs, scores: dict[int, Array]) -> None:
        waiting = set(scores)
        while waiting:
            index = min(waiting, key=self.doubts.__getitem__)
            waiting.remove(index)
            stretch = scores[index] + 0.5 * sum(scores[other] for other in slabs.neighbours(index))
            self._weigh(index, SHARPNESS * stretch.ravel())

    def _weigh(self, index: int, log_likelihood: Array) -> None:
        """Replace the belief about one slab by the Gaussian nearest to belief times evidence."""
        mean, covariance = self._belief(index, SURVEY_MM)
        offsets = _SHIFTS - mean
        log_weights = log_likelihood - ((offsets @ np.linalg.inv(covariance)) * offsets).sum(axis=1) / 2
        weights = np.exp(log_weights - log_weights.max())
        weights /= weights.sum()
        shift = weights @ offsets
        after = (offsets - shift).T * weights @ (offsets - shift)
        # Evidence that points two ways teaches nothing; it must not make the rest of the warp less sure.
        learnt, axes = np.linalg.eigh(covariance - after)
        self._update(index, covariance, shift, axes * np.maximum(learnt, 0) @ axes.T)

    def _belief(self, index: int, own_error_mm: float) -> tuple[Array, Array]:
        rows = slice(2 * index, 2 * index + 2)
        return self._mean[rows].copy(), self._covariance[rows, rows] + own_error_mm**2 * np.eye(2)

    def _update(self, index: int, covariance: Array, shift: Array, learnt: Array) -> None:
        gain = self._covariance[:, 2 * index : 2 * index + 2] @ np.linalg.inv(covariance)
        self._mean += gain @ shift
        self._covariance -= gain @ learnt @ gain.T
