"""Turning a fireball's film into a short clip, and clips into a video."""

from collections.abc import Iterator
from io import BytesIO

import cv2
import numpy as np

from calibration.arrays import Picture
from companion.storage.games.highlights_file import Highlight, Highlights
from companion.vision.marbles.flight import Flight

# In pixels, in percent of JPEG, and for each clip. Raising them gives a finer video, and fewer clips fit.
SIZE, QUALITY, MOST_FRAMES = (448, 336), 62, 32
FRAME_RATE = 7  # which slows it about four times
TRAIL = (74, 201, 255)  # blue, green, red


def score_of(flight: Flight, hits: int, *, dropped_the_jewel: bool) -> float:
    """Rate a fireball. Pawns hit count most, then the jewel, and a long roll breaks a tie."""
    return hits + 0.5 * dropped_the_jewel + max(len(streak.places) for streak in flight.streaks) / 100


def highlight_of(flight: Flight, turn: int, score: float) -> Highlight:
    """Make a clip of a filmed fireball. The marble is given a trail, since it is only a few pixels wide."""
    film, jpegs = flight.film, []
    assert film
    scale = np.divide(SIZE, film.plan.size)
    for number in np.linspace(0, len(film.times) - 1, min(len(film.times), MOST_FRAMES)).round().astype(int):
        picture = cv2.resize(film.picture(number), SIZE, interpolation=cv2.INTER_AREA)
        for streak in flight.streaks:
            behind = [
                at for at, time in zip(streak.path, streak.times, strict=True) if time < film.times[number]
            ]
            if behind:
                cv2.polylines(
                    picture, [np.multiply(behind, scale).astype(np.int32)], False, TRAIL, 2, cv2.LINE_AA
                )
        jpegs.append(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes())
    return Highlight(turn, score, tuple(jpegs))


def frames_of(highlights: Highlights) -> Iterator[tuple[int, bytes]]:
    """Yield each frame as a JPEG, with its turn. The last of a clip is held for a second."""
    for each in highlights:
        yield from ((each.turn, jpeg) for jpeg in (*each.jpegs, *each.jpegs[-1:] * FRAME_RATE))


def picture_of(jpeg: bytes) -> Picture:
    return np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR), np.uint8)


def video_of(highlights: Highlights) -> bytes:
    """Return the clips as one MP4 file, in the H.264 profile that every browser plays."""
    import av  # it takes memory, and is needed only at the end of a game with phones

    file = BytesIO()
    with av.open(file, "w", format="mp4") as video:
        stream = video.add_stream(
            "libx264", FRAME_RATE, options={"profile": "baseline", "preset": "veryfast"}
        )
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height, stream.pix_fmt = *SIZE, "yuv420p"
        for _, jpeg in frames_of(highlights):
            video.mux(stream.encode(av.VideoFrame.from_ndarray(picture_of(jpeg), format="bgr24")))
        video.mux(stream.encode(None))
    return file.getvalue()
