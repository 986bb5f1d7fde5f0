"""Reading one settled picture: pawns, marbles, and whether a hand is in the way."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.comparison import PX_PER_MM, BareBoard, Difference
from calibration.layout import JEWEL_RADIUS_MM, MARBLE_RADIUS_MM
from calibration.model import Calibration
from calibration.teaching import tone_of
from companion.vision.blobs import Blob, find_blobs, likeness
from companion.vision.sighting import Gaze, Outline, PawnSighting, Sighting

FOOT_ERROR_MM = 7.0
POSE_LEAD = 0.06  # how much better one outline must fit than the other for the pose to be told
GOOD_OVERLAP = 0.6
USUAL_MARBLE = (25.0, 45.0, 200.0)  # for a box that has lost them all
TONE_WEIGHTS = np.array([0.35, 1, 1])  # lightness varies with every slope
ROUND = 0.72  # the overlap with a disc from which a blob may be a marble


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
        pawn_blobs = find_blobs(difference, list(self._pawns.values()), self._known)
        (marble_blobs,) = find_blobs(difference, [self._marble], self._known)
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
        feet = {name: foot for name, (_, foot) in found.items() if foot is not None}
        return Reading(sighting, difference, feet)

    def _pawn(self, name: str, blobs: list[Blob]) -> tuple[PawnSighting, Array | None]:
        """What is seen of one pawn, and where its foot is if it stands."""
        tone, scores = self._pawns[name], np.zeros(len(self._centres))
        likeliest, foot = PawnSighting(), None
        for blob in blobs:
            nearest = np.linalg.norm(self._centres - blob.middle, axis=1).argmin()
            upright, fallen = blob.patch.standing(self._leans[nearest]), blob.patch.lying()
            match = max(upright, fallen, key=lambda match: match.overlap)
            if self._is_marble(blob, match.overlap) or self._is_jewel(blob, match.overlap, tone):
                continue
            credit = min(1.0, match.overlap / GOOD_OVERLAP) ** 2 * likeness(blob.tone, tone)
            gaps = np.linalg.norm(self._centres - blob.corner - match.at, axis=1) / PX_PER_MM
            here = credit * np.exp(-((np.maximum(gaps - 0.45 * self._radii, 0) / FOOT_ERROR_MM) ** 2) / 2)
            if here.max() > scores.max():
                standing = match is upright if abs(upright.overlap - fallen.overlap) > POSE_LEAD else None
                likeliest = PawnSighting(standing=standing, outline=_outline(blob))
                foot = blob.corner + match.at if standing else None
            scores = np.maximum(scores, here)
        named = zip(self.calibration.places, scores.round(3).tolist(), strict=True)
        return replace(likeliest, scores={place: score for place, score in named if score > 0.02}), foot

    def _is_marble(self, blob: Blob, pawn_overlap: float = 0.0) -> bool:
        if likeness(blob.tone, self._marble) < 0.6:
            return False
        return blob.patch.ball(MARBLE_RADIUS_MM).overlap > max(ROUND, pawn_overlap)

    def _is_jewel(self, blob: Blob, pawn_overlap: float, pawn: Array) -> bool:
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
        all_red = (likeness(difference.tones[disc], self._marble) > 0.5).mean() > 0.85
        return bool(difference.changed[disc].mean() < 0.4 or all_red)


def _outline(blob: Blob) -> Outline:
    moments = cv2.moments(blob.patch.likeness)
    east, south = blob.middle / PX_PER_MM
    spread = math.sqrt((moments["mu20"] + moments["mu02"]) / moments["m00"]) / PX_PER_MM
    return Outline(float(east), float(south), spread)
