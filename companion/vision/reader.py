"""Reading one settled picture: pawns, marbles, the jewel, and what a hand covers."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import compress
from operator import itemgetter
from typing import NamedTuple

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.comparison import PX_PER_MM, BareBoard, Difference
from calibration.layout import JEWEL_RADIUS_MM, MARBLE_RADIUS_MM
from calibration.model import Calibration
from calibration.plan import Plan
from calibration.teaching import tone_of
from companion.vision.blobs import Blob, Changes, likeness
from companion.vision.decoys import Decoys, Suspect
from companion.vision.marbles.flight import Position
from companion.vision.sighting import Gaze, JewelSighting, Outline, PawnSighting, Sighting

FOOT_ERROR_MM = 7.0
POSE_LEAD = 0.06  # how much better one outline must fit than the other for the pose to be told
GOOD_OVERLAP, FAINTEST = 0.6, 0.1
PLAIN_TO_SEE = 0.3  # with less credit, part of the pawn is hidden, and its pose is harder to tell
USUAL_MARBLE = (25.0, 45.0, 200.0)  # for a box that has lost them all
TONE_WEIGHTS = np.array([0.35, 1, 1])  # lightness varies with every slope
ROUND = 0.72  # the overlap with a disc from which a blob may be a marble
NEAR_HAND_MM = 28  # a pawn on a place this close to a hand may be partly under it
BESIDE_MM = 19  # the jewel is put at the edge of a space as often as on it


class Footprint(NamedTuple):
    """A piece on the plan."""

    at: Array  # the foot of a standing pawn; otherwise the middle
    pixels: tuple[Array, ...]  # rows and columns


class _Candidate(NamedTuple):
    suspect: Suspect
    standing: bool | None
    footprint: Footprint


@dataclass(frozen=True)
class Reading:
    sighting: Sighting
    difference: Difference | None = None  # None when the board could not be made out
    pawns: Mapping[str, Footprint] = field(default_factory=dict)
    marbles: Mapping[str, Footprint] = field(default_factory=dict)  # those on their perches
    loose: tuple[Position, ...] = ()  # the others


class Reader:
    def __init__(self, calibration: Calibration, board: BareBoard | None = None) -> None:
        self.calibration = calibration
        self.board = board or BareBoard(calibration)
        plan, tones_at = self.board.plan, self.board.tones_at
        points = calibration.points
        self._centres = plan.locate(points)
        self._leans = plan.leans(points)
        self._radii = np.array([target.radius_mm for target in calibration.places.values()])
        self._pawns = {name: tone_of(colour) for name, colour in calibration.pawns.items()}

        perches = {name: plan.locate(point) for name, point in calibration.perches.items()}
        self._perches = {name: self._disc(at, 0.7 * MARBLE_RADIUS_MM) for name, at in perches.items()}
        on_perches = [tones_at(perch.pixels) for perch in self._perches.values()]
        self._marble = np.median(np.vstack(on_perches), axis=0) if on_perches else tone_of(USUAL_MARBLE)
        jewel = [plan.locate(calibration.jewel)] if calibration.jewel else []
        self._jewel_seat = self._disc(jewel[0], 0.6 * JEWEL_RADIUS_MM) if jewel else None
        self._jewel = np.median(tones_at(self._jewel_seat.pixels), axis=0) if self._jewel_seat else None
        # The ground under the marbles and the jewel has never been seen, and may be any colour.
        self._known = np.full(plan.size[::-1], 1, np.uint8)
        for at in (*perches.values(), *jewel):
            self._known[self._disc(at, MARBLE_RADIUS_MM + 1).pixels] = 0

    def read(
        self, picture: Picture, time: float = 0.0, plan: Plan | None = None, decoys: Decoys | None = None
    ) -> Reading:
        calibration, difference = self.calibration, self.board.compare(picture, plan)
        if difference is None:
            return Reading(Sighting(time, calibration.version, Gaze.LOST))
        changes = Changes(difference, self._known)
        pawn_blobs, (red_blobs,) = changes.blobs(list(self._pawns.values())), changes.blobs([self._marble])
        found = {
            name: self._pawn(name, blobs, decoys or Decoys())
            for name, blobs in zip(self._pawns, pawn_blobs, strict=True)
        }
        pawns = {name: footprint for name, (_, footprint) in found.items() if footprint}
        concealed = difference.hand | ~difference.in_view
        for pawn in pawns.values():
            concealed[pawn.pixels] = True
        marbles = {
            name: self._is_seated(difference, perch, self._marble, concealed)
            for name, perch in self._perches.items()
        }
        loose = [b for b in red_blobs if self._is_marble(b) and not self._is_jewel(b, self._marble)]
        hand = bool(difference.hand.any())
        sighting = Sighting(
            time,
            calibration.version,
            Gaze.HAND if hand else Gaze.STILL,
            pawns={name: pawn for name, (pawn, _) in found.items()},
            marbles=marbles,
            loose_marbles=len(loose),
            watched=frozenset(calibration.places) - calibration.hidden,
            covered=self._near(difference.hand) if hand else frozenset(),
            jewel=self._sight_jewel(difference, changes, concealed),
        )
        seated = {name: self._perches[name] for name in marbles if marbles[name]}
        return Reading(sighting, difference, pawns, seated, tuple(_outline(blob)[:2] for blob in loose))

    def _pawn(self, name: str, blobs: list[Blob], decoys: Decoys) -> tuple[PawnSighting, Footprint | None]:
        found = [candidate for blob in blobs if (candidate := self._candidate(blob, self._pawns[name]))]
        unmasked = decoys.unmask(name, [candidate.suspect for candidate in found])
        found = [candidate for candidate, decoy in zip(found, unmasked, strict=True) if not decoy]
        if not found:
            return PawnSighting(), None
        scores = dict(
            sorted((s for candidate in found for s in candidate.suspect.scores.items()), key=itemgetter(1))
        )
        best = max(found, key=lambda c: c.suspect.credit + max(c.suspect.scores.values(), default=0))
        return PawnSighting(scores, best.standing, best.suspect.outline, best.suspect.credit), best.footprint

    def _candidate(self, whole: Blob, tone: Array) -> _Candidate | None:
        blob = whole if self._jewel is None else whole.apart_from(self._jewel, JEWEL_RADIUS_MM, tone)
        nearest = np.linalg.norm(self._centres - blob.middle, axis=1).argmin()
        upright = blob.patch.standing(self._leans[nearest])
        fallen = blob.patch.lying(rival=upright.overlap)
        match = max(upright, fallen, key=lambda match: match.overlap)
        if blob is whole and (
            self._is_marble(blob, match.overlap) or self._is_jewel(blob, tone, match.overlap)
        ):
            return None
        credit = min(1.0, match.overlap / GOOD_OVERLAP) ** 2 * float(likeness(blob.tone, tone))
        if credit < FAINTEST:
            return None
        gaps = np.linalg.norm(self._centres - blob.corner - match.at, axis=1) / PX_PER_MM
        scores = credit * np.exp(-((np.maximum(gaps - 0.45 * self._radii, 0) / FOOT_ERROR_MM) ** 2) / 2)
        named = zip(self.calibration.places, scores.round(3).tolist(), strict=True)
        lead = POSE_LEAD if blob is whole and credit > PLAIN_TO_SEE else 3 * POSE_LEAD
        return _Candidate(
            Suspect(_outline(blob), credit, {place: score for place, score in named if score > 0.02}),
            match is upright if abs(upright.overlap - fallen.overlap) > lead else None,
            Footprint(blob.corner + match.at, blob.pixels),
        )

    def _sight_jewel(
        self, difference: Difference, changes: Changes, concealed: Array
    ) -> JewelSighting | None:
        if self._jewel is None or self._jewel_seat is None:
            return None
        beside = np.zeros(len(self._centres), bool)
        with_idol = self._is_seated(difference, self._jewel_seat, self._jewel, concealed)
        for blob in [] if with_idol else changes.blobs([self._jewel])[0]:
            if self._is_jewel(blob, self._marble, ROUND - 0.1):
                beside |= np.linalg.norm(self._centres - blob.middle, axis=1) < BESIDE_MM * PX_PER_MM
        return JewelSighting(with_idol, frozenset(compress(self.calibration.places, beside)))

    def _is_marble(self, blob: Blob, pawn_overlap: float = 0.0) -> bool:
        if likeness(blob.tone, self._marble) < 0.6:
            return False
        return blob.patch.ball(MARBLE_RADIUS_MM).overlap > max(ROUND, pawn_overlap)

    def _is_jewel(self, blob: Blob, rival: Array, rival_overlap: float = 0.0) -> bool:
        """From above the jewel is as round as a pawn, and red, so only a closer look at the colour tells."""

        def gap(tone: Array) -> float:
            return float(np.linalg.norm((blob.tone - tone) * TONE_WEIGHTS))

        if self._jewel is None or gap(self._jewel) > gap(rival):
            return False
        return blob.patch.ball(JEWEL_RADIUS_MM).overlap > rival_overlap - 0.05

    def _is_seated(
        self, difference: Difference, seat: Footprint, tone: Array, concealed: Array
    ) -> bool | None:
        if not len(seat.pixels[0]) or concealed[seat.pixels].mean() > 0.2:
            return None
        if difference.changed[seat.pixels].mean() < 0.4:
            return True
        # Under another lamp the piece itself looks changed; the lava on a perch is red only in streaks.
        return bool((likeness(difference.tones_at(seat.pixels), tone) > 0.5).mean() > 0.85)

    def _near(self, hand: Array) -> frozenset[str]:
        gaps = cv2.distanceTransform((~hand[::4, ::4]).astype(np.uint8), cv2.DIST_L2, 3) * 4 / PX_PER_MM
        columns, rows = np.clip(self._centres // 4, 0, np.subtract(gaps.shape[::-1], 1)).astype(int).T
        return frozenset(compress(self.calibration.places, gaps[rows, columns] < NEAR_HAND_MM + self._radii))

    def _disc(self, centre: Array, radius_mm: float) -> Footprint:
        mask = np.zeros(self.board.plan.size[::-1], np.uint8)
        cv2.circle(mask, np.rint(centre).astype(int).tolist(), round(radius_mm * PX_PER_MM), (1,), -1)
        left, top, width, height = cv2.boundingRect(mask)
        rows, columns = np.nonzero(mask[top : top + height, left : left + width])
        return Footprint(centre, (rows + top, columns + left))


def _outline(blob: Blob) -> Outline:
    moments = cv2.moments(blob.patch.likeness)
    east, south = blob.middle / PX_PER_MM
    spread = math.sqrt((moments["mu20"] + moments["mu02"]) / moments["m00"]) / PX_PER_MM
    return Outline(float(east), float(south), spread)
