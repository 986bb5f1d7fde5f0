"""Armed cards: answers that play themselves when a chosen condition holds. They are secret until then."""

from collections.abc import Iterable, Iterator

from companion.referee.chances import Chance
from companion.referee.commands import Arm, Condition
from companion.referee.table.marble_routes import MarbleRoutes
from companion.referee.targets import aimed_at
from companion.rules.actions import Gain, Proceed
from companion.rules.cards import Card
from companion.rules.game import Game
from companion.rules.situation import count_of
from companion.rules.state import State
from companion.rules.steps import Rolled, Theft

CONDITIONS = {
    Card.TALISMAN: (Condition.IN_REACH, Condition.JEWEL_IN_REACH),
    Card.CANCEL: (Condition.AIMED_AT_ME,),
    Card.FAKE_JEWEL: (Condition.ROBBED,),
    Card.REROLL: (Condition.MY_FIREBALL, Condition.COULD_ROB_ME, Condition.COULD_WIN),
}


def with_arm(armed: Iterable[Arm], arm: Arm) -> tuple[Arm, ...]:
    """Replace the condition of one player's card. With no condition, the card is disarmed."""
    others = tuple(other for other in armed if (other.seat, other.card) != (arm.seat, arm.card))
    return (*others, arm) if arm.when else others


def may_arm(state: State, arm: Arm) -> bool:
    is_held = arm.seat in state.playing and arm.card in state.players[arm.seat].hand
    return is_held and arm.card in CONDITIONS and arm.when in (None, *CONDITIONS[arm.card])


def triggered(
    armed: Iterable[Arm], chances: Iterable[Chance], game: Game, routes: MarbleRoutes
) -> Iterator[tuple[Arm, Chance]]:
    """Yield each armed card whose condition holds at an open chance, in the order of their arming."""
    for chance in chances:
        for arm in armed:
            if (
                arm.card is chance.card
                and arm.when
                and is_met(arm.when, arm.seat, game, chance.state, routes)
            ):
                yield arm, chance


def is_met(condition: Condition, seat: int, game: Game, state: State, routes: MarbleRoutes) -> bool:
    """Say whether the condition holds, at a step of the kind that its card answers."""
    has_the_jewel, is_an_opponents = state.jewel.holder == seat, state.are_opposed(seat, state.active)
    match condition:
        case Condition.MY_FIREBALL:
            return (
                state.active == seat and isinstance(state.step, Rolled) and count_of(state, state.step) == 1
            )
        case Condition.COULD_WIN:
            return is_an_opponents and any(route.end == game.board.dock for route in game.routes(state))
        case Condition.COULD_ROB_ME:
            return has_the_jewel and _could_steal(game, state)
        case Condition.JEWEL_IN_REACH if not has_the_jewel:
            return False
    return seat in aimed_at(game, state, routes)


def _could_steal(game: Game, state: State) -> bool:
    if routes := game.routes(state):
        return any(Gain.THEFT in route.gains for route in routes)
    return Theft in map(type, game.apply(state, Proceed()).state.agenda)  # by naming the holder's cave
