"""Reading, filtering and writing sound. A sound is an array of mono samples from -1 to 1, at `RATE`."""

import io
import wave
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, cast

import numpy as np

from calibration.arrays import Array
from hardware import HardwareError

if TYPE_CHECKING:
    from av import AudioFrame

RATE = 22050  # samples a second


def read_sound(path: Path, longest_s: float = 60) -> Array:
    """Decode the start of a sound file in any common format, whatever its name says."""
    import av  # 17 MB, which commands that make no sound need not pay

    try:
        # An open file, unlike a name, cannot be taken for an address or a pattern.
        with path.open("rb") as file, av.open(file, "r", metadata_errors="ignore") as container:
            resampler = av.AudioResampler("flt", "mono", RATE)
            frames = (part for frame in container.decode(audio=0) for part in resampler.resample(frame))
            return np.nan_to_num(_joined(frames, longest_s))
    except (av.FFmpegError, OSError, IndexError, ValueError) as error:
        raise HardwareError("{path} is not a sound file, or is damaged", path=path) from error


def lowered(sound: Array, pitch: float, pace: float) -> Array:
    """Return the sound with its pitch and its pace each multiplied by a factor."""
    import av.filter

    graph = av.filter.Graph()
    filters = (
        graph.add_abuffer(sample_rate=RATE, format="flt", layout="mono", time_base=Fraction(1, RATE)),
        graph.add("atempo", str(pace / pitch)),
        graph.add("asetrate", str(round(RATE * pitch))),
        graph.add("aresample", str(RATE)),
        graph.add("abuffersink"),
    )
    for one, following in pairwise(filters):
        one.link_to(following)
    graph.configure()
    frame = av.AudioFrame.from_ndarray(sound.astype(np.float32)[None], format="flt", layout="mono")
    frame.sample_rate = RATE
    graph.push(frame)
    graph.push(None)

    def pulled() -> Iterator["AudioFrame"]:
        with suppress(EOFError):
            while True:
                yield cast("AudioFrame", graph.pull())

    return _joined(pulled())


def as_wav(sound: Array) -> bytes:
    """Return the content of a 16-bit WAV file."""
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((sound.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return content.getvalue()


def _joined(frames: Iterable["AudioFrame"], longest_s: float = 3600) -> Array:
    parts: list[Array] = [np.empty(0)]
    room = round(longest_s * RATE)
    for frame in frames:
        parts.append(frame.to_ndarray().ravel()[:room])
        if not (room := room - len(parts[-1])):
            break
    return np.concatenate(parts)
