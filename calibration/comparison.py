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
HAND_AREA_MM2, FINGERS_MM2 = 1500, 450
SURROUNDINGS_CHANGED = 0.15
NOISE = 3  # grey levels

_LOG = np.log(np.arange(256, dtype=np.float32) + DARK_FLOOR)
# From log(blue, green, red) to lightness, red against green, and yellow against blue.
_OPPONENT = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -0.71, 0.71], [-0.82, 0.41, 0.41]], np.float32)


@dataclass(frozen=True)
class Difference:
    """Pictures here are plans, lined up with the bare board and under its light."""

    plan: Plan  # the one that lined this picture up
    picture: Picture
    changed: Array  # 0 to 1
    hand: Array  # a mask
    in_view: Array  # a mask
    nudge_mm: float

    def tones_at(self, where: tuple[Array, ...]) -> Array:
        return _tones_of_pixels(self.picture[where])


def tones_of(picture: Picture) -> Array:
    """Lightness and two axes of colour, on a scale where shade changes the first alone."""
    return cv2.transform(cv2.LUT(picture, _LOG), _OPPONENT)


def _tones_of_pixels(pixels: Array) -> Array:
    return np.asarray(_LOG[pixels] @ _OPPONENT.T)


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
        self.island = cv2.polylines(on_island.copy(), [island], True, (1,), round(2 * SHORE_MM * PX_PER_MM))
        self._on_island = (on_island * self._in_view)[::2, ::2].copy()
        self._adopt(_smoothed(self.plan.draw(calibration.bare_board)))

    def tones_at(self, where: tuple[Array, ...]) -> Array:
        return _tones_of_pixels(self.picture[where])

    def refresh(self, difference: Difference, empty: Array) -> None:
        """Take a newer look for the ground within the mask `empty`, so that new shadows stop counting."""
        self._adopt(np.where((empty & difference.in_view)[..., None], difference.picture, self.picture))

    def _adopt(self, picture: Picture) -> None:
        self.picture = picture
        tones = tones_of(picture)
        self._strength = cv2.magnitude(tones[..., 1], tones[..., 2]).astype(np.float16)
        self._coarse = _coarse_logs(picture)
        near = np.ones((3, 3), np.uint8)  # forgives a pixel of misalignment at every edge
        self._lowest, self._highest = (
            limit(tones, near).astype(np.float16) for limit in (cv2.erode, cv2.dilate)
        )
        self._darkest, self._lightest = cv2.erode(picture, near), cv2.dilate(picture, near)
        self._texture = texture_of(picture)
        self._pattern: Array | None = None  # its strength, once a hand has been looked for
        self._landmarks = cv2.goodFeaturesToTrack(self._texture, 100, 0.02, 22, mask=self._on_island)

    def compare(self, picture: Picture, plan: Plan | None = None) -> Difference | None:
        """None when the board is gone, or cannot be made out. An earlier difference's `plan` saves time."""
        if picture.shape[1::-1] != self._size:
            width, height = self._size
            raise CalibrationError(
                Problem.PICTURE,
                f"the picture is {picture.shape[1]} x {picture.shape[0]}, "
                f"but the calibration was made at {width} x {height}",
            )
        plan = plan or self.plan
        seen = _smoothed(plan.draw(picture))
        texture = texture_of(seen)
        nudge = self._nudge(texture)
        if nudge is None:
            return None
        if self._reach_px(nudge) > 0.7:
            plan = plan.nudged(nudge)
            seen = _smoothed(plan.draw(picture))
            texture = texture_of(seen)
        in_view = self.plan.in_view & plan.in_view
        ratios = self._coarse - _coarse_logs(seen)
        hand = self._hand(texture, ratios, in_view)
        relit = self._relit(seen, ratios)
        changed = self._changed(relit, in_view & ~hand)
        return Difference(plan, relit, changed, hand, in_view, self._reach_px(plan.nudge) / PX_PER_MM)

    def _changed(self, picture: Picture, visible: Array) -> Array:
        # Most of the picture is ruled out in whole grey levels, which is far cheaper than in tones.
        beyond = cv2.max(cv2.subtract(picture, self._lightest), cv2.subtract(self._darkest, picture))
        suspects = np.flatnonzero((cv2.inRange(beyond, np.zeros(3), np.full(3, float(NOISE))) == 0) & visible)

        def pick(values: Array) -> Array:
            return values.reshape(visible.size, -1).take(suspects, axis=0)

        tones = _tones_of_pixels(pick(picture))
        lightness, red, yellow = (tones - np.clip(tones, pick(self._lowest), pick(self._highest))).T
        shade = abs(lightness)
        # A moved lamp alters lightness a lot, and the dark floor then weakens a strong colour a little.
        faded = SHADE_FADES * shade * pick(self._strength)[:, 0]
        change = np.sqrt(red**2 + yellow**2) - faded + 0.3 * np.maximum(shade - 0.8, 0)
        changed = np.zeros(visible.shape, np.float32)
        changed.ravel()[suspects] = np.clip(change / 0.08 - 0.8, 0, 1)
        return changed

    def _reach_px(self, nudge: Array) -> float:
        moved = cv2.perspectiveTransform(self._landmarks * 2, nudge) - self._landmarks * 2
        return float(np.linalg.norm(moved, axis=-1).max())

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
        step = float(np.exp(smooth.max())) / 255
        gains = np.rint(np.exp(smooth) / step).astype(np.uint8)
        return cv2.multiply(seen, cv2.resize(gains, self.plan.size), scale=step)

    def _hand(self, texture: Array, ratios: Array, in_view: Array) -> Array:
        """Something large that reaches in from the edge and hides the board's pattern, as no shadow does."""
        cells = ratios.shape[1::-1]

        def local(values: Array) -> Array:
            return cv2.blur(cv2.resize(values, cells, interpolation=cv2.INTER_AREA), (3, 3))

        before, now = (np.subtract(fine, 128, dtype=np.float32) for fine in (self._texture, texture))
        if self._pattern is None:
            self._pattern = local(before * before)
        pattern = self._pattern
        kept = local(before * now) / np.sqrt((pattern + 4) * (local(now * now) + 4))
        tint = cv2.transform(ratios - np.median(ratios, axis=(0, 1)), _OPPONENT[1:])
        hidden = ((pattern > 40) & (kept < 0.3)) | ((np.linalg.norm(tint, axis=2) > 0.2) & (kept < 0.5))
        seen: Array = cv2.resize(in_view.view(np.uint8), cells, interpolation=cv2.INTER_NEAREST)
        island = seen & cv2.resize(self.island, cells, interpolation=cv2.INTER_NEAREST)
        # Fingers are small, so the arm behind them counts too, unless all the surroundings have changed.
        heeded = seen if cv2.mean(hidden.view(np.uint8), seen - island)[0] < SURROUNDINGS_CHANGED else island
        solid: Array = cv2.morphologyEx(
            hidden.view(np.uint8) & heeded, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)
        )
        solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        count, labels = cv2.connectedComponents(solid)
        inner = cv2.erode(heeded, np.ones((5, 5), np.uint8), borderValue=(0,))
        whole, on_island, at_edge = (
            np.bincount(labels[where > 0], minlength=count) * (LIGHT_CELL / PX_PER_MM) ** 2
            for where in (solid, solid & island, solid > inner)
        )
        hands = np.flatnonzero((whole > HAND_AREA_MM2) & (on_island > FINGERS_MM2) & (at_edge > 0)).tolist()
        if not hands:
            return np.zeros_like(in_view)
        mask = cv2.dilate(np.isin(labels, hands).astype(np.uint8), np.ones((3, 3), np.uint8))
        return cv2.resize(mask, self.plan.size, interpolation=cv2.INTER_NEAREST) > 0


def shrunk(picture: Picture, factor: int) -> Picture:
    """By a power of two. Halving again and again is far quicker than one step."""
    for _ in range(factor.bit_length() - 1):
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return picture


def _smoothed(picture: Picture) -> Picture:
    return cv2.GaussianBlur(picture, (3, 3), 0.7)


def _coarse_logs(picture: Picture) -> Array:
    coarse = shrunk(picture, LIGHT_CELL)
    return np.log(coarse.astype(np.float32) + 1)


def texture_of(picture: Picture) -> Array:
    """The fine pattern at half size, the same under any light. Mid-grey where there is none."""
    grey = shrunk(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), 2)
    return cv2.divide(grey, cv2.blur(grey, (13, 13)), scale=128)
