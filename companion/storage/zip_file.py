"""Zips, read and written whole."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path


class DamagedZipError(ValueError):
    """Some bytes are no zip, or a damaged one, or one that is too large."""


def zipped(members: Mapping[str, bytes]) -> bytes:
    """Not compressed, since most of what we store is JPEG."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def unzipped(content: bytes, most_bytes: int) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > most_bytes:
                raise DamagedZipError(f"it is over the limit of {most_bytes >> 20} MB")
            return {name: archive.read(name) for name in archive.namelist()}
    except Exception as error:  # one flipped bit can bring errors of a dozen kinds out of zipfile
        raise DamagedZipError(str(error)) from error


def read_at_most(path: Path, most_bytes: int) -> bytes:
    """What is longer is cut short, and so fails as a zip. Raises OSError."""
    with path.open("rb") as file:
        return file.read(min(most_bytes, path.stat().st_size))
