"""Deciding which spoken line is heard when. Prompts come first, and the idol speaks in the gaps."""

from collections.abc import Callable
from concurrent.futures import Future
from enum import Enum, auto
from typing import NamedTuple, Protocol

from companion.ui.sound.loudness import levelled
from hardware.audio import as_wav, lowered
from hardware.speech.synthesiser import Synthesiser

IDOL_PITCH, IDOL_PACE = 0.72, 0.95  # of the usual voice's; lower is more fearsome, and harder to follow
IDOL_WAITS_S = 10  # for a gap; with longer he is heard more often, but about things that are long past


class LineKind(Enum):
    """What a line is, which decides what may cut it short."""

    PROMPT = auto()  # the next prompt cuts it short
    NEWS = auto()  # is heard to its end
    IDOL = auto()  # waits for silence, and any prompt or news cuts it short


class Channel(Protocol):
    """Where speech is played, one line at a time."""

    @property
    def is_playing(self) -> bool: ...

    def play(self, wav: bytes) -> None:
        """Play this in place of whatever is playing."""


class _Line(NamedTuple):
    kind: LineKind
    wav: Future[bytes | None]
    given_at: float


class SpeechQueue:
    """Holds the newest prompt and the idol's newest line until each has been recorded and may be played."""

    def __init__(self, channel: Channel, clock: Callable[[], float]) -> None:
        self._channel = channel
        self._clock = clock
        self._prompt: _Line | None = None
        self._idols: _Line | None = None
        self._last_played: LineKind | None = None

    def add(self, kind: LineKind, wav: Future[bytes | None]) -> None:
        """Queue a line that is being recorded, in place of the same speaker's line that is still waiting."""
        line = _Line(kind, wav, self._clock())
        if kind is LineKind.IDOL:
            replaced, self._idols = self._idols, line
        else:
            replaced, self._prompt = self._prompt, line
        if replaced:
            replaced.wav.cancel()

    def tick(self) -> None:
        """Start the line whose turn has come, if there is one. This never waits."""
        if self._idols and self._clock() - self._idols.given_at > IDOL_WAITS_S:
            self._idols = None
        playing = self._last_played if self._channel.is_playing else None
        if self._prompt:
            if self._prompt.wav.done() and playing is not LineKind.NEWS:
                line, self._prompt = self._prompt, None
                self._play(line)
        elif self._idols and self._idols.wav.done() and not playing:
            line, self._idols = self._idols, None
            self._play(line)

    def clear(self) -> None:
        """Drop the lines that are waiting."""
        self._prompt = self._idols = None

    def _play(self, line: _Line) -> None:
        if wav := line.wav.result():
            self._last_played = line.kind
            self._channel.play(wav)


def wav_of_line(synthesiser: Synthesiser, text: str, language: str, kind: LineKind) -> bytes | None:
    """Record a line as it is to be played, which may take seconds. Returns None if it cannot be spoken."""
    sound = synthesiser.record(text, language)
    if sound is None or not sound.any():
        return None
    return as_wav(levelled(lowered(sound, IDOL_PITCH, IDOL_PACE) if kind is LineKind.IDOL else sound))
