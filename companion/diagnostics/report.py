"""A zip that lets a fault be looked into elsewhere. Nothing is sent anywhere."""

import os
import platform
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import yaml

from calibration import CalibrationError
from companion.recording.clip_file import unpacked
from companion.recording.clip_store import KEPT, clip_files
from companion.recording.recorder import Summary, replay, summary_of
from companion.storage.calibration_file import MAX_BYTES, load
from companion.storage.files import FileError, NumberedFiles, cannot_write, reason_of
from companion.storage.games.archive import Archive
from companion.storage.home import Home
from companion.text import Phrase
from hardware.machine import Machine

FORMAT = 1
DOCUMENT = "report.json"
REPORTS_KEPT = 3
FILES = (
    "board.yaml",
    "deck.yaml",
    "equipment.yaml",
    "rolls.yaml",
    "calibration.zip",
    "vulkar.log",
    "vulkar.log.1",
)
PACKAGES = ("vulkar", "numpy", "opencv-python-headless", "kivy", "gpiozero", "picamera2", "lgpio")


class _Header(msgspec.Struct):
    format: int


class Replayed(msgspec.Struct, frozen=True):
    """What was seen in a clip at the time, and what is seen now."""

    clip: str
    recorded: Summary
    replayed: Summary


def write_report(home: Home, findings: Sequence[object], to: Path | None = None) -> Path:
    """With no path, it goes among the owner's files."""
    files = NumberedFiles(home.folder / "reports", ".zip")
    try:
        to = to or files.claim_next()
        with TemporaryDirectory() as scratch:
            draft = Path(scratch, "report.zip")
            with zipfile.ZipFile(
                draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as archive:
                _fill(archive, home, findings, Path(scratch))
            _copy_for_good(draft, to)
        files.trim(REPORTS_KEPT)
    except OSError as error:
        raise cannot_write(to or files.folder, error) from error
    return to


def copy_to_stick(report: Path, stick: Path) -> Path:
    to = stick / f"vulkar-report-{report.name}"
    try:
        _copy_for_good(report, to)
    except OSError as error:
        raise cannot_write(to, error) from error
    return to


def replay_report(path: Path) -> Iterator[Replayed]:
    try:
        with zipfile.ZipFile(path) as archive, TemporaryDirectory() as scratch:
            if any(member.file_size > MAX_BYTES for member in archive.infolist()):
                raise ValueError(f"a file in it is over the limit of {MAX_BYTES >> 20} MB")
            if (found := msgspec.json.decode(archive.read(DOCUMENT), type=_Header).format) != FORMAT:
                raise ValueError(f"it has format {found}, and this release reads {FORMAT}")
            clips = sorted(name for name in archive.namelist() if name.startswith("clips/"))[-KEPT:]
            calibration = load(Path(archive.extract("calibration.zip", scratch))) if clips else None
            if "board.yaml" in archive.namelist():
                archive.extract("board.yaml", scratch)
            layout = Home(Path(scratch)).board().layout()
            for name in clips:
                clip = unpacked(archive.read(name))
                sighting = calibration and replay(clip, calibration, layout)
                yield Replayed(Path(name).stem, clip.seen, summary_of(sighting) if sighting else {})
    except OSError as error:
        raise FileError(path, reason_of(error)) from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        KeyError,
        ValueError,
        msgspec.DecodeError,
        CalibrationError,
    ) as error:
        raise FileError(
            path, Phrase("this is not a report that can be replayed: {error}", error=error)
        ) from error


def _fill(archive: zipfile.ZipFile, home: Home, findings: Sequence[object], scratch: Path) -> None:
    document = {"format": FORMAT, "versions": _versions(), "doctor": findings}
    archive.writestr(DOCUMENT, msgspec.json.format(msgspec.json.encode(document)))
    with suppress(FileError):  # the doctor's findings say what is wrong with it
        settings = home.settings().model_dump(mode="json", exclude={"play": {"adult_code"}})
        archive.writestr("settings.yaml", yaml.safe_dump(settings, sort_keys=False))
    with suppress(FileError, sqlite3.Error):
        if Archive(home.folder).copy_latest(scratch / "game.sqlite"):
            archive.write(scratch / "game.sqlite", "game.sqlite")
    clips = clip_files(home.folder)
    for path in (*(home.folder / name for name in FILES), *map(clips.path, clips.numbers())):
        with suppress(FileNotFoundError):
            if path.stat().st_size:
                archive.write(path, path.relative_to(home.folder))


def _versions() -> dict[str, str | None]:
    versions = {
        "machine": Machine().model(),
        "system": platform.platform(),
        "python": platform.python_version(),
    }
    for package in PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    return versions


def _copy_for_good(source: Path, to: Path) -> None:
    """A stick is pulled out as soon as the screen says so."""
    with source.open("rb") as reading, to.open("wb") as writing:
        shutil.copyfileobj(reading, writing)
        writing.flush()
        os.fsync(writing.fileno())
