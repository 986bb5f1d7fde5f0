"""Finding the board again after it has been shoved or turned, with the pawns still on it.

Details of the owner's own picture give the new pose in three dimensions. What the estimated relief gets
wrong is then measured as optical flow, and the bare board is redrawn as the camera would now see it.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import compress, product

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array, Picture
from calibration.blind_spots import hidden_places
from calibration.fit import GOOD_AGREEMENT, ROUGH_AGREEMENT
from calibration.flow import flow_between, sample
from calibration.layout import Layout, as_point
from calibration.lens import UP_TO_DOWN, Lens
from calibration.model import Calibration
from calibration.plan import LEVEL_MM, Plan
from calibration.slab_fit import Fit, SlabFit
from calibration.warp import RUGGED

SEARCH_PX_PER_MM = 1.0
FLOW_PX_PER_MM = 1.5
MARGIN_MM = 60
FARTHEST_SHOVE_MM = 450  # more finds a board that has gone farther, and takes longer
LARGEST_PARALLAX_MM = 45  # a match that is further off is false; more suits a lower camera, and admits more
FEWEST_MATCHES = 25  # details that must agree; fewer finds a board that is more hidden, less surely
RELIEF_SLACK_MM = 9  # how far a detail may be off and still agree; more admits more false matches
POSE_ERROR_MM = 2.0
STRAYED_MM = 4.0  # the flow and the fit disagree about a place from this far apart
# If they disagree about a larger share of the places, the board is not found. Raising it accepts farther
# shoves under a low camera, with places off their centres and a badly redrawn bare board.
MOST_STRAYED = 0.3
PATCH = np.dstack(np.meshgrid(np.arange(-18.0, 19), np.arange(-18.0, 19), 0))  # in millimetres
BENEFIT_OF_THE_FIT = 0.15  # in likeness, which the flow has by its making
BAND = 16  # rows of cells
TILE, OVERLAP = 224, 40
CELL = 8  # the redrawing is worked out once in every 8 x 8 pixels


class Relocator:
    """Finds a calibrated board again after it has been shoved."""

    def __init__(self, calibration: Calibration, layout: Layout | None = None) -> None:
        """Start from a calibration. Given the `layout`, each place found is checked against the slabs."""
        self._layout = layout if layout and set(layout.by_id) <= set(calibration.places) else None
        self._old = calibration
        self._points = calibration.points

    def relocate(self, picture: Picture) -> Calibration | None:
        """Return the calibration for the new pose, or None if the board cannot be found well enough."""
        matched, seen = self._matches(picture)
        lens = self._new_lens(matched, seen)
        if lens is None:
            return None
        old, fit = self._old, self._new_fit(picture, lens)  # before the flow, so as not to hold both
        level = Plan.level_of(lens, self._points)
        plan = Plan(lens, level.min(axis=0) - MARGIN_MM, level.max(axis=0) + MARGIN_MM, FLOW_PX_PER_MM)
        cells = np.dstack(np.meshgrid(*(np.arange(side // CELL + 1) for side in lens.size)))
        pixels = (cells + 0.5) * CELL - 0.5
        seen_at, expected_at = plan.locate(lens.point_under(seen, matched[:, 2])), plan.locate(matched)
        near = np.linalg.norm(seen_at - expected_at, axis=1) < LARGEST_PARALLAX_MM * FLOW_PX_PER_MM
        flow = flow_between(
            plan.draw(picture), plan.draw(self._redrawn(lens, pixels)), seen_at[near], expected_at[near]
        )

        def found(point: ArrayLike) -> Array:
            at = expected = plan.locate(point)
            for _ in range(4):
                at = expected - sample(flow, at)
            return plan.point_at(at, np.asarray(point)[2, ...])

        on_plan = plan.locate(lens.point_under(pixels, np.full(pixels.shape[:2], LEVEL_MM)))
        checked = self._checked(
            fit, picture, {name: found(place.point) for name, place in old.places.items()}
        )
        if checked is None:
            return None
        points, unsure = checked
        places = {name: replace(place, point=as_point(points[name])) for name, place in old.places.items()}
        perches = {name: as_point(found(point)) for name, point in old.perches.items()}
        # What the owner marked as hidden stays so; what the old pose hid is worked out again.
        hidden = old.hidden - self._hidden_from(old.lens) | self._hidden_from(lens) | unsure
        return old.changed(
            lens=lens,
            places=places,
            perches=perches,
            clutter=tuple(as_point(found(point)) for point in old.clutter),
            jewel=old.jewel and as_point(found(old.jewel)),
            bare_board=self._redrawn(lens, plan.pixels(on_plan + sample(flow, on_plan))),
            hidden=hidden,
        )

    def _new_fit(self, picture: Picture, lens: Lens) -> Fit | None:
        """Return the fit to the slabs, or None if they could not be trusted before the shove."""
        before = self._old_fit
        trusted = before and before.agreement >= GOOD_AGREEMENT
        return self._fitted(self._layout, picture, lens) if self._layout and trusted else None

    def _checked(
        self, now: Fit | None, picture: Picture, points: dict[str, Array]
    ) -> tuple[dict[str, Array], set[str]] | None:
        """Return the places and those in doubt, or None if the flow has strayed too widely to be mended.

        The flow strays beside the idol and on steep ground, and the fit may take one slab for the next. Where
        they disagree, the winner is the spot that looks more like the place did.
        """
        before = self._old_fit
        if not (self._layout and before and now and now.agreement >= ROUGH_AGREEMENT):
            return points, set()
        names = list(self._layout.by_id)
        # Where the owner has put a place off its fitted centre, it stays as far off.
        fitted = now.points + [self._old.places[name].point for name in names] - before.points
        strayed = np.linalg.norm(fitted - [points[name] for name in names], axis=1) > STRAYED_MM
        if strayed.mean() > MOST_STRAYED:
            return None
        doubtful = np.isin(range(len(names)), (*now.unsure, *now.covered))
        chosen = {}
        for index in np.flatnonzero(strayed):
            name, likeness = names[index], partial(self._likeness, names[index], picture, now.lens)
            if likeness(fitted[index]) + BENEFIT_OF_THE_FIT * (index not in now.unsure) > likeness(
                points[name]
            ):
                chosen[name] = fitted[index]
        return points | chosen, set(compress(names, strayed & doubtful))

    def _likeness(self, name: str, picture: Picture, lens: Lens, point: Array) -> float:
        """Return how well the ground round a point correlates with that round a place before the shove."""
        before = sample(self._old.bare_board, self._old.lens.project(self._old.places[name].point + PATCH))
        now = sample(picture, lens.project(point + PATCH))
        return float(cv2.matchTemplate(now, before, cv2.TM_CCOEFF_NORMED)[0, 0])

    @cached_property
    def _old_fit(self) -> Fit | None:
        return self._fitted(self._layout, self._old.bare_board, self._old.lens) if self._layout else None

    def _fitted(self, layout: Layout, picture: Picture, lens: Lens) -> Fit:
        points = np.array([self._old.places[name].point for name in layout.by_id])
        attempt = SlabFit(layout, picture, lens, points, POSE_ERROR_MM, RUGGED)
        attempt.follow_slabs(tint_known=True, cluttered=True)
        return attempt.result()

    def _hidden_from(self, lens: Lens) -> frozenset[str]:
        return hidden_places(
            lens, dict(zip(self._old.places, self._points, strict=True)), np.array(self._old.idol)
        )

    def _matches(self, picture: Picture) -> tuple[Array, Array]:
        """Return points of the board, and the pixels at which they seem to be now."""
        (old_pixels, old_details), (pixels, details) = self._old_details, _details(self._table(), picture)
        enough = min(len(old_pixels), len(pixels)) >= FEWEST_MATCHES
        pairs = cv2.BFMatcher().knnMatch(old_details, details, k=2) if enough else ()
        clear = [best for best, second in pairs if best.distance < 0.8 * second.distance]
        if len(clear) < FEWEST_MATCHES:
            return np.empty((0, 3)), np.empty((0, 2))
        before, now = np.array([(match.queryIdx, match.trainIdx) for match in clear]).T
        return self._on_ground(self._old.lens, old_pixels[before]), pixels[now]

    def _new_lens(self, points: Array, pixels: Array) -> Lens | None:
        if not len(points):
            return None
        lens = self._old.lens
        camera = replace(lens, mirrored=False).matrix
        if lens.mirrored:
            pixels = pixels * (-1, 1) + (lens.size[0] - 1, 0)
        slack_px = RELIEF_SLACK_MM * float(np.median(lens.px_per_mm(self._points)))
        solved, rvec, tvec, agreeing = cv2.solvePnPRansac(
            points * UP_TO_DOWN, pixels, camera, lens.distortion,
            iterationsCount=400, reprojectionError=slack_px, flags=cv2.SOLVEPNP_SQPNP,
        )  # fmt: skip
        if not solved or len(agreeing) < FEWEST_MATCHES:
            return None
        moved = replace(lens, rvec=tuple(rvec.ravel().tolist()), tvec=tuple(tvec.ravel().tolist()))
        return moved if moved.position[2] > 4 * LEVEL_MM else None

    def _table(self) -> Plan:
        """Return a plan of all that is in view. From straight above, a turned board is merely turned."""
        lens = self._old.lens
        corners = lens.point_under(
            np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * lens.size, np.full(4, LEVEL_MM)
        )
        low = np.maximum(corners.min(axis=0), self._points.min(axis=0) - FARTHEST_SHOVE_MM)
        high = np.minimum(corners.max(axis=0), self._points.max(axis=0) + FARTHEST_SHOVE_MM)
        return Plan(lens, low[:2], high[:2], SEARCH_PX_PER_MM)

    @cached_property
    def _old_details(self) -> tuple[Array, Array]:
        """The details of the island alone, since the tablecloth stays behind when the board moves."""
        table = self._table()
        island = np.zeros(table.size[::-1], np.uint8)
        cv2.fillConvexPoly(island, cv2.convexHull(table.locate(self._points).astype(np.int32)), (1,))
        return _details(table, self._old.bare_board, island > 0)

    def _redrawn(self, lens: Lens, pixels: Array) -> Picture:
        """Draw the old bare board through the new lens, given the pixel that each cell should show."""
        source = self._old.lens.project(self._on_ground(lens, pixels)).astype(np.float32)
        redrawn = np.empty_like(self._old.bare_board)
        for first in range(0, lens.size[1], BAND * CELL):  # a map of the whole would be thrice the picture
            above, band = min(first // CELL, 1), redrawn[first : first + BAND * CELL]
            fine = cv2.resize(
                source[first // CELL - above : first // CELL + BAND + 1], None, fx=CELL, fy=CELL
            )
            band[:] = sample(self._old.bare_board, fine[above * CELL :][: len(band), : lens.size[0]])
        return redrawn

    def _on_ground(self, lens: Lens, pixels: Array) -> Array:
        points = lens.point_under(pixels, np.full(pixels.shape[:-1], LEVEL_MM))
        for _ in range(3):
            heights = sample(self._heights, (points[..., :2] + 100) / CELL)
            points = lens.point_under(pixels, heights)
        return points

    @cached_property
    def _heights(self) -> Array:
        """A smooth ground through the places, in cells that begin 100 mm outside the board."""
        cells = np.dstack(
            np.meshgrid(*(np.arange(-100, far + 100, CELL) for far in self._points[:, :2].max(axis=0)))
        )
        weights = ((((row[:, None] - self._points[:, :2]) ** 2).sum(axis=-1) + 400) ** -2.0 for row in cells)
        return np.array([row @ self._points[:, 2] / row.sum(axis=-1) for row in weights], np.float32)


def _details(table: Plan, picture: Picture, within: Array | bool = True) -> tuple[Array, Array]:
    grey = cv2.cvtColor(table.draw(picture), cv2.COLOR_BGR2GRAY)
    evenly_lit = cv2.divide(grey, cv2.GaussianBlur(grey, (0, 0), 12), scale=110)
    mask = (table.in_view & within).astype(np.uint8)
    places, details = zip(*_sifted(evenly_lit, mask), strict=True)
    return table.pixels(np.vstack(places)), np.vstack(details)


def _sifted(grey: Picture, mask: Array) -> Iterator[tuple[Array, Array]]:
    """Return positions and descriptors, a tile at a time: SIFT takes some 200 bytes for each pixel."""
    yield np.empty((0, 2)), np.empty((0, 128), np.float32)
    sift = cv2.SIFT.create(contrastThreshold=0.05)
    for top, left in product(*(range(0, side, TILE) for side in grey.shape)):
        own = np.zeros_like(mask)
        own[top : top + TILE, left : left + TILE] = mask[top : top + TILE, left : left + TILE]
        corner = max(left - OVERLAP, 0), max(top - OVERLAP, 0)
        tile = np.s_[corner[1] : top + TILE + OVERLAP, corner[0] : left + TILE + OVERLAP]
        places, details = sift.detectAndCompute(grey[tile], own[tile]) if own.any() else ((), None)
        if details is not None:
            yield np.add([place.pt for place in places], corner), details
