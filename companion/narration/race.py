"""How the race stands: who is how far from the goal, and what the next roll could bring."""

from collections.abc import Iterator
from enum import IntEnum, StrEnum, auto

from msgspec import Struct

from companion.referee.public_state import without_secrets
from companion.rules.actions import Gain
from companion.rules.board import Board, Kind
from companion.rules.routes import Route, Walk
from companion.rules.situation import is_before_a_roll
from companion.rules.state import State
from companion.rules.steps import FACES
from companion.rules.view import View

# In spaces from the dock. Raising it brings the drums on earlier, and makes them mean less.
HOME_STRETCH = 15


class RaceStage(StrEnum):
    """Where the jewel is, which decides what everybody is running for."""

    CLIMB = auto()  # with the idol
    CHASE = auto()  # with a player
    SCRAMBLE = auto()  # on the ground


class Danger(IntEnum):
    """How near the game is to its end."""

    NONE = 0
    JEWEL_OUT = 1
    HOME_STRETCH = 2
    LAST_ROLL = 3  # the holder's next roll can win


class NeededRoll(Struct, frozen=True):
    """The lowest roll with which a pawn gets the jewel, or its holder wins. Cards are left out."""

    seat: int
    roll: int
    is_highest: bool = False  # no higher roll moves a pawn
    exact: bool = False  # it names the holder's cave, so a higher roll will not do


class Race(Struct, frozen=True):
    """All that the race's strip shows."""

    stage: RaceStage
    holder: int | None
    to_go: int | None  # spaces from the jewel to the dock, or the leader to the idol. None with no trail.
    progress: tuple[float | None, ...]  # by seat, from 0 to 1 at the goal. None for a pawn on no trail.
    jewel_progress: float | None
    win: NeededRoll | None
    catches: tuple[NeededRoll, ...]  # the easiest first
    danger: Danger


def race_in(board: Board, view: View) -> Race:
    """Work out how the race stands from the public state of a game."""
    state, jewel = without_secrets(view), view.jewel
    stage = (
        RaceStage.CLIMB if jewel.with_idol else RaceStage.SCRAMBLE if jewel.dropped_on else RaceStage.CHASE
    )
    origin, goal = (board.start, board.summit) if jewel.with_idol else (board.summit, board.dock)
    to_goal = board.distances(goal)

    def progress_of(place: str) -> float | None:
        return max(0.0, 1 - to_goal[place] / to_goal.get(origin, 1)) if place in to_goal else None

    places = [state.players[seat].place for seat in state.playing]
    nearest = min((to_goal[place] for place in places if place in to_goal), default=None)
    to_go = nearest if jewel.with_idol else to_goal.get(jewel_place(board, view))
    chances = [chance for seat in state.playing if (chance := _chance_of(board, state, seat))]
    win = next((chance for chance in chances if chance.seat == jewel.holder), None)
    return Race(
        stage,
        jewel.holder,
        to_go,
        tuple(None if player.gone else progress_of(player.place) for player in view.players),
        progress_of(jewel_place(board, view)),
        win,
        tuple(sorted((c for c in chances if c is not win), key=lambda c: (c.exact, c.roll))),
        _danger(stage, to_go, can_win=win is not None),
    )


def jewel_place(board: Board, view: View | State) -> str:
    holder = view.jewel.holder
    return (view.jewel.dropped_on or board.summit) if holder is None else view.players[holder].place


def last_in(board: Board, view: View) -> set[int]:
    """Return the seats that are farthest from the jewel. Its holder is never last."""
    to_jewel = board.distances(jewel_place(board, view))
    gaps = {
        seat: to_jewel.get(player.place, len(board.places))
        for seat, player in enumerate(view.players)
        if not player.gone and seat != view.jewel.holder
    }
    return {seat for seat, gap in gaps.items() if gap == max(gaps.values())}


def _danger(stage: RaceStage, to_go: int | None, *, can_win: bool) -> Danger:
    if stage is RaceStage.CLIMB:
        return Danger.NONE
    if can_win:
        return Danger.LAST_ROLL
    return Danger.HOME_STRETCH if to_go is not None and to_go <= HOME_STRETCH else Danger.JEWEL_OUT


def _chance_of(board: Board, state: State, seat: int) -> NeededRoll | None:
    player, holder = state.players[seat], state.jewel.holder
    if player.lying or (holder not in (None, seat) and not state.are_opposed(seat, holder)):
        return None
    target = board.places[board.dock if seat == holder else jewel_place(board, state)]
    gap = board.distances(target.id).get(player.place, len(board.places))
    # A move gains a space for each pawn that it would end on, and one at the mouth of the holder's cave.
    rolls = list(_rolls(state, seat))
    for roll, count in rolls:
        walk = Walk.of(board, state, seat, count)
        if count + len(state.players) >= gap and any(_succeeds(walk, route) for route in walk.routes()):
            return NeededRoll(seat, roll, is_highest=roll == rolls[-1][0])
    if target.number and board.kind(player.place) is Kind.CAVE:
        return NeededRoll(seat, target.number, exact=True)
    return None


def _rolls(state: State, seat: int) -> Iterator[tuple[int, int]]:
    """Yield each roll that moves a pawn, lowest first, with the spaces that it is worth."""
    is_doubled = state.double and seat == state.active and any(map(is_before_a_roll, state.agenda))
    if state.variants.two_dice:
        rolls = {one + other for one in FACES for other in FACES if one != other or is_doubled}
    else:
        rolls = {face for face in FACES if face > 1 or is_doubled}
    return ((roll, roll * (1 + is_doubled)) for roll in sorted(rolls))


def _succeeds(walk: Walk, route: Route) -> bool:
    if walk.carrying:
        return route.end == walk.board.dock
    takes_it = walk.summit_stops and route.end == walk.board.summit
    return takes_it or Gain.THEFT in route.gains or Gain.PICK_UP in route.gains
