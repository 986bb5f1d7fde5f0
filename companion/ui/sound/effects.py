"""The sound of each cue: the owner's own file if there is one, and otherwise one that is synthesised."""

import logging
from collections.abc import Callable
from pathlib import Path

import numpy as np

from calibration.arrays import Array
from companion.referee.cues import Cue
from companion.storage.own_sounds import LONGEST_S, cue_of, sound_files
from companion.ui.sound.loudness import levelled
from hardware import HardwareError
from hardware.audio import RATE, as_wav, read_sound

log = logging.getLogger(__name__)


def wav_of(cue: Cue, own_folder: Path | None = None) -> bytes:
    """Return a cue's sound as a WAV file, at the common loudness. A cue with no recipe gets a plain chime."""
    for path in sound_files(own_folder) if own_folder else ():
        if cue_of(path) is cue:
            try:
                return as_wav(levelled(read_sound(path, LONGEST_S)))
            except HardwareError as error:
                log.warning("%s", error)
    return as_wav(levelled(RECIPES[cue]() if cue in RECIPES else _chime(7)))


def _time(seconds: float) -> Array:
    return np.arange(round(seconds * RATE)) / RATE


def _chime(semitones: float, seconds: float = 0.35) -> Array:
    """Make a bell-like note, whose pitch is counted from the A above middle C."""
    time, hertz = _time(seconds), 440 * 2 ** (semitones / 12)
    partials = sum(np.sin(2 * np.pi * hertz * n * time) / n**2 for n in (1, 2, 3))
    return np.asarray(partials * np.exp(-5 * time / seconds))


def _slide(from_hertz: float, to_hertz: float, seconds: float) -> Array:
    """Make a fading tone that glides from one pitch to another."""
    hertz = np.geomspace(from_hertz, to_hertz, round(seconds * RATE))
    return np.asarray(np.sin(2 * np.pi * np.cumsum(hertz) / RATE) * np.exp(-3 * _time(seconds) / seconds))


def _hiss(seconds: float, dullness: int, *, swelling: bool = False) -> Array:
    """Make a burst of noise, smoothed over `dullness` samples: 5 is a swish, and 70 a rumble."""
    noise = np.convolve(
        np.random.default_rng(0).normal(size=round(seconds * RATE)), np.hanning(dullness), "same"
    )
    envelope = np.hanning(len(noise)) if swelling else np.exp(-6 * _time(seconds) / seconds)
    return np.asarray(noise / abs(noise).max() * envelope)


def _in_turn(step_s: float, *sounds: Array) -> Array:
    """Mix sounds, each starting `step_s` after the one before."""
    step = round(step_s * RATE)
    mix = np.zeros(step * len(sounds) + max(map(len, sounds)))
    for number, sound in enumerate(sounds):
        mix[number * step : number * step + len(sound)] += sound
    return mix


def _tune(step_s: float, *semitones: float) -> Array:
    return _in_turn(step_s, *map(_chime, semitones))


def _drums(beats: int, hertz: float) -> Array:
    """Make a second of drumming. A small speaker loses all below 150 Hz, so each beat falls from above."""
    beat = _in_turn(0, _slide(2 * hertz, hertz, 0.2), 0.3 * _hiss(0.05, 15))
    return _in_turn(1 / beats, *(beat * (1 - 0.4 * (number % 2)) for number in range(beats)))


def _growl(from_hertz: float, to_hertz: float, seconds: float) -> Array:
    rough = np.sign(_slide(from_hertz, to_hertz, seconds)) * (1 + 0.6 * np.sin(170 * _time(seconds)))
    return _in_turn(0, 0.3 * rough * np.hanning(len(rough)), _hiss(seconds, 40, swelling=True))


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
    Cue.WAKE: lambda: _growl(60, 130, 1.1),
    Cue.SUMMIT: lambda: _in_turn(0.45, RECIPES[Cue.JEWEL](), _growl(170, 65, 1.4)),
    Cue.TRIPLE_HIT: lambda: _in_turn(0.25, *[RECIPES[Cue.HIT]()] * 3, _tune(0.09, 3, 7, 10, 15)),
    Cue.CHASE: lambda: _drums(2, 110),
    Cue.HOME_STRETCH: lambda: _drums(4, 135),
    Cue.LAST_ROLL: lambda: _in_turn(0, _drums(8, 165), 0.5 * _tune(0.25, 0, 1, 2, 3)),
}
