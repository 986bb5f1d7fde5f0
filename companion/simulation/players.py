"""Scripted players with no camera: they press the box's buttons and tap in all that they do."""

import logging
import math
from collections.abc import Callable, Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple

from companion.referee.commands import Command, MarkHit, PutCardsAway, ShowCards, Source
from companion.referee.mode import (
    AwaitingMarble,
    AwaitingMove,
    AwaitingPieces,
    AwaitingRival,
    AwaitingStandUp,
    AwaitingVerdict,
    AwaitingWay,
    Mode,
    on_the_board,
    wait_in,
)
from companion.referee.options import UNTIL_OK, Options
from companion.referee.public_state import without_secrets
from companion.referee.referee import Referee
from companion.referee.table.fireball_hits import Verdict
from companion.referee.views.event_log import Line, news_key
from companion.referee.views.seat_view import SeatView
from companion.referee.views.table_view import TableView
from companion.rules.actions import Declare, Move, Play, TradeToken
from companion.rules.board import Kind, Lane
from companion.rules.events import CardPlayed, JewelStolen
from companion.rules.fireballs import penalty
from companion.rules.game import Game
from companion.rules.routes import Route
from companion.rules.state import State
from companion.rules.steps import CardPending, FireballDue, MarbleRolled, Over, Retreat, Theft, Tidy
from companion.simulation.strategy import Strategy, is_offered
from companion.simulation.tally import Tally
from hardware.buttons import Button, Key

log = logging.getLogger(__name__)

MISCOUNTS = 0.03  # the share of moves that first end on a wrong place
AIM = {
    False: 0.6,
    True: 0.45,
}  # with no table, the chance of a hit in the lane, by whether the pawn must fall

Script = Iterator[None]  # yields whenever time must pass


class Controls(NamedTuple):
    """All that scripted players can see and touch, apart from the table."""

    referee: Referee
    game: Game  # the rules, which they know
    clock: Callable[[], float]
    press: Callable[[Button], None]  # and let go


class Players:
    """All the people at one game, who also move the rivals' pieces.

    Like people, they know only what the views show."""

    def __init__(self, controls: Controls, luck: Random, tally: Tally) -> None:
        self._referee, self._game, self._clock, self._finger = controls
        self._luck = luck
        self._tally = tally
        self._strategy = Strategy(self._game, luck)
        self._hit: Collection[int] = ()
        self._grazed: Collection[int] = ()  # hit, but not moved
        self._has_rolled = False  # the marble of the fireball that is being judged
        self._pressed_at = -math.inf
        self._presses = self._taps = 0  # in this turn
        self._eventful = False

    def play(self) -> Script:
        """Play the referee's current game to its end."""
        while not isinstance(self._state.step, Over):
            turn, began, states = self._state.turn, len(self._view.log), [self._state]
            self._presses, self._taps, self._eventful = 0, 0, False
            while self._state.turn == turn and not isinstance(self._state.step, Over):
                if card := self._card_to_play():
                    yield from self._play_card(card)
                else:
                    yield from self._take_next_step()
                states.append(self._state)
            if 0 < turn <= self._state.turn and not self._eventful:
                self._judge_the_turn(states, self._view.log[began:])
        self._tally.turns += self._state.turn
        for message in (line.message for line in self._view.log):
            if message.key == news_key(CardPlayed) and self._view.seats[message.values["who"]].rival:
                self._tally.cards_played[message.values["card"]] += 1

    @property
    def _view(self) -> TableView:
        view = self._referee.view()
        assert view
        return view

    @property
    def _mode(self) -> Mode:
        return on_the_board(self._view.mode)

    @property
    def _state(self) -> State:
        return without_secrets(self._view.state)

    @property
    def _verdict(self) -> Verdict:
        return self._mode.verdict if isinstance(self._mode, AwaitingVerdict) else Verdict()

    def _seat_views(self) -> list[SeatView]:
        return list(filter(None, map(self._referee.view, self._view.people)))

    def _card_to_play(self) -> Play | TradeToken | None:
        return (
            None
            if isinstance(self._state.step, MarbleRolled | Tidy)
            else self._strategy.card(self._state, self._seat_views())
        )

    def _take_next_step(self) -> Script:
        state, revision = self._state, self._view.revision
        if isinstance(state.step, MarbleRolled):
            yield from self._settle_hits()
            if not isinstance(self._state.step, MarbleRolled):
                self._has_rolled, self._hit, self._grazed = False, (), ()
            return
        while self._view.revision == revision and (
            wait_in(self._mode) is not None or isinstance(self._mode, AwaitingRival)
        ):
            if wait_in(self._mode) == UNTIL_OK and self._view.ok:
                yield from self._press(Key.OK)
            else:
                yield
        if (
            self._view.revision != revision
            or isinstance(self._mode, AwaitingPieces)
            or isinstance(state.step, Theft)
        ):
            return
        mode = self._mode
        if isinstance(mode, AwaitingMove):
            yield from self._move(self._strategy.route(state) if mode.chosen_by is None else mode.routes[0])
        elif isinstance(state.step, FireballDue):
            self._tally.fireballs += 1
            self._has_rolled = True
            chosen = mode.lane if isinstance(mode, AwaitingMarble) and self._game.board.lanes else None
            yield from self._roll_marble(chosen or self._strategy.lane(state, state.step.seat))
        elif isinstance(state.step, Tidy):
            yield from self._tidy()
        else:
            yield from self._begin_turn(state)

    def _begin_turn(self, state: State) -> Script:
        match self._mode:
            case AwaitingStandUp():
                yield from self._stand_up()
            case AwaitingWay():
                yield from self._tap(Declare(self._strategy.way(state)))
            case _:
                yield from self._press(Key.ROLL)

    def _play_card(self, action: Play | TradeToken) -> Script:
        self._eventful = True
        yield from self._look_at_cards(action.seat)
        if any(is_offered(action, view) for view in self._seat_views()):  # unless the moment passed meanwhile
            yield from self._tap(action)
            if isinstance(action, Play):
                self._tally.cards_played[action.card] += 1
        yield from self._put_cards_away(action.seat)

    def _look_at_cards(self, seat: int) -> Script:
        self._referee.submit(Source.SCREEN, None, ShowCards(seat))
        yield

    def _put_cards_away(self, seat: int) -> Script:
        self._referee.submit(Source.SCREEN, None, PutCardsAway(seat))
        yield

    def _move(self, route: Route) -> Script:
        if wrong := self._miscounted(route):
            self._tally.illegal_made += 1
            yield from self._tap(Move(wrong))
            self._tally.illegal_caught += self._view.refused == wrong
        self._tally.moves += 1
        self._tally.asked += 1
        yield from self._tap(Move(route.end, route.gains))

    def _miscounted(self, route: Route) -> str | None:
        """Now and then, a free space beside the intended one, which the rules do not allow."""
        if self._luck.random() >= MISCOUNTS:
            return None
        board = self._game.board
        spaces = [place for place in board.neighbours[route.end] if not self._state.seats_on(place)]
        wrong = [place for place in spaces if place not in self._view.ends]
        return self._luck.choice(wrong) if wrong else None

    def _roll_marble(self, lane: Lane) -> Script:
        state = self._state
        in_lane = state.seats_along(lane.places)
        self._hit = [seat for seat in in_lane if self._luck.random() < AIM[state.variants.must_fall]]
        yield from self._press(Key.OK)

    def _settle_hits(self) -> Script:
        """Answer if asked. Never correct a confident referee, so that its mistakes are counted."""
        if self._verdict.sure and not self._has_rolled:
            self._count("wrong", "a fireball that nobody rolled")
        elif self._verdict.sure or self._verdict.doubtful:
            self._judge_the_verdict()
        if self._verdict.sure and wait_in(self._mode) != UNTIL_OK:
            while isinstance(self._state.step, MarbleRolled):
                yield
            return
        self._count("fireballs_asked", "a fireball")
        for seat in self._verdict.hit.symmetric_difference(self._hit):
            yield from self._tap(MarkHit(seat, seat in self._hit))
        yield from self._press(Key.OK)

    def _judge_the_verdict(self) -> None:
        """Only what it was sure of counts. A graze on a safe place changes nothing, and may go uncalled."""
        verdict, game = self._verdict, self._game
        safe = {s for s in self._grazed if not penalty(game.board, game.house, self._state.players[s].place)}
        unsure = verdict.doubtful | verdict.moot
        called, hit = verdict.hit - unsure, set(self._hit) - unsure
        self._tally.hits_missed += len(hit - called - set(self._grazed))
        self._tally.false_hits += len(called - hit)
        if (called ^ hit) - safe:
            self._count("wrong", f"a fireball that hit {sorted(hit)}")

    def _judge_the_turn(self, states: Sequence[State], lines: Sequence[Line]) -> None:
        """A theft asks its victim about a card, and standing up is the end of a fireball."""
        board, mover = self._game.board, states[0].active
        steps = {type(step) for state in states for step in state.agenda}
        kinds = {board.kind(state.players[mover].place) for state in states}
        robbed = any(line.message.key == news_key(JewelStolen) for line in lines)
        special = steps & {CardPending, Retreat, Theft, FireballDue} or states[0].players[mover].lying
        if not (special or robbed or Kind.CAVE in kinds or self._view.seats[mover].rival):
            self._tally.plain_turns += 1
            self._tally.one_press_turns += (self._presses, self._taps) == (1, 0)

    def _count(self, figure: str, what: str) -> None:
        setattr(self._tally, figure, getattr(self._tally, figure) + 1)
        log.info("%s: %s, in turn %d of game %d", figure, what, self._state.turn, self._tally.games + 1)

    def _tidy(self) -> Script:
        yield from self._press(Key.OK)

    def _stand_up(self) -> Script:
        yield from self._press(Key.OK)

    def _press(self, button: Button) -> Script:
        while self._clock() < self._pressed_at + Options().mashing_s + 0.1:
            yield
        self._pressed_at = self._clock()
        self._presses += 1
        self._finger(button)
        yield

    def _tap(self, command: Command) -> Script:
        self._taps += 1
        self._referee.submit(Source.SCREEN, self._view.revision, command)
        yield
