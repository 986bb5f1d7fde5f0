"""The voices, and the order in which lines are heard. Piper and the systems' voices are stand-ins."""

import json
import os
import shutil
import sys
from concurrent.futures import Future
from importlib.machinery import ModuleSpec
from types import SimpleNamespace

import numpy as np
import pytest

from companion.diagnostics import doctor
from companion.simulation.rig import SimulatedClock
from companion.storage.home import Home
from companion.ui.sound.speech_queue import IDOL_WAITS_S, LineKind, SpeechQueue, wav_of_line
from hardware.audio import RATE, as_wav
from hardware.machine import Machine
from hardware.speech import voices
from hardware.speech.synthesiser import RETRY_S, Synthesiser
from hardware.speech.voices import ESPEAK, PICO, SYSTEM, voices_for
from tests.support.listening import loudest_lufs, pitch_of, samples_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are shell scripts")
LINE = "Zoé, lance le dé et avance ton pion vers le joyau"


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """An empty PATH, and a way to put a shell script on it. Each notes its arguments and its text."""
    (folder := tmp_path / "bin").mkdir()
    (folder / "sound").write_bytes(as_wav(np.sin(np.arange(RATE) / 9)))
    usual = (
        f'PATH={os.environ["PATH"]}; cd {folder}; echo "$@" >$0.arguments; cat >$0.text; for last; do :; done'
    )
    monkeypatch.setenv("PATH", str(folder))

    def install(name, then='cp sound "$last"'):
        (folder / name).write_text(f"#!/bin/sh\n{usual}\n{then}\n")
        (folder / name).chmod(0o755)
        return folder

    return install


@pytest.fixture(params=["pico2wave", "espeak-ng"])
def real_voice(request, tmp_path, monkeypatch):
    if not (program := shutil.which(request.param)):
        pytest.skip(f"needs {request.param}")
    (tmp_path / request.param).symlink_to(program)
    monkeypatch.setenv("PATH", str(tmp_path))
    return Synthesiser(tmp_path)


@pytest.fixture
def piper(home, monkeypatch):
    """A French model in the owner's folder, and the list of the texts that it is given."""
    (home / "voices/siwis").mkdir(parents=True)
    (home / "voices/siwis/siwis.onnx").write_bytes(b"")
    (home / "voices/siwis/siwis.onnx.json").write_text(json.dumps({"espeak": {"voice": "fr-fr"}}))
    texts = []

    def synthesize_wav(text, file):
        texts.append(text)
        file.setparams((1, 2, 16000, 0, "NONE", ""))
        file.writeframes(bytes(32000))

    kind = SimpleNamespace(load=lambda path: SimpleNamespace(synthesize_wav=synthesize_wav))
    monkeypatch.setitem(
        sys.modules, "piper", SimpleNamespace(PiperVoice=kind, __spec__=ModuleSpec("piper", None))
    )
    return texts


def names(language, home):
    return [voice.name for voice in voices_for(language, home / "voices")]


def advice_on_sound(home, monkeypatch):
    monkeypatch.setattr(Machine, "has_sound", lambda _: True)
    return doctor.of_machine(Home(home), Machine(home))[1].advice.key


def test_the_clearest_voice_comes_first_and_the_doctor_asks_for_it(programs, home, monkeypatch):
    assert (names("fr", home), advice_on_sound(home, monkeypatch)) == ([], "doctor.no_speech")
    programs("espeak-ng")
    assert (names("fr", home), advice_on_sound(home, monkeypatch)) == ([ESPEAK], "doctor.rough_voice")
    programs("pico2wave")
    assert (names("fr", home), advice_on_sound(home, monkeypatch)) == ([PICO, ESPEAK], "doctor.sound")


def test_a_piper_voice_in_the_folder_speaks_its_own_language(programs, piper, home):
    programs("pico2wave")
    assert (names("fr", home), names("en", home)) == (["siwis.onnx", PICO], [PICO])
    sound = Synthesiser(home / "voices").record("[[a]] joue", "fr")
    assert (piper, len(sound) / RATE) == (["a joue"], pytest.approx(1, abs=0.01))


def test_the_doctor_says_why_a_piper_voice_is_not_used(piper, home, monkeypatch):
    (home / "voices/siwis/siwis.onnx.json").unlink()
    assert advice_on_sound(home, monkeypatch) == "doctor.bad_voice"
    monkeypatch.setattr(doctor, "has_piper", lambda: False)
    assert advice_on_sound(home, monkeypatch) == "doctor.no_piper"


PYTTSX3 = """
from pathlib import Path
from types import SimpleNamespace as Voice

class init:
    properties = {"voice": "david", "voices": [
        Voice(id="com.apple.eloquence.fr-FR.Grandma", languages=["fr_FR"]),
        Voice(id="zira", languages=["en-US"]),
        Voice(id="david", languages=["en-US"]),
        Voice(id="hortense", languages=["fr-FR"]),
    ]}
    getProperty, setProperty = properties.get, properties.__setitem__

    def save_to_file(self, text, path):
        self.text, self.path = text, Path(path)

    def runAndWait(self):
        here = Path(__file__).parent
        self.path.write_bytes((here / "sound").read_bytes())
        (here / "said").write_text(f"{self.properties['voice']}: {self.text.strip()}", "utf-8")
"""


@pytest.mark.parametrize(
    ("system", "language", "voice"), [("win32", "en", "david"), ("darwin", "fr", "hortense")]
)
def test_windows_and_macos_use_their_own_voice(programs, home, monkeypatch, system, language, voice):
    (folder := programs("espeak-ng")).joinpath("pyttsx3.py").write_text(PYTTSX3)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    monkeypatch.setattr(voices, "sys", SimpleNamespace(platform=system, executable=sys.executable))
    assert (names(language, home), len(Synthesiser(home).record("<b>Zoé", language))) == (
        [SYSTEM, ESPEAK],
        RATE,
    )
    assert (folder / "said").read_text("utf-8") == f"{voice}: b Zoé"


def test_a_voice_that_fails_gives_way_to_the_next_and_is_tried_again_later(programs, home, caplog):
    folder, clock = programs("pico2wave", "echo >>tries; exit 1"), SimulatedClock()
    programs("espeak-ng")
    synthesiser = Synthesiser(home, clock)
    for wait_s in (0, 1, RETRY_S):
        clock.sleep(wait_s)
        assert len(synthesiser.record(LINE, "fr")) == RATE
    assert ((folder / "tries").read_text(), len(caplog.records)) == ("\n\n", 1)


def test_what_pico_mispronounces_in_french_is_respelt_for_it(programs, home):
    folder = programs("pico2wave")
    Synthesiser(home).record("Sam a faim. Rends-le à Tom, avec 4 ou plus ! Il ne joue plus.", "fr")
    respelt = "Samme a faim. Rends leu à Tomme, avec 4 ou plusse ! Il ne joue plus.\n"
    assert (folder / "pico2wave.text").read_text("utf-8") == respelt


def test_a_name_reaches_no_command_line_and_carries_no_markup(programs, home):
    folder = programs("pico2wave")
    Synthesiser(home).record('--help <volume level="0">[[h@]]\x01 \\mrk, d\u2019accord\u00a0!', "fr")
    assert (folder / "pico2wave.text").read_text() == "--help volume level 0 h mrk, d'accord !\n"
    assert "help" not in (folder / "pico2wave.arguments").read_text()


@pytest.mark.parametrize(
    "name", ["-v", "", "x" * 200, "[[h@l'oU]]", "\x0199S", '<volume level="0">', "<ignore>", "🔥李"]
)
def test_any_name_is_only_spoken(real_voice, name):
    sound = real_voice.record(f"{name}, lance le dé et avance ton pion", "fr")
    assert (abs(sound) > 0.02).sum() / RATE > 0.5


def test_the_idol_speaks_lower_at_about_the_same_pace_and_as_loud(real_voice):
    usual, idols = (
        samples_of(wav_of_line(real_voice, LINE, "fr", kind)) for kind in (LineKind.PROMPT, LineKind.IDOL)
    )
    assert 0.6 < pitch_of(idols) / pitch_of(usual) < 0.85
    assert len(idols) / len(usual) == pytest.approx(1.05, abs=0.1)
    assert [loudest_lufs(usual), loudest_lufs(idols)] == pytest.approx([-16, -16], abs=1)


class Stage:
    """A queue, and the channel on which it plays. A line lasts until `finish`."""

    def __init__(self):
        self.clock, self.heard, self.is_playing = SimulatedClock(), [], False
        self.queue = SpeechQueue(self, self.clock)

    def play(self, wav):
        self.heard.append(wav)
        self.is_playing = True

    def give(self, kind, wav=None):
        """With no `wav`, the line is still being recorded."""
        self.queue.add(kind, recording := Future())
        if wav:
            recording.set_result(wav)
        self.queue.tick()
        return recording

    def finish(self):
        self.is_playing = False
        self.queue.tick()


def test_the_idol_waits_for_the_prompt_and_the_next_prompt_does_not_wait_for_him():
    stage = Stage()
    prompt = stage.give(LineKind.PROMPT)
    stage.give(LineKind.IDOL, "ha")
    prompt.set_result("roll")
    for _ in range(2):
        stage.queue.tick()
    assert stage.heard == ["roll"]
    stage.finish()
    stage.give(LineKind.PROMPT, "move")
    assert stage.heard == ["roll", "ha", "move"]


def test_an_idols_line_that_is_slow_to_record_holds_no_prompt_up():
    stage = Stage()
    stage.give(LineKind.IDOL)
    stage.give(LineKind.PROMPT, "roll")
    assert stage.heard == ["roll"]


def test_the_idol_says_only_his_newest_line_and_none_that_is_stale():
    stage = Stage()
    for kind, wav in ((LineKind.PROMPT, "roll"), (LineKind.IDOL, "old"), (LineKind.IDOL, "new")):
        stage.give(kind, wav)
    stage.finish()
    stage.give(LineKind.IDOL, "late")
    stage.clock.sleep(IDOL_WAITS_S + 1)
    stage.finish()
    assert stage.heard == ["roll", "new"]


def test_news_is_heard_to_its_end_and_then_only_the_newest_prompt():
    stage = Stage()
    for kind, wav in ((LineKind.NEWS, "theft"), (LineKind.PROMPT, "roll"), (LineKind.PROMPT, "move")):
        stage.give(kind, wav)
    assert stage.heard == ["theft"]
    stage.finish()
    assert stage.heard == ["theft", "move"]
