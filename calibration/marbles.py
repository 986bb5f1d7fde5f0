"""Finding the marbles on their perches, which give the first guess of where the board is."""

from itertools import permutations

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array, Picture
from calibration.layout import MARBLE_RADIUS_MM, BoardPoint, as_point
from calibration.lens import Lens
from calibration.pose import is_mirrored, view_misfit_mm
from calibration.rims import rim_near

SEARCH_WIDTH = 1200  # pixels; more finds smaller marbles, and takes longer
CANDIDATES = 11  # red things considered; more copes with more clutter, and takes far longer
# From a flat, slanted view of the perches. More suits a wide lens that is close and tilted, and tries more
# false guesses.
MAX_MISFIT_MM = 35
ORANGE, SCARLET = 0.4, 1.4  # log(red / green): no redder than the cliffs, and as red as a marble
MIRRORED = 0.3  # how much a mirror image counts against a guess
# A marble on its perch is this red all over, or has a rim this round. Raising them takes less painted lava
# for a marble, and misses more dull ones.
SOLID_RED, ROUND = 0.6, 0.52
OTHER_SIZE = 0.3  # the logarithm of the ratio of radii from which a disc is not the marble
VARIED = 0.07  # the spread of log colour round a marble; more rejects more spots of a tablecloth
COLOURFUL = 0.03  # of log(red / blue): its spread over a picture, which a tint alone does not raise


def has_colour(picture: Picture) -> bool:
    step = max(picture.shape) // 48 + 1
    blue, _, red = np.log(picture[::step, ::step] + 30.0).reshape(-1, 3).T
    return bool(np.std(red - blue) > COLOURFUL)


def red_discs(picture: Picture) -> Array:
    """Return the most marble-like things in the picture, as rows of x, y and radius, the best first."""
    return _red_patches(picture, gaps=0.25, narrowest=0.5, most=CANDIDATES)


def striped_discs(picture: Picture) -> Array:
    """Find red marbles with stripes, as `red_discs` does plain ones. Their outline tells them from lava."""
    rims = np.reshape(
        [rim_near(picture, *patch) for patch in _red_patches(picture, 0.4, 0.75, 2 * CANDIDATES)], (-1, 4)
    )
    return rims[np.argsort(np.arange(len(rims)) / 50 - rims[:, 0])[:CANDIDATES], 1:]


def _red_patches(picture: Picture, gaps: float, narrowest: float, most: int) -> Array:
    """Find red patches. The `gaps` filled and the `narrowest` part kept are shares of a patch's size."""
    scale = min(1.0, SEARCH_WIDTH / max(picture.shape[:2]))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA).astype(np.float32)
    # Closing fills the lamp's highlight; opening removes painted lava, which is red only in streaks.
    redness = np.clip(_redness(small), ORANGE, SCARLET)
    found: list[tuple[float, float, float, float]] = []
    for radius in np.geomspace(4, 26, 9):
        solid = cv2.morphologyEx(redness, cv2.MORPH_CLOSE, _disc(gaps * radius))
        solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, _disc(narrowest * radius))
        contrast = cv2.GaussianBlur(solid, (0, 0), 0.55 * radius) - cv2.GaussianBlur(solid, (0, 0), radius)
        peaks = (contrast == cv2.dilate(contrast, np.ones((9, 9), np.uint8))) & (contrast > 0.04)
        y, x = np.nonzero(peaks)
        scores = contrast[y, x] * _on_the_island(small, x, y, radius)
        found += zip(scores, x, y, [radius] * len(x), strict=True)
    discs: list[tuple[float, float, float]] = []
    for _, across, down, size in sorted(found, reverse=True):
        if len(discs) < most and all(np.hypot(across - u, down - v) > 1.7 * (size + r) for u, v, r in discs):
            discs.append((across, down, size))
    return np.asarray(
        (np.reshape(discs, (-1, 3)) + np.array([0.5, 0.5, 0])) / scale - np.array([0.5, 0.5, 0])
    )


def arrangements(discs: Array, perches: Array) -> list[Array]:
    """Return the ways of seating discs on the perches that a camera could see, the likeliest first."""
    orders = np.array(list(permutations(range(len(discs)), len(perches))), int).reshape(-1, len(perches))
    seated = discs[orders]
    px_per_mm = np.linalg.norm(seated[..., :2].std(axis=1), axis=1) / np.linalg.norm(
        perches[:, :2].std(axis=0)
    )
    wrong_size = abs(np.log(seated[..., 2] / (MARBLE_RADIUS_MM * px_per_mm[:, None]))).max(axis=1)
    misfit = view_misfit_mm(perches, seated[..., :2])
    doubt = (
        misfit / MAX_MISFIT_MM
        + orders.mean(axis=1) / 4
        + wrong_size
        + MIRRORED * is_mirrored(perches, seated[..., :2])
    )
    possible = (misfit < MAX_MISFIT_MM) & (wrong_size < 0.95)
    return [seated[index, :, :2] for index in np.argsort(doubt) if possible[index]]


def marble_near(picture: Picture, lens: Lens, point: ArrayLike, red: Array) -> BoardPoint | None:
    """Return the exact position of the marble expected at about this point, if there is one."""
    radius, (x, y) = MARBLE_RADIUS_MM * float(lens.px_per_mm(point)), lens.project(point)
    rim = rim_near(picture, x, y, radius)
    # The lava painted on an empty perch is as red as a marble, but not all over.
    large = red[np.log(radius / red[:, 2]) < OTHER_SIZE, :2]
    pixels = [pixel for pixel in large if _is_all_red(picture, pixel, round(radius))]
    if rim.roundness > ROUND and abs(np.log(rim.radius / radius)) < OTHER_SIZE:
        pixels.append(np.array([rim.x, rim.y]))
    for pixel in pixels:
        seen = lens.point_under(pixel, np.asarray(point)[2, ...])
        if np.linalg.norm(seen - point) < 1.5 * MARBLE_RADIUS_MM:
            return as_point(seen)
    return None


def _is_all_red(picture: Picture, pixel: Array, side: int) -> bool:
    return bool((_redness(cv2.getRectSubPix(picture, (side, side), tuple(pixel))) > SOLID_RED).mean() > 0.7)


def _redness(picture: Array) -> Array:
    blue, green, red = cv2.split(picture.astype(np.float32) + 12)
    return np.asarray(np.log(red / np.maximum(green, blue)))


def _on_the_island(picture: Array, x: Array, y: Array, radius: float) -> Array:
    """Return about 1 among three colours or more, as on the island, and about 0 on a spotted tablecloth."""
    ring = np.outer([2 * radius, 3 * radius], np.exp(2j * np.pi * np.arange(16) / 16)).ravel()
    rows = np.clip(y[:, None] + ring.imag, 0, picture.shape[0] - 1).astype(int)
    columns = np.clip(x[:, None] + ring.real, 0, picture.shape[1] - 1).astype(int)
    colours = np.log(picture[rows, columns] + 30)
    spreads = np.linalg.svd(colours - colours.mean(axis=1, keepdims=True), compute_uv=False) / np.sqrt(
        len(ring)
    )
    # A spot beside the board's rim has many colours on one side, but bare cloth on the other.
    flattest = np.quantile(np.linalg.norm(np.diff(colours, axis=1), axis=-1), 0.25, axis=1)
    return np.asarray(np.minimum(1, spreads[:, 1] / VARIED) * np.minimum(1, flattest / VARIED))


def _disc(radius: float) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(radius) + 1,) * 2)
