"""Finding every place in one picture of the board, set up and with no pawns."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from calibration import CalibrationError, Problem
from calibration.arrays import Array, Picture
from calibration.blind_spots import hidden_places, out_of_frame
from calibration.layout import MARBLE_RADIUS_MM, BoardPoint, Layout, as_point
from calibration.marbles import arrangements, has_colour, marble_near, red_discs, striped_discs
from calibration.model import CalibratedPlace, Calibration
from calibration.pose import fit_lens, view_misfit_mm
from calibration.slab_fit import Fit, SlabFit
from calibration.warp import GENTLE, RUGGED, Ruggedness

SMALLEST_PICTURE = 480
LOWEST_PX_PER_MM = 1.0  # less accepts a camera that is farther off, and shows the pawns less clearly
# Places that may be outside the picture. More accepts a worse aim, and costs more taps in a game.
MOST_CUT_OFF = 6
# Places that may be marked as hidden. More accepts a lower camera, and costs more taps in a game.
MOST_UNSURE = 20
SLIP_MM = 6.0  # two fits that differ by less have found the same slabs
STRETCH_SLABS, STRETCH_MM = 3, 65  # So many covered slabs this close together leave the fit nothing to go on
GUESSES = 8  # arrangements of marbles that are tried; more copes with more clutter, and fails later
LANDMARKS = 5
POSE_ERRORS_MM = (9.0, 4.0, 2.0, 1.5)  # one round of fitting for each, as the lens becomes better known
# Levels of `Fit.agreement`. Raising one refuses more wrong fits, and more right ones in poor light.
# docs/measurements.md gives the figures behind them.
HOPELESS_AGREEMENT, ROUGH_AGREEMENT, GOOD_AGREEMENT, CLEAR_AGREEMENT = 0.5, 0.65, 0.8, 0.9
# How far off a marble, and a tap, may be. More lets the slabs overrule them, rightly or wrongly.
MARBLE_ERROR_MM, TAP_ERROR_MM = 3.0, 7.0

MarbleFinder = Callable[[Picture], Array]  # it gives rows of x, y and radius, the likeliest first
RED_MARBLES: Sequence[MarbleFinder] = (red_discs, striped_discs)


@dataclass(frozen=True)
class _Pins:
    """Points of the board whose pixels are known."""

    indices: list[int]
    pixels: Array
    error_mm: float


def calibrate(layout: Layout, picture: Picture, finders: Sequence[MarbleFinder] = RED_MARBLES) -> Calibration:
    """Find the board with no help. Raise CalibrationError if the painted slabs do not bear the fit out."""
    fits = _from_marbles(layout, picture, finders, rounds=len(POSE_ERRORS_MM), enough=GOOD_AGREEMENT)
    first = next(fits)
    # Red paint that is taken for one marble leaves half the board right, and the rest seemingly covered.
    fit = next((fit for fit in chain([first], fits) if _not_made_out(layout, fit) <= MOST_UNSURE), first)
    _check_view(layout, fit)
    calibration = _calibration(layout, picture, fit)
    # It was found by its four marbles, so one that cannot be made out now is there all the same.
    return calibration.changed(perches=calibration.perches | _marbles_on_perches(calibration))


def sketch(layout: Layout, picture: Picture) -> Fit:
    """Return a quicker, rougher fit, for aiming the camera."""
    return next(_from_marbles(layout, picture, RED_MARBLES, rounds=1, enough=ROUGH_AGREEMENT))


def calibrate_by_hand(layout: Layout, picture: Picture, taps: Mapping[str, ArrayLike]) -> Calibration:
    """Find the board from the pixels of a few places. `agreement` says whether the slabs bear it out."""
    indices, pixels = [list(layout.by_id).index(name) for name in taps], np.array(list(taps.values()), float)
    if view_misfit_mm(layout.points[indices], pixels[None])[0] > 5 * TAP_ERROR_MM:
        raise CalibrationError(Problem.LANDMARKS, "those landmarks do not match the board's shape")
    pins = _Pins(indices, pixels, TAP_ERROR_MM)
    fit = _best_fit(layout, _checked(picture), pins, len(POSE_ERRORS_MM))
    if fit.agreement < GOOD_AGREEMENT:  # misleading slabs would only spoil the owner's taps
        fit = replace(_fit(layout, picture, pins, 1, GENTLE, follow_slabs=False), unsure=(), covered=())
    calibration = _calibration(layout, picture, fit)
    return calibration.changed(perches=_marbles_on_perches(calibration))


def landmarks(layout: Layout) -> list[str]:
    """Return places that are easy to pick out, as far apart as can be, beginning with the start."""
    easy = [place for place in layout.places if place.kind in ("pit", "bridge", "sorcerer_step")]
    chosen = [place for place in layout.places if place.kind == "start"]
    while len(chosen) < min(LANDMARKS, len(easy)):
        chosen.append(max(easy, key=lambda place: min(math.dist(place.mm, other.mm) for other in chosen)))
    return [place.id for place in chosen]


def _check_view(layout: Layout, fit: Fit) -> None:
    points = fit.points[: len(layout.places)]
    if (lost := int(out_of_frame(fit.lens, points).sum())) > MOST_CUT_OFF:
        raise CalibrationError(
            Problem.CUT_OFF, "{count} spaces are outside the picture: show the whole board", count=lost
        )
    if (count := _not_made_out(layout, fit)) > MOST_UNSURE:
        raise CalibrationError(
            Problem.SLANTED,
            "{count} spaces cannot be made out: look down on the board from higher up",
            count=count,
        )
    if np.median(fit.lens.px_per_mm(points)) < LOWEST_PX_PER_MM:
        raise CalibrationError(
            Problem.TOO_FAR, "the board is too small in the picture: bring the camera closer"
        )


def _checked(picture: Picture) -> Picture:
    if min(picture.shape[:2]) < SMALLEST_PICTURE:
        raise CalibrationError(
            Problem.PICTURE,
            "the picture is too small: it needs {count} pixels a side",
            count=SMALLEST_PICTURE,
        )
    return picture


def _surveyed(layout: Layout) -> Array:
    marbles = np.reshape(list(layout.perches.values()), (-1, 3)) + np.array([0, 0, MARBLE_RADIUS_MM / 2])
    return np.vstack([layout.points, marbles, layout.idol, layout.jewel])


def _from_marbles(
    layout: Layout, picture: Picture, finders: Sequence[MarbleFinder], rounds: int, enough: float
) -> Iterator[Fit]:
    """Yield the fits that agree well enough, from the likeliest marbles on. Raise if there is none."""
    if not has_colour(_checked(picture)):
        raise CalibrationError(
            Problem.NO_MARBLES, "the picture has no colour, so the marbles cannot be found"
        )
    perches, tried = [len(layout.places) + number for number in range(len(layout.perches))], False
    found = False
    for find in finders if len(perches) == 4 else ():
        for marbles in arrangements(find(picture), _surveyed(layout)[perches])[:GUESSES]:
            fit, tried = _best_fit(layout, picture, _Pins(perches, marbles, MARBLE_ERROR_MM), rounds), True
            if fit.agreement >= enough:
                found = True
                yield fit
    if found:
        return
    if not tried:
        raise CalibrationError(
            Problem.NO_MARBLES, "the four marbles were not found: put each on its perch, in view and well lit"
        )
    raise CalibrationError(
        Problem.NO_TRAILS, "the trails were not found: show the whole board, well lit, with its four marbles"
    )


def _marbles_on_perches(calibration: Calibration) -> dict[str, BoardPoint]:
    """Return exactly where the marble is, for each perch that has one."""
    picture, red = calibration.bare_board, red_discs(calibration.bare_board)
    found = {
        name: marble_near(picture, calibration.lens, at, red) for name, at in calibration.perches.items()
    }
    return {name: at for name, at in found.items() if at}


def _best_fit(layout: Layout, picture: Picture, pins: _Pins, rounds: int) -> Fit:
    """Fit with a stiff warp. A supple one can chase false slabs, so it wins only if clearly better."""
    stiff = _fit(layout, picture, pins, rounds, GENTLE)
    if rounds == 1 or not HOPELESS_AGREEMENT < stiff.agreement < CLEAR_AGREEMENT:
        return stiff
    supple = _fit(layout, picture, pins, rounds, RUGGED)
    apart = np.linalg.norm(supple.lens.project(supple.points) - stiff.lens.project(stiff.points), axis=1)
    slipped = (apart / stiff.lens.px_per_mm(stiff.points)).max() > SLIP_MM
    # One pair of slabs can swing the agreement by 0.045, which is too little to give up a good fit for.
    margin = 0.07 if stiff.agreement >= GOOD_AGREEMENT else 0.04
    return supple if slipped and supple.agreement > stiff.agreement + margin else stiff


def _fit(
    layout: Layout,
    picture: Picture,
    pins: _Pins,
    rounds: int,
    relief: Ruggedness,
    *,
    follow_slabs: bool = True,
) -> Fit:
    size, surveyed = (picture.shape[1], picture.shape[0]), _surveyed(layout)
    lens, cluttered = fit_lens(surveyed[pins.indices], pins.pixels, size, pins.error_mm), False
    for number, pose_error in enumerate(POSE_ERRORS_MM[:rounds]):
        attempt = SlabFit(layout, picture, lens, surveyed, pose_error, relief)
        if number == 0:  # afterwards the slabs alone decide, in case a pit was taken for a marble
            attempt.pin(pins.indices, pins.pixels, pins.error_mm)
        if follow_slabs:
            attempt.follow_slabs(tint_known=number > 0, cluttered=cluttered)
        fit = attempt.result()
        if fit.agreement < HOPELESS_AGREEMENT:
            break
        cluttered |= number > 0 and len(fit.covered) > 1
        lens = fit_lens(surveyed, lens.project(fit.points), size, error_mm=12)
    return fit


def _calibration(layout: Layout, picture: Picture, fit: Fit) -> Calibration:
    places, perches, (idol, jewel) = np.split(fit.points, [len(layout.places), -2])
    return Calibration(
        lens=fit.lens,
        places={
            s.id: CalibratedPlace(as_point(point), s.radius_mm)
            for s, point in zip(layout.places, places, strict=True)
        },
        perches=dict(zip(layout.perches, map(as_point, perches), strict=True)),
        idol=as_point(idol),
        jewel=as_point(jewel),
        bare_board=picture,
        agreement=fit.agreement,
        hidden=hidden_places(fit.lens, dict(zip(layout.by_id, places, strict=True)), idol)
        | {
            layout.places[index].id for index in (*fit.unsure, *fit.covered, *fit.odd, *_guessed(layout, fit))
        },
    )


def _not_made_out(layout: Layout, fit: Fit) -> int:
    """Count the places that are unsure or, unless the fit is clearly right, guessed."""
    return len({*fit.unsure, *(_guessed(layout, fit) if fit.agreement < CLEAR_AGREEMENT else ())})


def _guessed(layout: Layout, fit: Fit) -> list[int]:
    """Return the places near a whole stretch of covered slabs, where the fit has nothing to go on."""
    gaps = np.linalg.norm(layout.points[:, None, :2] - layout.points[list(fit.covered), :2], axis=2)
    in_a_stretch = (gaps[list(fit.covered)] < STRETCH_MM).sum(axis=0) >= STRETCH_SLABS
    return np.flatnonzero((gaps[:, in_a_stretch] < STRETCH_MM).any(axis=1)).tolist()
