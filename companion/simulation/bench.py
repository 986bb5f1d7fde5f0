"""Timing the vision code on drawn frames, beside a plain colour search that serves as the yardstick."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.layout import Layout
from companion.recording.recorder import Recorder
from companion.rules.board import Lane
from companion.simulation.rig import Rig, SimulatedClock
from companion.vision.briefing import Briefing
from companion.vision.pipeline import Pipeline
from companion.vision.reader import READING_STAGES
from companion.vision.sighting import CameraState, Sighting
from hardware.camera.frame import Frame
from hardware.mock.room import Room

QUIET_FRAMES = 12
FRAME_MS = 1000 / 30
HUES = [(0, 8), (9, 20), (95, 115), (150, 170)]


@dataclass(frozen=True)
class Timings:
    """How long the vision code takes, in milliseconds. All but the slow frame are medians."""

    baseline: float
    quiet: float
    rolling: float  # with its recording
    reading: float  # after an ordinary move
    shrinking: float  # what a USB camera adds to every frame; the Pi's gives the small picture itself
    slow_frame: float  # the 99th percentile of all that a frame of a USB camera needs, readings apart
    stages: dict[str, float]  # each over the frames in which it ran

    @property
    def keeps_up(self) -> bool:
        return self.slow_frame < FRAME_MS


def bench(layout: Layout, lanes: tuple[Lane, ...]) -> Timings:
    """Time a move and a roll for each lane, on one thread.

    The kinds of frame take turns, to share any load.
    """
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        return _Bench(layout).run(lanes)
    finally:
        cv2.setNumThreads(threads)


class _Queue(Executor):
    """An executor that holds jobs back until it is told to do them, so that they are timed apart."""

    def __init__(self) -> None:
        self._jobs: list[tuple[Future[Any], Callable[[], Any]]] = []

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        self._jobs.append((Future(), partial(fn, *args, **kwargs)))
        return self._jobs[-1][0]

    def work(self) -> None:
        while self._jobs:
            future, job = self._jobs.pop(0)
            future.set_result(job())


class _Bench:
    def __init__(self, layout: Layout) -> None:
        clock = SimulatedClock()
        self._rig = Rig(layout, Room.random(layout, seed=1), clock, clock.sleep)
        self._background = _Queue()
        self._recorder = Recorder(self._background)
        self._has_read = False
        self._pipeline = Pipeline(self._rig.calibrate(), layout, self._see)
        self._pipeline.brief(Briefing(fireball_due=True))
        self._samples: dict[str, list[float]] = defaultdict(list)
        self._stages: dict[str, list[float]] = defaultdict(list)

    def run(self, lanes: tuple[Lane, ...]) -> Timings:
        table = self._rig.table
        trail, pawns = (
            [place for place in table.layout.places if place.kind == "trail"],
            list(table.room.box.pawns),
        )
        for number, lane in enumerate(lanes):
            table.set_up(dict(zip(pawns, (place.id for place in trail[3 :: len(trail) // 4]), strict=False)))
            self._watch("other_reading")
            table.carry(pawns[0], trail[5 + number % 8].mm)
            self._watch("reading")
            picture = self._rig.camera.capture().full()
            self._samples["baseline"] += [_milliseconds(partial(_baseline, picture)) for _ in range(3)]
            self._samples["shrinking"].append(_milliseconds(partial(Frame.shrunk_from, picture, 0)))
            table.roll(lane.marble, lane.places)
            self._watch("other_reading")
        medians = {
            kind: median(self._samples[kind])
            for kind in ("baseline", "quiet", "rolling", "reading", "shrinking")
        }
        slow = float(np.quantile(self._samples["frame"], 0.99)) + medians["shrinking"]
        return Timings(
            **medians, slow_frame=slow, stages={name: median(ms) for name, ms in self._stages.items()}
        )

    def _watch(self, reading: str) -> None:
        """Time frames until the table has been at rest for a while. Its reading counts under this name."""
        table = self._rig.table
        while table.busy:
            self._look("rolling" if table.rolled.under_way else "reaching", reading)
        for number in range(QUIET_FRAMES):
            self._look("quiet" if number > QUIET_FRAMES / 2 else "settling", reading)

    def _look(self, kind: str, reading: str) -> None:
        camera, seconds = self._rig.camera, self._pipeline.stopwatch.seconds
        frame, before, self._has_read, drawing = camera.capture(), dict(seconds), False, []

        def full() -> Picture:  # the camera's time is not ours
            began, picture = perf_counter(), frame.full()
            drawing.append(1000 * (perf_counter() - began))
            return picture

        watch = partial(
            self._recorder.watch, self._pipeline.look, Frame(frame.time, frame.small, full), camera
        )
        took = _milliseconds(watch) - sum(drawing)
        recording = _milliseconds(self._background.work)
        stages = {
            name: 1000 * (now - before.get(name, 0))
            for name, now in seconds.items()
            if now != before.get(name)
        }
        if self._has_read:
            self._samples[reading].append(took)
            self._samples["frame"].append(took - sum(stages.get(name, 0) for name in READING_STAGES))
        else:
            self._samples[kind].append(took + recording)
            self._samples["frame"].append(took + recording)
            stages |= {"recording": recording} if kind == "rolling" else {}
        for name, ms in stages.items():
            self._stages[name].append(ms)

    def _see(self, sighting: Sighting) -> None:
        self._recorder.note(sighting, self._pipeline.calibration)
        self._has_read |= sighting.camera_state is not CameraState.MOVING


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
