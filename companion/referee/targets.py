"""Whom a card, a fireball or a theft is aimed at."""

from companion.referee.table.marble_routes import MarbleRoutes
from companion.rules.cards import Card
from companion.rules.fireballs import penalty
from companion.rules.game import Game
from companion.rules.state import State
from companion.rules.steps import CardPending, FireballDue, Theft


def aimed_at(game: Game, state: State, routes: MarbleRoutes) -> frozenset[int]:
    """Return the opponents who stand to lose by the step that is awaited."""
    targets: list[int | None]
    match state.agenda:
        case *_, Theft(seat, victim):
            targets = [victim]
        case *_, FireballDue(seat):
            targets = [other for other in state.playing if is_in_reach(game, state, routes, other)]
        case *_, CardPending(seat, Card.REROLL | Card.DOUBLE):
            targets = [state.active]
        case *_, CardPending(other) | FireballDue(other) | Theft(other), CardPending(seat, card) if card in (
            Card.CANCEL,
            Card.TALISMAN,
            Card.FAKE_JEWEL,
        ):
            targets = [other]
        case *_, CardPending(seat, _, target):
            targets = [target]
        case _:
            return frozenset()
    return frozenset(other for other in targets if other is not None and state.are_opposed(seat, other))


def is_in_reach(game: Game, state: State, routes: MarbleRoutes, seat: int) -> bool:
    """Say whether some marble is known to pass this pawn's place, and would do harm there."""
    place = state.players[seat].place
    return bool(penalty(game.board, game.house, place) and routes.lanes_to(place, game.board.lanes))
