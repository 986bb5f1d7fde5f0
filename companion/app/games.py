"""The saved games, as the application uses them: keeping, listing, resuming, and their best fireballs."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import lru_cache
from pathlib import Path
from queue import SimpleQueue

from companion.diagnostics.faults import Fault, Faults
from companion.recording.highlights import highlight_of, score_of, video_of
from companion.referee.commands import Resume
from companion.referee.mode import AwaitingVerdict, on_the_board
from companion.referee.views.table_view import TableView
from companion.setup.owner_files import OwnerFiles
from companion.storage.games.archive import Archive, Listing
from companion.storage.games.game_file import Saved
from companion.storage.games.highlights_file import Highlights, best_of, load_highlights, save_highlights
from companion.vision.marbles.flight import Flight

_video_of = lru_cache(1)(video_of)


class Games:
    """With no `folder`, nothing is stored. Only the referee's thread touches the file under way."""

    def __init__(
        self,
        folder: Path | None,
        files: OwnerFiles,
        faults: Faults,
        background: Executor,
        send: Callable[[Resume], None],
    ) -> None:
        self._archive = Archive(folder, lambda: files.every_place) if folder else None
        self._files, self._faults, self._background, self._send = files, faults, background, send
        self._wanted: SimpleQueue[int] = SimpleQueue()
        self._game_number = 0
        self._highlights: tuple[int, Highlights] = 0, ()  # and the game that they are of
        self._being_judged: tuple[Flight, int, float] | None = None

    @property
    def highlights(self) -> Highlights:
        """Of the game in view."""
        number, highlights = self._highlights
        return highlights if number == self._game_number else ()

    def highlights_of(self, number: int) -> Highlights:
        return load_highlights(self._archive.files.path(number)) if self._archive else ()

    def video(self) -> Future[bytes]:
        return self._background.submit(_video_of, self.highlights)

    def listings(self) -> Future[list[Listing]]:
        return self._background.submit(lambda: list(self._archive.listings()) if self._archive else [])

    def resume(self, number: int) -> None:
        """From any thread."""
        self._wanted.put(number)

    def resume_the_last(self) -> bool:
        return self._archive is not None and self._take_up(self._archive.unfinished(self._note_damage))

    def resume_what_was_asked(self) -> None:
        while self._archive and not self._wanted.empty():
            self._take_up(self._archive.reopen(self._wanted.get(), self._note_damage))

    def keep(self, game: Resume) -> None:
        if self._archive:
            self._faults.note(Fault.SAVING, present=not self._archive.keep(game))

    def follow(self, view: TableView) -> None:
        """A fireball is rated once the players have had their say on it."""
        if not self._archive:
            return
        path, mode = self._archive.path, on_the_board(view.mode)
        if view.game_number != self._game_number:
            self._game_number, self._being_judged = view.game_number, None
            self._background.submit(self._load, view.game_number, path)
        if view.replay and view.replay.flight.was_followed and isinstance(mode, AwaitingVerdict):
            flight, hit = view.replay.flight, mode.verdict.hit
            score = score_of(flight, len(hit), dropped_the_jewel=view.state.jewel.holder in hit)
            self._being_judged = flight, view.state.turn, score
        elif self._being_judged and not view.replay:
            self._background.submit(self._consider, view.game_number, path, *self._being_judged)
            self._being_judged = None

    def close(self) -> None:
        if self._archive:
            self._archive.close()

    def _take_up(self, saved: Saved | None) -> bool:
        if saved:
            self._files.add_former_places(saved.places)
            self._send(saved.resume)
        return saved is not None

    def _note_damage(self) -> None:
        self._faults.note(Fault.RECOVERED)

    def _load(self, game_number: int, path: Path | None) -> None:
        self._highlights = game_number, load_highlights(path) if path else ()

    def _consider(self, game_number: int, path: Path | None, flight: Flight, turn: int, score: float) -> None:
        _, before = self._highlights
        best = best_of((*before, highlight_of(flight, turn, score)))
        self._highlights = game_number, best
        if path and best != before:
            save_highlights(path, best)
