"""Playing effects and speech through Kivy's mixer. With no sound device, it stays silent."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from companion.referee.cues import Cue
from companion.storage.config.settings_file import SoundSettings
from companion.storage.home import Home
from companion.ui.sound.effects import wav_of
from companion.ui.sound.speech_queue import LineKind, SpeechQueue, wav_of_line
from hardware.speech.synthesiser import Synthesiser

log = logging.getLogger(__name__)


class Loudspeaker:
    """Plays effects and speech at the volume set. Speech is recorded on other threads, so no call waits."""

    def __init__(self, settings: SoundSettings, home: Home) -> None:
        self._own_sounds = home.sounds
        self._scratch = TemporaryDirectory()
        self._effects: dict[Cue, _Channel] = {}
        self._speech = _Channel(Path(self._scratch.name, "speech.wav"))
        self._queue = SpeechQueue(self._speech, time.monotonic)
        self._synthesiser = Synthesiser(home.voices)
        # The idol has a thread of his own, so that a prompt never waits for his line to be recorded.
        self._prompts_thread, self._idols_thread = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self.adjust(settings)

    def adjust(self, settings: SoundSettings) -> None:
        """Follow a change in the settings."""
        self._volume = self._speech.volume = 0 if settings.muted else settings.volume / 100
        self._speaks = bool(self._volume) and settings.speech
        if not self._speaks:
            self._queue.clear()
            self._speech.unload()

    def play(self, cue: Cue) -> None:
        """Play a cue's effect, over any speech."""
        if self._volume:
            effect = self._effect(cue)
            effect.volume = self._volume
            effect.start()

    def works(self) -> bool:
        """Tell whether the mixer could open its device."""
        return self._effect(Cue.JEWEL).is_loaded

    def say(self, text: str, language: str, *, to_the_end: bool = False) -> None:
        """Speak a prompt. It cuts the line before it short, unless that was to be said `to_the_end`."""
        self._record(text, language, LineKind.NEWS if to_the_end else LineKind.PROMPT, self._prompts_thread)

    def say_as_idol(self, text: str, language: str) -> None:
        """Speak in Vul-Kar's deep voice, once no prompt is being spoken. The next prompt cuts him short."""
        self._record(text, language, LineKind.IDOL, self._idols_thread)

    def tick(self) -> None:
        """Start any line whose turn has come. Call this for each frame."""
        self._queue.tick()

    def close(self) -> None:
        for thread in (self._prompts_thread, self._idols_thread):
            thread.shutdown(wait=False, cancel_futures=True)
        self._speech.unload()
        self._scratch.cleanup()

    def _record(self, text: str, language: str, kind: LineKind, thread: ThreadPoolExecutor) -> None:
        if self._speaks and text and self.works():
            self._queue.add(kind, thread.submit(wav_of_line, self._synthesiser, text, language, kind))

    def _effect(self, cue: Cue) -> "_Channel":
        if cue not in self._effects:
            self._effects[cue] = _Channel(Path(self._scratch.name, f"effect_{cue}.wav"))
            self._effects[cue].load(wav_of(cue, self._own_sounds))
        return self._effects[cue]


class _Channel:
    """One sound at a time. Kivy loads sounds only from files, so each passes through `path`."""

    def __init__(self, path: Path) -> None:
        self.volume = 0.0
        self._path = path
        self._sound: Any = None

    @property
    def is_loaded(self) -> bool:
        return bool(self._sound and self._sound.length)  # with no device, Kivy gives a sound of no length

    @property
    def is_playing(self) -> bool:
        return self.is_loaded and self._sound.state == "play"

    def play(self, wav: bytes) -> None:
        self.load(wav)
        self.start()

    def load(self, wav: bytes) -> None:
        from kivy.core.audio import SoundLoader  # importing it opens the device

        self.unload()
        try:
            self._path.write_bytes(wav)
        except OSError as error:
            log.warning("A sound cannot be made: %s", error)
        else:
            self._sound = SoundLoader.load(str(self._path))

    def start(self) -> None:
        if self.is_loaded:
            self._sound.volume = self.volume
            self._sound.play()

    def unload(self) -> None:
        if self._sound:
            self._sound.unload()
            self._sound = None
