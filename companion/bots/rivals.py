"""The rivals at the table: they watch the referee's views, think elsewhere, and submit like anyone else."""

import logging
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import NamedTuple

from companion.bots.bot import Bot, CardChoice, TurnChoice, best_card, cards_on_offer, turns_on_offer
from companion.bots.duel import duel_of
from companion.bots.levels import STYLES, Style
from companion.referee.commands import Answer, GoOn
from companion.referee.mode import (
    CLOCK_STOPPED,
    AwaitingPieces,
    AwaitingRival,
    AwaitingRoll,
    BetweenTurns,
    GameOver,
)
from companion.referee.options import Options
from companion.referee.referee import Referee
from companion.referee.views.seat_view import SeatView
from companion.referee.views.table_view import TableView
from companion.rules.actions import Play
from companion.rules.cards import Card
from companion.rules.game import Game

log = logging.getLogger(__name__)

# A rival plays a card this long after its moment. Raising it lets people read first, and makes their die
# tumble longer.
CARD_S = 0.8
# It rolls after this long. Less only makes its die tumble longer, while the others have their moment.
ROLL_S = 1.6
# It names its path or its marble after this long. Raising it leaves the die in view, and slows its turn.
CHOICE_S = 1.0

_Choice = CardChoice | TurnChoice | GoOn | None
_Chooser = Callable[[Game, Style, SeatView], _Choice]


class _Thought(NamedTuple):
    seat: int
    due: float
    choice: Future[_Choice]


class Rivals:
    """Plays all the computer's seats. Every delay is fixed, so that none tells what a rival holds."""

    def __init__(
        self,
        referee: Referee,
        clock: Callable[[], float],
        options: Callable[[], Options],
        worker: Executor,
        when_failed: Callable[[], None],
    ) -> None:
        self._referee, self._clock, self._options = referee, clock, options
        self._worker, self._when_failed = worker, when_failed
        self._position: tuple[int, int] | None = None
        self._prepared: int | None = None  # the number of the game whose board has been solved
        self._since = 0.0
        self._thoughts: list[_Thought] = []
        self._has_weighed_its_turn = False

    def step(self) -> bool:
        """Let the rivals act, and say whether one sent a command. It never holds up the referee's thread."""
        view = self._referee.view()
        if view and view.game_number != self._prepared and any(seat.rival for seat in view.seats):
            self._prepared = view.game_number  # solving the board takes seconds, so it starts with the deal
            self._worker.submit(partial(duel_of, self._referee.rules, view.state.variants))
        if not view or isinstance(view.mode, (*CLOCK_STOPPED, AwaitingPieces, GameOver)):
            self._position = None
            return False
        if self._position != (view.game_number, view.revision):
            self._weigh_cards(view)
        mode = view.mode
        if not isinstance(mode, AwaitingRival):
            self._has_weighed_its_turn = False
        elif not (self._has_weighed_its_turn or isinstance(mode.under, BetweenTurns)):
            self._has_weighed_its_turn = True
            self._think(mode.seat, view, ROLL_S if isinstance(mode.under, AwaitingRoll) else CHOICE_S, _turn)
        while self._thoughts and self._clock() >= self._thoughts[0].due and self._thoughts[0].choice.done():
            seat, _, choice = self._thoughts.pop(0)
            if error := choice.exception():
                log.error("A rival could not choose", exc_info=error)
                self._when_failed()
            elif command := choice.result():
                self._referee.submit(seat, view.revision, command)
                return True
        return False

    def _weigh_cards(self, view: TableView) -> None:
        self._position, self._since = (view.game_number, view.revision), self._clock()
        self._thoughts, self._has_weighed_its_turn = [], False
        options, count = self._options(), len(view.seats)
        pauses = [pause for pause in (options.countdown, options.after_turn) if pause is not None]
        delay = min([CARD_S, *(0.6 * pause for pause in pauses)])
        for seat in ((view.state.active + turn) % count for turn in range(count)):
            if view.seats[seat].rival:
                self._think(seat, view, delay, _card)

    def _think(self, seat: int, table: TableView, delay: float, choose: _Chooser) -> None:
        def work() -> _Choice:
            view, level = self._referee.view(seat), table.seats[seat].rival
            if not (view and level and view.table.revision == table.revision):
                return None  # play has moved on while the worker was busy
            return choose(self._referee.rules, STYLES[level], view)

        self._thoughts.append(_Thought(seat, self._since + delay, self._worker.submit(work)))


def _card(game: Game, style: Style, view: SeatView) -> CardChoice | GoOn | None:
    """Choose a card. With none to play, say "go on" at the very moment at which one would have come."""
    table = view.table
    undone = {
        each.card
        for each in table.undone_cards
        if each.seat == view.seat and table.state.turn <= each.turn + len(table.seats)
    }
    offered = [choice for choice in cards_on_offer(view) if _card_of(choice) not in undone]
    return best_card(game, style, view, offered) or (
        GoOn(view.seat) if view.seat in table.waiting_for else None
    )


def _card_of(choice: CardChoice) -> Card | None:
    return (
        choice.play.card if isinstance(choice, Answer) else choice.card if isinstance(choice, Play) else None
    )


def _turn(game: Game, style: Style, view: SeatView) -> TurnChoice | None:
    offered = turns_on_offer(view)
    is_due = offered and isinstance(view.table.mode, AwaitingRival)
    return Bot(game, style, view.known, view.seat).turn(offered) if is_due else None
