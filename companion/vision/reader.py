"""Reading one settled picture: pawns, marbles, the jewel, and what a hand covers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import compress

from calibration.arrays import Picture
from calibration.layout import Layout
from calibration.model import Calibration
from calibration.plan import Plan
from companion.vision.briefing import Briefing
from companion.vision.pieces.detector import Detection, Detector
from companion.vision.pieces.inventory import Inventory
from companion.vision.pieces.look_alikes import LookAlikes
from companion.vision.pieces.mounts import Mount
from companion.vision.pieces.network_detector import NetworkDetector
from companion.vision.scene.alignment import Aligner, LinedUp
from companion.vision.scene.arms import ArmFinder, Arms
from companion.vision.sighting import CameraState, Sighting
from companion.vision.timing import Stopwatch

READING_STAGES = ("aligning", "detecting", "identifying")
# A pawn on a place this close to a hand may be partly under it. Raising it trusts fewer readings beside
# a resting hand, and holds up more moves.
NEAR_HAND_MM = 28


@dataclass(frozen=True)
class Reading:
    """A sighting, and what it was made from. All but the sighting is empty if the board was not made out."""

    sighting: Sighting
    lined_up: LinedUp | None = None
    arms: Arms | None = None
    pawns: Mapping[str, Detection] = field(default_factory=dict)
    perches: Mapping[str, Mount] = field(default_factory=dict)
    marbles: tuple[Detection, ...] = ()  # on perches or not
    loose: tuple[Detection, ...] = ()
    inventory: Inventory | None = None
    sharpness: float = 1.0  # as a share of that of the reading before


class Reader:
    """Reads the pictures of one table, one after another."""

    def __init__(
        self,
        calibration: Calibration,
        layout: Layout | None = None,
        detector: Detector | None = None,
        stopwatch: Stopwatch | None = None,
    ) -> None:
        self.aligner = Aligner(calibration, layout)
        self._detector = detector or NetworkDetector()
        self._stopwatch = stopwatch or Stopwatch()
        self._arm_finder = ArmFinder()
        self._look_alikes = LookAlikes()

    def read(self, picture: Picture, time: float = 0.0, briefing: Briefing | None = None) -> Reading:
        """Read one full picture, taken at this time in seconds."""
        with self._stopwatch.stage("aligning"):
            lined_up = self.aligner.line_up(picture)
            board = self.aligner.board
            if lined_up is None:
                return Reading(Sighting(time, self.aligner.calibration.version, CameraState.LOST))
            view = board.view_of(lined_up.picture)
        with self._stopwatch.stage("detecting"):
            arms = self._arm_finder.over(lined_up, board)
            things = self._detector.detect(view)
        with self._stopwatch.stage("identifying"):
            calibration, briefing = self.aligner.calibration, briefing or Briefing()
            found = Inventory(things, view, arms, calibration, lined_up.plan, self._look_alikes, briefing)
            found.teach(self._look_alikes, briefing.pawns)
            sighting = self._sighting(time, found, arms, lined_up.plan)
            return Reading(
                sighting,
                lined_up,
                arms,
                found.pawns,
                found.perches,
                found.marbles,
                found.loose_marbles,
                found,
            )

    def _sighting(self, time: float, found: Inventory, arms: Arms, plan: Plan) -> Sighting:
        calibration, hand = self.aligner.calibration, arms.are_over(self.aligner.board.island)
        reach = [NEAR_HAND_MM + place.radius_mm for place in calibration.places.values()]
        covered = hand & (arms.gaps_mm(plan.locate(calibration.points)) < reach)
        return Sighting(
            time,
            calibration.version,
            CameraState.HAND if hand else CameraState.STILL,
            pawns={name: found.sight_pawn(name) for name in calibration.pawns},
            marbles=found.sight_perches(),
            loose_marbles=len(found.loose_marbles),
            watched=frozenset(calibration.places) - calibration.hidden,
            covered=frozenset(compress(calibration.places, covered)),
            jewel=found.sight_jewel(),
        )
