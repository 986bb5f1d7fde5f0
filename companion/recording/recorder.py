"""Keeping the latest frames in memory, in case a call that was made on them is doubted."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.model import Calibration
from companion.recording.clip import MOST_FRAMES, STEP_S, Clip, Summary, compressed, expanded, summary_of
from companion.recording.cropping import cropped
from companion.vision.camera_thread import FrameHandler
from companion.vision.sighting import CameraState, Sighting
from hardware.camera.frame import Camera, Frame

BACKLOG = 12  # Frames waiting to be compressed. More drops fewer on a busy machine, and takes more memory
TAKES = 6  # Takes kept in memory. More can record a call that is corrected later, and takes more memory
# One pixel in every 4 x 4 is compared with the table at rest, and has changed if it differs by CHANGE grey
# levels. A higher CHANGE compresses less, and loses faint movement.
SAMPLING, CHANGE, MOST_PATCHES = 4, 14, 8
_AROUND = np.ones((5, 5), np.uint8)


class _Patch(NamedTuple):
    """A part of a small picture that differs from the table at rest."""

    top: int
    left: int
    jpeg: bytes


class _Rest(NamedTuple):
    """The table at rest: its full picture as JPEG, its small one, and that one sampled for comparing."""

    full: Future[bytes]
    small: Picture
    sample: Picture


class Take(NamedTuple):
    """The frames from one rest of the table to the next. Few are wanted, so only `clip` assembles them."""

    time: float  # of the reading that ends it
    calibration: Calibration
    before: _Rest
    after: Future[bytes]
    moving: Sequence[tuple[float, Future[list[_Patch]]]]
    seen: Summary

    def clip(self) -> Clip:
        def kept(picture: Picture) -> bytes:
            return compressed(cropped(picture, self.calibration), sharp_colours=True)

        frames = [(self.moving[0][0] - STEP_S, kept(self.before.small))]
        for time, patches in self.moving:
            whole = self.before.small.copy()
            for top, left, jpeg in patches.result():
                part = expanded(jpeg)
                whole[top : top + part.shape[0], left : left + part.shape[1]] = part
            frames.append((time, kept(whole)))
        before, after = (kept(expanded(full.result())) for full in (self.before.full, self.after))
        return Clip(before, after, tuple(frames), self.seen)


class Recorder:
    """Hands each frame on to the pipeline, and keeps the latest takes. The `background` compresses them."""

    def __init__(self, background: Executor) -> None:
        self.is_on = True
        self.takes: tuple[Take, ...] = ()  # the latest, for any thread to read
        self._background = background
        self._frames: deque[tuple[float, Future[list[_Patch]]]] = deque(maxlen=MOST_FRAMES)
        self._frame: Frame | None = None
        self._rest: _Rest | None = None
        self._read: Future[bytes] | None = None
        self._moving = True

    def start_again(self) -> None:
        """Forget the frames so far, since the next picture may be of another view."""
        self._frame, self._rest, self._read, self._moving = None, None, None, True
        self._frames.clear()

    def watch(self, handler: FrameHandler, frame: Frame, camera: Camera) -> None:
        """Give a frame to the `handler`, and keep it if the table is moving."""
        if not self.is_on:
            self.takes = ()
            self.start_again()
            handler(frame, camera)
            return
        if self._rest and self._rest.small.shape != frame.small.shape:  # the camera's picture has been turned
            self.start_again()
        self._frame = frame
        handler(replace(frame, full=partial(self._fetch, frame)), camera)
        self._frame = None  # it may hold a full picture
        if self._moving and (len(self._frames) < BACKLOG or self._frames[-BACKLOG][1].done()):
            self._keep(frame)

    def note(self, sighting: Sighting, calibration: Calibration) -> None:
        """End the take if the table has come to rest. Call this before the referee is given the sighting."""
        if sighting.camera_state is CameraState.MOVING:
            self._moving = True
        elif self._moving and self._read and (frame := self._frame):
            self._keep(frame)
            if self._rest:
                take = Take(
                    sighting.time,
                    calibration,
                    self._rest,
                    self._read,
                    list(self._frames),
                    summary_of(sighting),
                )
                self.takes = (*self.takes[1 - TAKES :], take)
            self._rest, self._moving = _Rest(self._read, frame.small, _sampled(frame.small)), False
            self._frames.clear()

    def _keep(self, frame: Frame) -> None:
        if self._rest:
            self._frames.append((frame.time, self._background.submit(_patches, frame.small, self._rest)))

    def _fetch(self, frame: Frame) -> Picture:
        picture = frame.full()
        self._read = self._background.submit(compressed, picture, sharp_colours=True)
        return picture


def _patches(small: Picture, rest: _Rest) -> list[_Patch]:
    """Compress only the parts that differ from the table at rest, which is far quicker than the whole."""
    channels = cv2.threshold(cv2.absdiff(_sampled(small), rest.sample), CHANGE, 255, cv2.THRESH_BINARY)[1]
    changed = cv2.dilate(cv2.cvtColor(channels, cv2.COLOR_BGR2GRAY), _AROUND)
    outlines = cv2.findContours(changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = [cv2.boundingRect(part) for part in (outlines if len(outlines) <= MOST_PATCHES else [changed])]
    return [
        _Patch(top, left, compressed(small[top : top + height, left : left + width]))
        for left, top, width, height in np.multiply(boxes, SAMPLING).tolist()
    ]


def _sampled(small: Picture) -> Picture:
    return cv2.resize(small, (small.shape[1] // SAMPLING, small.shape[0] // SAMPLING))
