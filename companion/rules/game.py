"""The rules' front door: start a game, list what is legal, apply an action."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

from msgspec import Struct

from companion.rules import card_effects, corrections, fireballs, moving, turns
from companion.rules.actions import (
    Action,
    Declare,
    Move,
    Overrule,
    Play,
    Proceed,
    Roll,
    StandUp,
    Strike,
    TradeToken,
)
from companion.rules.board import Board
from companion.rules.cards import Card
from companion.rules.chance import Stream
from companion.rules.checks import check
from companion.rules.draft import Draft
from companion.rules.events import Event
from companion.rules.refusals import RefusedError, Rule
from companion.rules.routes import Route
from companion.rules.situation import routes_due
from companion.rules.state import PLAIN, SEATS, HouseRules, Player, State, Variants
from companion.rules.steps import (
    Advance,
    CardPending,
    FireballDue,
    MarbleRolled,
    Opening,
    Ready,
    Rolled,
    Theft,
    Way,
)


class Outcome(Struct, frozen=True):
    """The state after an action, and what happened on the way."""

    state: State
    events: tuple[Event, ...]


class Game(Struct, frozen=True):
    """The rules, for one board, one deck and one set of house rules."""

    board: Board
    deck: Mapping[Card, int]
    house: HouseRules = HouseRules()

    def start(
        self,
        players: int,
        seed: int | None = None,
        variants: Variants = PLAIN,
        head_start: Iterable[int] = (),
    ) -> Outcome:
        """Deal a new game, with a second card for the seats that have a `head_start`.

        Leave `seed` out for real play: the operating system then provides it.
        """
        if players not in SEATS:
            raise ValueError(f"a game takes {SEATS[0]} to {SEATS[-1]} players, not {players}")
        if not variants.suit(players):
            raise RefusedError(Rule.TEAMS_NEED_FOUR)
        if seed is None:
            seed = secrets.randbits(256)
        cards = sorted(Counter(self.deck).elements())
        deck, shuffles = Stream.seeded(seed, "shuffles").shuffled(cards)
        state = State(
            players=(Player(self.board.start),) * players,
            agenda=(Opening(tuple(range(players))),),
            deck=deck,
            dice=Stream.seeded(seed, "dice"),
            shuffles=shuffles,
            picks=Stream.seeded(seed, "picks"),
            variants=variants,
        )
        draft = Draft(self.board, self.house, state)
        for seat in (*range(players), *head_start):
            draft.draw(seat)
        return Outcome(draft.state, tuple(draft.events))

    def refusal(self, state: State, action: Action) -> Rule | None:
        return check(self.board, state, action)

    def routes(self, state: State) -> tuple[Route, ...]:
        return routes_due(self.board, state)

    def legal_actions(self, state: State) -> list[Action]:
        """Everything that anyone may do now. Overruling and corrections are outside the rules."""
        return [action for action in self._candidates(state) if not self.refusal(state, action)]

    def apply(self, state: State, action: Action) -> Outcome:
        """The state after `action`, or RefusedError naming the rule that it breaks."""
        if rule := self.refusal(state, action):
            raise RefusedError(rule)
        draft = Draft(self.board, self.house, state)
        _carry_out(draft, action)
        card_effects.take_up_the_queue(draft)
        if draft.state.agenda and isinstance(draft.state.step, Advance) and not self.routes(draft.state):
            moving.give_up(draft)
        if not draft.state.agenda:
            turns.end_turn(draft)
        while draft.state.move_backs and isinstance(draft.state.step, Ready):
            card_effects.start_move_back(draft)
        return Outcome(draft.state, tuple(draft.events))

    def _candidates(self, state: State) -> Iterator[Action]:
        seats = state.playing
        yield from (Roll(), StandUp(), Proceed(), Declare(Way.TRAIL), Declare(Way.CAVE))
        yield from (Move(route.end, route.gains) for route in self.routes(state))
        if isinstance(state.step, MarbleRolled):
            yield from (Strike(hit) for size in range(len(seats) + 1) for hit in combinations(seats, size))
        for seat in seats:
            yield TradeToken(seat)
            for card in dict.fromkeys(state.players[seat].hand):
                yield from plays_of(state, seat, card)


def plays_of(state: State, seat: int, card: Card) -> list[Play]:
    """The ways of playing a card, legal or not: one, or one for each opponent."""
    if card is not Card.TAKE_CARD:
        return [Play(seat, card)]
    return [Play(seat, card, target) for target in state.playing if state.are_opposed(seat, target)]


def _carry_out(draft: Draft, action: Action) -> None:
    match action:
        case Roll(pips):
            turns.roll(draft, pips)
        case Declare(way):
            turns.declare(draft, way)
        case StandUp():
            turns.stand_up(draft)
        case Move():
            moving.move(draft, action)
        case Overrule(end):
            moving.overrule(draft, end)
        case Play():
            card_effects.play(draft, action)
        case TradeToken(seat):
            card_effects.trade_token(draft, seat)
        case Strike(seats):
            fireballs.strike(draft, seats)
        case Proceed():
            _proceed(draft)
        case _:
            corrections.correct(draft, action)


def _proceed(draft: Draft) -> None:
    if isinstance(draft.state.step, Rolled):
        moving.stay(draft, draft.state.step)
        return
    match draft.pop():
        case CardPending() as played:
            card_effects.act(draft, played)
        case Theft() as theft:
            moving.steal(draft, theft)
        case FireballDue(seat):
            draft.push(MarbleRolled(seat))
