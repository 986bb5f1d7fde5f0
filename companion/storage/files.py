"""Never losing a file: safe writing, backups, setting aside, and folders that cannot fill the disk."""

import os
import re
from itertools import count
from pathlib import Path

from companion.text import Phrase


class FileError(Exception):
    """A file cannot be read or written. `problem` says why, and what to do."""

    def __init__(self, path: Path, problem: Phrase) -> None:
        whole = about(path, problem)
        super().__init__(str(whole))
        self.path, self.problem = path, problem
        self.wording, self.values = whole.wording, whole.values


def about(subject: object, problem: object) -> Phrase:
    return Phrase("{subject}: {problem}", subject=subject, problem=problem)


def reason_of(error: OSError) -> Phrase:
    return Phrase("{reason}", reason=error.strerror or str(error))


def cannot_write(path: Path, error: OSError) -> FileError:
    return FileError(path, Phrase("it cannot be written: {reason}", reason=error.strerror))


def newer_format(found: object, ours: int) -> Phrase:
    return Phrase(
        "it has format {found}, and this release reads {ours}: update vulkar", found=found, ours=ours
    )


def write_atomically(path: Path, content: bytes, *, private: bool = False) -> None:
    """Replace a file in one step, so that a failure or a power cut leaves the old one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.parent / f"{path.name}.part"
    try:
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    if os.name == "posix":  # the new name is safe only once its folder is
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def set_aside(path: Path) -> Path:
    """Give a damaged file a name under which nothing will read or replace it."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def make_way(path: Path, *, sound: bool) -> None:
    """Call before replacing a file: a sound one becomes the backup, and any other is set aside."""
    if sound:
        write_atomically(backup_of(path), path.read_bytes())
    elif path.exists():
        set_aside(path)


def ensure_backup(path: Path) -> None:
    if not backup_of(path).exists():
        write_atomically(backup_of(path), path.read_bytes())


class NumberedFiles:
    """Numbered files in a folder. The number gives their order, since a Pi's clock cannot."""

    def __init__(self, folder: Path, suffix: str) -> None:
        self.folder = folder
        self._suffix = suffix

    def numbers(self) -> list[int]:
        return sorted(
            int(path.stem) for path in self.folder.glob(f"*{self._suffix}") if path.stem.isdecimal()
        )

    def path(self, number: int) -> Path:
        return self.folder / f"{number:06}{self._suffix}"

    def claim_next(self) -> Path:
        """A new, empty file. Its number is above that of any file here, set aside or not."""
        self.folder.mkdir(parents=True, exist_ok=True)
        used = (
            int(digits[0]) for path in self.folder.iterdir() if (digits := re.match(r"[0-9]+", path.name))
        )
        number = max(used, default=0)
        while True:
            number += 1
            try:
                self.path(number).touch(exist_ok=False)
            except FileExistsError:
                continue
            return self.path(number)

    def trim(self, kept: int) -> None:
        for number in self.numbers()[:-kept]:
            self.path(number).unlink()

    def trim_to(self, most_bytes: int) -> None:
        """The oldest go first."""
        room = most_bytes
        for path in map(self.path, reversed(self.numbers())):
            room -= path.stat().st_size
            if room < 0:
                path.unlink()
