"""The speech synthesisers that can be used, and their order of preference."""

import json
import re
import shutil
import subprocess
import sys
import wave
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

from calibration.arrays import Array
from hardware import HardwareError
from hardware.audio import read_sound

PICO, ESPEAK, SYSTEM = "SVOX Pico", "espeak-ng", "system"
PICO_LANGUAGES = {"en": "en-GB", "fr": "fr-FR", "de": "de-DE", "es": "es-ES", "it": "it-IT"}
# What Pico mispronounces, as patterns, each with a spelling that it says rightly.
PICO_RESPELLINGS = {
    "fr": (
        (r"\b(?!Nom\b|Faim\b)([A-ZÉ]\w*[aio]m)\b", r"\1me"),  # it rhymes Sam with "sans", and Tom with "ton"
        (r"\b(en|ou|de) plus(?= ?[.,!?]|$)", r"\1 plusse"),
        (r"-le\b", " leu"),  # it swallows the end of "rends-le"
    )
}
ESPEAK_WORDS_PER_MINUTE = 155
PATIENCE_S = 20  # for one line; more suits a busy machine, and leaves a hung voice unreplaced for longer


class Voice(Protocol):
    """One synthesiser, set to one language."""

    @property
    def name(self) -> str: ...

    def record(self, text: str) -> Array:
        """Return the text as sound, which may take seconds. Raises HardwareError if it cannot."""


@dataclass(frozen=True)
class ProgramVoice:
    """A program that reads text on standard input, and writes the sound file named after its arguments."""

    name: str
    command: tuple[str, ...]
    respellings: tuple[tuple[str, str], ...] = ()

    def record(self, text: str) -> Array:
        for pattern, spelling in self.respellings:
            text = re.sub(pattern, spelling, text)
        try:
            with TemporaryDirectory() as folder:
                path = Path(folder, "speech.wav")
                # On standard input, a player's name cannot be taken for an option.
                subprocess.run(
                    [*self.command, str(path)],
                    input=f"{text}\n".encode(),
                    capture_output=True,
                    timeout=PATIENCE_S,
                    check=True,
                )
                return read_sound(path)
        except (OSError, subprocess.SubprocessError) as error:
            raise _failure(self.name, error) from error


@dataclass(frozen=True)
class PiperVoice:
    """A neural voice: a Piper model, with its JSON description beside it."""

    model: Path

    @property
    def name(self) -> str:
        return self.model.name

    def record(self, text: str) -> Array:
        try:
            with TemporaryDirectory() as folder:
                with wave.open(str(path := Path(folder, "speech.wav")), "wb") as file:
                    _loaded(self.model).synthesize_wav(text, file)
                return read_sound(path)
        except Exception as error:  # onnxruntime's errors have no common base
            raise _failure(self.name, error) from error


def voices_for(language: str, piper_folder: Path) -> list[Voice]:
    """List the installed voices that may speak a language, such as "fr". The clearest comes first."""
    voices: list[Voice] = []
    if has_piper():
        voices += [PiperVoice(path) for path in piper_models(piper_folder) if language_of(path) == language]
    if sys.platform in ("win32", "darwin"):
        script = Path(__file__).with_name("system_voice.py")
        voices.append(ProgramVoice(SYSTEM, (sys.executable, str(script), language)))
    if shutil.which("pico2wave") and language in PICO_LANGUAGES:
        command = "pico2wave", "-l", PICO_LANGUAGES[language], "-w"
        voices.append(ProgramVoice(PICO, command, PICO_RESPELLINGS.get(language, ())))
    if shutil.which("espeak-ng"):
        options = "--stdin", "-b", "1", "-v", language, "-s", str(ESPEAK_WORDS_PER_MINUTE), "-w"
        voices.append(ProgramVoice(ESPEAK, ("espeak-ng", *options)))
    return voices


def has_piper() -> bool:
    """Tell whether the optional `piper` extra is installed."""
    return find_spec("piper") is not None


def piper_models(folder: Path) -> list[Path]:
    """List the Piper models in a folder and its subfolders, in the order of their names."""
    return sorted(folder.rglob("[!.]*.onnx"))


def language_of(model: Path) -> str | None:
    """Return a Piper model's language, such as "fr", or None if its description cannot be read."""
    try:
        description = json.loads(Path(f"{model}.json").read_bytes())
        return str(description["espeak"]["voice"]).partition("-")[0]
    except (OSError, ValueError, LookupError, TypeError):
        return None


@lru_cache(maxsize=1)  # a model takes seconds to load, and over 100 MB to keep
def _loaded(model: Path) -> Any:
    import piper

    return piper.PiperVoice.load(model)


def _failure(name: str, error: Exception) -> HardwareError:
    return HardwareError("the voice {name} cannot speak: {reason}", name=name, reason=str(error))
