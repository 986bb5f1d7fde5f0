"""Scripted players with no camera: they press the box's buttons and tap in all that they do."""

import logging
import math
from collections.abc import Callable, Collection, Iterator, Sequence
from random import Random

from companion.referee.commands import MarkHit, Peek, PutAway, Tap
from companion.referee.match import Match
from companion.referee.options import UNTIL_OK
from companion.referee.referee import Referee
from companion.referee.views.table_view import TableView
from companion.rules.actions import Action, Declare, Move, Play, Roll, TradeToken
from companion.rules.board import Kind, Lane
from companion.rules.fireballs import penalty
from companion.rules.history import Entry
from companion.rules.refusals import Rule
from companion.rules.routes import Route
from companion.rules.state import State
from companion.rules.steps import CardPending, FireballDue, MarbleRolled, Over, Retreat, Theft, Tidy
from companion.simulation.strategy import Strategy
from companion.simulation.tally import Tally
from hardware.buttons import Button, Key

log = logging.getLogger(__name__)

MISCOUNTS = 0.03  # the share of moves that first end on a wrong place
AIM = 0.6  # with no table, the chance that a marble hits a pawn in its lane

Script = Iterator[None]  # yields whenever time must pass


class Players:
    def __init__(self, referee: Referee, press: Callable[[Button], None], luck: Random, tally: Tally) -> None:
        self._referee = referee
        self._finger = press
        self._luck = luck
        self._tally = tally
        self._strategy = Strategy(referee.game, luck)
        self._hit: Collection[int] = ()
        self._grazed: Collection[int] = ()  # hit, but not moved
        self._pressed_at = -math.inf
        self._presses = self._taps = 0  # in this turn
        self._eventful = False

    def play(self) -> Script:
        """Play the referee's current game to its end."""
        while not isinstance(self._state.step, Over):
            turn, began = self._state.turn, len(self._match.history)
            self._presses, self._taps, self._eventful = 0, 0, False
            while self._state.turn == turn and not isinstance(self._state.step, Over):
                if card := self._card_to_play():
                    yield from self._play_card(card)
                else:
                    yield from self._take_next_step()
            if 0 < turn <= self._state.turn and not self._eventful:
                self._judge_the_turn(self._match.history.entries[began : len(self._match.history) + 1])

    @property
    def _match(self) -> Match:
        assert self._referee.match
        return self._referee.match

    @property
    def _state(self) -> State:
        return self._match.state

    @property
    def _display(self) -> TableView:
        assert self._referee.display
        return self._referee.display

    def _card_to_play(self) -> Play | TradeToken | None:
        return None if isinstance(self._state.step, MarbleRolled | Tidy) else self._strategy.card(self._state)

    def _take_next_step(self) -> Script:
        state, revision = self._state, self._match.revision
        if isinstance(state.step, MarbleRolled):
            yield from self._settle_hits()
            return
        while self._match.deadline is not None and self._match.revision == revision:
            if self._match.deadline == UNTIL_OK:
                yield from self._press(Key.OK)
            else:
                yield
        if self._match.revision != revision or self._match.out_of_step or isinstance(state.step, Theft):
            return
        if self._display.ends:
            yield from self._move(self._strategy.route(state))
        elif isinstance(state.step, FireballDue):
            self._tally.fireballs += 1
            yield from self._roll_marble(self._strategy.lane(state, state.step.seat))
        elif isinstance(state.step, Tidy):
            yield from self._tidy()
        else:
            yield from self._begin_turn(state)

    def _begin_turn(self, state: State) -> Script:
        match self._match.game.refusal(state, Roll()):
            case Rule.STAND_UP_FIRST:
                yield from self._stand_up()
            case Rule.DECLARE_FIRST:
                yield from self._tap(Declare(self._strategy.way(state)))
            case _:
                yield from self._press(Key.ROLL)

    def _play_card(self, action: Play | TradeToken) -> Script:
        self._eventful = True
        yield from self._look_at_cards(action.seat)
        if not self._match.game.refusal(self._state, action):  # unless the moment passed meanwhile
            yield from self._tap(action)
            if isinstance(action, Play):
                self._tally.cards_played[action.card] += 1
        yield from self._put_cards_away(action.seat)

    def _look_at_cards(self, seat: int) -> Script:
        self._referee.post(Peek(seat))
        yield

    def _put_cards_away(self, seat: int) -> Script:
        self._referee.post(PutAway(seat))
        yield

    def _move(self, route: Route) -> Script:
        if wrong := self._miscounted(route):
            self._tally.illegal_made += 1
            yield from self._tap(Move(wrong))
            self._tally.illegal_caught += self._display.refused == wrong
        self._tally.moves += 1
        self._tally.asked += 1
        yield from self._tap(Move(route.end, route.gains))

    def _miscounted(self, route: Route) -> str | None:
        """Now and then, a free space beside the intended one, which the rules do not allow."""
        if self._luck.random() >= MISCOUNTS:
            return None
        board = self._match.game.board
        spaces = [place for place in board.neighbours[route.end] if not self._state.seats_on(place)]
        wrong = [place for place in spaces if place not in self._display.ends]
        return self._luck.choice(wrong) if wrong else None

    def _roll_marble(self, lane: Lane) -> Script:
        in_lane = [seat for seat, player in enumerate(self._state.players) if player.place in lane.places]
        self._hit = [seat for seat in in_lane if self._luck.random() < AIM]
        yield from self._press(Key.OK)

    def _settle_hits(self) -> Script:
        """Answer if asked. Never correct a confident referee, so that its mistakes are counted."""
        if self._match.verdict.sure or self._match.verdict.doubtful:
            self._judge_the_verdict()
        if self._match.verdict.sure and self._match.deadline != UNTIL_OK:
            while isinstance(self._state.step, MarbleRolled):
                yield
            return
        self._count("fireballs_asked", "a fireball")
        for seat in self._match.verdict.hit.symmetric_difference(self._hit):
            yield from self._tap(MarkHit(seat, seat in self._hit))
        yield from self._press(Key.OK)

    def _judge_the_verdict(self) -> None:
        """Only what it was sure of counts. A graze on a safe place changes nothing, and may go uncalled."""
        verdict, game = self._match.verdict, self._match.game
        safe = {s for s in self._grazed if not penalty(game.board, game.house, self._state.players[s].place)}
        called, hit = verdict.hit - verdict.doubtful, set(self._hit) - verdict.doubtful
        self._tally.hits_missed += len(hit - called - set(self._grazed))
        self._tally.false_hits += len(called - hit)
        if (called ^ hit) - safe:
            self._count("wrong", f"a fireball that hit {sorted(hit)}")

    def _judge_the_turn(self, entries: Sequence[Entry]) -> None:
        """A theft asks its victim about a card, and standing up is the end of a fireball."""
        board, mover = self._match.game.board, entries[0].state.active
        steps = {type(step) for entry in entries for step in entry.state.agenda}
        kinds = {board.kind(entry.state.players[mover].place) for entry in entries}
        special = steps & {CardPending, Retreat, Theft, FireballDue} or entries[0].state.players[mover].lying
        if not special and Kind.CAVE not in kinds:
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
        while self._referee.clock() < self._pressed_at + self._match.options.mashing_s + 0.1:
            yield
        self._pressed_at = self._referee.clock()
        self._presses += 1
        self._finger(button)
        yield

    def _tap(self, choice: Action | MarkHit) -> Script:
        self._taps += 1
        self._referee.post(Tap(self._display.revision, choice))
        yield
