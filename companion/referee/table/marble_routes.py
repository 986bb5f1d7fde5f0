"""Which marble may reach whom: the board file's routes, corrected by the rolls seen."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from companion.rules.board import Lane
from companion.rules.game import Game
from companion.rules.state import State
from companion.vision.marbles.flight import IDOL, Flight

KEPT_PER_MARBLE = 20  # more remembers rarer lanes, and is slower to forget a board that has changed
CHOICES = 3  # lanes to one pawn that a rival is offered; more makes it think longer
# Rolls along a lane of the board file, after which they replace it. More trusts the file longer.
DISPROVED_AFTER = 4


class MarbleRoutes:
    """The latest rolls of each marble, as the camera followed them."""

    def __init__(
        self, rolls: Iterable[Lane] = (), when_learnt: Callable[[Sequence[Lane]], None] = lambda rolls: None
    ) -> None:
        self._rolls = list(rolls)
        self._when_learnt = when_learnt

    def copy(self) -> "MarbleRoutes":
        return MarbleRoutes(self._rolls)

    def learn_from(self, flight: Flight | None) -> None:
        for streak in flight.streaks if flight and flight.was_followed else ():
            if streak.marble and streak.places:
                self.learn(Lane(streak.marble, streak.places))

    def learn(self, roll: Lane) -> None:
        same = [known for known in self._rolls if known.marble == roll.marble]
        if len(same) >= KEPT_PER_MARBLE:
            self._rolls.remove(same[0])
        self._rolls.append(roll)
        self._when_learnt(self._rolls)

    def lanes_to(self, place: str, routes: Iterable[Lane]) -> tuple[Lane, ...]:
        """List the lanes to a place: the rolls seen, the commonest marble's first, and then the file's."""
        seen = [roll for roll in reversed(self._rolls) if place in roll.places]
        often = Counter(roll.marble for roll in seen)
        on_file = [route for route in routes if place in route.places and not self._disproved(route)]
        return (*sorted(seen, key=lambda roll: -often[roll.marble]), *on_file)

    def _disproved(self, route: Lane) -> bool:
        """Say whether enough rolls have taken this lane of the file to show how far it really goes."""
        tries = (roll for roll in self._rolls if roll.marble == route.marble)
        return sum(not set(roll.places).isdisjoint(route.places[:3]) for roll in tries) >= DISPROVED_AFTER


def lanes_in_play(game: Game, state: State, routes: MarbleRoutes) -> tuple[Lane, ...]:
    """List the lanes that a fireball may take. It must be aimed at someone if anyone is in reach."""
    places = (state.players[seat].place for seat in state.playing)
    reaching = (lane for place in places for lane in routes.lanes_to(place, game.board.lanes)[:CHOICES])
    return tuple(dict.fromkeys(reaching)) or game.board.lanes[:1] or (Lane(IDOL, ()),)


def target_in(lane: Lane, seat: int, state: State) -> int | None:
    """Return whom a seat means to hit in this lane: the jewel's holder first, and its own side last."""
    in_lane = (other for place in lane.places for other in state.seats_on(place))
    return max(
        in_lane, key=lambda other: (state.are_opposed(seat, other), other == state.jewel.holder), default=None
    )
