"""Fitting a Lens to points whose place in the picture is known."""

from dataclasses import replace

import numpy as np

from calibration.arrays import Array
from calibration.lens import UP_TO_DOWN, Lens

# A nearly flat board says little about these three, so each is drawn towards a usual value.
USUAL_FOCAL, FOCAL_SPREAD = 0.7, 0.3  # of the picture's width; spread of its logarithm
TILT_SPREAD = 0.3  # radians
BARREL_SPREAD = 0.06
MAX_SQUASH = 1.6  # a tilt of 25 degrees alone gives 1.1; perspective and relief add the rest


def view_misfit_mm(points: Array, pixels: Array) -> Array:
    """Return how far each set of pixels is from a slanted view of the points, or its mirror image."""
    board = np.column_stack([points[:, :2], np.ones(len(points))])
    affine = np.linalg.pinv(board) @ pixels
    stretch = np.linalg.svd(affine[:, :2], compute_uv=False)
    misfit = np.linalg.norm(board @ affine - pixels, axis=-1).max(axis=1) / (stretch.mean(axis=1) + 1e-9)
    possible = stretch[:, 0] < MAX_SQUASH * stretch[:, 1]
    return np.where(possible, misfit, np.inf)


def is_mirrored(points: Array, pixels: Array) -> Array:
    """Return whether each set of pixels shows the points as in a mirror."""
    affine = np.linalg.pinv(np.column_stack([points[:, :2], np.ones(len(points))])) @ pixels
    return np.asarray(np.linalg.det(affine[..., :2, :]) < 0)


def fit_lens(points: Array, pixels: Array, size: tuple[int, int], error_mm: float) -> Lens:
    """Find the lens that best shows these points at these pixels, each good to about `error_mm`."""
    from scipy.optimize import least_squares  # 50 MB, which a game has no need of

    if is_mirrored(points, pixels):
        flipped = pixels * (-1, 1) + (size[0] - 1, 0)
        return replace(fit_lens(points, flipped, size, error_mm), mirrored=True)
    usual_focal = USUAL_FOCAL * max(size)
    middle = points.mean(axis=0)
    # The best turn and scale, as one complex number, place a camera looking straight down.
    board, seen = (points[:, :2] - middle[:2]) @ [1, 1j], (pixels - pixels.mean(axis=0)) @ [1, 1j]
    similarity = np.vdot(board, seen) / np.vdot(board, board)
    px_per_mm = abs(similarity)
    offset = (pixels.mean(axis=0) - np.array(size) / 2) / px_per_mm

    def lens_of(values: Array) -> Lens:
        rvec, (east, south, zoom, focal, barrel) = tuple(values[:3].tolist()), values[3:].tolist()
        focal_px = usual_focal * np.exp(focal)
        rotation = Lens(size, focal_px, rvec, (0, 0, 0)).rotation
        tvec = np.array([east, south, focal_px / px_per_mm * np.exp(zoom)]) - rotation @ (middle * UP_TO_DOWN)
        return Lens(size, float(focal_px), rvec, tuple(tvec.tolist()), barrel)

    def misfit(values: Array) -> Array:
        lens = lens_of(values)
        errors = (lens.project(points) - pixels).ravel() / (px_per_mm * error_mm)
        priors = [*lens.rotation[2, :2] / TILT_SPREAD, values[6] / FOCAL_SPREAD, values[7] / BARREL_SPREAD]
        return np.concatenate([errors, priors])

    start = np.array([0, 0, np.angle(similarity), *offset, 0, 0, 0])
    return lens_of(least_squares(misfit, start, x_scale=[1, 1, 1, 300, 300, 1, 1, 1], max_nfev=40).x)
