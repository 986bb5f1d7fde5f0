"""Scoring today's vision code and referee on the recordings of a report."""

from collections.abc import Iterator
from itertools import starmap
from pathlib import Path

import msgspec

from calibration import CalibrationError
from companion.diagnostics.report import DOCUMENT, FORMAT
from companion.diagnostics.report_format_1 import clips_read_again
from companion.recording import recording_file
from companion.recording.clip import Summary, frames_of, summary_of
from companion.referee.table.call_record import CallAnswer, CallKind, Score, score_of
from companion.referee.table.rejudging import answer_to
from companion.referee.views.briefing import briefing_for
from companion.storage.files import FileError, reason_of
from companion.storage.json_file import Versioned
from companion.storage.zip_file import ZipReader
from companion.text import Phrase
from companion.vision.briefing import Briefing
from companion.vision.playback import sightings_in

MOST_RECORDINGS = 500  # files in a report; its 200 MB of recordings are some 70


class Replayed(msgspec.Struct, frozen=True):
    """What was made of one recording at the time, and what is made of it now.

    A clip from a report of format 1 has the readings alone.
    """

    clip: str
    recorded: Summary
    replayed: Summary
    kind: CallKind | None = None
    said: CallAnswer | None = None
    accepted: CallAnswer | None = None
    now: CallAnswer | None = None
    score: Score | None = None  # of `now` against `accepted`
    error: str | None = None  # why it could not be replayed


def replay_report(path: Path) -> Iterator[Replayed]:
    """Replay each recording of a report in turn. Raises FileError if the zip is no report."""
    try:
        with path.open("rb") as file:
            report = ZipReader(file, recording_file.MAX_BYTES)
            if (found := msgspec.json.decode(report.read(DOCUMENT), type=Versioned).format) not in (
                1,
                FORMAT,
            ):
                raise ValueError(f"it has format {found}, and this release reads 1 and {FORMAT}")
            if len(report.names) > MOST_RECORDINGS:
                raise ValueError(f"it is over the limit of {MOST_RECORDINGS} files")
            yield from starmap(Replayed, clips_read_again(report))
            for name in (name for name in report.names if name.startswith("recordings/")):
                try:
                    yield _called_again(Path(name).stem, recording_file.unpacked(report.read(name)))
                except (LookupError, ValueError, CalibrationError) as error:
                    yield Replayed(Path(name).stem, {}, {}, error=str(error))
    except OSError as error:
        raise FileError(path, reason_of(error)) from error
    except (LookupError, ValueError, CalibrationError) as error:
        raise FileError(
            path, Phrase("this is not a report that can be replayed: {error}", error=error)
        ) from error


def _called_again(name: str, recording: recording_file.Recording) -> Replayed:
    call, clips, calibration, board = recording
    briefing = briefing_for(call.seats, call.state) if call.state else Briefing()
    sightings = list(
        sightings_in(frames_of(clips), calibration.suited_to(board.layout()), board.layout(), briefing)
    )
    now = answer_to(call, board.board(), sightings)
    replayed = summary_of(sightings[-1]) if sightings else {}
    score = score_of(now, call.accepted) if call.accepted else None
    return Replayed(name, clips[-1].seen, replayed, call.kind, call.said, call.accepted, now, score)
