"""The table test's tasks: what the owner is asked to do, and what the camera should then say."""

import math
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum, auto
from itertools import product

from msgspec import Struct, field

from calibration.layout import BoardPoint, Layout, MapPlace
from calibration.model import Calibration
from companion.referee.table.call_record import CallAnswer, CallKind, placed
from companion.vision.marbles.flight import IDOL

MOST_PAWNS = 4
APART_MM = 40  # between pawns, where crowding is not what is being tried


class Topic(StrEnum):
    """What a task tries."""

    CORNERS = auto()
    IDOL = auto()
    LYING = auto()
    CROWDED = auto()
    HAND = auto()
    MARBLE = auto()


class Task(Struct, frozen=True):
    """One page of the test."""

    topic: Topic
    pawns: Mapping[str, str] = field(default_factory=dict)  # the place for each
    marble: str | None = None

    @property
    def kind(self) -> CallKind:
        return {Topic.HAND: CallKind.HAND, Topic.MARBLE: CallKind.MARBLE}.get(self.topic, CallKind.PLACES)

    @property
    def expected(self) -> CallAnswer:
        if self.topic is Topic.HAND:
            return {"hand": "seen"}
        if self.marble:
            return {"marble": self.marble}
        return {pawn: placed(place, lying=self.topic is Topic.LYING) for pawn, place in self.pawns.items()}


def tasks_for(layout: Layout, calibration: Calibration, missing: Collection[str]) -> list[Task]:
    """List the tasks for this table, leaving out hidden places and the `missing` marbles."""
    visible = [p for p in layout.places if p.id in calibration.places and p.id not in calibration.hidden]
    spaces, (width, depth) = [p for p in visible if p.kind == "trail"], layout.size_mm
    corners = [(east, south, 0.0) for east, south in product((0, width), (0, depth))]
    middle = (width / 2, depth * 0.75, 0.0)
    sets = {
        Topic.CORNERS: _nearest(spaces, [corners[n] for n in (0, 3, 1, 2)], APART_MM),
        Topic.IDOL: _nearest(spaces, [calibration.idol] * MOST_PAWNS, APART_MM),
        # Pawns that are hit lie in the pits.
        Topic.LYING: [*(p.id for p in visible if p.kind == "pit"), *_nearest(spaces, corners, APART_MM)],
        Topic.CROWDED: _nearest(spaces, [middle] * MOST_PAWNS, 0),
    }
    pawns = list(calibration.pawns)[:MOST_PAWNS]
    return [
        *(Task(topic, dict(zip(pawns, places, strict=False))) for topic, places in sets.items()),
        Task(Topic.HAND),
        *(Task(Topic.MARBLE, marble=name) for name in (*calibration.perches, IDOL) if name not in missing),
    ]


def _nearest(spaces: Sequence[MapPlace], points: Sequence[BoardPoint], apart_mm: float) -> list[str]:
    chosen: list[MapPlace] = []
    for point in points:
        free = [s for s in spaces if all(math.dist(s.mm[:2], other.mm[:2]) > apart_mm for other in chosen)]
        chosen += sorted(free, key=lambda space: math.dist(space.mm[:2], point[:2]))[:1]
    return [space.id for space in chosen]
