"""Storing the frames round each call of the camera that was in doubt, or corrected."""

import logging
from concurrent.futures import Executor, Future
from pathlib import Path

from companion.recording.clip_file import packed
from companion.recording.recorder import Clip, Recorder
from companion.referee.views.table_view import TableView
from companion.storage.files import NumberedFiles, write_atomically
from companion.vision.sighting import CameraState

log = logging.getLogger(__name__)

KEPT = 10


def clip_files(home_folder: Path) -> NumberedFiles:
    return NumberedFiles(home_folder / "clips", ".zip")


class ClipStore:
    """Keeps the latest clips on disk whenever a call is doubted."""

    def __init__(self, home_folder: Path, background: Executor) -> None:
        self.recorder = Recorder(background)
        self._files = clip_files(home_folder)
        self._background = background
        self._doubts = 0

    def keep_if_doubted(self, view: TableView) -> None:
        if view.doubts > self._doubts and view.camera_state is not CameraState.OFF:
            self.keep_latest()
        self._doubts = view.doubts

    def keep_latest(self) -> Future[None]:
        return self._background.submit(self._store, self.recorder.take())

    def _store(self, clips: list[Future[Clip]]) -> None:
        try:
            for clip in clips:
                write_atomically(self._files.claim_next(), packed(clip.result()))
                self._files.trim(KEPT)
        except OSError as error:
            log.warning("The frames of a doubtful call cannot be kept: %s", error)
