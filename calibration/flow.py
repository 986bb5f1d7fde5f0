"""How the details of one plan are shifted in another, too smoothly for a pawn to bend the answer."""

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.plan import shrunk

CELL = 24  # pixels
NEIGHBOURS = 7  # matches whose median starts each cell off; more resists false ones, and blurs the relief


def flow_between(seen: Picture, expected: Picture, seen_at: Array, expected_at: Array) -> Array:
    """Return each pixel's shift from `seen` to `expected`, starting from points that match in the two."""
    size = seen.shape[1::-1]
    cells = np.dstack(np.meshgrid(*(np.arange(CELL // 2, side, CELL) for side in size)))
    gaps = (np.linalg.norm(row[:, None] - seen_at, axis=-1) for row in cells)  # all at once is too large
    nearest = np.array([row.argpartition(NEIGHBOURS)[:, :NEIGHBOURS].copy() for row in gaps])
    by_cell = np.median((expected_at - seen_at)[nearest], axis=2).astype(np.float32)
    rough = cv2.GaussianBlur(by_cell, (0, 0), 0.8)
    fine = _tracked(seen, _shifted(expected, cv2.resize(rough, size)))
    shrink = np.divide(fine.shape[1::-1], size).astype(np.float32)
    return cv2.resize(fine + _shifted(cv2.resize(rough, fine.shape[1::-1]), fine * shrink), size)


def texture_of(picture: Picture) -> Array:
    """Return the fine pattern at half size, the same under any light, and mid-grey where there is none."""
    grey = shrunk(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), 2)
    return cv2.divide(grey, cv2.blur(grey, (13, 13)), scale=128)


def sample(layer: Array, at: Array) -> Array:
    """Read a picture or a field of values at positions that may fall between its pixels."""
    x, y = (np.atleast_2d(at[..., axis]).astype(np.float32) for axis in (0, 1))
    values = cv2.remap(layer, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return values.reshape(*at.shape[:-1], *layer.shape[2:])


def _shifted(layer: Array, flow: Array) -> Array:
    """Return the layer moved by the flow, which is overwritten to save memory."""
    flow[..., 0] += np.arange(flow.shape[1])
    flow[..., 1] += np.arange(flow.shape[0])[:, None]
    return cv2.remap(layer, flow, np.empty(0, np.float32), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _tracked(seen: Picture, expected: Picture) -> Array:
    """Return the optical flow between two plans, in their pixels but on a coarser grid."""
    tracker = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
    tracker.setFinestScale(0)
    tracker.setVariationalRefinementIterations(0)  # it takes most of the memory, and the medians smooth too
    one, other = texture_of(seen), texture_of(expected)  # at half size
    flow = tracker.calc(one, other, np.zeros((*one.shape, 2), np.float32))
    coarse = cv2.resize(flow, None, fx=1 / 4, fy=1 / 4, interpolation=cv2.INTER_AREA)
    smooth = np.dstack([cv2.medianBlur(cv2.medianBlur(axis, 5), 5) for axis in cv2.split(coarse)])
    return 2 * cv2.GaussianBlur(smooth, (0, 0), 0.8)
