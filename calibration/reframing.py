"""Suiting a calibration to pictures of another shape from the same spot.

A phone turns its pictures by quarters, and cuts its 16:9 videos out of the view of its 4:3 photos, often
with a zoom. The camera has not moved, so only its direction, focal length and frame need to be found.
"""

from dataclasses import replace

import cv2
import numpy as np

from calibration import CalibrationError, Problem
from calibration.arrays import Array, Picture
from calibration.blind_spots import out_of_frame
from calibration.fit import MOST_CUT_OFF
from calibration.flow import sample
from calibration.lens import Lens
from calibration.model import Calibration

SEARCH_PX = 1000  # the longer side of the pictures that are compared; more is slower, and finds small boards
DETAILS = 2500  # compared in each picture
SLACK_PX = 4  # at that size; more forgives a camera that has also moved, and admits more false matches
FEWEST_MATCHES = 25  # details that must agree; fewer finds a board that is more hidden, less surely
CELL = 8  # the redrawing is worked out once in every 8 x 8 pixels


def reframed(calibration: Calibration, picture: Picture) -> Calibration | None:
    """Return the calibration for pictures that are framed like this one, or None if it shows no board.

    Raises CalibrationError if much of the board is outside the picture.
    """
    old = calibration.lens
    if not (matches := _matches(calibration, picture)):
        return None
    before, now, zoom = matches
    lens = _aimed(replace(old, size=_size_of(picture), focal_px=old.focal_px * zoom), now, old, before)
    if zoom > 1:  # more pixels than the bare board has would only cost time
        lens = lens.scaled_to((round(lens.size[0] / zoom), round(lens.size[1] / zoom)))
    outside = out_of_frame(lens, calibration.points)
    if outside.sum() > MOST_CUT_OFF:
        raise CalibrationError(
            Problem.CUT_OFF,
            "{count} spaces are outside the picture: show the whole board",
            count=int(outside.sum()),
        )
    cut_off = {name for name, is_out in zip(calibration.places, outside, strict=True) if is_out}
    return calibration.changed(
        lens=lens, bare_board=_redrawn(calibration, lens), hidden=calibration.hidden | cut_off
    )


def _matches(calibration: Calibration, picture: Picture) -> tuple[Array, Array, float] | None:
    """Find the pixels of the same details in the bare board and in the picture, and the zoom between."""
    island = cv2.convexHull(calibration.lens.project(calibration.points).astype(np.float32))
    old_pixels, old_details = _details(calibration.bare_board, island)
    pixels, details = _details(picture)
    if min(len(old_pixels), len(pixels)) < FEWEST_MATCHES:
        return None
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(old_details, details)
    before, now = old_pixels[[pair.queryIdx for pair in pairs]], pixels[[pair.trainIdx for pair in pairs]]
    slack = SLACK_PX * max(picture.shape) / SEARCH_PX
    similarity, agreeing = cv2.estimateAffinePartial2D(before, now, ransacReprojThreshold=slack)
    if similarity is None or agreeing.sum() < FEWEST_MATCHES:
        return None
    kept = agreeing.ravel() == 1
    return before[kept], now[kept], float(np.hypot(*similarity[0, :2]))


def _details(picture: Picture, within: Array | None = None) -> tuple[Array, Array]:
    """Return the pixels and the ORB descriptors of a picture's corners, inside a polygon if one is given."""
    scale = min(1, SEARCH_PX / max(picture.shape))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    grey = cv2.equalizeHist(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY))
    mask = np.full_like(grey, 255 * (within is None))
    if within is not None:
        cv2.fillConvexPoly(mask, (within * scale).astype(np.int32), (255,))
    # With no outline to go by, a busy tablecloth may take most of the corners.
    corners, details = cv2.ORB.create(DETAILS * (2 if within is None else 1)).detectAndCompute(grey, mask)
    return (np.reshape([corner.pt for corner in corners], (-1, 2)) + 0.5) / scale - 0.5, details


def _aimed(lens: Lens, pixels: Array, old: Lens, old_pixels: Array) -> Lens:
    """Turn a lens on the spot, until it shows at `pixels` what the old one showed at `old_pixels`."""

    def directions(of: Lens, at: Array) -> Array:
        facing_down = replace(of, rvec=(0.0, 0.0, 0.0))
        rays = np.column_stack([facing_down.rays(at), np.ones(len(at))])
        return np.asarray(rays / np.linalg.norm(rays, axis=1, keepdims=True))

    from scipy.spatial.transform import Rotation  # 50 MB, which only a reframed picture needs

    turn = Rotation.align_vectors(directions(lens, pixels), directions(old, old_pixels))[0]
    rvec = (turn * Rotation.from_rotvec(old.rvec)).as_rotvec()
    return replace(lens, rvec=tuple(rvec.tolist()), tvec=tuple(turn.apply(np.array(old.tvec)).tolist()))


def _redrawn(calibration: Calibration, lens: Lens) -> Picture:
    """Draw the bare board as a lens on the same spot shows it."""
    shrink = lens.focal_px / calibration.lens.focal_px
    bare = cv2.resize(calibration.bare_board, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    # One more cell all round, since enlarging does not extrapolate.
    cells = np.dstack(np.meshgrid(*(np.arange(-1, side // CELL + 2) for side in lens.size)))
    ground = lens.point_under((cells + 0.5) * CELL - 0.5, np.zeros(cells.shape[:2]))
    coarse = ((calibration.lens.project(ground) + 0.5) * shrink - 0.5).astype(np.float32)
    source = cv2.resize(coarse, None, fx=CELL, fy=CELL)[CELL:, CELL:]
    return sample(bare, source[: lens.size[1], : lens.size[0]])


def _size_of(picture: Picture) -> tuple[int, int]:
    return picture.shape[1], picture.shape[0]
