"""The `Referee`, which owns the game, takes commands from any thread, and publishes views."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from queue import SimpleQueue
from typing import Generic, NamedTuple, TypeVar, overload

from companion.referee.commands import (
    Accepted,
    AskForCode,
    ChangeGame,
    Claim,
    Command,
    EnterCode,
    GameCommand,
    NewGame,
    Notice,
    Pause,
    Press,
    Reason,
    Refused,
    Release,
    Reply,
    Resume,
    Seat,
    Sender,
    Source,
    TakeBack,
)
from companion.referee.input.buttons import Buttons
from companion.referee.input.parental_lock import ParentalLock
from companion.referee.match import Match
from companion.referee.options import Options
from companion.referee.permissions import may_send, needs_revision, refusal_in, touches_a_rivals_cards
from companion.referee.position import Position
from companion.referee.table.marble_routes import MarbleRoutes
from companion.referee.undo import may_claim
from companion.referee.views.publisher import Publisher
from companion.referee.views.seat_view import SeatView
from companion.referee.views.table_view import TableView
from companion.rules.game import Game
from companion.rules.history import History
from companion.rules.refusals import Rule
from companion.rules.state import SEATS
from companion.vision.marbles.flight import Flight
from companion.vision.sighting import Sighting

log = logging.getLogger(__name__)


_Order = GameCommand | TakeBack | NewGame | AskForCode  # all that can change a game, or open the lock


_Sent = TypeVar("_Sent")


class _Request(NamedTuple, Generic[_Sent]):
    sender: Sender
    revision: int | None
    command: _Sent
    reply: Future[Reply]


class Referee:
    """Takes commands and gives views, from any thread. One thread calls `step`, and does all the work.

    reply = referee.submit(seat, referee.view(seat).table.revision, Roll())
    referee.step()
    reply.result()  # Accepted(), or Refused(reason)
    """

    def __init__(
        self,
        game: Game,
        options: Options,
        clock: Callable[[], float],
        *,
        marble_routes: MarbleRoutes | None = None,
        save: Callable[[Resume], object] = lambda game: None,
        shut_down: Callable[[], None] = lambda: None,
        when_failed: Callable[[], None] = lambda: None,
    ) -> None:
        """Start with no game. `shut_down` is called when its buttons are held, `when_failed` on an error."""
        self._game = game  # for the next deal
        self._options = options
        self._clock = clock
        self._marble_routes = marble_routes or MarbleRoutes()
        self._save = save
        self._when_failed = when_failed
        self._buttons = Buttons(clock, self._obey_button, shut_down)
        self._lock: ParentalLock[_Request[_Order]] = ParentalLock(clock)
        self._publisher = Publisher()
        self._match: Match | None = None
        self._sighting: Sighting | None = None
        self._paused = False
        self._inbox: SimpleQueue[_Request[Command | Notice]] = SimpleQueue()
        self._replies: list[tuple[Future[Reply], Reply]] = []  # sent once the game has been saved

    def submit(self, sender: Sender, revision: int | None, command: Command | Notice) -> Future[Reply]:
        """Queue a command for the next `step`, and return the future of its reply.

        `revision` is that of the view on which the choice was made; buttons and notices have none. A
        command that the adult's lock covers gets its reply once a code has been tried.
        """
        reply: Future[Reply] = Future()
        reply.set_running_or_notify_cancel()  # it cannot be called back
        self._inbox.put(_Request(sender, revision, command, reply))
        return reply

    @overload
    def view(self, seat: None = None) -> TableView | None: ...

    @overload
    def view(self, seat: int) -> SeatView | None: ...

    def view(self, seat: int | None = None) -> TableView | SeatView | None:
        """Return what the whole table may know, or what one seat may. It is None with no game or seat."""
        views = self._publisher.latest
        if views is None:
            return None
        return views.table if seat is None else views.of_seat(seat)

    @property
    def rules(self) -> Game:
        """The board, deck and house rules of the game in view, or with none of the next. All are public."""
        return views.rules if (views := self._publisher.latest) else self._game

    def step(self) -> None:
        """Deal with the passing of time, and with all that has come in. Then save, show and reply."""
        changed = False
        with self._surviving():
            changed = self._buttons.step() or bool(self._match and self._match.is_due())
            if changed:
                self._advance()
        while not self._inbox.empty():
            changed = True
            request = self._inbox.get()
            self._answer(request.reply, partial(self._reply_to, request))
        if changed and (match := self._match):
            with self._surviving():
                self._save(match.to_save())
            with self._surviving():
                self._publisher.publish(
                    match.snapshot(), match.position.take_moments(), asks_for_code=self._lock.held is not None
                )
        while self._replies:
            future, reply = self._replies.pop(0)
            future.set_result(reply)

    def _answer(self, future: Future[Reply], work: Callable[[], Reply | None]) -> None:
        reply: Reply | None = Refused(Reason.FAILED)
        with self._surviving():
            reply = work()
            self._advance()
        if reply:
            self._replies.append((future, reply))

    def _reply_to(self, request: _Request[Command | Notice]) -> Reply | None:
        """Carry out one request and return its reply, or None while it waits for the adult's code."""
        command = request.command
        if not may_send(request.sender, command):
            return Refused(Reason.NOT_YOURS)
        match command:
            case Sighting() | Flight() | Resume() | ChangeGame() | Options():
                self._note(command)
            case Pause(paused):
                self._paused = paused
            case Press(button):
                self._give_up_code()  # play has gone on without the adult
                if not self._buttons.press(button, self._options, None if self._paused else self._match):
                    return Refused(Reason.PAUSED if self._match else Reason.NO_GAME)
            case Release(button):
                self._buttons.release(button, self._options, self._match)
            case EnterCode(code):
                return self._try_code(code)
            case _:
                return self._obey(_Request(request.sender, request.revision, command, request.reply))
        return Accepted()

    def _obey(self, request: _Request[_Order], *, has_the_code: bool = False) -> Reply | None:
        """Carry out an order, unless the adult's lock holds it. Every way back through a game passes here."""
        match, command = self._match, request.command
        if reason := self._refusal(request):
            return Refused(reason)
        mode = match.position.step_mode if match else None
        if not has_the_code and self._lock.stops(command, self._options.adult_code, mode):
            self._give_up_code()
            self._lock.held = request
            return None
        if isinstance(command, NewGame):
            head_start = [number for number, seat in enumerate(command.seats) if seat.head_start]
            deal = self._game.start(len(command.seats), command.seed, command.variants, head_start)
            self._begin(command.seats, History.dealt(self._game, deal))
        elif match and not isinstance(command, AskForCode):
            reason = match.perform(command, aloud=isinstance(request.sender, Source))
        return Refused(reason) if reason else Accepted()

    def _refusal(self, request: _Request[_Order]) -> Reason | Rule | None:
        match, sender, command = self._match, request.sender, request.command
        if isinstance(command, NewGame):
            if len(command.seats) not in SEATS:
                return Rule.UNKNOWN_PLAYER
            return None if command.variants.suit(len(command.seats)) else Rule.TEAMS_NEED_FOUR
        if isinstance(command, AskForCode):
            return None
        if not match:
            return Reason.NO_GAME
        if isinstance(command, TakeBack):
            return None
        if isinstance(sender, int) and sender not in match.position.state.playing:
            return Rule.UNKNOWN_PLAYER
        if touches_a_rivals_cards(match.position.seats, sender, command):
            return Reason.A_RIVALS_CARDS
        if (
            sender is not Source.BUTTONS
            and needs_revision(command)
            and request.revision != match.position.revision
        ):
            return Reason.STALE
        unfounded = isinstance(command, Claim) and not may_claim(match.position.history, command)
        return refusal_in(match.mode, match.position.options, sender, command) or (
            Reason.NOT_NOW if unfounded else None
        )

    def _obey_button(self, command: GameCommand | TakeBack) -> None:
        self._obey(_Request(Source.BUTTONS, None, command, Future()))

    def _try_code(self, code: str) -> Reply:
        if not self._lock.opens_with(code, self._options.adult_code):
            self._give_up_code()
            return Refused(Reason.LOCKED)
        held, self._lock.held = self._lock.held, None
        assert held
        self._stop_or_start_the_clock()
        self._answer(held.reply, partial(self._obey, held, has_the_code=True))
        return Accepted()

    def _give_up_code(self) -> None:
        if held := self._lock.held:
            self._lock.held = None
            self._replies.append((held.reply, Refused(Reason.LOCKED)))
            self._stop_or_start_the_clock()

    def _note(self, notice: Notice) -> None:
        match = self._match
        match notice:
            case Sighting():
                self._sighting = notice
                if match:
                    match.see(notice)
            case Flight():
                self._marble_routes.learn_from(notice)
            case Resume(seats, history):
                self._begin(seats, history).resume(notice)
            case ChangeGame(game):
                if match and not game.board.plays_like(self._game.board):
                    match.change_board(game.board)
                self._game = game
            case Options():
                self._options = notice
                if match:
                    match.position.options = notice

    def _begin(self, seats: tuple[Seat, ...], history: History) -> Match:
        number, revision = (last.number + 1, last.position.revision + 1) if (last := self._match) else (1, 0)
        position = Position(seats, history, self._options, self._marble_routes, self._clock, revision)
        self._match = Match(number, position, self._clock)
        if self._sighting:
            self._match.see(self._sighting)
        return self._match

    def _stop_or_start_the_clock(self) -> None:
        if self._match:
            self._match.set_paused(self._paused or self._lock.held is not None)

    def _advance(self) -> None:
        self._stop_or_start_the_clock()
        if self._match:
            self._match.advance()

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """Log any error and go on. States are immutable, so whatever fails, the latest is still whole."""
        try:
            yield
        except Exception:
            log.exception("The referee met an error, and goes on")
            self._when_failed()
