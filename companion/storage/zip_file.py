"""Reading and writing zips, with one error for every kind of damage."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


class DamagedZipError(ValueError):
    """The bytes are not a zip, or it is damaged or too large."""


class ZipReader:
    """Reads one member at a time, of a zip that may be too large for memory."""

    def __init__(self, file: BinaryIO, most_bytes: int) -> None:
        """Open a zip. Raises DamagedZipError if any one member is larger than `most_bytes`."""
        with _as_damage():
            self._archive = zipfile.ZipFile(file)
        self.names = sorted(self._archive.namelist())
        self.sizes = [member.file_size for member in self._archive.infolist()]
        _check(max(self.sizes, default=0), most_bytes)

    def read(self, name: str) -> bytes:
        with _as_damage():
            return self._archive.read(name)


def zipped(members: Mapping[str, bytes]) -> bytes:
    """Return the bytes of a zip of these files. It is not compressed, since most of them are JPEG."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def unzipped(content: bytes, most_bytes: int) -> dict[str, bytes]:
    """Return every file of a zip, by name. Raises DamagedZipError if together they exceed `most_bytes`."""
    reader = ZipReader(io.BytesIO(content), most_bytes)
    _check(sum(reader.sizes), most_bytes)
    return {name: reader.read(name) for name in reader.names}


def read_at_most(path: Path, most_bytes: int) -> bytes:
    """Read a file, cutting short one that is too long, which then fails as a zip. Raises OSError."""
    with path.open("rb") as file:
        return file.read(min(most_bytes, path.stat().st_size))


def _check(size: int, most_bytes: int) -> None:
    if size > most_bytes:
        raise DamagedZipError(f"a file in it is over the limit of {most_bytes >> 20} MB")


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # one flipped bit can bring errors of a dozen kinds out of zipfile
        raise DamagedZipError(str(error)) from error
