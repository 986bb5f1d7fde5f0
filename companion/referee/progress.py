"""How far a pawn has got with the move that it is due to make."""

from enum import Enum, auto

from msgspec import Struct

from companion.referee.evidence import Evidence
from companion.rules.game import Game
from companion.rules.situation import mover, walk_due
from companion.rules.state import State
from companion.vision.sighting import SURE, PawnSighting

MOVED_MM = 3


class Stage(Enum):
    NOT_YET = auto()
    MIDWAY = auto()
    ARRIVED = auto()
    PASSING = auto()  # on a legal end that is also on the way to another
    VANISHED = auto()  # and just one legal end is hidden, or shows a scrap of it
    MISPLACED = auto()
    FALLEN = auto()
    COVERED = auto()
    UNSURE = auto()


class Progress(Struct, frozen=True):
    stage: Stage
    place: str | None = None  # where it is; when that is not known, the likeliest end
    steps_left: int = 0


def progress_of(game: Game, state: State, evidence: Evidence, at_origin: PawnSighting) -> Progress:
    """`at_origin` is how the pawn looked before the move."""
    seat, ends = mover(state), tuple(dict.fromkeys(route.end for route in game.routes(state)))
    origin, pawn = state.players[seat].place, evidence.pawns[seat]
    place = evidence.place_of(seat, {origin, *ends})
    if evidence.covers([origin, place, *ends]):
        return Progress(Stage.COVERED, place if place in ends else None)
    if place == origin or pawn.stirred_since(at_origin, MOVED_MM) is False:
        return Progress(Stage.NOT_YET, origin)
    walk = walk_due(game.board, state)
    left = walk.steps_left(place) if walk and place else None
    if place in ends:
        if pawn.standing is False:
            return Progress(Stage.FALLEN, place)
        return Progress(Stage.PASSING if left else Stage.ARRIVED, place)
    hidden = [end for end in ends if evidence.may_be_hidden_on(seat, end, game.board)]
    if len(hidden) == 1 and not pawn.outline and at_origin.outline:
        return Progress(Stage.VANISHED, hidden[0])
    if place is None and (glimpsed := evidence.likeliest(seat)) in ends and len(pawn.scores) == 1:
        return Progress(Stage.VANISHED, glimpsed)  # mostly hidden, as by an idol that has been turned
    in_doubt = not left and any(
        score > SURE and (near in ends or (walk and walk.steps_left(near)))
        for near, score in pawn.scores.items()
    )
    if place is None or hidden or in_doubt:
        scored = sorted(
            (end for end in ends if end in pawn.scores), key=pawn.scores.__getitem__, reverse=True
        )
        return Progress(Stage.UNSURE, next(iter(hidden or scored), None))
    return Progress(Stage.MIDWAY, place, left) if left else Progress(Stage.MISPLACED, place)
