"""Our effects and the owner's own sounds."""

from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pytest

from companion.diagnostics import doctor
from companion.referee.cues import Cue
from companion.storage.home import Home
from companion.ui.sound import effects
from companion.ui.sound.effects import wav_of
from hardware.audio import RATE
from hardware.machine import Machine
from tests.support.listening import loudest_lufs, pitch_of, samples_of


def save_tone(path, codec, container=None, *, level=0.3, seconds=1.0, silence_s=0.0):
    """Write 660 Hz in stereo at 48 kHz, as a phone or an editor would."""
    path.parent.mkdir(exist_ok=True)
    tone = level * np.sin(2 * np.pi * 660 * np.arange(48000 * seconds) / 48000)
    samples = np.concatenate([np.zeros(round(48000 * silence_s)), tone]).astype(np.float32)
    frame = av.AudioFrame.from_ndarray(np.stack([samples] * 2), format="fltp", layout="stereo")
    frame.sample_rate, frame.pts, frame.time_base = 48000, 0, Fraction(1, 48000)
    with av.open(str(path), "w", format=container) as file:
        stream = file.add_stream(codec, rate=48000)
        file.mux([*stream.encode(frame), *stream.encode(None)])


def finding_on_sound(home, monkeypatch):
    monkeypatch.setattr(Machine, "has_sound", lambda _: True)
    return doctor.of_machine(Home(home), Machine(home))[1]


@pytest.mark.parametrize("cue", Cue)
def test_each_effect_is_short_as_loud_as_the_others_and_free_of_clicks(cue):
    samples = samples_of(wav_of(cue))
    assert 0.1 < len(samples) / RATE < 3
    assert (samples[0], samples[-1], abs(samples).max() < 0.96) == (0, 0, True)
    assert loudest_lufs(samples) == pytest.approx(-16, abs=1.5)


def test_the_manual_names_every_moment():
    page = (Path(__file__).parents[2] / "docs/sound.md").read_text("utf-8")
    assert [cue for cue in Cue if f"`{cue}`" not in page] == []


def test_a_cue_with_no_recipe_still_sounds(monkeypatch):
    monkeypatch.delitem(effects.RECIPES, Cue.WIN)
    assert loudest_lufs(samples_of(wav_of(Cue.WIN))) == pytest.approx(-16, abs=1.5)


@pytest.mark.parametrize(
    ("name", "codec", "container", "level"),
    [
        ("card_stopped.wav", "pcm_s24le", None, 0.004),
        ("Card Stopped.MP3", "mp3", "mp3", 1.0),
        ("card-stopped.m4a", "aac", None, 0.1),
        ("card_stopped.ogg", "libopus", None, 0.3),
        ("card_stopped.flac", "flac", None, 0.3),
        ("card_stopped.aiff", "pcm_s16be", None, 0.3),
        ("card_stopped.wav.mp3", "aac", "mp4", 0.3),
    ],
)
def test_the_owners_file_plays_in_place_of_ours_and_as_loud(tmp_path, name, codec, container, level):
    save_tone(tmp_path / name, codec, container, level=level, silence_s=0.8)
    samples = samples_of(wav_of(Cue.CARD_STOPPED, tmp_path))
    assert (pitch_of(samples, 1000), len(samples) / RATE) == pytest.approx((660, 1), rel=0.06)
    assert loudest_lufs(samples) == pytest.approx(-16, abs=1)
    assert wav_of(Cue.WIN, tmp_path) == wav_of(Cue.WIN)


def test_a_song_is_cut_after_ten_seconds_and_a_silent_file_silences_its_cue(tmp_path):
    save_tone(tmp_path / "win.wav", "pcm_s16le", seconds=14)
    save_tone(tmp_path / "step.wav", "pcm_s16le", level=0)
    assert len(samples_of(wav_of(Cue.WIN, tmp_path))) / RATE == pytest.approx(10, abs=0.01)
    assert not samples_of(wav_of(Cue.STEP, tmp_path)).any()


@pytest.mark.parametrize("content", [b"", b"not a sound", b"RIFF\0\0\0\0WAVE"])
def test_a_damaged_file_leaves_our_sound_and_is_named_by_the_doctor(home, monkeypatch, content):
    (home / "sounds").mkdir()
    (home / "sounds/hit.wav").write_bytes(content)
    assert wav_of(Cue.HIT, home / "sounds") == wav_of(Cue.HIT)
    advice = finding_on_sound(home, monkeypatch).advice
    assert (advice.key, advice.values) == ("doctor.bad_sound", {"name": "hit.wav"})


def test_the_doctor_names_a_file_that_no_moment_is_called_after(home, monkeypatch):
    save_tone(home / "sounds/victory.wav", "pcm_s16le")
    for litter in ("._hit.wav", "Thumbs.db", "credits.txt"):
        (home / "sounds" / litter).write_text("x")
    advice = finding_on_sound(home, monkeypatch).advice
    assert (advice.key, advice.values) == ("doctor.misnamed_sound", {"name": "victory.wav"})
