"""The owner's own board, redrawn from above so that each place lies where the board file has it."""

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.layout import Layout
from calibration.model import Calibration
from calibration.plan import LEVEL_MM
from companion.ui.art import theme
from companion.ui.art.terrain import Projection

CELL = 12  # the warp is worked out once in every 12 x 12 pixels of the plain size
REACH_MM = 90  # over which a place's own shift fades. More bends the picture less, and fits the places less
BRIGHTEST = 215  # of 255, so that what is drawn over the board stands out, however the room was lit
DETAIL = 2  # times the plain size, which the map's greatest zoom needs. Memory grows with its square
BAND = 64  # rows that are warped at once. More takes more memory
JEWEL_MM, PAWN_MM = 17, 21  # the radii rubbed out. More forgives a piece that was off centre, and smears more


def photo(layout: Layout, calibration: Calibration, size: tuple[int, int], degrees: int) -> Picture:
    """Draw the board at `DETAIL` times `size`, from the calibration's full picture, less its loose pieces."""
    full, cells = (DETAIL * size[0], DETAIL * size[1]), (size[0] // CELL, size[1] // CELL)
    # A cell more on each side, since resizing does not carry a slope on past the last cell's centre.
    centres = (
        (np.arange(-1, count + 1) + 0.5) * side / count for side, count in zip(size, cells, strict=True)
    )
    mm = Projection(layout, size, degrees).reverse(np.dstack(np.meshgrid(*centres)))
    source = _pixels(layout, calibration, mm)
    # Sampling a much sharper picture directly would turn its fine grain into false patterns.
    stride = np.linalg.norm(np.diff(source[cells[1] // 2], axis=0), axis=1).mean() / (CELL * DETAIL)
    shrink = min(1.0, 1.3 / float(stride))
    bare = cv2.resize(calibration.bare_board, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    loose = [(calibration.jewel, JEWEL_MM), *((pawn, PAWN_MM) for pawn in calibration.clutter)]
    for point, radius_mm in loose:
        if point:
            (centre,), (px_per_mm,) = calibration.lens.project([point]), calibration.lens.px_per_mm([point])
            _rub_out(bare, centre * shrink, radius_mm * px_per_mm * shrink)
    # The third value is how far a cell lies off the board, in millimetres.
    warp = np.dstack([(source + 0.5) * shrink - 0.5, np.maximum(-mm, mm - layout.size_mm).max(axis=2)])
    picture, is_off = np.empty((*full[::-1], 3), np.uint8), np.empty(full[::-1], bool)
    for top in range(0, full[1], BAND):
        columns, rows, overhang = _band_of(warp, full, top).transpose(2, 0, 1)
        picture[top : top + BAND] = cv2.remap(bare, columns, rows, cv2.INTER_CUBIC)
        is_off[top : top + BAND] = overhang > 0
    cv2.convertScaleAbs(picture, picture, BRIGHTEST / max(float(np.percentile(picture[::8, ::8], 98)), 40))
    picture[is_off] = [255 * value for value in theme.NIGHT[2::-1]]
    return picture


def _band_of(cells: Array, size: tuple[int, int], top: int) -> Array:
    """Interpolate one band of pixels, given values for each cell and for a border of cells round them."""
    across, down = size[0] / (cells.shape[1] - 2), size[1] / (cells.shape[0] - 2)
    stretch = np.array([[across, 0, -across / 2 - 0.5], [0, down, -down / 2 - 0.5 - top]])
    return cv2.warpAffine(cells.astype(np.float32), stretch, (size[0], min(BAND, size[1] - top)))


def _rub_out(picture: Picture, centre: Array, radius: float) -> None:
    """Paint over a disc with the colours round its rim. The centre and the radius are in pixels."""
    corner = np.maximum(centre - 2 * radius, 0).astype(int)
    patch = picture[corner[1] :, corner[0] :][: round(4 * radius), : round(4 * radius)]
    if patch.size:
        disc = np.zeros(patch.shape[:2], np.uint8)
        cv2.circle(disc, np.rint(centre - corner).astype(int).tolist(), round(radius), (1,), -1)
        filled = cv2.GaussianBlur(cv2.inpaint(patch, disc, 3, cv2.INPAINT_TELEA), (0, 0), radius / 4)
        patch[disc > 0] = filled[disc > 0]


def _pixels(layout: Layout, calibration: Calibration, mm: Array) -> Array:
    """Find a level board in the camera's picture, and bend it to pass through every place as found."""

    def level(points: Array) -> Array:
        return calibration.lens.project(np.insert(points, 2, LEVEL_MM, axis=-1))

    def nearness(points: Array) -> Array:
        return np.asarray(np.exp(-np.linalg.norm(points[..., None, :] - known, axis=-1) / REACH_MM))

    names = [name for name in calibration.places if name in layout.by_id]
    known = np.array([layout.by_id[name].mm[:2] for name in names])
    shifts = calibration.lens.project([calibration.places[name].point for name in names]) - level(known)
    weights = np.linalg.solve(nearness(known) + 0.02 * np.eye(len(known)), shifts)
    return np.asarray(level(mm) + nearness(mm) @ weights)
