"""Storing each call that was questioned or corrected, and those of the table test."""

import logging
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path

from companion.recording.cropping import with_cropped_picture
from companion.recording.recorder import Recorder, Take
from companion.recording.recording_file import MOST_CLIPS, Recording, packed, with_call
from companion.referee.table.call_record import CallRecord
from companion.storage.config.board_file import BoardFile
from companion.storage.files import NumberedFiles, write_atomically

log = logging.getLogger(__name__)

KEPT_BYTES = 200 * 10**6


def recording_files(home_folder: Path) -> NumberedFiles:
    return NumberedFiles(home_folder / "recordings", ".zip")


class RecordingStore:
    """Writes doubted calls to `recordings/`, in the `background`, which must be a single thread."""

    def __init__(self, home_folder: Path, board: Callable[[], BoardFile], background: Executor) -> None:
        self.recorder = Recorder(background)
        self._files = recording_files(home_folder)
        self._board = board
        self._background = background
        self._followed: dict[tuple[int, int], CallRecord] = {}
        self._paths: dict[tuple[int, int], Path] = {}

    def follow(self, game_number: int, doubted: Mapping[int, CallRecord]) -> None:
        """Keep a game's new calls, and bring up to date those whose answer the players have changed."""
        known, self._followed = self._followed, {(game_number, n): call for n, call in doubted.items()}
        for key, call in self._followed.items():
            if key not in known:
                self.keep(call, key)
            elif call is not known[key]:
                self._background.submit(self._amend, key, call)

    def keep(self, call: CallRecord, key: tuple[int, int] | None = None) -> None:
        """Store a call with its clips, unless its last pictures have already gone from memory."""
        takes = [take for take in self.recorder.takes if take.time <= call.until]
        if self.recorder.is_on and takes and takes[-1].time == call.until:
            wanted = [take for take in takes if take.time > call.since] or takes[-1:]
            self._background.submit(self._store, key, call, wanted[-MOST_CLIPS:], self._board())

    def _store(
        self, key: tuple[int, int] | None, call: CallRecord, takes: Sequence[Take], board: BoardFile
    ) -> None:
        try:
            calibration = with_cropped_picture(takes[-1].calibration)
            content = packed(Recording(call, [take.clip() for take in takes], calibration, board))
            write_atomically(path := self._files.claim_next(), content)
            self._files.trim_to(KEPT_BYTES)
        except Exception:  # nobody waits for this job, so nobody else would hear of it
            log.exception("A call could not be recorded")
        else:
            self._paths |= {key: path} if key else {}

    def _amend(self, key: tuple[int, int], call: CallRecord) -> None:
        try:
            if path := self._paths.get(key):
                write_atomically(path, with_call(path.read_bytes(), call))
        except (OSError, ValueError) as error:
            log.warning("The players' answer could not be recorded: %s", error)
