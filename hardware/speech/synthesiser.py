"""Speaking any text safely, with the first voice that works."""

import logging
import math
import re
import time
import unicodedata
from collections.abc import Callable
from pathlib import Path

from calibration.arrays import Array
from hardware import HardwareError
from hardware.speech.voices import Voice, voices_for

log = logging.getLogger(__name__)

LONGEST = 400  # letters in a line; the rest is not spoken
RETRY_S = 60  # before a voice that failed is tried again; sooner delays more lines if it is broken for good


class Synthesiser:
    """Records lines of text. A voice that fails gives way to the next for a while."""

    def __init__(self, piper_folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._piper_folder = piper_folder
        self._clock = clock
        self._failed_at: dict[Voice, float] = {}

    def record(self, text: str, language: str) -> Array | None:
        """Return the text as sound, or None if it has no words or no voice works. This may take seconds."""
        if not any(map(str.isalnum, text := plain_text(text))):
            return None
        for voice in voices_for(language, self._piper_folder):
            if self._clock() - self._failed_at.get(voice, -math.inf) > RETRY_S:
                try:
                    return voice.record(text)
                except HardwareError as error:
                    if voice not in self._failed_at:
                        log.warning("%s", error)
                    self._failed_at[voice] = self._clock()
        return None


def plain_text(text: str) -> str:
    """Keep only words and punctuation. Every synthesiser takes <...> or [[...]] for commands."""
    text = unicodedata.normalize("NFKC", text).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    text = text.replace("\N{MIDDLE DOT}", ",")
    return " ".join(re.sub(r"[^\w.,;:!?'%+-]|_", " ", text).split())[:LONGEST]
