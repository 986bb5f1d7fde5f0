"""Kivy's own mixer, on SDL's dummy device, which takes as long to play a sound as a real one."""

import time

import numpy as np

from companion.referee.cues import Cue
from companion.storage.home import Home
from companion.ui.kivy.toolkit.loudspeaker import Loudspeaker
from hardware.audio import RATE, as_wav
from hardware.speech.synthesiser import Synthesiser


def tone(seconds):
    return np.sin(np.arange(seconds * RATE) / 9)


def test_the_owners_sound_the_prompt_and_then_the_idol_reach_the_mixer(home, monkeypatch):
    from kivy.clock import Clock
    from kivy.core.audio import Sound

    (home / "sounds").mkdir()
    (home / "sounds/win.wav").write_bytes(as_wav(tone(0.2)))
    lengths, started = {"roll": 0.4, "ha": 0.6}, []
    monkeypatch.setattr(Synthesiser, "record", lambda _, text, language: tone(lengths[text]))
    monkeypatch.setattr(Sound, "on_play", lambda sound: started.append((sound.length, time.monotonic())))
    loudspeaker = Loudspeaker(Home(home).settings().sound, Home(home))
    loudspeaker.play(Cue.WIN)
    loudspeaker.say_as_idol("ha", "en")
    loudspeaker.say("roll", "en")
    deadline = time.monotonic() + 20
    while len(started) < 3 and time.monotonic() < deadline:
        loudspeaker.tick()
        Clock.tick()
    loudspeaker.close()
    assert [round(length, 1) for length, _ in started] == [0.2, 0.4, 0.6]
    assert started[2][1] - started[1][1] > 0.25
