"""How far a pawn has got with the move that it is due to make."""

from enum import Enum, auto

from msgspec import Struct

from companion.referee.table.evidence import POSSIBLE, Evidence
from companion.rules.game import Game
from companion.rules.situation import mover, walk_due
from companion.rules.state import State
from companion.vision.sighting import PawnSighting

# A pawn this likely to be on another legal end is asked about. More asks less, and errs more.
SECOND_END = 0.25


class MoveStage(Enum):
    """What the camera makes of the pawn that is due to move."""

    NOT_YET = auto()
    MIDWAY = auto()
    ARRIVED = auto()
    PASSING = auto()  # on a legal end that is also on the way to another
    VANISHED = auto()  # and just one legal end is hidden, or shows a scrap of it
    ILLEGAL = auto()  # on a place that the move cannot reach
    FALLEN = auto()
    COVERED = auto()
    CONTESTED = auto()  # two things could be the pawn, or it stands between two ends
    UNSURE = auto()


class Progress(Struct, frozen=True):
    """How far a move has got."""

    stage: MoveStage
    place: str | None = None  # where it is; when that is not known, the likeliest end
    steps_left: int = 0


def progress_of(game: Game, state: State, evidence: Evidence, at_origin: PawnSighting) -> Progress:
    """Judge how far the move that is due has got. `at_origin` is how the pawn looked before it."""
    seat, ends = mover(state), tuple(dict.fromkeys(route.end for route in game.routes(state)))
    origin, pawn = state.players[seat].place, evidence.pawns[seat]
    place = evidence.place_of(seat, {origin, *ends})
    if evidence.covers([origin, place, *ends]):
        return Progress(MoveStage.COVERED, place if place in ends else None)
    if place == origin and origin in ends and pawn.stirred_since(at_origin):
        return Progress(MoveStage.PASSING, origin)  # round a loop, and back where it began
    if place == origin or pawn.moved_since(at_origin) is False:
        return Progress(MoveStage.NOT_YET, origin)
    scored = sorted((end for end in ends if end in pawn.places), key=pawn.places.__getitem__, reverse=True)
    between_two_ends = len(scored) > 1 and pawn.places[scored[1]] > SECOND_END
    if between_two_ends or (pawn.is_contested and pawn.places.get(origin, 0) < POSSIBLE):
        return Progress(MoveStage.CONTESTED, next(iter(scored), None))
    walk = walk_due(game.board, state)
    left = walk.steps_left(place) if walk and place else None
    if place in ends:
        if not evidence.may_be(seat, lying=False):
            return Progress(MoveStage.FALLEN, place)
        return Progress(MoveStage.PASSING if left else MoveStage.ARRIVED, place)
    hidden = [end for end in ends if evidence.may_be_hidden_on(seat, end, game.board)]
    if (
        place is None
        and len(scored) == 1
        and not pawn.is_contested
        and (len(pawn.places) == 1 or not pawn.outline)
    ):
        return Progress(MoveStage.VANISHED, scored[0])  # mostly hidden, or of the colour of its ground
    if len(hidden) == 1 and not pawn.outline and at_origin.outline:
        return Progress(MoveStage.VANISHED, hidden[0])
    in_doubt = not left and any(
        chance > POSSIBLE and (near in ends or (walk and walk.steps_left(near)))
        for near, chance in pawn.places.items()
    )
    if place is None or hidden or in_doubt:
        return Progress(MoveStage.UNSURE, next(iter(hidden or scored), None))
    return Progress(MoveStage.MIDWAY, place, left) if left else Progress(MoveStage.ILLEGAL, place)
