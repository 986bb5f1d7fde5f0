"""Never losing a file: safe writing, backups, setting aside, and folders that cannot fill the disk."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from companion.text import Phrase

DRAFT = ".part"  # ends the name of a file while it is being written
OUR_NAMES = re.compile(r"[\w-]+\.(yaml|json|zip|sqlite-fireballs)(\.bak)?")


class FileError(Exception):
    """A file cannot be read or written. `problem` says why, and what to do."""

    def __init__(self, path: Path, problem: Phrase) -> None:
        whole = about(path, problem)
        super().__init__(str(whole))
        self.path, self.problem = path, problem
        self.wording, self.values = whole.wording, whole.values


def about(subject: object, problem: object) -> Phrase:
    """Put the file or key that has a problem in front of it."""
    return Phrase("{subject}: {problem}", subject=subject, problem=problem)


def reason_of(error: OSError) -> Phrase:
    """Give the system's own words for an error, which are translated if they are common."""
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
    draft = path.parent / (path.name + DRAFT)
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
    """Prepare to replace a file: a readable one becomes the backup, and any other is set aside."""
    if sound:
        write_atomically(backup_of(path), path.read_bytes())
    elif path.exists():
        set_aside(path)


def ensure_backup(path: Path) -> None:
    """Give a file that was just written for the first time its last good copy."""
    if not backup_of(path).exists():
        write_atomically(backup_of(path), path.read_bytes())


def remove_drafts(folder: Path) -> None:
    """Delete the half-written files that a kill left in a folder of ours, or in one directly inside it."""
    for draft in (*folder.glob(f"*{DRAFT}"), *folder.glob(f"*/*{DRAFT}")):
        if OUR_NAMES.fullmatch(draft.stem):
            with suppress(OSError):
                draft.unlink()


class NumberedFiles:
    """Numbered files in a folder. The number gives their order, since a Pi's clock cannot."""

    def __init__(self, folder: Path, suffix: str) -> None:
        self.folder = folder
        self._suffix = suffix

    def names(self) -> list[str]:
        """List the names of everything in the folder, which need not exist."""
        with suppress(OSError):
            return os.listdir(self.folder)  # noqa: PTH208  (making a Path of each is most of the time taken)
        return []

    def paths(self) -> dict[int, Path]:
        """Map each number to its file, lowest first. 12.zip is number 12, unless there is a 000012.zip."""
        names: dict[int, str] = {}
        for name in self.names():
            digits = name.removesuffix(self._suffix)
            is_numbered = digits != name and digits.isascii() and digits.isdecimal()
            if is_numbered and (int(digits) not in names or name == self._name_of(int(digits))):
                names[int(digits)] = name
        return {number: self.folder / names[number] for number in sorted(names)}

    def path(self, number: int) -> Path:
        """Return the file with this number, or the name that it would have."""
        usual = self.folder / self._name_of(number)
        return usual if usual.exists() else self.paths().get(number, usual)

    def next_number(self) -> int:
        """Return a number above that of any file here, set aside or not."""
        pattern = re.compile(rf"([0-9]+){re.escape(self._suffix)}")
        return max((int(found[1]) for found in map(pattern.match, self.names()) if found), default=0) + 1

    def claim_next(self) -> Path:
        """Make a new, empty file with the next number. Raises OSError."""
        self.folder.mkdir(parents=True, exist_ok=True)
        number = self.next_number()
        while True:
            with suppress(FileExistsError):
                (path := self.folder / self._name_of(number)).touch(exist_ok=False)
                return path
            number += 1

    def trim(self, kept: int) -> None:
        """Delete all but the newest `kept` files."""
        for path in list(self.paths().values())[:-kept]:
            path.unlink()

    def trim_to(self, most_bytes: int) -> None:
        """Delete the oldest files, until the others fit in `most_bytes`."""
        room = most_bytes
        for path in reversed(self.paths().values()):
            room -= path.stat().st_size
            if room < 0:
                path.unlink()

    def _name_of(self, number: int) -> str:
        return f"{number:06}{self._suffix}"
