"""Keeping a calibration true through an evening, from what the game has confirmed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.comparison import PX_PER_MM
from calibration.layout import as_point
from calibration.model import Calibration
from companion.vision.reader import Reader, Reading

CLUTTER_MM = 34  # round a place with something on it: a leaning or lying pawn, and its shadow
PERCH_MM = 15
STALE = 0.001  # the share of the empty ground that must look changed before it is taken anew
ACCOUNTED = 0.4  # the score from which a pawn is taken to be where the game has it
NEAR_MM = 11  # a foot farther than this from its place says nothing about the place
TRUST_IN_FIT = 3  # the fitted position weighs as much as this many visits
MEMORY = 12  # visits
VISITS_PER_SAVE = 10


@dataclass(frozen=True)
class Briefing:
    """Where the game has things. It is used to learn from: no piece is reported for being expected."""

    pawns: Mapping[str, str] = field(default_factory=dict)
    jewel: str | None = None  # the place on which it lies
    between_turns: bool = False
    fireball_due: bool = False
    insisted_at: float | None = None  # when the players last asked for a reading, settled table or not


class Upkeep:
    def __init__(self, calibration: Calibration, when_refined: Callable[[Calibration], None]) -> None:
        self._stored = calibration  # in the pose of the stored picture, wherever the board is tonight
        self._when_refined = when_refined
        self._learnt_on: dict[str, str] = {}
        self._visits = 0

    def refined(self, reader: Reader, reading: Reading, briefing: Briefing) -> Reader:
        """Draw each place a little towards where its pawn was really put."""
        for pawn, place in briefing.pawns.items():
            foot, target = reading.pawns.get(pawn), reader.calibration.places.get(place)
            if not (foot and target and reading.sighting.pawns[pawn].standing):
                continue
            if target.radius_mm or self._learnt_on.get(pawn) == place:
                continue
            offset = reader.board.plan.point_at(foot.at, np.array(target.point[2])) - target.point
            if np.linalg.norm(offset) < NEAR_MM:
                self._learnt_on[pawn] = place
                shift = offset / (TRUST_IN_FIT + 1 + min(self._stored.places[place].visits, MEMORY))
                reader = Reader(_visited(reader.calibration, place, shift), reader.board)
                self._stored = _visited(self._stored, place, shift)
                self._visits += 1
                if self._visits % VISITS_PER_SAVE == 0:
                    self._when_refined(self._stored)
        return reader


def refresh_ground(reader: Reader, reading: Reading, briefing: Briefing) -> None:
    """Take the bare board anew wherever it is known to be empty: only if every piece is accounted for."""
    sighting, difference, calibration = reading.sighting, reading.difference, reader.calibration
    accounted = all(
        pawn in sighting.pawns and sighting.pawns[pawn].scores.get(at, 0) > ACCOUNTED
        for pawn, at in briefing.pawns.items()
    )
    if (
        not (difference and briefing.pawns and accounted and all(sighting.marbles.values()))
        or sighting.loose_marbles
    ):
        return
    taken = [
        calibration.places[p] for p in (*briefing.pawns.values(), briefing.jewel) if p in calibration.places
    ]
    patches = [(target.point, CLUTTER_MM + target.radius_mm) for target in taken]
    patches += [(point, PERCH_MM) for point in (*calibration.perches.values(), calibration.jewel) if point]
    empty = reader.board.island.copy()  # a hand may be lying beyond it
    for point, radius in patches:
        cv2.circle(
            empty,
            np.rint(reader.board.plan.locate(point)).astype(int).tolist(),
            round(radius * PX_PER_MM),
            (0,),
            -1,
        )
    if cv2.mean(difference.changed, empty)[0] > STALE:
        reader.board.refresh(difference, empty > 0)


def _visited(calibration: Calibration, place: str, shift: Array) -> Calibration:
    target = calibration.places[place]
    moved = replace(target, point=as_point(target.point + shift), visits=target.visits + 1)
    return calibration.changed(places=calibration.places | {place: moved})
