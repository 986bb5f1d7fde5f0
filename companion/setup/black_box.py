"""Storing the frames round each call of the camera that was in doubt, or corrected."""

import logging
from concurrent.futures import Executor, Future
from pathlib import Path

from calibration.file import write_atomically
from companion.referee.display import Display
from companion.storage.clip_file import packed
from companion.storage.keeping import Shelf
from companion.vision.recorder import Clip, Recorder
from companion.vision.sighting import Gaze

log = logging.getLogger(__name__)

KEPT = 10


def clip_shelf(home_folder: Path) -> Shelf:
    return Shelf(home_folder / "clips", ".zip")


class BlackBox:
    def __init__(self, home_folder: Path, scribe: Executor) -> None:
        self.recorder = Recorder(scribe)
        self._shelf = clip_shelf(home_folder)
        self._scribe = scribe
        self._doubts = 0

    def hear(self, display: Display) -> None:
        if display.doubts > self._doubts and display.gaze is not Gaze.OFF:
            self.store_latest()
        self._doubts = display.doubts

    def store_latest(self) -> Future[None]:
        return self._scribe.submit(self._store, self.recorder.take())

    def _store(self, clips: list[Future[Clip]]) -> None:
        try:
            for clip in clips:
                write_atomically(self._shelf.claim_next(), packed(clip.result()))
                self._shelf.trim(KEPT)
        except OSError as error:
            log.warning("The frames of a doubtful call cannot be kept: %s", error)
