"""One call on disk, with all that it takes to make it again: a zip of its clips, calibration and board."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from calibration.model import Calibration
from companion.recording import clip_file
from companion.recording.clip import Clip
from companion.referee.table.call_record import CallRecord
from companion.storage import calibration_file
from companion.storage.config.board_file import BoardFile
from companion.storage.json_file import Versioned
from companion.storage.zip_file import unzipped, zipped

FORMAT = 1
DOCUMENT, CALIBRATION, BOARD = "call.json", "calibration.zip", "board.json"
MOST_CLIPS = 3  # More keeps the start of a move that was made in several goes, and takes more room
MAX_BYTES = 64 * 2**20


class Recording(NamedTuple):
    """One of the camera's calls, with its pictures and the calibration and board of that moment."""

    call: CallRecord
    clips: Sequence[Clip]
    calibration: Calibration
    board: BoardFile


class _Document(Versioned, frozen=True):
    call: CallRecord


def packed(recording: Recording) -> bytes:
    """Return the bytes of a recording's zip."""
    members = {
        DOCUMENT: _document(recording.call),
        CALIBRATION: calibration_file.packed(recording.calibration),
        BOARD: recording.board.model_dump_json(exclude_defaults=True).encode(),
    }
    return zipped(members | {f"clip_{n}.zip": clip_file.packed(c) for n, c in enumerate(recording.clips)})


def with_call(content: bytes, call: CallRecord) -> bytes:
    """Return the zip with another call in it, for when the players have changed their answer."""
    return zipped(unzipped(content, MAX_BYTES) | {DOCUMENT: _document(call)})


def unpacked(content: bytes) -> Recording:
    """Read a recording's zip. Raises ValueError, KeyError or CalibrationError."""
    members = unzipped(content, MAX_BYTES)
    if (found := msgspec.json.decode(members[DOCUMENT], type=Versioned).format) != FORMAT:
        raise ValueError(f"a recording has format {found}, and this release reads {FORMAT}")
    later = (members.get(f"clip_{number}.zip") for number in range(1, MOST_CLIPS))
    return Recording(
        msgspec.json.decode(members[DOCUMENT], type=_Document).call,
        [clip_file.unpacked(clip) for clip in (members["clip_0.zip"], *filter(None, later))],
        calibration_file.unpacked(members[CALIBRATION], Path(CALIBRATION)),
        BoardFile.model_validate_json(members[BOARD]),
    )


def _document(call: CallRecord) -> bytes:
    return msgspec.json.format(msgspec.json.encode(_Document(FORMAT, call)))
