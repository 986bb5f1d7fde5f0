"""Measuring sounds, by other means than the product's."""

import io
import wave

import numpy as np
from scipy.signal import correlate, lfilter, resample_poly

from hardware.audio import RATE

# The two filters of ITU-R BS.1770, which gives them for 48 kHz.
K_WEIGHTING = (
    ([1.53512485958697, -2.69169618940638, 1.19839281085285], [1, -1.69065929318241, 0.73248077421585]),
    ([1, -2, 1], [1, -1.99004745483398, 0.99007225036621]),
)


def samples_of(wav):
    with wave.open(io.BytesIO(wav)) as file:
        assert (file.getframerate(), file.getnchannels()) == (RATE, 1)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32767


def loudest_lufs(samples):
    """The greatest momentary loudness, as EBU R 128 defines it."""
    weighted = np.pad(resample_poly(samples, 48000, RATE), 19200)
    for numerator, denominator in K_WEIGHTING:
        weighted = lfilter(numerator, denominator, weighted)
    energy = np.cumsum(weighted**2)
    return 10 * np.log10((energy[19200:] - energy[:-19200]).max() / 19200) - 0.691


def pitch_of(samples, highest_hz=400):
    """The median pitch of the louder stretches, in hertz."""
    stretches = samples[: len(samples) // 1024 * 1024].reshape(-1, 1024)
    loud = stretches[stretches.std(axis=1) >= np.median(stretches.std(axis=1))]
    shortest = RATE // highest_hz
    periods = [shortest + correlate(part, part)[1023:][shortest : RATE // 60].argmax() for part in loud]
    return RATE / np.median(periods)
