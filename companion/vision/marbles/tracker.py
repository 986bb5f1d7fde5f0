"""Following what happens between two readings, on the small pictures alone."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.model import Bgr, Calibration
from calibration.plan import Plan, rescaled, shrunk
from companion.vision.marbles.blobs import BlobFinder
from companion.vision.marbles.film import Film
from companion.vision.marbles.flight import IDOL, Flight, PlanPoint, Streak
from companion.vision.marbles.hits import MODEL, Paths, PawnAtRisk, clues_to, passages
from companion.vision.marbles.knock_detector import KnockDetector
from companion.vision.marbles.origins import PLAIN_ROLL, Origin, streaks_of
from companion.vision.marbles.tracks import Track, Tracks
from companion.vision.pieces.detector import PieceKind
from companion.vision.pieces.mounts import MARBLE_MM
from companion.vision.reader import Reading
from companion.vision.scene.arms import MM_PER_PX, ArmFinder, ArmTimer, Visits
from companion.vision.scene.focus import SHARP_ENOUGH
from companion.vision.scene.shake import Steadier
from companion.vision.timing import Stopwatch

PX_PER_MM = 0.5  # of the plan on which marbles are followed; more sees smaller knocks, and costs time
SHRINK = round(MM_PER_PX * PX_PER_MM)  # from a frame's plan to the picture in which arms are sought
# A loose marble this near an earlier one is the same, and a path this near a place sweeps it.
SAME_MARBLE_MM = SWEPT_MM = 12
# A pawn this near another piece, or the idol, is unclear. Raising them trusts fewer small shifts.
CROWDED_MM, BY_THE_IDOL_MM = 24, 50
SHIFTED_MM, TOPPLED = 4, 0.7  # a pawn was felled if it moved this far, or is this much likelier to lie
USUAL_BASE_MM = 14  # for a pawn whose width was not taught
UNSEEN_FOOT_MM = 5  # how far from its place's centre a pawn that is not seen may stand


class Tracker:
    """Follows arms, marbles and knocks, from the first movement after a reading until the next reading."""

    def __init__(
        self,
        calibration: Calibration,
        before: Reading,
        small: Picture,
        colours: Collection[Bgr],
        arm_finder: ArmFinder,
        stopwatch: Stopwatch,
    ) -> None:
        """Start from a reading, whose table `small` shows too. `colours` are those of the marbles."""
        assert before.lined_up
        assert before.arms
        self._calibration, self._before = calibration, before
        self._arm_finder, self._stopwatch = arm_finder, stopwatch
        self._reading_plan = before.lined_up.plan
        self._plan = rescaled(self._reading_plan, (small.shape[1], small.shape[0]), PX_PER_MM)
        rest = self._plan.sketch(small)
        self._clear = shrunk(rest, SHRINK)
        size = self._clear.shape[1::-1]
        resting = cv2.resize(cv2.dilate(before.arms.masks.sure, np.ones((3, 3), np.uint8)), size)
        cv2.copyTo(cv2.resize(before.arms.without, size), resting, self._clear)
        self.arms = ArmTimer(resting)
        self._blob_finder = BlobFinder(rest, colours, PX_PER_MM, self._plan.in_view)
        self._steadier = Steadier(rest)
        self._tracks = Tracks()
        self._pawns = {name: KnockDetector(pawn, rest, PX_PER_MM) for name, pawn in before.pawns.items()}
        self._perches = {
            name: KnockDetector(marble, rest, PX_PER_MM)
            for name, mount in before.perches.items()
            for marble in before.marbles
            if mount.holds(marble)
        }
        idol = self._reading_plan.locate(calibration.idol)
        self._visits = Visits({name: mount.at for name, mount in before.perches.items()} | {IDOL: idol})
        self.film = Film(rescaled(self._reading_plan, (small.shape[1], small.shape[0]), 1))
        self._followed_at = -math.inf

    def follow(self, time: float, small: Picture, sharpness: float = 1.0) -> None:
        """Take in one frame, whose `sharpness` is a share of that of the reading before."""
        with self._stopwatch.stage("arms"):
            plan = self._plan.sketch(small)
            steady = self._steadier.steadied(plan)
            plan, sharpness = (plan, 0.0) if steady is None else (steady, sharpness)
            arms = self._arm_finder.find(shrunk(plan, SHRINK), self._clear).possible
            self.arms.note(time, arms)
            self._visits.note(time, arms)
            near_arms = cv2.dilate(arms, np.ones((3, 3), np.uint8))
        with self._stopwatch.stage("marbles"):
            marbles = [] if steady is None else self._blob_finder.find(plan, near_arms)
            self._tracks.add(time, marbles)
        with self._stopwatch.stage("knocks"):
            if sharpness >= SHARP_ENOUGH:  # a blur wipes out a piece's pattern, just as a knock does
                for watch in (*self._pawns.values(), *self._perches.values()):
                    watch.look(time, plan, near_arms, marbles)
        self._followed_at = time
        self.film.add(time, small, rolling=self.is_rolling(time))

    @property
    def before(self) -> Reading:
        """The reading from which the table is being followed."""
        return self._before

    def tracks(self) -> list[Track]:
        """Return the tracks so far, the best first."""
        return list(self._tracks.all())

    def is_rolling(self, time: float) -> bool:
        return self._tracks.is_rolling(time)

    def flight(self, after: Reading) -> Flight | None:
        """Return what the marbles did up to the reading `after`, or None if none has rolled."""
        before, calibration, plan = self._before, self._calibration, self._reading_plan
        lying = [
            _position(marble.middle)
            for marble in after.loose
            if all(math.dist(marble.middle, old.middle) > SAME_MARBLE_MM for old in before.loose)
        ]
        felled = [_position(before.pawns[name].foot) for name in self._pawns if self._was_felled(name, after)]
        tracks = list(self._tracks.all())
        rolled = bool(felled) or any(track.is_a_roll and track.score > PLAIN_ROLL for track in tracks)
        origins = self._origins(after, something_rolled=rolled)
        streaks = list(streaks_of(tracks, origins, lying, felled, self._followed_at))
        if not any(streak.marble for streak in streaks):
            return None
        self.film.finish()
        radius = float(np.median([marble.width_mm for marble in before.marbles] or [MARBLE_MM])) / 2
        pawns = {
            name: PawnAtRisk(
                watch,
                after.pawns.get(name),
                _raised(plan, watch.piece.foot, radius),
                radius + (calibration.pawns[name].width_mm or USUAL_BASE_MM) / 2,
                self._is_crowded(name, after) or after.sharpness < SHARP_ENOUGH,
            )
            for name, watch in self._pawns.items()
        }
        paths, centres = Paths(streaks), _raised(plan, plan.locate(calibration.points), radius)
        risks = MODEL.risk(paths.approach(centres, radius + USUAL_BASE_MM / 2, UNSEEN_FOOT_MM))
        clues = clues_to(list(pawns.values()), paths) if pawns else None
        return Flight(
            tuple(_with_places(streak, list(calibration.places), centres) for streak in streaks),
            passages(pawns, clues) if clues else {},
            dict(zip(calibration.places, risks.tolist(), strict=True)),
            self.film,
            clues,
        )

    def _was_felled(self, name: str, after: Reading) -> bool:
        """Say whether a pawn was toppled, or moved with no hand near."""
        watch, now = self._pawns[name], after.pawns.get(name)
        if now is None:
            return False
        shifted = watch.knocked_at is not None and math.dist(watch.piece.middle, now.middle) > SHIFTED_MM
        return shifted or now.kinds[PieceKind.LYING] - watch.piece.kinds[PieceKind.LYING] > TOPPLED

    def _is_crowded(self, name: str, after: Reading) -> bool:
        middle, idol = self._before.pawns[name].middle, self._reading_plan.locate(self._calibration.idol)
        pawns = (
            pawn for each in (self._before, after) for other, pawn in each.pawns.items() if other != name
        )
        return math.dist(middle, idol) < BY_THE_IDOL_MM or any(
            math.dist(middle, piece.middle) < CROWDED_MM for piece in (*pawns, *after.loose)
        )

    def _origins(self, after: Reading, *, something_rolled: bool) -> dict[str, Origin]:
        before, origins = self._before, {}
        for name, mount in before.perches.items():
            if before.sighting.marbles[name] is False:
                continue
            there, watch = after.sighting.marbles.get(name), self._perches.get(name)
            # With a marble lying loose, one that is on its perch has not rolled and been put back already.
            put_back = watch and watch.left_at is not None and len(after.loose) <= len(before.loose)
            stayed = there and (len(after.loose) > len(before.loose) or not (watch and watch.handled))
            has_left = True if there is False else None if put_back else False if stayed else None
            origins[name] = Origin(
                _position(mount.at), has_left, knocked=bool(watch and watch.knocked_at is not None)
            )
        vacated = sum(origin.has_left is True for origin in origins.values())
        idol = _position(self._reading_plan.locate(self._calibration.idol))
        jewel = self._reading_plan.locate(self._calibration.jewel or self._calibration.idol)
        # The jewel can pass for a marble, but it does not roll.
        loose = sum(
            something_rolled or math.dist(marble.middle, jewel) > CROWDED_MM for marble in after.loose
        )
        surplus = loose - len(before.loose) > vacated
        visited = IDOL in self._visits.left_at
        has_left = surplus and (
            visited or vacated > 0 or something_rolled
        )  # if not, somebody has put down a red sweet
        return origins | {IDOL: Origin(idol, has_left or None, visited=visited)}


def _raised(plan: Plan, at: Array, by_mm: float) -> Array:
    """Return where something this high over points of the ground appears."""
    return np.asarray(at + by_mm * plan.lean_at(at))


def _with_places(streak: Streak, names: Sequence[str], centres: Array) -> Streak:
    gaps, _ = Paths([streak]).gaps(centres)
    swept = sorted(
        (row.argmin(), name) for name, row in zip(names, gaps, strict=True) if row.min() < SWEPT_MM
    )
    return replace(streak, places=tuple(name for _, name in swept))


def _position(at: Array) -> PlanPoint:
    return float(at[0]), float(at[1])
