"""Which outline explains a patch of colour: a standing pawn, a lying one, or a ball."""

from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.comparison import PX_PER_MM
from calibration.layout import PAWN_BASE_RADIUS_MM, PAWN_HEIGHT_MM

HALF = round(24 * PX_PER_MM)  # of a template's side
BODY_RADIUS_MM = 4.6
HEADINGS = 12
HOPELESS = 0.12
UNKNOWN_WEIGHT = 0.35  # of a pixel whose bare colour is not known, whether it counts for or against


@dataclass(frozen=True)
class Match:
    overlap: float  # intersection over union
    at: Array  # the foot of a standing pawn; otherwise the middle


@dataclass(frozen=True)
class Patch:
    likeness: Array  # how much each pixel looks like the colour sought
    known: Array  # a mask of where the bare board's colour is known

    def standing(self, lean: Array) -> Match:
        """`lean` is how far the picture shifts for each millimetre of height, in pixels."""
        head = lean * (PAWN_HEIGHT_MM - BODY_RADIUS_MM)
        template = _rod(-head / 2, head / 2, BODY_RADIUS_MM) | _rod(-head / 2, -head / 2, PAWN_BASE_RADIUS_MM)
        match = self._best(template)
        return Match(match.overlap, match.at - head / 2)

    def lying(self, rival: float = 0.0) -> Match:
        """No care is taken over a fit that is far below the `rival` overlap."""
        moments = cv2.moments(self.likeness)
        heading = np.arctan2(2 * moments["mu11"], moments["mu20"] - moments["mu02"]) / 2
        nearest = round(heading / np.pi * HEADINGS)
        first = self._best(_lying_template(nearest % HEADINGS))
        turns = (-1, 1) if first.overlap > rival - HOPELESS else ()
        others = (self._best(_lying_template((nearest + turn) % HEADINGS)) for turn in turns)
        return max([first, *others], key=lambda match: match.overlap)

    def ball(self, radius_mm: float) -> Match:
        """Blur changes a patch's size a little, so the radius gives a little too."""
        as_seen = np.sqrt(self.likeness.sum() / np.pi) / PX_PER_MM
        return self._best(_rod(np.zeros(2), np.zeros(2), np.clip(as_seen, radius_mm - 0.7, radius_mm + 1.5)))

    @cached_property
    def _weights(self) -> Array:
        return np.where(self.known, 1, UNKNOWN_WEIGHT).astype(np.float32)

    @cached_property
    def _evidence(self) -> tuple[Array, float]:
        evidence = self.likeness * self._weights
        return evidence, float(evidence.sum())

    def _best(self, outline: Array) -> Match:
        left, top, width, height = cv2.boundingRect(outline)  # its empty margins would only cost time
        template = outline[top : top + height, left : left + width].astype(np.float32)
        play = len(self.likeness) - len(outline)
        swept = np.s_[top : top + height + play, left : left + width + play]
        evidence, total = self._evidence
        shared = cv2.matchTemplate(evidence[swept], template, cv2.TM_CCORR)
        known = self.known[swept].all()
        covered = template.sum() if known else cv2.matchTemplate(self._weights[swept], template, cv2.TM_CCORR)
        _, overlap, _, corner = cv2.minMaxLoc(shared / (total + covered - shared))
        return Match(overlap, np.add(corner, HALF))


@cache
def _lying_template(heading: int) -> Array:
    angle = np.pi * heading / HEADINGS
    end = (PAWN_HEIGHT_MM / 2 - BODY_RADIUS_MM) * PX_PER_MM * np.array([np.cos(angle), np.sin(angle)])
    return _rod(-end, end, BODY_RADIUS_MM)


def _rod(one: Array, other: Array, radius_mm: float) -> Array:
    template = np.zeros((2 * HALF + 1,) * 2, np.uint8)
    start, end = np.rint(np.array([one, other]) + HALF).astype(int).tolist()
    cv2.line(template, start, end, (1,), round(2 * radius_mm * PX_PER_MM) - 1)
    return template
