"""Playing a clip through the pipeline, and keeping all that is to be scored."""

from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from calibration.arrays import Array
from calibration.model import Calibration
from companion.vision.marbles.tracks import Track
from companion.vision.pieces.detector import Detection, TopView
from companion.vision.pipeline import Pipeline
from companion.vision.reader import Reading
from companion.vision.sighting import CameraState, Sighting
from hardware.camera.frame import Frame
from tests.tools.footage.clip import WatchedDetector

LAST_FRAME_HELD_S = 2
FIXED_CAMERA = SimpleNamespace(meter=lambda *_, **__: None)


class Rest(NamedTuple):
    """One reading of the table at rest."""

    frame: int
    sighting: Sighting
    reading: Reading
    things: list[Detection]
    view: TopView
    calibration: Calibration

    @property
    def state(self):
        return str(self.sighting.camera_state)


class SeenRoll(NamedTuple):
    """A track that the product took for a roll, in the video's frames and pixels."""

    frames: list[int]
    pixels: Array
    track: Track


@dataclass
class Playing:
    """What the pipeline made of a whole clip."""

    frames: int = 0
    rests: list[Rest] = field(default_factory=list)
    rolls: list[SeenRoll] = field(default_factory=list)


def play(clip, calibration):
    playing, detector, said = Playing(), WatchedDetector(), []
    pipeline = Pipeline(calibration, None, said.append, detector=detector)
    for number, picture in _numbered_pictures(clip, playing):
        tracker = pipeline.tracker
        pipeline.look(Frame.shrunk_from(picture, number / clip.fps), FIXED_CAMERA)
        if tracker and pipeline.tracker is not tracker:
            plan = tracker.before.lined_up.plan
            playing.rolls += [
                SeenRoll(
                    [round(t * clip.fps) for t in track.times], plan.pixels(np.array(track.points)), track
                )
                for track in tracker.tracks()
                if track.is_a_roll
            ]
        playing.rests += [
            Rest(number, sighting, pipeline.reading, detector.things, detector.view, pipeline.calibration)
            for sighting in said
            if sighting.camera_state is not CameraState.MOVING
        ]
        said.clear()
    return playing


def _numbered_pictures(clip, playing):
    """The first picture is held for as long as the clip says, and the last until the table has been read."""
    for number, picture in enumerate(clip.pictures()):
        first = -round(clip.get("hold_first_s", 0) * clip.fps) if number == 0 else number
        yield from ((each, picture) for each in range(first, number + 1))
    playing.frames = number + 1
    yield from ((number + more, picture) for more in range(1, round(LAST_FRAME_HELD_S * clip.fps)))
