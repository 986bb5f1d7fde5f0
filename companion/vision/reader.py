"""Reading one settled picture: pawns, marbles, and whether a hand is in the way."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.comparison import PX_PER_MM, BareBoard, Difference
from calibration.layout import JEWEL_RADIUS_MM, MARBLE_RADIUS_MM
from calibration.model import Calibration
from calibration.teaching import tone_of
from companion.vision import silhouettes
from companion.vision.sighting import Gaze, PawnSighting, Sighting

PATCH = silhouettes.HALF + round(12 * PX_PER_MM)  # half the side of the square examined round a blob
SMALLEST_BLOB_MM2 = 25
BLOBS_PER_COLOUR = 6
FOOT_ERROR_MM = 7.0
POSE_LEAD = 0.06  # how much better one outline must fit than the other for the pose to be told
GOOD_OVERLAP = 0.6


@dataclass(frozen=True)
class _Blob:
    patch: Array  # how much each pixel looks like the colour sought
    corner: Array
    tone: Array


class Reader:
    def __init__(self, calibration: Calibration) -> None:
        self.calibration = calibration
        self.board = BareBoard(calibration)
        plan = self.board.plan
        points = np.array([target.point for target in calibration.places.values()])
        self._centres = plan.locate(points)
        self._leans = plan.locate(points + np.array([0, 0, 1])) - self._centres
        self._radii = np.array([target.radius_mm for target in calibration.places.values()])
        self._perches = {
            name: _disc(plan.locate(at), 0.7 * MARBLE_RADIUS_MM) for name, at in calibration.perches.items()
        }
        self._marble = np.median(
            np.vstack([self.board.tones[disc] for disc in self._perches.values()]), axis=0
        )
        self._jewel = np.median(self.board.tones[_disc(plan.locate(calibration.jewel), 4)], axis=0)
        self._tones = [tone_of(colour) for colour in calibration.pawns.values()]

    def read(self, picture: Picture, time: float = 0.0) -> Sighting:
        version, difference = self.calibration.version, self.board.compare(picture)
        if difference is None:
            return Sighting(time, version, Gaze.LOST)
        *pawn_maps, marble_map = self._colour_maps(difference)
        return Sighting(
            time,
            version,
            Gaze.HAND if difference.hand.any() else Gaze.STILL,
            pawns={
                name: self._pawn(_blobs(likeness, difference), tone)
                for name, tone, likeness in zip(self.calibration.pawns, self._tones, pawn_maps, strict=True)
            },
            marbles={name: self._on_perch(difference, disc) for name, disc in self._perches.items()},
            loose_marbles=sum(self._is_marble(blob) for blob in _blobs(marble_map, difference)),
        )

    def _colour_maps(self, difference: Difference) -> Iterator[Array]:
        """How much each changed pixel looks like each pawn, and lastly like a marble."""
        where = np.nonzero(difference.changed > 0)
        tints = difference.tones[where][:, 1:]
        likeness = np.array([_likeness(tints, tone[1:]) for tone in (*self._tones, self._marble)])
        likeness[:-1] *= likeness[:-1] >= likeness[:-1].max(axis=0, initial=0)  # a pixel belongs to one pawn
        for row in likeness:
            picture = np.zeros_like(difference.changed)
            picture[where] = np.clip(2.5 * row - 0.25, 0, 1) * difference.changed[where]
            yield picture

    def _pawn(self, blobs: list[_Blob], tone: Array) -> PawnSighting:
        scores, standing = np.zeros(len(self._centres)), None
        for blob in blobs:
            nearest = np.linalg.norm(self._centres - blob.corner - PATCH, axis=1).argmin()
            upright, fallen = (
                silhouettes.standing(blob.patch, self._leans[nearest]),
                silhouettes.lying(blob.patch),
            )
            match = max(upright, fallen, key=lambda match: match.overlap)
            credit = min(1.0, match.overlap / GOOD_OVERLAP) ** 2 * _likeness(blob.tone[1:], tone[1:])
            if self._is_marble(blob, match.overlap) or self._is_jewel(blob, match.overlap, tone):
                continue
            gaps = (
                np.linalg.norm(self._centres - blob.corner - match.at, axis=1) / PX_PER_MM
                - 0.45 * self._radii
            )
            here = credit * np.exp(-((np.maximum(gaps, 0) / FOOT_ERROR_MM) ** 2) / 2)
            if here.max() > scores.max():
                standing = match is upright if abs(upright.overlap - fallen.overlap) > POSE_LEAD else None
            scores = np.maximum(scores, here)
        named = zip(self.calibration.places, scores.tolist(), strict=True)
        return PawnSighting({place: round(score, 3) for place, score in named if score > 0.02}, standing)

    def _is_marble(self, blob: _Blob, pawn_overlap: float = 0.0) -> bool:
        roundness = silhouettes.ball(blob.patch, MARBLE_RADIUS_MM).overlap
        return bool(roundness > max(0.72, pawn_overlap) and _likeness(blob.tone[1:], self._marble[1:]) > 0.6)

    def _is_jewel(self, blob: _Blob, pawn_overlap: float, pawn: Array) -> bool:
        """From above the jewel is as round as a pawn, and red, so it is told by being the darker."""
        if np.linalg.norm(blob.tone - self._jewel) > np.linalg.norm(blob.tone - pawn):
            return False
        return silhouettes.ball(blob.patch, JEWEL_RADIUS_MM).overlap > pawn_overlap - 0.05

    def _on_perch(self, difference: Difference, disc: tuple[Array, Array]) -> bool | None:
        if difference.hand[disc].any():
            return None
        return bool(difference.changed[disc].mean() < 0.4)


def _likeness(tints: Array, tint: Array) -> Array:
    """Strict about hue, and lenient about strength, which shade and shine both change."""
    strength = max(float(np.linalg.norm(tint)), 1e-3)
    along, across = tints @ tint / strength, tints @ [-tint[1], tint[0]] / strength
    return np.asarray(
        np.exp(
            -(((along - strength) / (0.08 + 0.3 * strength)) ** 2 + (across / (0.07 + 0.08 * strength)) ** 2)
            / 2
        )
    )


def _blobs(likeness: Array, difference: Difference) -> list[_Blob]:
    solid = cv2.morphologyEx((likeness > 0.4).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    outlines, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    blobs = []
    for outline in sorted(outlines, key=cv2.contourArea, reverse=True)[:BLOBS_PER_COLOUR]:
        if cv2.contourArea(outline) < SMALLEST_BLOB_MM2 * PX_PER_MM**2:
            break
        x, y, width, height = cv2.boundingRect(outline)
        middle = (x + width // 2, y + height // 2)
        corner = np.subtract(middle, PATCH)
        inside = np.zeros((2 * PATCH + 1,) * 2, np.uint8)
        cv2.drawContours(inside, [outline - corner], 0, (1,), -1)
        patch = np.maximum(cv2.getRectSubPix(likeness, inside.shape, middle), 0.7) * inside
        box = np.s_[y : y + height, x : x + width]
        blobs.append(
            _Blob(
                patch.astype(np.float32),
                corner,
                np.median(difference.tones[box][likeness[box] > 0.4], axis=0),
            )
        )
    return blobs


def _disc(centre: Array, radius_mm: float) -> tuple[Array, Array]:
    """The rows and columns of a round patch of the plan."""
    reach = round(radius_mm * PX_PER_MM)
    rows, columns = np.nonzero(cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1,) * 2))
    return rows - reach + round(centre[1]), columns - reach + round(centre[0])
