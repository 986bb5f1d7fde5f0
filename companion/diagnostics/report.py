"""A zip that lets a fault be looked into elsewhere. Nothing is sent anywhere."""

import os
import platform
import shutil
import sqlite3
import zipfile
from collections.abc import Sequence
from contextlib import closing, suppress
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import yaml
from msgspec.structs import replace

from companion.diagnostics.report_format_1 import clips_in
from companion.recording.cropping import with_cropped_picture
from companion.recording.recording_store import recording_files
from companion.referee.commands import Resume
from companion.referee.public_state import without_secrets
from companion.rules.history import Entry, History
from companion.rules.steps import Over
from companion.rules.view import censored, view_of
from companion.storage import calibration_file
from companion.storage.files import FileError, NumberedFiles, cannot_write
from companion.storage.games.folder import GameFolder
from companion.storage.games.game_file import GameWriter, read_game
from companion.storage.home import Home
from hardware.camera.stream import without_password
from hardware.machine import Machine

FORMAT = 2
DOCUMENT = "report.json"
REPORTS_KEPT = 3
FILES = (
    "board.yaml",
    "deck.yaml",
    "rolls.yaml",
    "vulkar.log",
    "vulkar.log.1",
)
PACKAGES = ("vulkar", "numpy", "opencv-python-headless", "kivy", "gpiozero", "picamera2", "lgpio")


def write_report(home: Home, findings: Sequence[object], to: Path | None = None) -> Path:
    """Write a report and return where it is: at `to`, or else among the owner's files. Raises FileError."""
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
    """Copy a report to a USB stick, and return the copy's path. Raises FileError."""
    to = stick / f"vulkar-report-{report.name}"
    try:
        _copy_for_good(report, to)
    except OSError as error:
        raise cannot_write(to, error) from error
    return to


def _fill(archive: zipfile.ZipFile, home: Home, findings: Sequence[object], scratch: Path) -> None:
    document = {"format": FORMAT, "versions": _versions(), "doctor": findings}
    archive.writestr(DOCUMENT, msgspec.json.format(msgspec.json.encode(document)))
    with suppress(FileError):  # the doctor's findings say what is wrong with it
        settings = home.settings().model_dump(mode="json", exclude={"play": {"adult_code"}})
        archive.writestr("settings.yaml", yaml.safe_dump(settings, sort_keys=False))
    with suppress(FileError):
        equipment = home.equipment().model_dump(mode="json")
        equipment["camera"] = equipment["camera"] and without_password(equipment["camera"])
        archive.writestr("equipment.yaml", yaml.safe_dump(equipment, sort_keys=False))
    with suppress(FileError, sqlite3.Error):
        if _copy_the_last_game(home, scratch / "game.sqlite"):
            archive.write(scratch / "game.sqlite", "game.sqlite")
    if calibration := home.load_calibration():
        archive.writestr(home.calibration.name, calibration_file.packed(with_cropped_picture(calibration)))
    kept = *clips_in(home), *recording_files(home.folder).paths().values()
    for path in (*(home.folder / name for name in FILES), *kept):
        with suppress(FileNotFoundError):
            if path.stat().st_size:
                archive.write(path, path.relative_to(home.folder))


def _copy_the_last_game(home: Home, to: Path) -> bool:
    """Copy the last game whole, even while it is being written. Return False if there is none."""
    path = GameFolder(home.folder).last_game()
    if not (path and (saved := read_game(path))):
        return False
    game = (
        saved.resume if isinstance(saved.resume.history.state.step, Over) else _public_part_of(saved.resume)
    )
    game.history.saved = 0
    with closing(GameWriter(to)) as writer:
        writer.write(game, saved.places, saved.time)
    return True


def _public_part_of(game: Resume) -> Resume:
    """Keep only what the whole table has seen: no hand, deck or future die, and nothing that was undone.

    It is built up from the public view, so that a new kind of secret is left out by default.
    """
    entries = [
        Entry(
            entry.game,
            entry.action,
            replace(without_secrets(view_of(entry.state)), discards=entry.state.discards),
            tuple(map(censored, entry.events)),
        )
        for entry in game.history.entries[: len(game.history) + 1]
    ]
    return Resume(game.seats, History(entries, len(game.history)), game.hit, disclosures=game.disclosures)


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
    """Copy a file and wait until it is on the disk: a stick is pulled out as soon as the screen says so."""
    with source.open("rb") as reading, to.open("wb") as writing:
        shutil.copyfileobj(reading, writing)
        writing.flush()
        os.fsync(writing.fileno())
