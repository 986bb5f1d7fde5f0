"""Finding the board again after it has been shoved or turned, with the pawns still on it.

Details of the owner's own picture give the new pose in three dimensions. What the estimated relief gets
wrong is then measured as optical flow, and the bare board is redrawn as the camera would now see it.
"""

from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array, Picture
from calibration.blind_spots import hidden_places
from calibration.comparison import texture_of
from calibration.layout import as_point
from calibration.lens import UP_TO_DOWN, Lens
from calibration.marbles import marble_near, red_discs
from calibration.model import Calibration
from calibration.plan import LEVEL_MM, Plan

SEARCH_PX_PER_MM = 1.1
FLOW_PX_PER_MM = 2.0  # halved by `texture_of`
MARGIN_MM = 60
FEWEST_MATCHES = 25
RELIEF_SLACK_MM = 7
CELL = 8  # the redrawing is worked out once in every 8 x 8 pixels


class Relocator:
    def __init__(self, calibration: Calibration) -> None:
        self._old = calibration
        self._points = calibration.points
        self._scale = min(1.0, SEARCH_PX_PER_MM / float(np.median(calibration.lens.px_per_mm(self._points))))

    def relocate(self, picture: Picture) -> Calibration | None:
        """None when the board is not in the picture."""
        lens = self._new_lens(picture)
        if lens is None:
            return None
        old = self._old
        level = Plan.level_of(lens, self._points)
        plan = Plan(lens, level.min(axis=0) - MARGIN_MM, level.max(axis=0) + MARGIN_MM, FLOW_PX_PER_MM)
        pixels = (
            np.dstack(np.meshgrid(*(np.arange(side // CELL + 1) for side in lens.size))) + 0.5
        ) * CELL - 0.5
        flow = _flow(plan.draw(picture), plan.draw(self._redrawn(lens, pixels)))

        def found(point: ArrayLike) -> Array:
            at = expected = plan.locate(point)
            for _ in range(2):
                at = expected - _sample(flow, at)
            return plan.point_at(at, np.asarray(point)[2, ...])

        on_plan = plan.locate(lens.point_under(pixels, np.full(pixels.shape[:2], LEVEL_MM)))
        places = {
            name: replace(target, point=as_point(found(target.point))) for name, target in old.places.items()
        }
        perches, discs = (
            {name: as_point(found(point)) for name, point in old.perches.items()},
            red_discs(picture),
        )
        # What the owner marked as hidden stays so; what the old pose hid is worked out again.
        hidden = old.hidden - self._hidden_from(old.lens) | self._hidden_from(lens)
        return old.changed(
            lens=lens,
            places=places,
            perches={
                name: marble_near(picture, lens, point, discs) or point for name, point in perches.items()
            },
            jewel=old.jewel and as_point(found(old.jewel)),
            bare_board=self._redrawn(lens, plan.pixels(on_plan + _sample(flow, on_plan))),
            hidden=hidden,
        )

    def _hidden_from(self, lens: Lens) -> frozenset[str]:
        return hidden_places(
            lens, dict(zip(self._old.places, self._points, strict=True)), np.array(self._old.idol)
        )

    def _new_lens(self, picture: Picture) -> Lens | None:
        (old_pixels, old_details), (pixels, details) = self._old_details, self._details(picture)
        if min(len(old_pixels), len(pixels)) < FEWEST_MATCHES:
            return None
        pairs = cv2.BFMatcher().knnMatch(old_details, details, k=2)
        matches = [
            (best.queryIdx, best.trainIdx) for best, second in pairs if best.distance < 0.8 * second.distance
        ]
        if len(matches) < FEWEST_MATCHES:
            return None
        before, now = np.array(matches).T
        lens = self._old.lens
        points = self._on_ground(lens, old_pixels[before]) * UP_TO_DOWN
        camera = np.array([[lens.focal_px, 0, lens.centre[0]], [0, lens.focal_px, lens.centre[1]], [0, 0, 1]])
        slack_px = RELIEF_SLACK_MM * SEARCH_PX_PER_MM / self._scale
        solved, rvec, tvec, agreeing = cv2.solvePnPRansac(
            points, pixels[now], camera, np.array([lens.barrel, 0, 0, 0]),
            iterationsCount=400, reprojectionError=slack_px, flags=cv2.SOLVEPNP_SQPNP,
        )  # fmt: skip
        if not solved or len(agreeing) < FEWEST_MATCHES:
            return None
        moved = replace(lens, rvec=tuple(rvec.ravel().tolist()), tvec=tuple(tvec.ravel().tolist()))
        return moved if moved.position[2] > 4 * LEVEL_MM else None

    @cached_property
    def _old_details(self) -> tuple[Array, Array]:
        """Of the island alone: the tablecloth stays behind when the board moves."""
        island = np.zeros(self._old.bare_board.shape[:2], np.uint8)
        cv2.fillConvexPoly(
            island, cv2.convexHull(self._old.lens.project(self._points).astype(np.int32)), (255,)
        )
        return self._details(self._old.bare_board, island)

    def _details(self, picture: Picture, mask: Array | None = None) -> tuple[Array, Array]:
        small = cv2.resize(picture, None, fx=self._scale, fy=self._scale, interpolation=cv2.INTER_AREA)
        grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        evenly_lit = cv2.divide(grey, cv2.GaussianBlur(grey, (0, 0), 12), scale=110)
        mask = None if mask is None else cv2.resize(mask, grey.shape[::-1])
        spots, details = cv2.SIFT.create(nfeatures=4000).detectAndCompute(evenly_lit, mask)
        return (np.reshape([spot.pt for spot in spots], (-1, 2)) + 0.5) / self._scale - 0.5, details

    def _redrawn(self, lens: Lens, pixels: Array) -> Picture:
        """The old bare board through the new lens, given which pixel each cell of the picture should show."""
        source = self._old.lens.project(self._on_ground(lens, pixels)).astype(np.float32)
        fine = cv2.resize(source, None, fx=CELL, fy=CELL)[: lens.size[1], : lens.size[0]]
        return cv2.remap(
            self._old.bare_board,
            fine[..., 0],
            fine[..., 1],
            cv2.INTER_LINEAR,
            borderMode=cv2.BORDER_REPLICATE,
        )

    def _on_ground(self, lens: Lens, pixels: Array) -> Array:
        points = lens.point_under(pixels, np.full(pixels.shape[:-1], LEVEL_MM))
        for _ in range(3):
            heights = _sample(self._heights, (points[..., :2] + 100) / CELL)
            points = lens.point_under(pixels, heights)
        return points

    @cached_property
    def _heights(self) -> Array:
        """A smooth ground through the places, in cells that begin 100 mm outside the board."""
        cells = np.dstack(
            np.meshgrid(*(np.arange(-100, far + 100, CELL) for far in self._points[:, :2].max(axis=0)))
        )
        weights = (((cells[:, :, None] - self._points[:, :2]) ** 2).sum(axis=-1) + 400) ** -2.0
        return np.asarray(weights @ self._points[:, 2] / weights.sum(axis=-1), np.float32)


def _flow(seen: Picture, expected: Picture) -> Array:
    """From each pixel of `seen` to the same detail in `expected`, too smooth for a pawn to bend it."""
    tracker = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
    tracker.setFinestScale(0)
    one, other = texture_of(seen), texture_of(expected)
    flow = tracker.calc(one, other, np.zeros((*one.shape, 2), np.float32))
    coarse = cv2.resize(flow, None, fx=1 / 4, fy=1 / 4, interpolation=cv2.INTER_AREA)
    smooth = np.dstack([cv2.medianBlur(cv2.medianBlur(axis, 5), 5) for axis in cv2.split(coarse)])
    return 2 * cv2.resize(cv2.GaussianBlur(smooth, (0, 0), 0.8), seen.shape[1::-1])


def _sample(layer: Array, at: Array) -> Array:
    x, y = (np.atleast_2d(at[..., axis]).astype(np.float32) for axis in (0, 1))
    values = cv2.remap(layer, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return values.reshape(*at.shape[:-1], *layer.shape[2:])
