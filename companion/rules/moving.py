"""What a move does: on the way, at a theft, and where it ends."""

from companion.rules.actions import Gain, Move
from companion.rules.board import Kind
from companion.rules.draft import Draft
from companion.rules.events import (
    JewelPickedUp,
    JewelStolen,
    JewelTaken,
    Moved,
    Stayed,
    TheftFoiled,
    TokenGained,
    Won,
)
from companion.rules.routes import Route, Walk
from companion.rules.situation import count_of, mover, route_of, walk_due
from companion.rules.state import Jewel, Token
from companion.rules.steps import FireballDue, Over, RollDue, Rolled, Theft, Tidy, Way

SUMMIT_BONUS_TURNS = 3


def move(draft: Draft, action: Move) -> None:
    route = route_of(draft.board, draft.state, action)
    if walk := walk_due(draft.board, draft.state):
        _follow(draft, walk, route)
    else:  # from cave to cave
        _act_on_step(draft)
        _put(draft, draft.state.active, route.end)


def overrule(draft: Draft, end: str) -> None:
    walk = walk_due(draft.board, draft.state)
    assert walk
    _follow(draft, walk, walk.overruled(end), overruled=True)


def stay(draft: Draft, roll: Rolled) -> None:
    """Act on a roll that moves no pawn."""
    seat, holder = draft.state.active, draft.state.jewel.holder
    _act_on_step(draft)
    draft.tell(Stayed(seat))
    if (
        roll.way is Way.CAVE
        and draft.state.are_opposed(seat, holder)
        and holder in draft.state.seats_on(draft.board.caves[roll.pips])
    ):
        assert holder is not None
        place = draft.state.players[seat].place
        draft.push(Theft(seat, holder, origin=place, end_if_foiled=place))


def give_up(draft: Draft) -> None:
    """A fireball has left a Move Ahead with nowhere to go."""
    draft.pop()
    draft.tell(Stayed(draft.state.active))


def steal(draft: Draft, theft: Theft) -> None:
    draft.change(jewel=Jewel(holder=theft.thief))
    draft.tell(JewelStolen(theft.thief, theft.victim))
    _arrive(draft, theft.thief, theft.origin)


def foil(draft: Draft, theft: Theft) -> None:
    draft.tell(TheftFoiled(theft.thief, theft.victim))
    turned_away = draft.state.players[theft.thief].place != theft.end_if_foiled
    if turned_away:
        _put(draft, theft.thief, theft.end_if_foiled)
    _arrive(draft, theft.thief, theft.origin)
    if turned_away:
        draft.push(Tidy(pawns=(theft.thief,)))


def _act_on_step(draft: Draft) -> None:
    """Close the step that called for a move. A roll uses up a Double, or brings its fireball."""
    step = draft.pop()
    if isinstance(step, Rolled):
        if count_of(draft.state, step) == 1:
            draft.push(FireballDue(draft.state.active))
        if step.way is Way.TRAIL:
            draft.change(double=False)


def _put(draft: Draft, seat: int, place: str, *, overruled: bool = False) -> None:
    draft.change_player(seat, place=place)
    draft.tell(Moved(seat, place, overruled))


def _follow(draft: Draft, walk: Walk, route: Route, *, overruled: bool = False) -> None:
    seat = mover(draft.state)
    _act_on_step(draft)
    _put(draft, seat, route.end, overruled=overruled)
    if Gain.TOKEN in route.gains:
        draft.change_player(seat, token=Token.HELD)
        draft.tell(TokenGained(seat))
    if Gain.PICK_UP in route.gains:
        draft.change(jewel=Jewel(holder=seat))
        draft.tell(JewelPickedUp(seat))
    if Gain.THEFT in route.gains:
        victim = draft.state.jewel.holder
        assert victim is not None
        fallback = walk.last_free(route.path[:-1]) if route.end == draft.board.dock else route.end
        draft.push(Theft(seat, victim, walk.origin, fallback))
    else:
        _arrive(draft, seat, walk.origin)


def _arrive(draft: Draft, seat: int, origin: str) -> None:
    place = draft.board.places[draft.state.players[seat].place]
    if place.id == origin:
        return
    if place.dark:
        draft.draw(seat)
    match place.kind:
        case Kind.CAVE:
            draft.push(RollDue(Way.CAVE, on_entering=True))
        case Kind.SUMMIT if draft.state.jewel.with_idol:
            draft.change(jewel=Jewel(holder=seat))
            draft.tell(JewelTaken(seat))
            draft.fill_hand(seat)
            draft.owe_turns(seat, SUMMIT_BONUS_TURNS)
            draft.push(FireballDue(seat))
        case Kind.DOCK:
            draft.change(agenda=(Over(seat),))
            draft.tell(Won(seat))
