import io
import subprocess
import time
import wave
from functools import partial

import numpy as np
import pytest

from companion.referee.cues import Cue
from companion.rules.actions import Play, TradeToken
from companion.rules.cards import Card
from companion.rules.state import Token
from companion.ui.sound.announcer import Announcer
from companion.ui.sound.effects import wav_of
from hardware import speech
from hardware.speech import Voice, can_speak
from tests.support.scene import holding
from tests.support.sitting import ENGLISH, Sitting


@pytest.mark.parametrize("cue", Cue)
def test_each_effect_is_short_audible_and_free_of_clicks(cue):
    with wave.open(io.BytesIO(wav_of(cue))) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        assert 0.1 < len(samples) / file.getframerate() < 3
    assert (samples[0], samples[-1], 15_000 < abs(samples).max() < 32_000) == (0, 0, True)


def test_prompts_and_refusals_are_said_once_and_a_look_at_the_cards_is_not():
    table, announcer, said = Sitting("start", rolls=[3]), Announcer(ENGLISH), []
    steps = [table.roll, table.see, partial(table.hold, 1), partial(table.release, 1)]
    for step in (
        *steps,
        partial(table.see, red="witchlord_5"),
        table.see,
        partial(table.see, red="witchlord_3"),
    ):
        heard, view = table.view, step().view
        said.append(announcer.line_for(view, view.moments_since(heard)))
    refusal = "Not on the crossed-out space. Move the full count, with no turning back."
    assert list(filter(None, said)) == ["Red, move 3 spaces", refusal, "Red drew a card. Blue, roll the die"]


def spoken(folder, text):
    voice = Voice(folder)
    voice.say(text, "fr")
    for _ in range(2000):
        if path := voice.ready():
            return path.read_bytes()
        time.sleep(0.005)
    return None


@pytest.mark.skipif(not can_speak(), reason="needs espeak-ng")
@pytest.mark.parametrize(
    "name", ["[size=x]", "-v", "--version", "Zoé", "", "x" * 200, "[[h@l'oU]]", "\x0199S"]
)
def test_any_name_is_only_spoken(tmp_path, name):
    assert len(spoken(tmp_path, f"{name}, lance le dé")) > 20_000


def test_a_name_never_reaches_the_command_line_and_a_missing_program_is_no_error(tmp_path, monkeypatch):
    commands = []

    def missing(command, **_):
        commands.append(command)
        raise FileNotFoundError

    monkeypatch.setattr(speech, "can_speak", lambda: True)
    monkeypatch.setattr(subprocess, "Popen", missing)
    voice = Voice(tmp_path)
    for _ in range(2):
        voice.say("--path=x", "en")
    assert (len(commands), "--path=x" in commands[0], voice.ready()) == (1, False, None)


def test_a_cards_effect_and_its_end_are_said_and_a_drawn_card_is_not_named():
    table = Sitting(holding("start", Card.DOUBLE), holding("start", Card.CANCEL, token=Token.HELD))
    announcer, said = Announcer(ENGLISH), []
    for step in (
        partial(table.tap, Play(0, Card.DOUBLE)),
        partial(table.tap, Play(1, Card.CANCEL)),
        partial(table.wait, 3),
        partial(table.tap, TradeToken(1)),
    ):
        heard, view = table.view, step().view
        said.append(announcer.line_for(view, view.moments_since(heard)))
    assert said == [
        "Red plays Double. The next roll counts twice.",
        "Blue plays Cancel. Stop the card just played.",
        "Double was cancelled. Red, roll the die",
        "Blue traded a token. Blue drew 4 cards.",
    ]
