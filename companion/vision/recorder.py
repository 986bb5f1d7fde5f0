"""The frames from one settled table to the next, kept so that a doubtful call can be looked into."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.model import Calibration
from companion.vision.camera_thread import Watcher
from companion.vision.pipeline import Pipeline
from companion.vision.sighting import Gaze, Sighting
from hardware.camera.frame import Camera, Frame

MOST_FRAMES = 150
BACKLOG = 12  # frames waiting to be compressed, beyond which they are dropped
CLIPS = 2  # a call is sometimes corrected only after the pieces have been moved again
QUALITY = 90
AT_REST_S, STEP_S = 2.0, 0.1

Summary = dict[str, dict[str, str | None]]


@dataclass(frozen=True)
class Clip:
    """Pictures are JPEG. The small ones begin and end with the table at rest, which the full ones show."""

    before: bytes
    after: bytes
    frames: tuple[tuple[float, bytes], ...]
    seen: Summary


def summary_of(sighting: Sighting) -> Summary:
    flight = sighting.flight
    return {
        "places": {name: pawn.place for name, pawn in sighting.pawns.items()},
        "poses": {
            n: {True: "standing", False: "lying", None: None}[p.standing] for n, p in sighting.pawns.items()
        },
        "fates": {name: passage.fate.name.lower() for name, passage in flight.pawns.items()}
        if flight
        else {},
    }


class Recorder:
    """It stands between the camera thread and the pipeline. The `scribe` does the compressing."""

    def __init__(self, scribe: Executor) -> None:
        self._scribe = scribe
        self._clips: deque[Future[Clip]] = deque(maxlen=CLIPS)
        self._frames: deque[tuple[float, Future[bytes]]] = deque(maxlen=MOST_FRAMES)
        self._rest: tuple[Future[bytes], Future[bytes]] | None = None  # full and small
        self._read: Future[bytes] | None = None
        self._seen: list[Sighting] = []
        self._moving = True

    def take(self) -> list[Future[Clip]]:
        """The latest clips, each given only once. May be called from any thread."""
        return [self._clips.popleft() for _ in range(len(self._clips))]

    def note(self, sighting: Sighting) -> None:
        self._seen.append(sighting)

    def watch(self, watcher: Watcher, frame: Frame, camera: Camera) -> None:
        watcher(replace(frame, full=partial(self._fetch, frame)), camera)
        seen, self._seen = self._seen, []
        self._moving |= any(sighting.gaze is Gaze.MOVING for sighting in seen)
        if self._moving and (len(self._frames) < BACKLOG or self._frames[-BACKLOG][1].done()):
            self._frames.append((frame.time, self._scribe.submit(_compressed, frame.small)))
        if seen and seen[-1].gaze is not Gaze.MOVING and self._read and self._frames:
            if self._rest:
                frames = [(self._frames[0][0] - STEP_S, self._rest[1]), *self._frames]
                self._clips.append(
                    self._scribe.submit(_clip, self._rest[0], self._read, frames, summary_of(seen[-1]))
                )
            self._rest, self._moving = (self._read, self._frames[-1][1]), False
            self._frames.clear()

    def _fetch(self, frame: Frame) -> Picture:
        picture = frame.full()
        self._read = self._scribe.submit(_compressed, picture)
        return picture


def replay(clip: Clip, calibration: Calibration) -> Sighting | None:
    """What today's vision code makes of a clip."""
    sightings: list[Sighting] = []
    pipeline, camera = Pipeline(calibration, sightings.append), _ClipCamera(clip)
    for frame in camera.frames:
        pipeline.look(frame, camera)
    return sightings[-1] if sightings else None


class _ClipCamera:
    def __init__(self, clip: Clip) -> None:
        self.frames = self._unrolled(clip)

    def capture(self) -> Frame:
        return next(self.frames)

    def meter(self, mains_hz: int, *, focus: bool = False) -> None:
        """A recording's exposure is what it is."""

    def unlock(self) -> None:
        """Nothing was locked."""

    def close(self) -> None:
        """Nothing was opened."""

    @staticmethod
    def _unrolled(clip: Clip) -> Iterator[Frame]:
        (first, opening), *moving = clip.frames
        last, closing = clip.frames[-1]
        waits = np.arange(STEP_S, AT_REST_S, STEP_S).tolist()
        reels: list[tuple[list[tuple[float, bytes]], Callable[[], Picture]]] = [
            ([(first - wait, opening) for wait in reversed(waits)], partial(_expanded, clip.before)),
            (moving + [(last + wait, closing) for wait in waits], partial(_expanded, clip.after)),
        ]
        return (Frame(time, _expanded(small), full) for reel, full in reels for time, small in reel)


def _clip(
    before: Future[bytes], after: Future[bytes], frames: list[tuple[float, Future[bytes]]], seen: Summary
) -> Clip:
    return Clip(before.result(), after.result(), tuple((time, jpeg.result()) for time, jpeg in frames), seen)


def _compressed(picture: Picture) -> bytes:
    # Colour at full resolution, since that is what pawns and marbles are told by.
    sampling = (cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, QUALITY, *sampling])[1].tobytes()


def _expanded(jpeg: bytes) -> Picture:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
    if picture is None:
        raise ValueError("a frame is not a picture")
    return picture
