"""How a scripted player chooses: well enough to finish, loosely enough to reach every rule.

It is `scripted`, the yardstick for the rivals' strength, and so must not be improved.
"""

from random import Random
from statistics import mean

from companion.referee.chances import ANSWERS
from companion.referee.commands import Answer, GameCommand
from companion.referee.views.seat_view import SeatView
from companion.rules.actions import Gain, Play, TradeToken
from companion.rules.board import Lane
from companion.rules.cards import AHEAD, Card
from companion.rules.game import Game, plays_of
from companion.rules.routes import Route, goal_of
from companion.rules.situation import mover
from companion.rules.state import State
from companion.rules.steps import FireballDue, Retreat, Way
from companion.simulation.lanes import lanes_on

EAGERNESS = 0.2  # the chance of playing a card at each moment that suits it
RANDOM_MOVES = 0.05  # the chance of a move at random
NO_TRAIL = 40  # stands in for the distance from cave 4


class Strategy:
    """Chooses cards, moves and marbles."""

    def __init__(self, game: Game, rng: Random) -> None:
        self._game = game
        self._board = game.board
        self._rng = rng

    def card(self, state: State, view: SeatView) -> Play | TradeToken | None:
        """Choose a card that answers nothing, or the token."""
        seat, offered = view.seat, offers_in(view)
        if len(view.cards) < 2 and TradeToken(seat) in offered:
            return TradeToken(seat)
        for card in (held.card for held in view.cards if held.card not in ANSWERS):
            is_for_oneself = card is Card.DOUBLE or card in AHEAD
            if self._rng.random() < EAGERNESS and (seat == state.active or not is_for_oneself):
                play = self._rng.choice(plays_of(state, seat, card))
                if play in offered:
                    return play
        return None

    def wants(self, answer: Answer) -> bool:
        is_ones_own = isinstance(answer.to, FireballDue) and answer.to.seat == answer.play.seat
        return answer.play.card is Card.FAKE_JEWEL or (self._rng.random() < EAGERNESS and not is_ones_own)

    def route(self, state: State) -> Route:
        routes, seat = self._game.routes(state), mover(state)
        if isinstance(state.step, Retreat) or self._rng.random() < RANDOM_MOVES:
            return self._rng.choice(routes)

        def remaining(route: Route) -> float:
            if Gain.THEFT in route.gains or Gain.PICK_UP in route.gains:
                return self._board.distances(self._board.dock).get(route.end, NO_TRAIL) - 1000
            if route.end in self._board.caves.values():
                return self._by_cave(state, seat)
            return self._to_goal(state, seat, route.end)

        return min(routes, key=remaining)

    def way(self, state: State) -> Way:
        by_trail = self._to_goal(state, state.active, state.players[state.active].place)
        return Way.TRAIL if by_trail <= self._by_cave(state, state.active) else Way.CAVE

    def lane(self, state: State, seat: int) -> Lane:
        def damage(lane: Lane) -> float:
            struck = [other for other, player in enumerate(state.players) if player.place in lane.places]
            return sum(0.5 if other == seat else 1 for other in struck) + self._rng.random() / 4

        return max(lanes_on(self._board), key=damage)

    def _by_cave(self, state: State, seat: int) -> float:
        return mean(self._to_goal(state, seat, cave) for cave in self._board.caves.values()) + 4

    def _to_goal(self, state: State, seat: int, place: str) -> int:
        return self._board.distances(goal_of(self._board, state, seat)).get(place, NO_TRAIL)


def offers_in(view: SeatView) -> list[GameCommand]:
    """List every command that a seat's view offers, cards included."""
    return [
        choice.command for choice in (*(play for card in view.cards for play in card.plays), *view.choices)
    ]
