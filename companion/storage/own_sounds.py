"""The owner's own sounds: files in one folder, each named after the cue for which it plays."""

from pathlib import Path

from companion.referee.cues import Cue

LONGEST_S = 10  # of a file; the rest is not played, so that a whole song cannot drown a turn
NOT_SOUNDS = (".txt", ".ini", ".db")  # notes, and what Windows leaves in a folder


def sound_files(folder: Path) -> list[Path]:
    """List the files that the owner may have meant as sounds. The folder need not exist."""
    files = sorted(folder.glob("[!.]*"))
    return [path for path in files if path.is_file() and path.suffix.lower() not in NOT_SOUNDS]


def cue_of(path: Path) -> Cue | None:
    """Return the cue that a file is named after, as "Card stopped.MP3" is after `card_stopped`."""
    name = path.name.partition(".")[0].strip().upper().replace(" ", "_").replace("-", "_")
    return Cue.__members__.get(name)
