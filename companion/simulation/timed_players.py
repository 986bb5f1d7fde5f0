"""Scripted players who take a person's time, so that each answer races the act that would end its chance."""

from collections.abc import Iterator
from concurrent.futures import Future
from enum import StrEnum, auto
from random import Random
from typing import NamedTuple

from companion.referee.commands import Answer, Arm, GoOn, Refused, Reply
from companion.referee.mode import Countdown, actor_in, wait_in
from companion.referee.views.seat_view import SeatView
from companion.rules.actions import Play, TradeToken
from companion.rules.board import Lane
from companion.rules.cards import Card
from companion.rules.fireballs import penalty
from companion.rules.routes import Route
from companion.rules.situation import count_of
from companion.rules.steps import CardPending, FireballDue, Rolled, Step, Theft
from companion.simulation.players import Controls, Players, Script
from companion.simulation.strategy import offers_in
from companion.simulation.tally import Tally

REACT_S = 1.0, 3.0  # from seeing something to pressing for it
MOVE_A_PIECE_S = 2.0, 4.0
LOOK_UP_S = 0.4  # an idle player looks at the screen this often, which is in step with the rivals' delays


class Habit(StrEnum):
    """How scripted players answer cards, rolls, fireballs and thefts."""

    PLAIN = auto()
    ARMED = auto()  # they arm each answer as it comes into their hand, and then forget it
    YOUNG = auto()


class _Wish(NamedTuple):
    due: float
    seat: int
    command: Play | Answer | TradeToken | Arm | GoOn
    discards: int  # how many copies of its card had been played when the wish came


class TimedPlayers(Players):
    """Players with no camera. Each plays their cards from a phone, while the others carry on."""

    def __init__(self, controls: Controls, rng: Random, tally: Tally, habit: Habit = Habit.PLAIN) -> None:
        super().__init__(controls, rng, tally)
        self.idle_s = 0.0  # how far the clock may be put forward before they next do anything
        self._habit = habit
        self._wishes: list[_Wish] = []
        self._replies: list[Future[Reply]] = []
        self._revision: int | None = None
        self._armed: set[tuple[int, Card]] = set()

    def play(self) -> Script:
        for _ in super().play():
            self._tally.answers_missed += sum(isinstance(each.result(0), Refused) for each in self._replies)
            self._replies = []
            self._make_wishes()
            if self._wishes and self._clock() >= self._wishes[0].due:
                self._carry_out(self._wishes.pop(0))
                self.idle_s = 0
            elif self._wishes:
                self.idle_s = min(self.idle_s, _time_to(self._wishes[0].due, self._clock()))
            yield
            self.idle_s = 0

    def _card_to_play(self) -> None:
        """Give no card precedence: each is played when its owner gets to it."""

    def _get_ready(self, *, moves_a_piece: bool) -> Script:
        asked = self._what_is_asked
        seconds = self._rng.uniform(*REACT_S) + moves_a_piece * self._rng.uniform(*MOVE_A_PIECE_S)
        ready_at = self._clock() + seconds
        self._make_wishes()
        while self._what_is_asked == asked and (self._clock() < ready_at or self._actor_has_a_wish):
            yield from self._idle(ready_at)

    def _idle(self, until: float = 0) -> Script:
        now = self._clock()
        ends = [end for end in (until, wait_in(self._mode) or 0) if end > now]
        self.idle_s = _time_to(min([now + LOOK_UP_S, *ends]), now)
        yield

    def _roll_marble(self, lane: Lane) -> Script:
        state, game = self._state, self._game
        assert isinstance(state.step, FireballDue)
        for seat in state.seats_along(lane.places):
            if state.are_opposed(state.step.seat, seat) and penalty(
                game.board, game.house, state.players[seat].place
            ):
                self._miss_if_armed(seat, Card.TALISMAN)
        if any(isinstance(step, Rolled) and count_of(state, step) == 1 for step in self._open_steps()):
            self._miss_if_armed(state.active, Card.REROLL)
        yield from super()._roll_marble(lane)

    def _move(self, route: Route) -> Script:
        """Move, after counting as missed any armed Cancel that a card aimed at its owner did not set off."""
        for step in self._open_steps():
            if isinstance(step, CardPending) and self._state.are_opposed(step.seat, step.target):
                assert step.target is not None
                self._miss_if_armed(step.target, Card.CANCEL)
        yield from super()._move(route)

    @property
    def _actor_has_a_wish(self) -> bool:
        """Whether the player who is to act has a card of their own to play first."""
        return any(
            wish.seat == actor_in(self._mode) and not isinstance(wish.command, Arm) for wish in self._wishes
        )

    def _make_wishes(self) -> None:
        view, mode = self._view, self._mode
        if view.revision == self._revision:
            return
        self._revision, views = view.revision, self._seat_views()
        self._wishes = [wish for wish in self._wishes if not isinstance(wish.command, GoOn)]  # of a past wait
        wished: list[tuple[int, Play | Answer | TradeToken | Arm | GoOn]] = list(self._cards_wanted())
        if self._habit is Habit.ARMED:
            wished = [(seat, command) for seat, command in wished if not isinstance(command, Answer)]
            wished += self._follow_the_armed(views)
        busy = {seat for seat, _ in wished} | {wish.seat for wish in self._wishes}
        if isinstance(mode, Countdown):
            wished += [(seat, GoOn(seat)) for seat in view.waiting_for.intersection(view.people) - busy]
        for seat, command in wished:
            if all(wish.command != command for wish in self._wishes):
                due = self._clock() + self._rng.uniform(*REACT_S)
                self._wishes.append(_Wish(due, seat, command, self._times_played(command)))
        self._wishes.sort(key=lambda wish: wish.due)

    def _carry_out(self, wish: _Wish) -> None:
        command, view = wish.command, self._referee.view(wish.seat)
        assert view
        is_offered = isinstance(command, Arm) or command in offers_in(view)
        if isinstance(command, Answer):
            has_lapsed = self._has_lapsed(command, wish, view)
            self._tally.answers_wanted += is_offered or not has_lapsed
            self._tally.answers_missed += not (is_offered or has_lapsed)
        if is_offered:
            reply = self._referee.submit(wish.seat, view.table.revision, command)
            self._replies += [reply] * isinstance(command, Answer)
            self._note_the_card(command)
            if isinstance(command, Arm):
                self._armed.add((command.seat, command.card))

    def _has_lapsed(self, answer: Answer, wish: _Wish, view: SeatView) -> bool:
        """Say whether the card has been taken, or another player's answer has left nothing to answer."""
        steps = ((entry.state.step, entry.state.turn) for entry in reversed(view.table.chronicle))
        is_gone = (answer.to, answer.turn) not in steps or self._times_played(answer) > wish.discards
        return is_gone or answer.play.card not in view.known.hand

    def _times_played(self, command: object) -> int:
        if not isinstance(command, Answer):
            return 0
        state, card = self._view.state, command.play.card
        return state.discards.count(card) + sum(
            isinstance(s, CardPending) and s.card is card for s in state.agenda
        )

    def _follow_the_armed(self, views: list[SeatView]) -> Iterator[tuple[int, Arm]]:
        """Count the armed cards that have fired or failed to, and yield the arming of each other answer."""
        for view in views:
            taken = {secret.card for secret in view.secrets if not secret.gained}
            armed = {held.card for held in view.cards if any(arm.selected for arm in held.arms)}
            for seat, card in [each for each in self._armed if each[0] == view.seat and each[1] not in armed]:
                self._armed.remove((seat, card))
                self._tally.answers_wanted += card not in taken
                self._tally.cards_played[card] += card not in taken
            offers = (held.arms[0].command for held in view.cards if held.arms and held.card not in armed)
            yield from ((view.seat, arm) for arm in offers if isinstance(arm, Arm))
        match self._view.state.step:
            case Theft(victim=victim):
                self._miss_if_armed(victim, Card.FAKE_JEWEL)
            case CardPending(card=Card.TAKE_CARD, target=int(target)):
                self._miss_if_armed(target, Card.CANCEL)

    def _open_steps(self) -> list[Step]:
        """Return the steps of this turn that a card could still answer."""
        pasts = (past for view in self._seat_views()[:1] for past in view.chances)
        return [past.step for past in pasts if past.turn == self._view.state.turn]

    def _miss_if_armed(self, seat: int, card: Card) -> None:
        self._tally.answers_wanted += (seat, card) in self._armed
        self._tally.answers_missed += (seat, card) in self._armed


def _time_to(time: float, now: float) -> float:
    return max(time - now, 1e-6)  # so that rounding never stops the clock
