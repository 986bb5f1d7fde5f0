"""Bringing every sound to one loudness, so that the volume is set once for effects, speech and own files."""

import numpy as np

from calibration.arrays import Array
from hardware.audio import RATE

TARGET_LUFS = -16.0  # of the loudest moment; higher is louder, and squashes the peaks of sharp sounds more
MOMENT_S = 0.4  # the ear adds sound up over about this long (EBU R 128)
SILENCE = 0.01  # of the peak: anything quieter is cut from both ends, so that a sound starts on time
FADE_IN_S, FADE_OUT_S = 0.003, 0.02  # against clicks
CEILING = 0.95


def levelled(sound: Array) -> Array:
    """Return the sound at the common loudness, without silent ends or clicks. Silence stays silent."""
    sound = sound - np.median(sound) if len(sound) else sound
    audible = np.flatnonzero(abs(sound) > max(SILENCE * abs(sound).max(initial=0), 1e-4))
    if len(audible) < 2:
        return np.zeros(RATE // 10)
    sound = sound[audible[0] : audible[-1] + 1]
    time = np.arange(len(sound)) / RATE
    sound = sound * np.minimum(1, time / FADE_IN_S) * np.minimum(1, time[::-1] / FADE_OUT_S)
    for _ in range(3):  # rounding the peaks off takes a little loudness away each time
        sound = _limited(sound * 10 ** ((TARGET_LUFS - _loudest_lufs(sound)) / 20))
    return sound


def _loudest_lufs(sound: Array) -> float:
    """Measure the loudest moment, with the ear's weighting of pitch (close to ITU-R BS.1770's)."""
    window = round(MOMENT_S * RATE)
    length = 1 << (len(sound) + window).bit_length()
    hertz = np.fft.rfftfreq(length, 1 / RATE)
    treble = (hertz / 1680) ** 4
    weights = hertz**2 / (hertz**2 + 38**2) * np.sqrt((1 + 2.51 * treble) / (1 + treble))
    energy = np.cumsum(np.fft.irfft(np.fft.rfft(sound, length) * weights) ** 2)
    loudest = max((energy[window:] - energy[:-window]).max(), energy[window], 1e-12)
    return float(10 * np.log10(loudest / window) - 0.691)


def _limited(sound: Array) -> Array:
    """Round off the peaks above half of the ceiling, and leave the rest as it is."""
    knee = CEILING / 2
    excess = np.maximum(abs(sound) - knee, 0)
    return np.asarray(sound - np.sign(sound) * (excess - knee * np.tanh(excess / knee)))
