"""Reports of format 1, and the `clips/` folder that went into them.

Such a clip has no call, position or calibration of its own, so it can only be read again, not scored.
"""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.recording import clip_file
from companion.recording.clip import Summary, frames_of, summary_of
from companion.storage import calibration_file
from companion.storage.files import NumberedFiles
from companion.storage.home import Home
from companion.storage.zip_file import ZipReader
from companion.vision.playback import sightings_in

FOLDER = "clips"


def clips_in(home: Home) -> list[Path]:
    """List the clips that an owner still has. Nothing writes new ones."""
    return list(NumberedFiles(home.folder / FOLDER, ".zip").paths().values())


def clips_read_again(report: ZipReader) -> Iterator[tuple[str, Summary, Summary]]:
    """Yield each clip's number, what was seen then, and what is seen now with the report's calibration."""
    if not (names := [name for name in report.names if name.startswith(f"{FOLDER}/")]):
        return
    with TemporaryDirectory() as scratch:
        if "board.yaml" in report.names:
            Path(scratch, "board.yaml").write_bytes(report.read("board.yaml"))
        layout = Home(Path(scratch)).board().layout()
    calibration = calibration_file.unpacked(report.read("calibration.zip"), Path("calibration.zip"))
    for name in names:
        clip = clip_file.unpacked(report.read(name))
        sightings = list(sightings_in(frames_of([clip]), calibration, layout))
        yield Path(name).stem, clip.seen, summary_of(sightings[-1]) if sightings else {}
