"""Reading one settled picture: pawns, marbles, and whether a hand is in the way."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.comparison import PX_PER_MM, BareBoard, Difference
from calibration.layout import JEWEL_RADIUS_MM, MARBLE_RADIUS_MM
from calibration.model import Calibration
from calibration.teaching import tone_of
from companion.vision.sighting import Gaze, PawnSighting, Sighting
from companion.vision.silhouettes import HALF, Patch

REACH = HALF + round(12 * PX_PER_MM)  # half the side of the square examined round a blob
SMALLEST_BLOB_MM2 = 25
PAWN_MM2 = 220
BLOBS_PER_COLOUR = 8
FOOT_ERROR_MM = 7.0
POSE_LEAD = 0.06  # how much better one outline must fit than the other for the pose to be told
GOOD_OVERLAP = 0.6
USUAL_MARBLE = (25.0, 45.0, 200.0)  # for a box that has lost them all
TONE_WEIGHTS = np.array([0.35, 1, 1])  # lightness varies with every slope
ROUND = 0.72  # the overlap with a disc from which a blob may be a marble


@dataclass(frozen=True)
class _Blob:
    patch: Patch
    corner: Array
    tone: Array


@dataclass(frozen=True)
class Reading:
    sighting: Sighting
    difference: Difference | None = None  # None when the board could not be made out
    feet: Mapping[str, Array] = field(default_factory=dict)  # of the standing pawns, on the plan


class Reader:
    def __init__(self, calibration: Calibration, board: BareBoard | None = None) -> None:
        self.calibration = calibration
        self.board = board or BareBoard(calibration)
        plan, tones = self.board.plan, self.board.tones
        points = calibration.points
        self._centres = plan.locate(points)
        self._leans = plan.leans(points)
        self._radii = np.array([target.radius_mm for target in calibration.places.values()])
        self._pawns = {name: tone_of(colour) for name, colour in calibration.pawns.items()}

        perches = {name: plan.locate(point) for name, point in calibration.perches.items()}
        self._perches = {name: self._disc(at, 0.7 * MARBLE_RADIUS_MM) for name, at in perches.items()}
        on_perches = [tones[disc] for disc in self._perches.values()]
        self._marble = np.median(np.vstack(on_perches), axis=0) if on_perches else tone_of(USUAL_MARBLE)
        jewel = [plan.locate(calibration.jewel)] if calibration.jewel else []
        self._jewel = [np.median(tones[self._disc(at, 0.6 * JEWEL_RADIUS_MM)], axis=0) for at in jewel]
        # The ground under the marbles and the jewel has never been seen, and may be any colour.
        self._known = np.full(tones.shape[:2], 1, np.uint8)
        for at in (*perches.values(), *jewel):
            self._known[self._disc(at, MARBLE_RADIUS_MM + 1)] = 0

    def read(self, picture: Picture, time: float = 0.0) -> Reading:
        calibration, difference = self.calibration, self.board.compare(picture)
        if difference is None:
            return Reading(Sighting(time, calibration.version, Gaze.LOST))
        *pawn_blobs, marble_blobs = (
            list(self._blobs(map_, difference)) for map_ in self._colour_maps(difference)
        )
        found = {name: self._pawn(name, blobs) for name, blobs in zip(self._pawns, pawn_blobs, strict=True)}
        sighting = Sighting(
            time,
            calibration.version,
            Gaze.HAND if difference.hand.any() else Gaze.STILL,
            pawns={name: pawn for name, (pawn, _) in found.items()},
            marbles={name: self._on_perch(difference, disc) for name, disc in self._perches.items()},
            loose_marbles=sum(map(self._is_marble, marble_blobs)),
            watched=frozenset(calibration.places) - calibration.hidden,
        )
        return Reading(
            sighting, difference, {name: at for name, (pawn, at) in found.items() if pawn.standing}
        )

    def _colour_maps(self, difference: Difference) -> Iterator[Array]:
        """How much each changed pixel looks like each pawn, and lastly like a marble."""
        where = np.nonzero(difference.changed > 0)
        seen = difference.tones[where]
        likeness = np.array([_likeness(seen, tone) for tone in (*self._pawns.values(), self._marble)])
        likeness[:-1] *= likeness[:-1] >= likeness[:-1].max(axis=0, initial=0)  # a pixel belongs to one pawn
        for row in likeness:
            picture = np.zeros_like(difference.changed)
            picture[where] = np.clip(2.5 * row - 0.25, 0, 1) * difference.changed[where]
            yield picture

    def _blobs(self, likeness: Array, difference: Difference) -> Iterator[_Blob]:
        solid = cv2.morphologyEx(
            (likeness > 0.4).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8)
        )
        outlines, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        for outline in sorted(filter(_is_candidate, outlines), key=_unlike_a_pawn)[:BLOBS_PER_COLOUR]:
            x, y, width, height = cv2.boundingRect(outline)
            middle, size = (x + width // 2, y + height // 2), (2 * REACH + 1,) * 2
            corner, inside = np.subtract(middle, REACH), np.zeros(size, np.uint8)
            cv2.drawContours(inside, [outline - corner], 0, (1,), -1)
            known = cv2.getRectSubPix(self._known, size, middle)
            if np.count_nonzero(inside * known) >= SMALLEST_BLOB_MM2 * PX_PER_MM**2:
                filled = np.maximum(cv2.getRectSubPix(likeness, size, middle), 0.7) * inside
                box = np.s_[y : y + height, x : x + width]
                tone = np.median(difference.tones[box][likeness[box] > 0.4], axis=0)
                yield _Blob(Patch(filled, known > 0), corner, tone)

    def _pawn(self, name: str, blobs: list[_Blob]) -> tuple[PawnSighting, Array]:
        tone, scores, standing = self._pawns[name], np.zeros(len(self._centres)), None
        foot = np.zeros(2)
        for blob in blobs:
            nearest = np.linalg.norm(self._centres - blob.corner - REACH, axis=1).argmin()
            upright, fallen = blob.patch.standing(self._leans[nearest]), blob.patch.lying()
            match = max(upright, fallen, key=lambda match: match.overlap)
            if self._is_marble(blob, match.overlap) or self._is_jewel(blob, match.overlap, tone):
                continue
            credit = min(1.0, match.overlap / GOOD_OVERLAP) ** 2 * _likeness(blob.tone, tone)
            gaps = np.linalg.norm(self._centres - blob.corner - match.at, axis=1) / PX_PER_MM
            here = credit * np.exp(-((np.maximum(gaps - 0.45 * self._radii, 0) / FOOT_ERROR_MM) ** 2) / 2)
            if here.max() > scores.max():
                foot = blob.corner + match.at
                standing = match is upright if abs(upright.overlap - fallen.overlap) > POSE_LEAD else None
            scores = np.maximum(scores, here)
        named = zip(self.calibration.places, scores.tolist(), strict=True)
        return PawnSighting(
            {place: round(score, 3) for place, score in named if score > 0.02}, standing
        ), foot

    def _is_marble(self, blob: _Blob, pawn_overlap: float = 0.0) -> bool:
        if _likeness(blob.tone, self._marble) < 0.6:
            return False
        return blob.patch.ball(MARBLE_RADIUS_MM).overlap > max(ROUND, pawn_overlap)

    def _is_jewel(self, blob: _Blob, pawn_overlap: float, pawn: Array) -> bool:
        """From above the jewel is as round as a pawn, and red, so only a closer look at the colour tells."""

        def gap(tone: Array) -> float:
            return float(np.linalg.norm((blob.tone - tone) * TONE_WEIGHTS))

        if all(gap(jewel) > gap(pawn) for jewel in self._jewel):
            return False
        return blob.patch.ball(JEWEL_RADIUS_MM).overlap > pawn_overlap - 0.05

    def _disc(self, centre: Array, radius_mm: float) -> tuple[Array, ...]:
        """The rows and columns of a round patch of the plan."""
        mask = np.zeros(self.board.plan.size[::-1], np.uint8)
        cv2.circle(mask, np.rint(centre).astype(int).tolist(), round(radius_mm * PX_PER_MM), (1,), -1)
        left, top, width, height = cv2.boundingRect(mask)
        rows, columns = np.nonzero(mask[top : top + height, left : left + width])
        return rows + top, columns + left

    def _on_perch(self, difference: Difference, disc: tuple[Array, ...]) -> bool | None:
        if not len(disc[0]) or difference.hand[disc].any() or not difference.in_view[disc].all():
            return None
        # Under another lamp the marble itself looks changed; the lava on a perch is red only in streaks.
        all_red = (_likeness(difference.tones[disc], self._marble) > 0.5).mean() > 0.85
        return bool(difference.changed[disc].mean() < 0.4 or all_red)


def _is_candidate(outline: Array) -> bool:
    return SMALLEST_BLOB_MM2 < cv2.contourArea(outline) / PX_PER_MM**2 < 4 * PAWN_MM2


def _unlike_a_pawn(outline: Array) -> float:
    return abs(math.log(cv2.contourArea(outline) / PX_PER_MM**2 / PAWN_MM2))


def _likeness(tones: Array, tone: Array) -> Array:
    """Strict about hue, lenient about its strength, and blind to lightness: shade and shine change those."""
    tints, tint = tones[..., 1:], tone[1:]
    strength = max(float(np.linalg.norm(tint)), 1e-3)
    along = (tints @ tint / strength - strength) / (0.08 + 0.3 * strength)
    across = tints @ [-tint[1], tint[0]] / strength / (0.07 + 0.08 * strength)
    return np.asarray(np.exp(-(along**2 + across**2) / 2))
