"""Finding every place in one picture of the board, set up and with no pawns."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from calibration import CalibrationError, Problem
from calibration.arrays import Array, Picture
from calibration.blind_spots import hidden_places, out_of_frame
from calibration.layout import MARBLE_RADIUS_MM, Layout, as_point
from calibration.lens import Lens
from calibration.marbles import arrangements, marble_near, red_discs
from calibration.model import Calibration, Target
from calibration.plan import Plan
from calibration.pose import fit_lens, view_misfit_mm
from calibration.slabs import REACH, Slabs
from calibration.warp import GENTLE, RUGGED, Relief, Warp

SMALLEST_PICTURE = 480
LOWEST_PX_PER_MM = 1.0
MOST_CUT_OFF = 6  # places; so few are simply tapped in
UNSURE_MM, MOST_UNSURE = 4.5, 3  # a place's standard error, and how many places may exceed it
SLIP_MM = 6.0  # two fits that differ by less have found the same slabs
GUESSES = 8
LANDMARKS = 5
POSE_ERRORS_MM = (9.0, 4.0, 2.0, 1.5)  # one round of fitting for each, as the lens becomes better known
# docs/measurements.md gives the figures behind these.
HOPELESS_AGREEMENT, ROUGH_AGREEMENT, GOOD_AGREEMENT, CLEAR_AGREEMENT = 0.5, 0.65, 0.8, 0.9
MARBLE_ERROR_MM, TAP_ERROR_MM = 3.0, 7.0


@dataclass(frozen=True)
class _Pins:
    """Points of the board whose pixels are known."""

    indices: list[int]
    pixels: Array
    error_mm: float


@dataclass(frozen=True)
class Fit:
    lens: Lens
    points: Array  # the spots, then the perches, the idol and the jewel
    agreement: float
    doubts_mm: Array  # of each point


def calibrate(layout: Layout, picture: Picture) -> Calibration:
    """Unaided. Raises CalibrationError rather than give a fit that the slabs do not bear out."""
    discs = red_discs(_checked(picture))
    fit = _from_marbles(layout, picture, discs, rounds=len(POSE_ERRORS_MM), enough=GOOD_AGREEMENT)
    _check_view(layout, fit)
    return _calibration(layout, picture, fit, discs)


def sketch(layout: Layout, picture: Picture) -> Fit:
    """A quicker, rougher fit, for aiming the camera."""
    return _from_marbles(layout, picture, red_discs(_checked(picture)), rounds=1, enough=ROUGH_AGREEMENT)


def calibrate_by_hand(layout: Layout, picture: Picture, taps: Mapping[str, ArrayLike]) -> Calibration:
    """From the pixels of a few places. If the slabs do not bear it out, its `agreement` says so."""
    pins = _Pins(
        [list(layout.by_id).index(name) for name in taps], np.array(list(taps.values()), float), TAP_ERROR_MM
    )
    if view_misfit_mm(layout.points[pins.indices], pins.pixels[None])[0] > 5 * TAP_ERROR_MM:
        raise CalibrationError(Problem.LANDMARKS, "those landmarks do not match the board's shape")
    fit = _best_fit(layout, _checked(picture), pins, len(POSE_ERRORS_MM))
    if fit.agreement < GOOD_AGREEMENT:  # misleading slabs would only spoil the owner's taps
        fit = _fit(layout, picture, pins, 1, GENTLE, follow_slabs=False)
    return _calibration(layout, picture, fit, red_discs(picture))


def landmarks(layout: Layout) -> list[str]:
    """Places that are easy to pick out, as far apart as can be, beginning with the start."""
    easy = [spot for spot in layout.spots if spot.kind in ("pit", "bridge", "sorcerer_step")]
    chosen = [spot for spot in layout.spots if spot.kind == "start"]
    while len(chosen) < min(LANDMARKS, len(easy)):
        chosen.append(max(easy, key=lambda spot: min(math.dist(spot.mm, other.mm) for other in chosen)))
    return [spot.id for spot in chosen]


def _check_view(layout: Layout, fit: Fit) -> None:
    points = fit.points[: len(layout.spots)]
    if (lost := int(out_of_frame(fit.lens, points).sum())) > MOST_CUT_OFF:
        raise CalibrationError(
            Problem.CUT_OFF, f"{lost} spaces are outside the picture: show the whole board"
        )
    if (fit.doubts_mm[: len(points)] > UNSURE_MM).sum() > MOST_UNSURE:
        raise CalibrationError(
            Problem.SLANTED, "some spaces cannot be made out: look down on the board from higher up"
        )
    if np.median(fit.lens.px_per_mm(points)) < LOWEST_PX_PER_MM:
        raise CalibrationError(
            Problem.TOO_FAR, "the board is too small in the picture: bring the camera closer"
        )


def _checked(picture: Picture) -> Picture:
    if min(picture.shape[:2]) < SMALLEST_PICTURE:
        raise CalibrationError(
            Problem.PICTURE, f"the picture is too small: it needs {SMALLEST_PICTURE} pixels a side"
        )
    return picture


def _surveyed(layout: Layout) -> Array:
    marbles = np.reshape(list(layout.perches.values()), (-1, 3)) + np.array([0, 0, MARBLE_RADIUS_MM / 2])
    return np.vstack([layout.points, marbles, layout.idol, layout.jewel])


def _from_marbles(layout: Layout, picture: Picture, discs: Array, rounds: int, enough: float) -> Fit:
    perches = [len(layout.spots) + number for number in range(len(layout.perches))]
    guesses = arrangements(discs, _surveyed(layout)[perches]) if len(perches) == 4 else []
    if not guesses:
        raise CalibrationError(
            Problem.NO_MARBLES, "the four marbles were not found: put each on its perch, in view and well lit"
        )
    for marbles in guesses[:GUESSES]:
        fit = _best_fit(layout, picture, _Pins(perches, marbles, MARBLE_ERROR_MM), rounds)
        if fit.agreement >= enough:
            return fit
    raise CalibrationError(
        Problem.NO_TRAILS, "the trails were not found: show the whole board, well lit, with its four marbles"
    )


def _best_fit(layout: Layout, picture: Picture, pins: _Pins, rounds: int) -> Fit:
    """A supple warp can chase false slabs, so it must do clearly better than a stiff one that left doubt."""
    stiff = _fit(layout, picture, pins, rounds, GENTLE)
    if rounds == 1 or not HOPELESS_AGREEMENT < stiff.agreement < CLEAR_AGREEMENT:
        return stiff
    supple = _fit(layout, picture, pins, rounds, RUGGED)
    apart = np.linalg.norm(supple.lens.project(supple.points) - stiff.lens.project(stiff.points), axis=1)
    slipped = (apart / stiff.lens.px_per_mm(stiff.points)).max() > SLIP_MM
    return supple if slipped and supple.agreement > stiff.agreement + 0.04 else stiff


def _fit(
    layout: Layout, picture: Picture, pins: _Pins, rounds: int, relief: Relief, *, follow_slabs: bool = True
) -> Fit:
    size, surveyed = (picture.shape[1], picture.shape[0]), _surveyed(layout)
    heights = surveyed[:, 2]
    lens = fit_lens(surveyed[pins.indices], pins.pixels, size, pins.error_mm)
    for number, pose_error in enumerate(POSE_ERRORS_MM[:rounds]):
        plan = Plan(lens, (-REACH, -REACH), np.add(layout.size_mm, REACH), px_per_mm=1)
        slabs = Slabs(layout, plan.draw(picture), plan.in_view)
        expected = plan.locate(surveyed)
        warp = Warp(expected, plan.leans(surveyed), pose_error, relief)
        if number == 0:  # afterwards the slabs alone decide, in case a pit was taken for a marble
            pinned = plan.locate(lens.point_under(pins.pixels, heights[pins.indices]))
            for index, at in zip(pins.indices, pinned, strict=True):
                warp.pin(index, at, pins.error_mm)
        if follow_slabs:
            warp.follow(slabs, slabs.scores(expected, tint_known=number > 0))
        fit = Fit(lens, plan.point_at(warp.positions, heights), slabs.agreement(warp.positions), warp.doubts)
        if fit.agreement < HOPELESS_AGREEMENT:
            break
        lens = fit_lens(surveyed, lens.project(fit.points), size, error_mm=12)
    return fit


def _calibration(layout: Layout, picture: Picture, fit: Fit, discs: Array) -> Calibration:
    places, perches, (idol, jewel) = np.split(fit.points, [len(layout.spots), -2])
    marbles = {
        name: marble_near(picture, fit.lens, point, discs)
        for name, point in zip(layout.perches, perches, strict=True)
    }
    return Calibration(
        lens=fit.lens,
        places={
            s.id: Target(as_point(point), s.radius_mm) for s, point in zip(layout.spots, places, strict=True)
        },
        perches={name: point for name, point in marbles.items() if point},
        idol=as_point(idol),
        jewel=as_point(jewel),
        bare_board=picture,
        agreement=fit.agreement,
        hidden=hidden_places(fit.lens, dict(zip(layout.by_id, places, strict=True)), idol),
    )
