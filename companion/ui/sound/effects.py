"""Short effects, synthesised."""

import io
import wave
from collections.abc import Callable

import numpy as np

from calibration.arrays import Array
from companion.referee.cues import Cue

RATE = 22050
LOUDEST = 0.6


def wav_of(cue: Cue) -> bytes:
    samples = RECIPES[cue]()
    rising = np.minimum(1, np.arange(len(samples)) / 60)
    edges = rising * rising[::-1]  # no clicks
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * edges / abs(samples).max() * LOUDEST * 32767).astype("<i2").tobytes())
    return content.getvalue()


def _time(seconds: float) -> Array:
    return np.arange(round(seconds * RATE)) / RATE


def _chime(semitones: float, seconds: float = 0.35) -> Array:
    """Counted from the A above middle C."""
    time, hertz = _time(seconds), 440 * 2 ** (semitones / 12)
    partials = sum(np.sin(2 * np.pi * hertz * n * time) / n**2 for n in (1, 2, 3))
    return np.asarray(partials * np.exp(-5 * time / seconds))


def _slide(from_hertz: float, to_hertz: float, seconds: float) -> Array:
    hertz = np.geomspace(from_hertz, to_hertz, round(seconds * RATE))
    return np.asarray(np.sin(2 * np.pi * np.cumsum(hertz) / RATE) * np.exp(-3 * _time(seconds) / seconds))


def _hiss(seconds: float, dullness: int, *, swelling: bool = False) -> Array:
    noise = np.convolve(
        np.random.default_rng(0).normal(size=round(seconds * RATE)), np.hanning(dullness), "same"
    )
    envelope = np.hanning(len(noise)) if swelling else np.exp(-6 * _time(seconds) / seconds)
    return np.asarray(noise / abs(noise).max() * envelope)


def _in_turn(step_s: float, *sounds: Array) -> Array:
    step = round(step_s * RATE)
    mix = np.zeros(step * len(sounds) + max(map(len, sounds)))
    for number, sound in enumerate(sounds):
        mix[number * step : number * step + len(sound)] += sound
    return mix


def _tune(step_s: float, *semitones: float) -> Array:
    return _in_turn(step_s, *map(_chime, semitones))


RECIPES: dict[Cue, Callable[[], Array]] = {
    Cue.DIE: lambda: _in_turn(0.085, *(_hiss(0.05, 7 + 2 * bounce) * 0.8**bounce for bounce in range(6))),
    Cue.STEP: lambda: _chime(3, 0.14),
    Cue.DRAW: lambda: _hiss(0.16, 5, swelling=True),
    Cue.PLAY: lambda: _in_turn(0.08, _hiss(0.1, 5), _chime(10)),
    Cue.CARD_STOPPED: lambda: _tune(0.08, 10, 3),
    Cue.TOKEN: lambda: _tune(0.07, 14, 19),
    Cue.FIREBALL: lambda: _in_turn(0, _hiss(1.2, 70, swelling=True), 0.6 * _slide(180, 55, 1.2)),
    Cue.HIT: lambda: _in_turn(0, _hiss(0.4, 25), _slide(420, 70, 0.5)),
    Cue.JEWEL: lambda: _tune(0.07, 7, 12, 16, 19, 24),
    Cue.THEFT: lambda: _tune(0.11, 12, 11, 10, 9, 17),
    Cue.FOILED: lambda: _in_turn(0.18, _slide(500, 380, 0.2), _slide(380, 200, 0.4)),
    Cue.WIN: lambda: _in_turn(
        0.5, _tune(0.16, -2, 3, 7), _tune(0.24, 10, 7), _in_turn(0, _chime(10, 1), _chime(15, 1))
    ),
    Cue.REFUSAL: lambda: _tune(0.14, -9, -13),
    Cue.UNDO: lambda: _slide(700, 350, 0.2),
}
