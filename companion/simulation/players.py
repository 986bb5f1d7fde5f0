"""Scripted players with no camera: they press the box's buttons and tap in all that they do."""

import logging
import math
from collections.abc import Callable, Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple

from companion.referee.chances import SAME_MOMENT_S
from companion.referee.commands import Answer, Command, MarkHit, PutCardsAway, ShowCards, Source
from companion.referee.mode import (
    AwaitingMarble,
    AwaitingMove,
    AwaitingPieces,
    AwaitingRival,
    AwaitingStandUp,
    AwaitingTidy,
    AwaitingVerdict,
    AwaitingWay,
    Mode,
    actor_in,
    on_the_board,
    wait_in,
)
from companion.referee.options import UNTIL_OK, Options
from companion.referee.public_state import without_secrets
from companion.referee.referee import Referee
from companion.referee.table.fireball_hits import Verdict
from companion.referee.views.event_lines import news_key
from companion.referee.views.event_log import Line
from companion.referee.views.seat_view import SeatView
from companion.referee.views.table_view import TableView
from companion.rules.actions import Declare, Move, Play, TradeToken
from companion.rules.board import Kind, Lane
from companion.rules.cards import Card
from companion.rules.events import CardPlayed, JewelStolen
from companion.rules.fireballs import penalty
from companion.rules.game import Game
from companion.rules.routes import Route
from companion.rules.state import State
from companion.rules.steps import CardPending, FireballDue, MarbleRolled, Over, Retreat, Theft, Tidy
from companion.simulation.strategy import Strategy, offers_in
from companion.simulation.tally import Tally
from companion.simulation.wait_meter import WaitMeter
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
    """All the people at one game, who also move the rivals' pieces. They know only what the views show."""

    def __init__(self, controls: Controls, rng: Random, tally: Tally) -> None:
        self._referee, self._game, self._clock, self._finger = controls
        self._rng = rng
        self._tally = tally
        self._strategy = Strategy(self._game, rng)
        self._hit: Collection[int] = ()
        self._grazed: Collection[int] = ()  # hit, but not moved
        self._has_rolled = False  # the marble of the fireball that is being judged
        self._pressed_at = -math.inf
        self._presses = self._taps = 0  # in this turn
        self._eventful = False
        self._weighed: set[Answer] = set()  # each chance is thought about once
        self._reviewed: Verdict | None = None

    def play(self) -> Script:
        """Play the referee's current game to its end."""
        meter = WaitMeter()
        for _ in self._turns():
            self._tally.waited_s += meter.since_last(self._view, self._clock())
            yield

    def _turns(self) -> Script:
        while not isinstance(self._state.step, Over):
            turn, began, states = self._state.turn, len(self._view.log), [self._state]
            self._presses, self._taps, self._eventful = 0, 0, False
            while self._state.turn == turn and not isinstance(self._state.step, Over):
                self._review_a_sure_verdict()
                if card := self._card_to_play():
                    yield from self._play_card(*card)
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

    @property
    def _what_is_asked(self) -> object:
        """A value that changes whenever the next act does. A card that leaves it alone does not change it."""
        view, mode = self._view, self._mode
        return view.state.agenda, view.state.turn, type(mode), actor_in(mode)

    def _cards_wanted(self) -> Iterator[tuple[int, Play | Answer | TradeToken]]:
        state = self._state
        for view in () if isinstance(state.step, MarbleRolled) else self._seat_views():
            for answer in dict.fromkeys(offers_in(view)):
                if isinstance(answer, Answer) and answer not in self._weighed:
                    self._weighed.add(answer)
                    if self._strategy.wants(answer):
                        yield view.seat, answer
            if not isinstance(state.step, Tidy) and (card := self._strategy.card(state, view)):
                yield view.seat, card

    def _card_to_play(self) -> tuple[int, Play | Answer | TradeToken] | None:
        return None if self._view.is_tumbling else next(self._cards_wanted(), None)

    def _get_ready(self, *, moves_a_piece: bool) -> Script:
        """Take the time that a person needs before an act."""
        yield from ()

    def _idle(self) -> Script:
        yield

    def _take_next_step(self) -> Script:
        if isinstance(self._state.step, MarbleRolled):
            yield from self._settle_hits()
            return
        asked, is_for_ok = self._what_is_asked, wait_in(self._mode) == UNTIL_OK and self._view.ok
        if not is_for_ok and (wait_in(self._mode) is not None or isinstance(self._mode, AwaitingRival)):
            view = self._view
            while self._view is view:
                yield from self._idle()
            return
        has_a_piece = isinstance(self._mode, AwaitingMove | AwaitingMarble | AwaitingStandUp | AwaitingTidy)
        yield from self._get_ready(moves_a_piece=has_a_piece)
        if self._what_is_asked != asked or isinstance(self._mode, AwaitingPieces):
            return
        state, mode = self._state, self._mode
        if is_for_ok:
            yield from self._press(Key.OK)
        elif isinstance(mode, AwaitingMove):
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

    def _play_card(self, seat: int, command: Play | Answer | TradeToken) -> Script:
        yield from self._look_at_cards(seat)
        if isinstance(command, Answer) and getattr(command.to, "card", None) is Card.CANCEL:
            ready_at = self._clock() + SAME_MOMENT_S  # they read that Cancel before they reply to it
            while self._clock() <= ready_at:
                yield
        is_offered = any(command in offers_in(view) for view in self._seat_views())
        self._tally.answers_wanted += isinstance(command, Answer)
        self._tally.answers_missed += isinstance(command, Answer) and not is_offered
        if is_offered:
            yield from self._tap(command)
            self._note_the_card(command)
        yield from self._put_cards_away(seat)

    def _note_the_card(self, command: Command) -> None:
        play = command.play if isinstance(command, Answer) else command
        self._eventful |= isinstance(play, Play | TradeToken)
        if isinstance(play, Play):
            self._tally.cards_played[play.card] += 1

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
        """Return, now and then, a free space beside the intended one, which the rules do not allow."""
        if self._rng.random() >= MISCOUNTS:
            return None
        board = self._game.board
        spaces = [place for place in board.neighbours[route.end] if not self._state.seats_on(place)]
        wrong = [place for place in spaces if place not in self._view.ends]
        return self._rng.choice(wrong) if wrong else None

    def _roll_marble(self, lane: Lane) -> Script:
        state = self._state
        in_lane = state.seats_along(lane.places)
        self._hit = [seat for seat in in_lane if self._rng.random() < AIM[state.variants.must_fall]]
        yield from self._press(Key.OK)

    def _settle_hits(self) -> Script:
        """Say who was hit, if asked. Never correct a confident referee, so that its mistakes are counted."""
        if self._verdict.sure:  # and waiting out a pause that the settings ask for
            yield from self._press(Key.OK) if wait_in(self._mode) == UNTIL_OK else self._idle()
            return
        if self._verdict.doubtful:
            self._judge_the_verdict(self._verdict)
        self._count("fireballs_asked", "a fireball")
        yield from self._get_ready(moves_a_piece=False)
        for seat in self._verdict.hit.symmetric_difference(self._hit):
            yield from self._tap(MarkHit(seat, seat in self._hit))
        yield from self._press(Key.OK)
        self._has_rolled, self._hit, self._grazed = False, (), ()

    def _review_a_sure_verdict(self) -> None:
        """Judge a verdict that the referee has carried out without asking."""
        if (verdict := self._view.verdict) and verdict.sure and verdict is not self._reviewed:
            self._reviewed = verdict
            if self._has_rolled:
                self._judge_the_verdict(verdict)
            else:
                self._count("wrong", "a fireball that nobody rolled")
            self._has_rolled, self._hit, self._grazed = False, (), ()

    def _judge_the_verdict(self, verdict: Verdict) -> None:
        """Count the errors in what the referee was sure of. A graze on a safe place may go uncalled."""
        game = self._game
        safe = {s for s in self._grazed if not penalty(game.board, game.house, self._state.players[s].place)}
        unsure = verdict.doubtful | verdict.moot
        called, hit = verdict.hit - unsure, set(self._hit) - unsure
        self._tally.hits_missed += len(hit - called - set(self._grazed))
        self._tally.false_hits += len(called - hit)
        if (called ^ hit) - safe:
            self._count("wrong", f"a fireball that hit {sorted(hit)}")

    def _judge_the_turn(self, states: Sequence[State], lines: Sequence[Line]) -> None:
        """Count a plain turn, which has no card, theft, cave or fireball, and whether it took one press."""
        board, mover = self._game.board, states[0].active
        steps = {type(step) for state in states for step in state.agenda}
        kinds = {board.kind(state.players[mover].place) for state in states}
        told = {line.message.key for line in lines} & {news_key(JewelStolen), news_key(CardPlayed)}
        special = steps & {CardPending, Retreat, Theft, FireballDue} or states[0].players[mover].lying
        if not (special or told or Kind.CAVE in kinds or self._view.seats[mover].rival):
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
            yield from self._idle()
        self._pressed_at = self._clock()
        self._presses += 1
        self._finger(button)
        yield

    def _tap(self, command: Command) -> Script:
        self._taps += 1
        self._referee.submit(Source.SCREEN, self._view.revision, command)
        yield
