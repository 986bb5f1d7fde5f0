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
    """Yield each sighting that the pipeline would have reported had these frames been live."""
    sightings: list[Sighting] = []
    pipeline, camera = Pipeline(calibration, layout, sightings.append), _Recording(iter(frames))
    pipeline.brief(briefing or Briefing())
    for frame in camera.frames:
        pipeline.look(frame, camera)
        yield from sightings
        sightings.clear()


class _Recording:
    """The camera that the pipeline needs, over frames that are already taken."""

    lens_position: float | None = None

    def __init__(self, frames: Iterator[Frame]) -> None:
        self.frames = frames

    def capture(self) -> Frame:
        return next(self.frames)

    def meter(self, mains_hz: int, *, focus: bool = False) -> None:
        """Do nothing, since a recording's exposure cannot be changed."""

    def unlock(self) -> None:
        """Do nothing, since nothing was locked."""

    def close(self) -> None:
        """Do nothing, since nothing was opened."""
