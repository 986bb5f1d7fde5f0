"""The owner's own board, redrawn from above so that each place lies where the board file has it."""

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.layout import Layout
from calibration.model import Calibration
from calibration.plan import LEVEL_MM
from companion.ui.art import theme
from companion.ui.art.terrain import Projection

CELL = 12  # the warp is worked out once in every 12 x 12 pixels
REACH_MM = 90  # over which a place's own shift fades
BRIGHTEST = 215  # so that what is drawn over it stands out, however the room was lit


def photo(layout: Layout, calibration: Calibration, size: tuple[int, int], degrees: int) -> Picture:
    cells = np.dstack(np.meshgrid(*(np.linspace(0, side, side // CELL) for side in size)))
    mm = Projection(layout, size, degrees).reverse(cells)
    across, down = (np.linspace(0, side // CELL - 1, side, dtype=np.float32) for side in size)
    source, ground = (
        cv2.remap(values.astype(np.float32), *np.meshgrid(across, down), cv2.INTER_LINEAR)
        for values in (_pixels(layout, calibration, mm), mm)
    )
    # Sampling a much sharper picture directly would turn its fine grain into false patterns.
    shrink = min(1.0, 1.3 / float(np.linalg.norm(np.diff(source[size[1] // 2], axis=0), axis=1).mean()))
    bare = cv2.resize(calibration.bare_board, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    picture = cv2.remap(bare, source[..., 0] * shrink, source[..., 1] * shrink, cv2.INTER_LINEAR)
    picture = cv2.convertScaleAbs(
        picture, alpha=BRIGHTEST / max(float(np.percentile(picture[::4, ::4], 98)), 40)
    )
    picture[((ground < 0) | (ground > layout.size_mm)).any(axis=2)] = [255 * v for v in theme.NIGHT[2::-1]]
    return picture


def _pixels(layout: Layout, calibration: Calibration, mm: Array) -> Array:
    """Where a level board would be in the camera's picture, bent to pass through every place as found."""

    def level(points: Array) -> Array:
        return calibration.lens.project(np.insert(points, 2, LEVEL_MM, axis=-1))

    def nearness(points: Array) -> Array:
        return np.asarray(np.exp(-np.linalg.norm(points[..., None, :] - known, axis=-1) / REACH_MM))

    names = [name for name in calibration.places if name in layout.by_id]
    known = np.array([layout.by_id[name].mm[:2] for name in names])
    shifts = calibration.lens.project([calibration.places[name].point for name in names]) - level(known)
    weights = np.linalg.solve(nearness(known) + 0.02 * np.eye(len(known)), shifts)
    return np.asarray(level(mm) + nearness(mm) @ weights)
