"""The frames from one settled table to the next, kept so that a doubtful call can be looked into."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.layout import Layout
from calibration.model import Calibration
from companion.vision.camera_thread import Watcher
from companion.vision.playback import sightings_in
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


class _Cutting(NamedTuple):
    """The part of a small picture that shows the board."""

    time: float
    corner: tuple[int, int]  # top, left
    jpeg: Future[bytes]


class _Rest(NamedTuple):
    full: Future[bytes]
    small: Picture


class Recorder:
    """It stands between the camera thread and the pipeline. The `scribe` does the compressing."""

    def __init__(self, scribe: Executor) -> None:
        self._scribe = scribe
        self._clips: deque[Callable[[], Clip]] = deque(maxlen=CLIPS)  # few are ever asked for
        self._frames: deque[_Cutting] = deque(maxlen=MOST_FRAMES)
        self._rest: _Rest | None = None
        self._read: Future[bytes] | None = None
        self._seen: list[Sighting] = []
        self._bounds = (0.0, 0.0, 1.0, 1.0)
        self._moving = True

    def take(self) -> list[Future[Clip]]:
        """The latest clips, each given only once. May be called from any thread."""
        return [self._scribe.submit(self._clips.popleft()) for _ in range(len(self._clips))]

    def note(self, sighting: Sighting) -> None:
        self._seen.append(sighting)

    def watch(self, watcher: Watcher, frame: Frame, camera: Camera) -> None:
        watcher(replace(frame, full=partial(self._fetch, frame)), camera)
        seen, self._seen = self._seen, []
        self._moving |= any(sighting.gaze is Gaze.MOVING for sighting in seen)
        if self._moving and (len(self._frames) < BACKLOG or self._frames[-BACKLOG].jpeg.done()):
            self._frames.append(self._cutting(frame))
        if seen and seen[-1].gaze is not Gaze.MOVING and self._read and self._frames:
            if self._rest:
                self._clips.append(
                    partial(_clip, self._rest, self._read, list(self._frames), summary_of(seen[-1]))
                )
            self._rest, self._moving, self._bounds = _Rest(self._read, frame.small), False, seen[-1].bounds
            self._frames.clear()

    def _cutting(self, frame: Frame) -> _Cutting:
        """The board fills under half of a picture, and compressing is the most that is done to a frame."""
        left, top, right, bottom = np.rint(np.multiply(self._bounds, frame.small.shape[1::-1] * 2)).astype(
            int
        )
        return _Cutting(
            frame.time, (top, left), self._scribe.submit(_compressed, frame.small[top:bottom, left:right])
        )

    def _fetch(self, frame: Frame) -> Picture:
        picture = frame.full()
        self._read = self._scribe.submit(_compressed, picture, sharp_colours=True)
        return picture


def replay(clip: Clip, calibration: Calibration, layout: Layout) -> Sighting | None:
    """What today's vision code makes of a clip."""
    return next(iter(deque(sightings_in(_unrolled(clip), calibration, layout), maxlen=1)), None)


def _unrolled(clip: Clip) -> Iterator[Frame]:
    (first, opening), *moving = clip.frames
    last, closing = clip.frames[-1]
    waits = np.arange(STEP_S, AT_REST_S, STEP_S).tolist()
    reels: list[tuple[list[tuple[float, bytes]], Callable[[], Picture]]] = [
        ([(first - wait, opening) for wait in reversed(waits)], partial(_expanded, clip.before)),
        (moving + [(last + wait, closing) for wait in waits], partial(_expanded, clip.after)),
    ]
    return (Frame(time, _expanded(small), full) for reel, full in reels for time, small in reel)


def _clip(before: _Rest, after: Future[bytes], cuttings: list[_Cutting], seen: Summary) -> Clip:
    """Round the board, each frame shows the table as it was at rest."""
    frames = [(cuttings[0].time - STEP_S, _compressed(before.small))]
    for time, (top, left), jpeg in cuttings:
        whole, part = before.small.copy(), _expanded(jpeg.result())
        room = whole[top : top + part.shape[0], left : left + part.shape[1]]
        room[:] = part[: room.shape[0], : room.shape[1]]
        frames.append((time, _compressed(whole, sharp_colours=True)))
    return Clip(before.full.result(), after.result(), tuple(frames), seen)


def _compressed(picture: Picture, *, sharp_colours: bool = False) -> bytes:
    sampling = cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444 if sharp_colours else cv2.IMWRITE_JPEG_SAMPLING_FACTOR_420
    options = [cv2.IMWRITE_JPEG_QUALITY, QUALITY, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, sampling]
    return cv2.imencode(".jpg", picture, options)[1].tobytes()


def _expanded(jpeg: bytes) -> Picture:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
    if picture is None:
        raise ValueError("a frame is not a picture")
    return picture
