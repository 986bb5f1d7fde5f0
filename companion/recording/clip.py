"""A clip: the pictures from one rest of the table to the next."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from calibration.arrays import Picture
from companion.vision.sighting import Sighting
from hardware.camera.frame import Frame

MOST_FRAMES = 150  # of a clip. More keeps the start of a slow move, and takes more memory.
QUALITY = 90  # of JPEG. Higher replays more faithfully, and fits fewer recordings in their budget.
AT_REST_S, STEP_S = 2.0, 0.1  # how long a rest is played for, and the time between its frames

Summary = dict[str, dict[str, str | None]]


@dataclass(frozen=True)
class Clip:
    """A short film of the table, in JPEG pictures.

    `before` and `after` are full pictures of the table at rest. `frames` are the small ones in between,
    each with its time in seconds, and `seen` is what the camera made of the table at the end.
    """

    before: bytes
    after: bytes
    frames: tuple[tuple[float, bytes], ...]
    seen: Summary


def summary_of(sighting: Sighting) -> Summary:
    """Return each pawn's place, pose and fate under a marble, in words that can be stored and compared."""
    poses, flight = {True: "standing", False: "lying", None: None}, sighting.flight
    return {
        "places": {name: pawn.place for name, pawn in sighting.pawns.items()},
        "poses": {name: poses[pawn.standing] for name, pawn in sighting.pawns.items()},
        "fates": {
            name: passage.fate.name.lower() for name, passage in (flight.pawns if flight else {}).items()
        },
    }


def frames_of(clips: Sequence[Clip]) -> Iterator[Frame]:
    """Play clips one after another as a camera would, with a rest before, between and after them."""
    waits = np.arange(STEP_S, AT_REST_S, STEP_S).tolist()
    yield from _reel([(wait, clips[0].frames[0][1]) for wait in waits], partial(expanded, clips[0].before))
    now = AT_REST_S
    for clip in clips:
        (first, _), (last, closing) = clip.frames[0], clip.frames[-1]
        shots = [*clip.frames[1:], *((last + wait, closing) for wait in waits)]
        yield from _reel(
            [(now + time - first, small) for time, small in shots], partial(expanded, clip.after)
        )
        now += last - first + AT_REST_S


def compressed(picture: Picture, *, sharp_colours: bool = False) -> bytes:
    """Encode a picture as JPEG. `sharp_colours` keeps the colour of every pixel, at some cost in size."""
    sampling = cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444 if sharp_colours else cv2.IMWRITE_JPEG_SAMPLING_FACTOR_420
    options = [cv2.IMWRITE_JPEG_QUALITY, QUALITY, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, sampling]
    return cv2.imencode(".jpg", picture, options)[1].tobytes()


def expanded(jpeg: bytes) -> Picture:
    """Decode a JPEG picture. Raises ValueError."""
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
    if picture is None:
        raise ValueError("a frame is not a picture")
    return picture


def _reel(shots: Sequence[tuple[float, bytes]], full: Callable[[], Picture]) -> Iterator[Frame]:
    return (Frame(time, expanded(small), full) for time, small in shots)
