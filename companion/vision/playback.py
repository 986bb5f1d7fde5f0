"""Running recorded frames through the pipeline, as fast as they can be read."""

from collections.abc import Iterable, Iterator

from calibration.layout import Layout
from calibration.model import Calibration
from companion.vision.briefing import Briefing
from companion.vision.pipeline import Pipeline
from companion.vision.sighting import Sighting
from hardware.camera.frame import Frame


def sightings_in(
    frames: Iterable[Frame], calibration: Calibration, layout: Layout, briefing: Briefing | None = None
) -> Iterator[Sighting]:
    sightings: list[Sighting] = []
    pipeline, camera = Pipeline(calibration, layout, sightings.append), _Recording(iter(frames))
    pipeline.brief(briefing or Briefing())
    for frame in camera.frames:
        pipeline.look(frame, camera)
        yield from sightings
        sightings.clear()


class _Recording:
    lens_position: float | None = None

    def __init__(self, frames: Iterator[Frame]) -> None:
        self.frames = frames

    def capture(self) -> Frame:
        return next(self.frames)

    def meter(self, mains_hz: int, *, focus: bool = False) -> None:
        """A recording's exposure is what it is."""

    def unlock(self) -> None:
        """Nothing was locked."""

    def close(self) -> None:
        """Nothing was opened."""
