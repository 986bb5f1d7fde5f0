"""Looking ahead: playing out what is under way, over every roll, the best move and each marble's result."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product

from msgspec.structs import replace

from companion.bots.duel import aim_in
from companion.bots.odds import UNKNOWN, Odds, WinChances
from companion.referee.public_state import without_secrets
from companion.rules.actions import Action, Move, Proceed, Strike
from companion.rules.board import Lane
from companion.rules.cards import HAND_LIMIT
from companion.rules.game import Game
from companion.rules.situation import count_of, way_of_roll
from companion.rules.state import State
from companion.rules.steps import FACES, FireballDue, MarbleRolled, Over, Ready, Retreat, RollDue, Rolled, Way
from companion.rules.view import View


def imagined(view: View, seat: int) -> State:
    """Return the game as one seat knows it, with every card but its own face down."""
    state = without_secrets(view)
    players = (
        replace(player, hand=view.hand if other == seat else (UNKNOWN,) * seen.cards)
        for other, (player, seen) in enumerate(zip(state.players, view.players, strict=True))
    )
    return replace(state, players=tuple(players), deck=(UNKNOWN,) * HAND_LIMIT * len(view.players))


class Foresight:
    """Works out each seat's chance of winning, supposing that nobody plays another card.

    It plays out what is under way, and the turns up to `last_turn` too.
    """

    def __init__(self, game: Game, odds: Odds, last_turn: int = -1) -> None:
        self._game = game
        self._odds = odds
        self._last_turn = last_turn

    def after(self, state: State, action: Action) -> WinChances:
        """Return each seat's chance of winning once this action has been taken."""
        return self.of(self._game.apply(state, action).state)

    def of(self, state: State) -> WinChances:
        """Return each seat's chance of winning from this state."""
        match state.step:
            case Over(winner):
                return [float(not state.are_opposed(winner, seat)) for seat in range(len(state.players))]
            case Ready(declared) if declared or (
                state.turn <= self._last_turn and not state.players[state.active].lying
            ):
                way = way_of_roll(self._game.board, state)
                return _best(
                    state.active, (self._of_roll(state, RollDue(way)) for way in ([way] if way else Way))
                )
            case Ready():
                return self._odds.of(state)
            case RollDue() as due:
                return self._of_roll(state, due)
            case FireballDue(seat):
                return _best(seat, self.of_marbles(state, self._game.board.lanes))
            case MarbleRolled():  # a card was played while the players were still saying who was hit
                return self.after(state, Strike())
        if routes := self._game.routes(state):
            chooser = state.step.chooser if isinstance(state.step, Retreat) else state.active
            return _best(chooser, (self.after(state, Move(route.end, route.gains)) for route in routes))
        return self.after(state, Proceed())

    def of_marbles(self, state: State, lanes: Iterable[Lane]) -> Iterator[WinChances]:
        """Yield the chances for each set of pawns that these lanes reach. Someone must be aimed at."""
        assert isinstance(state.step, FireballDue)
        rolled = replace(state, agenda=(*state.agenda[:-1], MarbleRolled(state.step.seat)))
        targets = {state.seats_along(lane.places) for lane in lanes} - {()} or {()}
        hits = {hit for seats in targets for hit in _subsets(seats)}
        after = {hit: self.after(rolled, Strike(hit)) for hit in hits}
        aim = aim_in(state.variants)
        for seats in targets:
            yield _mean(
                (aim ** len(hit) * (1 - aim) ** (len(seats) - len(hit)), after[hit])
                for hit in _subsets(seats)
            )

    def _of_roll(self, state: State, due: RollDue) -> WinChances:
        seconds = FACES if state.variants.two_dice and due.way is Way.TRAIL else [None]
        rolls = [
            Rolled(due.way, pips, due.on_entering, second)
            for pips, second in product([due.first] if due.first else FACES, seconds)
        ]
        counts = [count_of(state, roll) for roll in rolls]
        return _mean(
            (counts.count(count) / len(rolls), self.of(replace(state, agenda=(*state.agenda[:-1], roll))))
            for count, roll in dict(zip(counts, rolls, strict=True)).items()
        )


def _subsets(seats: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    return (subset for size in range(len(seats) + 1) for subset in combinations(seats, size))


def _best(seat: int, outcomes: Iterable[WinChances]) -> WinChances:
    return max(outcomes, key=lambda chances: chances[seat])


def _mean(outcomes: Iterable[tuple[float, WinChances]]) -> WinChances:
    weighted = [[weight * chance for chance in chances] for weight, chances in outcomes]
    return [sum(column) for column in zip(*weighted, strict=True)]
