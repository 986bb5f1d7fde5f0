"""The saved games, as the application uses them: saving, resuming, deleting, and their best fireballs."""

import datetime
import logging
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import lru_cache, partial
from pathlib import Path
from queue import SimpleQueue

from msgspec.structs import replace

from companion.app.book_keeper import BookKeeper
from companion.book.deeds import deeds_in
from companion.book.listing import Listing, PlayTime
from companion.book.titles import Honours
from companion.diagnostics.faults import Fault, Faults
from companion.recording.highlights import highlight_of, score_of, video_of
from companion.referee.commands import Resume
from companion.referee.views.table_view import TableView
from companion.rules.history import Entry
from companion.rules.steps import MarbleRolled, Over
from companion.setup.owner_files import OwnerFiles
from companion.storage.games.archive import Archive
from companion.storage.games.game_file import Saved
from companion.storage.games.highlights_file import Highlights, best_of, load_highlights, save_highlights
from companion.vision.marbles.flight import Flight
from hardware.machine import Machine

log = logging.getLogger(__name__)

RETRY_S = 2  # between attempts at a full disk. Less saves sooner once there is room, and wears a card more.

_video_of = lru_cache(1)(video_of)


def trusted_date(machine: Machine) -> datetime.date | None:
    """Today's date, or None on a Pi whose clock the network has not set since it was switched on."""
    is_set = not machine.is_a_pi() or (machine.root / "run/systemd/timesync/synchronized").exists()
    return datetime.date.today() if is_set else None


class Games:
    """Saves the game under way, and gives the screens the past ones. With no `folder`, nothing is stored.

    Only the referee's thread touches the file under way: other threads leave it requests.
    """

    def __init__(
        self,
        folder: Path | None,
        files: OwnerFiles,
        faults: Faults,
        background: Executor,
        send: Callable[[Resume], None],
        clock: Callable[[], float],
    ) -> None:
        today = partial(trusted_date, Machine())
        self._archive = Archive(folder, lambda: files.every_place, clock, today) if folder else None
        self.book = BookKeeper(folder or files.home.folder, files)
        self._files, self._faults, self._background, self._send = files, faults, background, send
        self._clock, self._tried_at = clock, clock()
        self._requests: SimpleQueue[Callable[[Archive], None]] = SimpleQueue()
        self._game_number = 0
        self._highlights: tuple[int, Highlights] = 0, ()  # and the game that they are of
        self._being_judged: tuple[Flight, int, float] | None = None
        self._won: tuple[Entry, Listing] | None = None  # the winning move of the game in view, and its deeds
        self._honours: tuple[Entry, Future[Honours]] | None = None

    @property
    def highlights(self) -> Highlights:
        """The best fireballs of the game in view."""
        number, highlights = self._highlights
        return highlights if number == self._game_number else ()

    @property
    def honours(self) -> Honours | None:
        """The titles and broken records of the game in view. None until a moment after it is won."""
        if not (won := self._won):
            return None
        if not (self._honours and self._honours[0] is won[0]):
            self._honours = won[0], self.book.honours_for(won[1])
        return self._honours[1].result() if self._honours[1].done() else None

    def video(self) -> Future[bytes]:
        return self._background.submit(_video_of, self.highlights)

    def resume(self, number: int) -> None:
        """Go on with a saved game. Any thread may ask."""
        self._requests.put(partial(self._reopen, number))

    def delete(self, number: int) -> None:
        """Delete a saved game for good. Any thread may ask."""
        self._requests.put(partial(self._delete, number))

    def resume_the_last(self) -> bool:
        """Go on with the game last played, and return False if there is none or it is over."""
        return self._archive is not None and self._take_up(self._archive.unfinished(self._note_damage))

    def stand_aside(self) -> None:
        """Leave the family's unfinished game as the one to resume, whatever is saved from now on."""
        if self._archive:
            self._archive.stand_aside()

    def step(self) -> None:
        """Carry out the other threads' requests, and try again to write what is unsaved."""
        if not (archive := self._archive):
            return
        if archive.is_behind and self._clock() >= self._tried_at + RETRY_S:
            self._note_saving(archive.catch_up())
        while not self._requests.empty():
            self._requests.get()(archive)

    def keep(self, game: Resume) -> None:
        """Save the game. The referee calls this after each change, before anyone is shown it."""
        if self._archive:
            self._note_saving(self._archive.keep(game))
        history = game.history
        if not isinstance(history.state.step, Over):
            self._won = None
        elif not (self._won and self._won[0] is history.latest):
            number = int(path.stem) if self._archive and (path := self._archive.path) else 0
            listing = Listing.of(number, game.seats, len(history), history.state, PlayTime())
            self._won = history.latest, replace(listing, deeds=deeds_in(history))

    def follow(self, view: TableView) -> None:
        """Rate each filmed fireball, once the players have had their say on it, and keep the best."""
        if not self._archive:
            return
        path = self._archive.path
        if view.game_number != self._game_number:
            self._game_number, self._being_judged = view.game_number, None
            self._background.submit(self._load, view.game_number, path)
        replay = view.replay if view.replay and view.replay.flight.was_followed else None
        if self._being_judged and not (replay and replay.flight is self._being_judged[0]):
            self._background.submit(self._consider, view.game_number, path, *self._being_judged)
            self._being_judged = None
        if replay and not replay.is_asked:
            past = next(
                each for each in reversed(view.chronicle) if isinstance(each.state.step, MarbleRolled)
            )
            score = score_of(
                replay.flight, len(replay.hit), dropped_the_jewel=past.state.jewel.holder in replay.hit
            )
            self._being_judged = replay.flight, past.state.turn, score

    def close(self) -> None:
        if self._archive:
            self._archive.close()
        self.book.close()

    def _reopen(self, number: int, archive: Archive) -> None:
        if saved := archive.reopen(number, self._note_damage):
            seats = self.book.corrected(saved.resume.seats, number)
            self._take_up(replace(saved, resume=replace(saved.resume, seats=seats)))

    def _delete(self, number: int, archive: Archive) -> None:
        try:
            archive.delete(number)
        except OSError as error:
            log.warning("Game %d could not be deleted: %s", number, error)
        self.book.note_deletion()

    def _take_up(self, saved: Saved | None) -> bool:
        if saved:
            self._files.add_former_places(saved.places)
            self._send(saved.resume)
        return saved is not None

    def _note_saving(self, is_saved: bool) -> None:
        self._tried_at = self._clock()
        self._faults.note(Fault.SAVING, present=not is_saved)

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
