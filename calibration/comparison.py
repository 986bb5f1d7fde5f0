"""What differs between a picture and the bare board, once a nudge and a change of light are taken out."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration import CalibrationError, Problem
from calibration.arrays import Array, Picture
from calibration.model import Calibration
from calibration.plan import Plan

PX_PER_MM = 1.5
MARGIN_MM = 36  # round the outermost places: room for a pawn that leans or lies
LIGHT_CELL = 8  # light is estimated once in every 8 x 8 pixels...
LIGHT_WINDOW = 15  # ...as a median over this many cells, which is wider than four pawns together
DARK_FLOOR = 10  # added before taking logarithms, so that noise in the shadows is not taken for colour
SHADE_FADES = 0.3
SHORE_MM = 12  # beyond the outermost places; farther out are steep cliffs, and tablecloth
HAND_AREA_MM2 = 1500

_LOG = np.log(np.arange(256, dtype=np.float32) + DARK_FLOOR)
# From log(blue, green, red) to lightness, red against green, and yellow against blue.
_OPPONENT = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -0.71, 0.71], [-0.82, 0.41, 0.41]], np.float32)


@dataclass(frozen=True)
class Difference:
    """Pictures here are plans, lined up with the bare board and under its light."""

    picture: Picture
    tones: Array
    changed: Array  # 0 to 1
    hand: Array  # a mask
    in_view: Array  # a mask
    nudge_mm: float


def tones_of(picture: Picture) -> Array:
    """Lightness and two axes of colour, on a scale where shade changes the first alone."""
    return cv2.transform(cv2.LUT(picture, _LOG), _OPPONENT)


class BareBoard:
    def __init__(self, calibration: Calibration) -> None:
        self._size = calibration.lens.size
        level = Plan.level_of(calibration.lens, calibration.points)
        self.plan = Plan(
            calibration.lens, level.min(axis=0) - MARGIN_MM, level.max(axis=0) + MARGIN_MM, PX_PER_MM
        )
        self._in_view = self.plan.in_view.astype(np.uint8)
        # Only the island may show a nudge: a patterned tablecloth stays behind when the board moves.
        island = cv2.convexHull(self.plan.locate(calibration.points).astype(np.int32))
        on_island = cv2.fillConvexPoly(np.zeros_like(self._in_view), island, (1,))
        self._island = cv2.polylines(on_island.copy(), [island], True, (1,), round(2 * SHORE_MM * PX_PER_MM))
        self._on_island = (on_island * self._in_view)[::2, ::2].copy()
        self._adopt(_smoothed(self.plan.draw(calibration.bare_board)))

    def refresh(self, difference: Difference, empty: Array) -> None:
        """Take a newer look for the ground within the mask `empty`, so that new shadows stop counting."""
        self._adopt(np.where((empty & difference.in_view)[..., None], difference.picture, self.picture))

    def _adopt(self, picture: Picture) -> None:
        self.picture = picture
        self.tones = tones_of(picture)
        self._strength = np.linalg.norm(self.tones[..., 1:], axis=2)
        self._coarse = _coarse_logs(picture)
        near = np.ones((3, 3), np.uint8)  # forgives a pixel of misalignment at every edge
        self._lowest, self._highest = cv2.erode(self.tones, near), cv2.dilate(self.tones, near)
        self._texture = texture_of(picture)
        self._landmarks = cv2.goodFeaturesToTrack(self._texture, 150, 0.02, 18, mask=self._on_island)

    def compare(self, picture: Picture) -> Difference | None:
        """None when the board is not where it was, or cannot be made out."""
        if picture.shape[1::-1] != self._size:
            width, height = self._size
            raise CalibrationError(
                Problem.PICTURE,
                f"the picture is {picture.shape[1]} x {picture.shape[0]}, "
                f"but the calibration was made at {width} x {height}",
            )
        seen, in_view = _smoothed(self.plan.draw(picture)), self._in_view
        nudge = self._nudge(texture_of(seen))
        if nudge is None:
            return None
        moved = cv2.perspectiveTransform(self._landmarks * 2, nudge) - self._landmarks * 2
        nudge_px = float(np.linalg.norm(moved, axis=-1).max())
        if nudge_px > 0.7:
            plan = self.plan.nudged(nudge)
            seen, in_view = _smoothed(plan.draw(picture)), in_view & plan.in_view
        ratios = self._coarse - _coarse_logs(seen)
        hand = self._hand(seen, ratios, in_view)
        relit = self._relit(seen, ratios)
        tones = tones_of(relit)
        changed = self._changed(tones) * (in_view & ~hand)
        return Difference(relit, tones, changed, hand, in_view > 0, nudge_px / PX_PER_MM)

    def _changed(self, tones: Array) -> Array:
        lightness, red, yellow = cv2.split(tones - cv2.min(cv2.max(tones, self._lowest), self._highest))
        shade = abs(lightness)
        # A moved lamp alters lightness a lot, and the dark floor then weakens a strong colour a little.
        change = (
            cv2.magnitude(red, yellow)
            - SHADE_FADES * shade * self._strength
            + 0.3 * np.maximum(shade - 0.8, 0)
        )
        return np.asarray(np.clip(change / 0.08 - 0.8, 0, 1))

    def _nudge(self, texture: Array) -> Array | None:
        if self._landmarks is None or len(self._landmarks) < 20:
            return None
        found, tracked, _ = cv2.calcOpticalFlowPyrLK(
            self._texture, texture, self._landmarks, self._landmarks.copy(), winSize=(15, 15), maxLevel=3
        )
        kept = tracked.ravel() == 1
        if kept.sum() < 20:
            return None
        nudge, agreeing = cv2.findHomography(self._landmarks[kept] * 2, found[kept] * 2, cv2.RANSAC, 1.5)
        return nudge if nudge is not None and agreeing.sum() >= len(self._landmarks) / 3 else None

    def _relit(self, seen: Picture, ratios: Array) -> Picture:
        packed = np.clip(128 + 40 * ratios, 0, 255).astype(np.uint8)  # wide medians take only 8 bits
        smooth = cv2.blur((cv2.medianBlur(packed, LIGHT_WINDOW).astype(np.float32) - 128) / 40, (3, 3))
        return cv2.multiply(seen, cv2.resize(np.exp(smooth), self.plan.size), dtype=cv2.CV_8U)

    def _hand(self, seen: Picture, ratios: Array, in_view: Array) -> Array:
        """Something large that reaches in from the edge and hides the board's pattern, as no shadow does."""
        cells = ratios.shape[1::-1]

        def local(values: Array) -> Array:
            return cv2.blur(cv2.resize(values, cells, interpolation=cv2.INTER_AREA), (3, 3))

        before, now = (texture.astype(np.float32) - 128 for texture in (self._texture, texture_of(seen)))
        pattern = local(before * before)
        kept = local(before * now) / np.sqrt((pattern + 4) * (local(now * now) + 4))
        tint = cv2.transform(ratios - np.median(ratios, axis=(0, 1)), _OPPONENT[1:])
        hidden = ((pattern > 40) & (kept < 0.3)) | ((np.linalg.norm(tint, axis=2) > 0.2) & (kept < 0.5))
        visible = cv2.resize(in_view * self._island, cells, interpolation=cv2.INTER_NEAREST)
        solid = cv2.morphologyEx(
            hidden.astype(np.uint8) & visible, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)
        )
        solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        count, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
        inner = cv2.erode(visible, np.ones((5, 5), np.uint8), borderValue=(0,))
        large = stats[:, cv2.CC_STAT_AREA] * (LIGHT_CELL / PX_PER_MM) ** 2 > HAND_AREA_MM2
        hands = [label for label in range(1, count) if large[label] and (labels[inner == 0] == label).any()]
        mask = cv2.dilate(np.isin(labels, hands).astype(np.uint8), np.ones((3, 3), np.uint8))
        return cv2.resize(mask, self.plan.size, interpolation=cv2.INTER_NEAREST) > 0


def _smoothed(picture: Picture) -> Picture:
    return cv2.GaussianBlur(picture, (3, 3), 0.7)


def _coarse_logs(picture: Picture) -> Array:
    coarse = cv2.resize(picture, None, fx=1 / LIGHT_CELL, fy=1 / LIGHT_CELL, interpolation=cv2.INTER_AREA)
    return np.log(coarse.astype(np.float32) + 1)


def texture_of(picture: Picture) -> Array:
    """The fine pattern at half size, the same under any light. Mid-grey where there is none."""
    grey = cv2.resize(
        cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA
    )
    return cv2.divide(grey, cv2.blur(grey, (13, 13)), scale=128)
