"""The one owner of the game. Other threads post to its queue and read its display."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from queue import SimpleQueue

from msgspec.structs import replace

from companion.referee.commands import Away, Fault, Mend, NewGame, Resume, Seat, Trouble
from companion.referee.input.buttons import Controls, Touch
from companion.referee.match import Match
from companion.referee.options import Options
from companion.referee.table.marble_routes import MarbleRoutes
from companion.referee.views.presenter import present
from companion.referee.views.story import Line, chronicle
from companion.referee.views.table_view import TableView
from companion.rules.game import Game
from companion.rules.history import History
from companion.rules.steps import Over
from companion.vision.sighting import Sighting

log = logging.getLogger(__name__)

Input = Touch | Sighting | NewGame | Resume | Mend | Options | Trouble | Away


class Referee:
    def __init__(self, game: Game, options: Options, clock: Callable[[], float]) -> None:
        self.game = game
        self.clock = clock
        self.aim = MarbleRoutes()
        self.controls = Controls(options, clock)
        self.match: Match | None = None
        self.display: TableView | None = None
        self.sighting: Sighting | None = None
        self.faults: tuple[Fault, ...] = ()
        self.stepped_at = clock()
        self.keep: Callable[[Match], bool] = lambda match: True  # stores it, and says whether it could
        self.when_shown: list[Callable[[TableView], None]] = []
        self._away = False
        self._inbox: SimpleQueue[Input] = SimpleQueue()

    @property
    def is_in_mid_game(self) -> bool:
        return bool(self.match and not isinstance(self.match.state.step, Over))

    def post(self, message: Input) -> None:
        self._inbox.put(message)

    def step(self) -> None:
        """Deal with all that has come in, in order, and with the passing of time. Store, and then show."""
        changed = False
        with self._surviving():
            changed = self.controls.step(self.match) or bool(self.match and self.match.is_due())
            if changed and self.match:
                self.match.carry_on()
        while not self._inbox.empty():
            changed = True
            with self._surviving():
                self._receive(self._inbox.get())
        if changed and self.match:
            with self._surviving():
                self._publish(self.match)
        self.stepped_at = self.clock()

    def chronicle(self) -> list[Line]:
        """All that the whole table has seen happen. May be called from any thread."""
        return chronicle(self.match.history.entries[: len(self.match.history) + 1]) if self.match else []

    def _receive(self, message: Input) -> None:
        match = self.match
        match message:
            case NewGame(seats, seed):
                start = partial(
                    self._seat, seats, History.dealt(self.game, self.game.start(len(seats), seed))
                )
                if self.is_in_mid_game:
                    self.controls.guard(start)
                else:
                    start()
            case Resume(seats, history, hit):
                self._seat(seats, history)
                assert self.match
                self.match.pick_up(hit)
            case Sighting():
                self.sighting = message
                if match:
                    match.see(message)
            case Mend(game):
                if match and not game.board.plays_like(self.game.board):
                    match.mended_board = None if game.board.plays_like(match.game.board) else game.board
                self.game = game
            case Options():
                self.controls.options = message
                if match:
                    match.options = message
            case Away(away):
                self._away = away
            case Trouble(fault, present):
                self._note(fault, present=present)
            case _:
                self.controls.receive(message, match)
        if self.match:
            self.match.hide(self._away)
            self.match.carry_on()

    def _seat(self, seats: tuple[Seat, ...], history: History) -> None:
        match = Match(seats, history, self.controls.options, self.clock, self.aim)
        match.revision = self.match.revision + 1 if self.match else 0
        if self.sighting:
            match.see(self.sighting)
        self.match = match

    def _publish(self, match: Match) -> None:
        self._note(Fault.SAVING, present=not self.keep(match))
        self.display = replace(present(match), faults=self.faults, asks_for_code=self.controls.asks_for_code)
        match.moments.clear()
        for listener in self.when_shown:
            with self._surviving():
                listener(self.display)

    def _note(self, fault: Fault, *, present: bool) -> None:
        self.faults = tuple(known for known in Fault if (present if known is fault else known in self.faults))

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """States are immutable, so whatever fails, the latest one is still whole."""
        try:
            yield
        except Exception:
            log.exception("The referee stumbled, and goes on")
            self._note(Fault.INTERNAL, present=True)
