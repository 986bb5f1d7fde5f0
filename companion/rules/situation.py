"""Questions about a state, shared by the checks, the effects and the referee."""

from companion.rules.actions import Move
from companion.rules.board import Board, Kind
from companion.rules.cards import Card
from companion.rules.routes import Route, Walk
from companion.rules.state import State
from companion.rules.steps import (
    Advance,
    CardPending,
    FireballDue,
    MarbleRolled,
    Opening,
    Ready,
    Retreat,
    RollDue,
    Rolled,
    Step,
    Theft,
    Tidy,
    Way,
)


def roller(state: State) -> int:
    """Who throws the die next."""
    step = state.step
    return step.contenders[len(step.rolls)] if isinstance(step, Opening) else state.active


def mover(state: State) -> int:
    """Whose pawn moves next."""
    return state.step.seat if isinstance(state.step, Retreat) else state.active


def way_of_roll(board: Board, state: State) -> Way | None:
    """What the coming roll is for. None while a pawn in a cave has yet to declare."""
    match state.step:
        case RollDue(way) | Ready(Way() as way):
            return way
    place = state.players[state.active].place
    if board.kind(place) is not Kind.CAVE:
        return Way.TRAIL
    return None if board.neighbours[place] else Way.CAVE


def count_of(state: State, roll: Rolled) -> int:
    """A count of 1 is a fireball."""
    total = roll.pips + (roll.second or 0)
    if state.double and roll.way is Way.TRAIL:
        return total * 2
    return 1 if roll.pips == roll.second else total


def is_a_roll_to_move(step: Step) -> bool:
    """Which is what uses up a Double."""
    return isinstance(step, Rolled) and step.way is Way.TRAIL


def is_before_a_roll(step: Step) -> bool:
    return isinstance(step, Ready) or (isinstance(step, RollDue) and not step.first)


def walk_due(board: Board, state: State) -> Walk | None:
    """The move along the trails that the game is waiting for, if any."""
    match state.step:
        case Rolled(Way.TRAIL) as roll if count_of(state, roll) > 1:
            return Walk.of(board, state, state.active, count_of(state, roll))
        case Advance(count):
            return Walk.of(board, state, state.active, count)
        case Retreat(seat, count):
            return Walk.of(board, state, seat, count, back=True)
    return None


def routes_due(board: Board, state: State) -> tuple[Route, ...]:
    """Every legal move of the pawn that is due to move."""
    match state.step:
        case Rolled(Way.CAVE, pips):
            cave = board.caves[pips]
            return () if state.seats_on(cave) else (Route((cave,), cave),)
    walk = walk_due(board, state)
    return walk.routes() if walk else ()


def route_of(board: Board, state: State, move: Move) -> Route:
    """The move must be legal."""
    return next(r for r in routes_due(board, state) if r.end == move.end and move.gains in (None, r.gains))


def anyone_could_answer(state: State) -> bool:
    """Whether a pause for cards is worth making. Rests on public knowledge alone."""
    if isinstance(state.step, Theft):
        return state.players[state.step.victim].may_hold_a_card
    return any(player.may_hold_a_card for player in state.players)


def fireball_under_way(state: State) -> bool:
    """From the roll of a 1 until the pieces are back, whatever cards interrupt it."""
    return any(
        isinstance(step, FireballDue | MarbleRolled | Tidy)
        or (isinstance(step, Rolled) and count_of(state, step) == 1)
        for step in state.agenda
    )


def marble_may_roll(state: State) -> bool:
    """Whether a marble that rolls now is a fireball, even if its player has jumped the gun."""
    played = any(isinstance(step, CardPending) and step.card is Card.FIREBALL for step in state.agenda)
    return played or fireball_under_way(state)


def is_taking_a_card(state: State, seat: int) -> bool:
    """Whether this hand must keep room for a card."""
    played = (step for step in (*state.agenda, *state.queued) if isinstance(step, CardPending))
    return any((step.seat, step.card) == (seat, Card.TAKE_CARD) for step in played)


def suits(board: Board, state: State) -> bool:
    """Whether play could go on from here on another board."""
    places = [player.place for player in state.players] + [state.jewel.dropped_on or board.start]
    # These steps were allowed, or worked out, on the old one.
    committed = any(isinstance(step, Advance | Retreat | Theft | CardPending) for step in state.agenda)
    return not committed and all(place in board.places for place in places)
