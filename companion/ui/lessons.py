"""A guided game: each rule, in a sentence and a row of pictures, the first time that it matters."""

from collections.abc import Iterator

from companion.referee.mode import (
    CLOCK_STOPPED,
    AwaitingMove,
    AwaitingPieces,
    AwaitingStandUp,
    AwaitingWay,
    GameOver,
)
from companion.referee.views.move_ends import Prize
from companion.referee.views.table_view import TableView
from companion.rules.board import Board, Kind
from companion.rules.steps import CardPending, FireballDue, Opening, Ready, Tidy

SET_UP = "set_up"  # its picture is the map
PICTURES = {
    SET_UP: (),
    "goal": ("idol", "then", "jewel", "then", "win"),
    "moving": ("die_3", "then", "light_space", "light_space", "seat_0"),
    "occupied": ("light_space", "seat_1", "then", "seat_0"),
    "drawing": ("dark_space", "then", "card"),
    "cards": ("seat_0", "then", "card", "card"),
    "cancel": ("card", "cancel"),
    "fireball": ("fireball", "then", "marble", "then", "seat_1"),
    "safe": ("marble", "cross", "shield"),
    "pit": ("marble", "seat_1", "then", "pit"),
    "water": ("marble", "bridge"),
    "stand_up": ("pit", "then", "seat_0"),
    "cave": ("cave", "then", "die_5", "then", "cave"),
    "leave_cave": ("light_space", "undo", "cave", "redo", "cave"),
    "bridge": ("seat_0", "then", "bridge"),
    "token": ("token", "then", "card", "card", "card"),
    "summit": ("idol", "then", "jewel", "fireball", "extra_turn"),
    "dock": ("jewel", "then", "win"),
    "theft": ("seat_1", "then", "theft"),
    "dropped": ("marble", "seat_0", "then", "jewel"),
}
OF_PRIZES = {Prize.CARD: "drawing", Prize.CAVE: "cave", Prize.TOKEN: "token", Prize.THEFT: "theft"}


class Teacher:
    """It knows which rules are still to be explained. In a game that is not guided, none."""

    def __init__(self) -> None:
        self._left: set[str] = set()
        self._after: int | None = None  # the number of the game before the guided one

    def guide_the_game_after(self, view: TableView | None) -> None:
        self._left, self._after = set(PICTURES), view.game_number if view else 0

    def take_lesson(self, view: TableView, board: Board) -> str | None:
        is_guided = self._after is not None and view.game_number == self._after + 1
        if not is_guided or isinstance(view.mode, (*CLOCK_STOPPED, AwaitingPieces, GameOver)):
            return None
        lesson = next((lesson for lesson in _that_matter(view, board) if lesson in self._left), None)
        self._left -= {lesson}
        return lesson


def _that_matter(view: TableView, board: Board) -> Iterator[str]:
    state, step, mode = view.state, view.state.step, view.mode
    kinds = {board.kind(state.players[seat].place) for seat in (step.pawns if isinstance(step, Tidy) else ())}
    matter = {
        SET_UP: isinstance(step, Opening),
        "goal": isinstance(step, Opening),
        "moving": isinstance(mode, AwaitingMove),
        "occupied": any(detail.key == "detail.occupied" for detail in view.details),
        "cards": isinstance(step, Ready) and state.turn > len(state.players),
        "cancel": isinstance(step, CardPending),
        "summit": isinstance(step, FireballDue)
        and state.jewel.holder is not None
        and state.players[state.jewel.holder].place == board.summit,
        "fireball": isinstance(step, FireballDue),
        "pit": Kind.PIT in kinds,
        "water": Kind.WATER in kinds,
        "dropped": state.jewel.dropped_on is not None,
        "stand_up": isinstance(mode, AwaitingStandUp),
        "leave_cave": isinstance(mode, AwaitingWay),
        "dock": isinstance(step, Ready) and state.jewel.holder == state.active,
        "theft": state.jewel.holder not in (None, state.active) and state.active in view.people,
        "bridge": any(board.kind(place) is Kind.BRIDGE for place in view.ends),
        "safe": any(place in view.safe for place in view.ends),
    }
    yield from (lesson for lesson, matters in matter.items() if matters)
    yield from (OF_PRIZES[prize] for end in view.ends.values() for prize in end.prizes if prize in OF_PRIZES)
