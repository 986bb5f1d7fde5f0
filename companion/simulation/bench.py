"""Timing the vision code on drawn frames, beside a plain colour search that serves as the yardstick."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from time import perf_counter

import cv2
import numpy as np
from msgspec import Struct

from calibration.arrays import Picture
from calibration.layout import Layout
from companion.rules.board import Lane
from companion.simulation.rig import Rig, SimulatedClock
from companion.vision.pipeline import Pipeline
from companion.vision.scene.drift import Briefing
from companion.vision.sighting import Gaze, Sighting
from hardware.camera.frame import Frame
from hardware.mock.figures import PAWN_COLOURS
from hardware.mock.room import Room

QUIET_FRAMES = 15
FRAME_MS = 1000 / 30
HUES = [(0, 8), (9, 20), (95, 115), (150, 170)]


class Timings(Struct, frozen=True):
    baseline_ms: float
    quiet_ms: float
    rolling_ms: float
    reading_ms: float
    shrinking_ms: float  # what a USB camera adds to every frame; the Pi's gives the small picture itself

    @property
    def keeps_up(self) -> bool:
        return self.rolling_ms < FRAME_MS


def bench(layout: Layout, lanes: tuple[Lane, ...]) -> Timings:
    """Medians over one roll down each lane, on one thread. The kinds take turns, to share any load."""
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        samples = list(_samples(layout, lanes))
    finally:
        cv2.setNumThreads(threads)
    kinds = Timings.__struct_fields__
    return Timings(*(round(median(ms for name, ms in samples if name == kind), 2) for kind in kinds))


def _samples(layout: Layout, lanes: tuple[Lane, ...]) -> Iterator[tuple[str, float]]:
    clock = SimulatedClock()
    rig = Rig(layout, Room.random(layout, seed=1), clock, clock.sleep)
    sightings: list[Sighting] = []
    pipeline = Pipeline(rig.calibrate(), sightings.append)
    pipeline.brief(Briefing(fireball_due=True))
    trail = [spot.id for spot in layout.spots if spot.kind == "trail"]

    def look(kind: str) -> tuple[str, float]:
        frame, reported = rig.camera.capture(), len(sightings)
        picture = frame.full()  # drawn beforehand: the camera's time is not ours
        took = _milliseconds(
            partial(pipeline.look, Frame(frame.time, frame.small, lambda: picture), rig.camera)
        )
        return "reading_ms" if any(s.gaze is Gaze.STILL for s in sightings[reported:]) else kind, took

    for lane in lanes:
        rig.table.set_up(dict(zip(PAWN_COLOURS, trail[3 :: len(trail) // 4], strict=False)))
        yield from (look("quiet_ms") for _ in range(QUIET_FRAMES))
        picture = rig.camera.capture().full()
        yield from (("baseline_ms", _milliseconds(partial(_baseline, picture))) for _ in range(3))
        yield "shrinking_ms", _milliseconds(partial(Frame.shrunk_from, picture, 0))
        rig.table.roll(lane.marble, lane.places)
        while rig.table.busy:
            yield look("rolling_ms" if rig.table.rolled.under_way else "reaching")
        yield from (look("quiet_ms") for _ in range(QUIET_FRAMES))


def _baseline(picture: Picture) -> None:
    hsv = cv2.cvtColor(picture, cv2.COLOR_BGR2HSV)
    for low, high in HUES:
        mask = cv2.inRange(hsv, np.array([low, 120, 70]), np.array([high, 255, 255]))
        opened = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
        cv2.findContours(opened, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)


def _milliseconds(job: Callable[[], object]) -> float:
    began = perf_counter()
    job()
    return 1000 * (perf_counter() - began)
