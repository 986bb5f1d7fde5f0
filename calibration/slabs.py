"""How well a stretch of trail would fit if it were shifted a little on the plan.

Nothing is compared with a stored picture. A slab is a smooth greyish patch inside an outline, and the
board file says which of two neighbours is the lighter.
"""

from itertools import compress

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.layout import Layout

REACH = 40  # the largest shift tried, in the plan's pixels, which are millimetres here
USUAL_TINT = (0.1, -0.02)  # log(blue / green) and log(red / green) of a slab in neutral light
# Distances in tint from the usual slab: under the first is a slab, and over the second it is covered.
# Raising them forgives uneven light, and takes more things for slabs.
SAME_GREY, COVERED = 0.3, 0.36
# A slab is odd if its tint is this far from its neighbours', and so many times further than is usual.
# Raising them hides fewer places, and misses more ridges.
ODD, ODD_TIMES_USUAL = 0.13, 10
UNDER_CLUTTER = 2.2  # about what a slab in plain view scores
FORGIVEN = 5  # covered slabs: four pawns and one more
HALF_WIDTH_MM = 8
NEIGHBOURHOOD = 14  # pairs of slabs


class Slabs:
    """The trails as one picture shows them."""

    def __init__(self, layout: Layout, plan: Picture, in_view: Array) -> None:
        self.indices = [index for index, place in enumerate(layout.places) if place.shade]
        index_of = {layout.places[index].id: index for index in self.indices}
        self._dark = {index: layout.places[index].shade == "dark" for index in self.indices}
        self._links = [(index_of[a], index_of[b]) for a, b in layout.links if a in index_of and b in index_of]
        self._in_view = cv2.erode(in_view.astype(np.float32), np.ones((9, 9), np.uint8))

        logs = np.log(plan.astype(np.float32) + 8)
        self._vividness = logs.max(axis=2) - logs.min(axis=2)
        lightness = logs.mean(axis=2)
        self._lightness = cv2.GaussianBlur(lightness, (0, 0), 2)
        self._tint = cv2.GaussianBlur(logs[..., [0, 2]] - logs[..., [1]], (0, 0), 2)
        del logs  # this is the peak of a game's memory
        lines = cv2.morphologyEx(lightness, cv2.MORPH_BLACKHAT, np.ones((5, 5), np.uint8))
        slope = cv2.magnitude(cv2.Sobel(lightness, -1, 1, 0), cv2.Sobel(lightness, -1, 0, 1)) / 8
        edges = np.tanh(4 * lines + 5 * slope)
        self._edges = cv2.GaussianBlur(edges, (0, 0), 1.5)
        self._roughness = cv2.GaussianBlur(edges, (0, 0), 2.5)

    def scores(self, at: Array, *, tint_known: bool, cluttered: bool) -> dict[int, Array]:
        """Score every shift of each slab, from the slab itself and its links to its neighbours.

        On a `cluttered` board a slab may be under anything small and vivid, and need not dodge it.
        """
        greyness = {dark: self._greyness(at, dark, tint_known) for dark in (False, True)}
        seen = {index: _around(self._in_view, at[index]) for index in self.indices}
        scores = {
            index: seen[index]
            * (1.5 * _around(greyness[dark], at[index]) + 2 * (0.4 - _around(self._roughness, at[index])))
            for index, dark in self._dark.items()
        }
        for one, other in self._links:
            shared = seen[one] * seen[other] * self._link_score(at, one, other) / 2
            scores[one] += shared
            scores[other] += shared
        if cluttered:
            clutter = _small_and_vivid(self._vividness)
            for index, score in scores.items():
                score += _around(clutter, at[index]) * (UNDER_CLUTTER - score).clip(0)
        return scores

    def neighbours(self, index: int) -> list[int]:
        return [a + b - index for a, b in self._links if index in (a, b)]

    def agreement(self, at: Array) -> float:
        """Return the share of light-beside-dark pairs that are slab-grey, the light one the lighter.

        It is the mean of the whole board's share and its worst neighbourhood's, so that one trail gone
        astray is not lost among the rest. Chance gives about 0.25.
        """
        pairs = np.array(
            [(a, b) if self._dark[b] else (b, a) for a, b in self._links if self._dark[a] != self._dark[b]]
        )
        clear = _sample(self._in_view, at) > 0
        clear[self.covered(at)[:FORGIVEN]] = False
        seen = pairs[clear[pairs].all(axis=1)] if len(pairs) else pairs
        if len(seen) < max(NEIGHBOURHOOD, len(pairs) / 2):  # a glimpse proves nothing
            return 0.0
        light, dark = _sample(self._lightness, at)[seen].T
        tints = _sample(self._tint, at)[seen]
        # The warp can find light beside dark almost anywhere, but not in the same two greys throughout.
        alike = np.linalg.norm(tints - np.median(tints, axis=0), axis=-1).max(axis=1) < SAME_GREY
        borne_out = (light > dark) & alike
        middles = at[seen].mean(axis=1)
        nearest = np.linalg.norm(middles[:, None] - middles, axis=-1).argsort(axis=1)[:, :NEIGHBOURHOOD]
        return float(borne_out.mean() + borne_out[nearest].mean(axis=1).min()) / 2

    def covered(self, at: Array) -> list[int]:
        """List the slabs that are not slab-grey, worst first: the idol, a ridge or a pawn hides them."""
        tints = _sample(self._tint, at[self.indices])
        strange = np.linalg.norm(tints - np.median(tints, axis=0), axis=1)
        return [self.indices[number] for number in np.argsort(-strange) if strange[number] > COVERED]

    def odd(self, at: Array) -> list[int]:
        """Return the slabs that differ from those round them far more than this board's slabs do.

        It finds a greyish ridge over a trail, but only where the trails are evenly printed and lit.
        """
        points, dark = at[self.indices], np.array(list(self._dark.values()))
        tints = _sample(self._tint, points)
        gaps = np.where(dark[:, None] == dark, np.linalg.norm(points[:, None] - points, axis=2), np.inf)
        oddness = np.linalg.norm(tints - np.median(tints[gaps.argsort(axis=1)[:, :7]], axis=1), axis=1)
        return list(compress(self.indices, oddness > max(ODD, ODD_TIMES_USUAL * np.median(oddness))))

    def _greyness(self, at: Array, dark: bool, tint_known: bool) -> Array:
        tint, spread = np.array(USUAL_TINT), 0.22
        if tint_known:
            alike = [index for index in self.indices if self._dark[index] == dark]
            tint, spread = np.median(_sample(self._tint, at[alike]), axis=0), 0.13
        return np.asarray(
            np.exp(-((self._tint - tint.astype(np.float32)) ** 2).sum(axis=2) / (2 * spread**2)) - 0.5
        )

    def _link_score(self, at: Array, one: int, other: int) -> Array:
        step = _around(self._lightness, at[one]) - _around(self._lightness, at[other])
        if self._dark[one] == self._dark[other]:
            shades = 0.5 - np.tanh(3 * abs(step))
        else:
            shades = 1.2 * np.tanh(3 * (-step if self._dark[one] else step))
        along = at[other] - at[one]
        across = HALF_WIDTH_MM * np.array([-along[1], along[0]]) / max(np.linalg.norm(along), 1e-6)
        outline = [
            (at[one] + at[other]) / 2,
            *(at[end] + side * across for end in (one, other) for side in (-1, 1)),
        ]
        return np.asarray(
            shades + 2.5 * (np.mean([_around(self._edges, point) for point in outline], axis=0) - 0.4)
        )


def _small_and_vivid(vividness: Array) -> Array:
    """Return from 0 to 1 how much each pixel is part of something like a pawn or a counter."""
    solid = cv2.morphologyEx(
        cv2.GaussianBlur(vividness, (0, 0), 1.5), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8)
    )
    standing_out = cv2.morphologyEx(solid, cv2.MORPH_TOPHAT, np.ones((19, 19), np.uint8))
    return cv2.blur(cv2.dilate(np.clip(4 * (standing_out - 0.3), 0, 1), np.ones((5, 5), np.uint8)), (3, 3))


def _around(layer: Array, at: Array) -> Array:
    return cv2.getRectSubPix(layer, (2 * REACH + 1,) * 2, (float(at[0]), float(at[1])))


def _sample(layer: Array, at: Array) -> Array:
    x, y = np.clip(np.rint(at).astype(int), 0, np.array(layer.shape[1::-1]) - 1).T
    return np.asarray(layer[y, x])
