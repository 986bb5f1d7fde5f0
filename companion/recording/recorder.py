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
from companion.vision.camera_thread import FrameHandler
from companion.vision.playback import sightings_in
from companion.vision.sighting import CameraState, Sighting
from hardware.camera.frame import Camera, Frame

MOST_FRAMES = 150
BACKLOG = 12  # frames waiting to be compressed, beyond which they are dropped
CLIPS = 2  # a call is sometimes corrected only after the pieces have been moved again
QUALITY = 90
SAMPLING, CHANGE, MOST_PATCHES = 4, 14, 8  # one pixel in every 4 x 4 is looked at, for so many grey levels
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


class _Patch(NamedTuple):
    """A part of a small picture that differs from the table at rest."""

    top: int
    left: int
    jpeg: bytes


class _Rest(NamedTuple):
    full: Future[bytes]
    small: Picture
    sample: Picture


class Recorder:
    """It stands between the camera thread and the pipeline. The `background` does the compressing."""

    def __init__(self, background: Executor) -> None:
        self._background = background
        self._clips: deque[Callable[[], Clip]] = deque(maxlen=CLIPS)  # few are ever asked for
        self._frames: deque[tuple[float, Future[list[_Patch]]]] = deque(maxlen=MOST_FRAMES)
        self._rest: _Rest | None = None
        self._read: Future[bytes] | None = None
        self._seen: list[Sighting] = []
        self._moving = True

    def take(self) -> list[Future[Clip]]:
        """The latest clips, each given only once. May be called from any thread."""
        return [self._background.submit(self._clips.popleft()) for _ in range(len(self._clips))]

    def note(self, sighting: Sighting) -> None:
        self._seen.append(sighting)

    def watch(self, handler: FrameHandler, frame: Frame, camera: Camera) -> None:
        handler(replace(frame, full=partial(self._fetch, frame)), camera)
        seen, self._seen = self._seen, []
        self._moving |= any(sighting.camera_state is CameraState.MOVING for sighting in seen)
        if self._moving and self._rest and (len(self._frames) < BACKLOG or self._frames[-BACKLOG][1].done()):
            self._frames.append((frame.time, self._background.submit(_patches, frame.small, self._rest)))
        if seen and seen[-1].camera_state is not CameraState.MOVING and self._read and self._moving:
            if self._rest and self._frames:
                self._clips.append(
                    partial(_clip, self._rest, self._read, list(self._frames), summary_of(seen[-1]))
                )
            self._rest, self._moving = _Rest(self._read, frame.small, _sampled(frame.small)), False
            self._frames.clear()

    def _fetch(self, frame: Frame) -> Picture:
        picture = frame.full()
        self._read = self._background.submit(_compressed, picture, sharp_colours=True)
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


def _patches(small: Picture, rest: _Rest) -> list[_Patch]:
    """Compressing a whole picture would be the most that is done to a frame, and little of it is new."""
    if small.shape != rest.small.shape:
        return []
    alike = cv2.inRange(cv2.absdiff(_sampled(small), rest.sample), np.zeros(3), np.full(3, float(CHANGE)))
    changed = cv2.dilate(cv2.bitwise_not(alike), np.ones((5, 5), np.uint8))
    outlines = cv2.findContours(changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = [cv2.boundingRect(part) for part in (outlines if len(outlines) <= MOST_PATCHES else [changed])]
    return [
        _Patch(top, left, _compressed(small[top : top + height, left : left + width]))
        for left, top, width, height in np.multiply(boxes, SAMPLING).tolist()
    ]


def _sampled(small: Picture) -> Picture:
    return cv2.resize(small, (small.shape[1] // SAMPLING, small.shape[0] // SAMPLING))


def _clip(
    before: _Rest, after: Future[bytes], moving: list[tuple[float, Future[list[_Patch]]]], seen: Summary
) -> Clip:
    frames = [(moving[0][0] - STEP_S, _compressed(before.small, sharp_colours=True))]
    for time, patches in moving:
        whole = before.small.copy()
        for top, left, jpeg in patches.result():
            part = _expanded(jpeg)
            whole[top : top + part.shape[0], left : left + part.shape[1]] = part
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
