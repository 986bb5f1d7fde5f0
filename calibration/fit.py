"""Finding every place in one picture of the board, set up and with no pawns."""

from dataclasses import dataclass

import numpy as np

from calibration import CalibrationError
from calibration.arrays import Array, Picture
from calibration.layout import MARBLE_RADIUS_MM, Layout
from calibration.lens import Lens
from calibration.marbles import arrangements, red_discs
from calibration.model import Calibration, Target
from calibration.plan import Plan
from calibration.pose import fit_lens
from calibration.slabs import REACH, Slabs
from calibration.warp import Warp

SMALLEST_PICTURE = 480
GUESSES = 5
GOOD_AGREEMENT = 0.8  # see docs/calibration.md
POSE_ERRORS_MM = (9.0, 3.0, 1.5)  # one round of fitting for each, as the lens becomes better known


@dataclass(frozen=True)
class _Fit:
    lens: Lens
    points: Array  # the spots, then the perches, then the jewel
    agreement: float


def calibrate(layout: Layout, picture: Picture) -> Calibration:
    if min(picture.shape[:2]) < SMALLEST_PICTURE:
        raise CalibrationError(f"the picture is too small: it needs {SMALLEST_PICTURE} pixels on each side")
    perches = np.array(list(layout.perches.values())) + np.array([0, 0, MARBLE_RADIUS_MM / 2])
    if len(perches) != 4:
        raise CalibrationError(f"calibration needs four perches, and the board file has {len(perches)}")
    guesses = arrangements(red_discs(picture), perches)
    if not guesses:
        raise CalibrationError("the four marbles were not found: put each on its perch, in view and well lit")
    for marbles in guesses[:GUESSES]:
        fit = _fit(layout, picture, perches, marbles)
        if fit.agreement >= GOOD_AGREEMENT:
            return _calibration(layout, picture, fit)
    raise CalibrationError(
        "the trails were not found: show the whole board, well lit, with its marbles and no pawns"
    )


def _fit(layout: Layout, picture: Picture, perches: Array, marbles: Array) -> _Fit:
    size = (picture.shape[1], picture.shape[0])
    surveyed = np.vstack([layout.points, perches, layout.jewel])
    on_perches = range(len(layout.spots), len(layout.spots) + len(perches))
    lens = fit_lens(perches, marbles, size, error_mm=3)
    for round_number, pose_error in enumerate(POSE_ERRORS_MM):
        plan = Plan(lens, (-REACH, -REACH), np.add(layout.size_mm, REACH), px_per_mm=1)
        slabs = Slabs(layout, plan.draw(picture), plan.in_view)
        expected = plan.locate(surveyed)
        warp = Warp(expected, pose_error)
        seen = plan.locate(lens.point_under(marbles, perches[:, 2]))
        for index, at in zip(on_perches, seen, strict=True):
            warp.pin(index, at, error_mm=3)
        warp.follow(slabs, slabs.scores(expected, tint_known=round_number > 0))
        positions = warp.positions
        positions[on_perches] = seen
        fit = _Fit(lens, plan.point_at(positions, surveyed[:, 2]), slabs.agreement(positions))
        lens = fit_lens(surveyed, lens.project(fit.points), size, error_mm=12)
    return fit


def _calibration(layout: Layout, picture: Picture, fit: _Fit) -> Calibration:
    points = iter(map(tuple, fit.points.tolist()))
    return Calibration(
        lens=fit.lens,
        places={spot.id: Target(next(points), spot.radius_mm) for spot in layout.spots},
        perches={perch: next(points) for perch in layout.perches},
        jewel=next(points),
        bare_board=picture,
    )
