"""Speech through espeak-ng, where it is installed. It writes files, and leaves the speaker to us."""

import logging
import re
import shutil
import subprocess
from itertools import cycle
from pathlib import Path

log = logging.getLogger(__name__)

PROGRAM = "espeak-ng"
WORDS_PER_MINUTE = 155
LONGEST = 400  # letters: far less than a pipe holds, so that writing them never waits


def can_speak() -> bool:
    return shutil.which(PROGRAM) is not None


class Voice:
    """Turns text into sound files, with espeak-ng."""

    def __init__(self, scratch: Path) -> None:
        self._files = cycle(scratch / f"speech_{turn}.wav" for turn in range(2))
        self._speaking: tuple[subprocess.Popen[bytes], Path] | None = None
        self._able = can_speak()

    def say(self, text: str, language: str) -> None:
        """Returns at once, and drops whatever was still being prepared."""
        self.hush()
        if not self._able:
            return
        path = next(self._files)
        # On the pipe, text cannot be an option. Brackets and control codes would still be commands.
        plain = re.sub(r"[\[\]<>\x00-\x1f]", " ", text)[:LONGEST]
        command = [
            PROGRAM,
            "--stdin",
            "-b",
            "1",
            "-v",
            language,
            "-s",
            str(WORDS_PER_MINUTE),
            "-w",
            str(path),
        ]
        try:
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL)
            self._speaking = process, path
            assert process.stdin
            with process.stdin as pipe:
                pipe.write(plain.encode(errors="ignore") + b"\n")
        except OSError as error:
            log.warning("Going on without speech: %s", error)
            self._able = False

    def ready(self) -> Path | None:
        """The sound file, once, when it is complete."""
        if not self._speaking or self._speaking[0].poll() is None:
            return None
        (process, path), self._speaking = self._speaking, None
        return path if process.returncode == 0 else None

    def hush(self) -> None:
        if self._speaking:
            self._speaking[0].kill()
            self._speaking[0].wait()
            self._speaking = None
