"""Playing effects and speech through Kivy's mixer. With no sound device, it falls silent."""

import logging
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from companion.referee.cues import Cue
from companion.storage.config.settings_file import SoundSettings
from companion.ui.sound.effects import wav_of
from hardware.speech import Voice

log = logging.getLogger(__name__)


class Loudspeaker:
    """Plays effects and speech at the volume set."""

    def __init__(self, settings: SoundSettings) -> None:
        self._scratch = TemporaryDirectory()
        self._voice = Voice(Path(self._scratch.name))
        self._effects: dict[Cue, Any] = {}
        self._speech: Any = None
        self._must_end = self._next_must_end = False
        self.adjust(settings)

    def adjust(self, settings: SoundSettings) -> None:
        self._volume = 0 if settings.muted else settings.volume / 100
        self._speaks = bool(self._volume) and settings.speech
        if not self._speaks:
            self._hush()

    def play(self, cue: Cue) -> None:
        if self._volume:
            self._start(self._effect(cue))

    def works(self) -> bool:
        """Whether the mixer could open its device."""
        sound = self._effect(Cue.JEWEL)
        return bool(sound and sound.length)

    def say(self, text: str, language: str, *, to_the_end: bool = False) -> None:
        """A line cuts the one before it short, unless that was to be said `to_the_end`."""
        if self._speaks and text:
            self._voice.say(text, language)
            self._next_must_end = to_the_end

    def tick(self) -> None:
        if self._must_end and self._speech and self._speech.state == "play":
            return
        if path := self._voice.ready():
            self._hush()
            self._must_end = self._next_must_end
            self._speech = self._loaded(path)
            self._start(self._speech)

    def close(self) -> None:
        self._hush()
        self._scratch.cleanup()

    def _effect(self, cue: Cue) -> Any:
        if cue not in self._effects:
            path = Path(self._scratch.name, f"{cue}.wav")
            try:
                path.write_bytes(wav_of(cue))
            except OSError as error:
                log.warning("A sound cannot be made: %s", error)
            self._effects[cue] = self._loaded(path)
        return self._effects[cue]

    def _start(self, sound: Any) -> None:
        if sound and self._volume:
            sound.volume = self._volume
            sound.play()

    def _hush(self) -> None:
        self._voice.hush()
        if self._speech:
            self._speech.unload()
            self._speech = None

    def _loaded(self, path: Path) -> Any:
        from kivy.core.audio import SoundLoader  # importing it opens the device

        sound = SoundLoader.load(str(path))
        if not (sound and sound.length):  # which is all that Kivy says of a missing device
            self._volume, self._speaks = 0, False
        return sound
