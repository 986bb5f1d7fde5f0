"""A guided game: each rule, in a sentence and a row of pictures, the first time that it matters."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.referee.mode import (
    CLOCK_STOPPED,
    AwaitingMove,
    AwaitingPieces,
    AwaitingStandUp,
    AwaitingWay,
    GameOver,
    on_the_board,
)
from companion.referee.views.move_ends import Prize
from companion.referee.views.table_view import TableView
from companion.rules.board import Board, Kind
from companion.rules.steps import CardPending, FireballDue, Opening, Ready, Retreat, Rolled, Tidy
from companion.setup.owner_files import OwnerFiles

SET_UP = ("set_up_bridges", "set_up_marbles", "set_up_treasures", "set_up_pawns")  # each is shown on the map
# Each lesson's row of icons. The words in capitals are filled in from the game, by `pictures_for`.
PICTURES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(SET_UP, ()),
    "goal": ("idol", "then", "jewel", "then", "win"),
    "moving": ("DICE", "then", "STEPS", "MOVER"),
    "occupied": ("light_space", "IN_THE_WAY", "then", "MOVER"),
    "drawing": ("dark_space", "then", "card"),
    "cards": ("PUPIL", "then", "card", "card"),
    "cancel": ("PLAYED", "cancel"),
    "fireball": ("fireball", "then", "marble", "then", "TARGET"),
    "safe": ("marble", "cross", "shield"),
    "pit": ("marble", "IN_A_PIT", "then", "pit"),
    "water": ("marble", "IN_THE_WATER", "bridge"),
    "stand_up": ("pit", "then", "MOVER"),
    "cave": ("cave", "then", "die_unknown", "then", "cave"),
    "leave_cave": ("light_space", "undo", "cave", "redo", "cave"),
    "bridge": ("MOVER", "then", "bridge"),
    "token": ("token", "then", "card", "card", "card"),
    "summit": ("HOLDER", "then", "jewel", "fireball", "extra_turn"),
    "dock": ("HOLDER", "jewel", "then", "win"),
    "theft": ("MOVER", "then", "HOLDER", "then", "theft"),
    "dropped": ("marble", "then", "jewel", "light_space"),
}
OF_PRIZES = {Prize.CARD: "drawing", Prize.CAVE: "cave", Prize.TOKEN: "token", Prize.THEFT: "theft"}


class Teacher:
    """Knows which lessons a guided game has still to give. They are saved, so a power cut loses none."""

    def __init__(self, files: OwnerFiles) -> None:
        self._files = files
        self._game_before: int | None = None  # its view lingers for a moment after the guided game is dealt
        self._game: int | None = None  # the guided one: the next that is dealt, or resumed at start-up

    def begin(self, view_before: TableView | None) -> None:
        """Guide the game that has just been asked for. Pieces that the box lacks get no lesson."""
        self._game_before, self._game = view_before.game_number if view_before else None, None
        bridges = {place.id for place in self._files.layout.places if place.kind == Kind.BRIDGE}
        has_bridges = bridges - set(self._files.equipment.missing or ())
        self._files.change_lessons(tuple(name for name in PICTURES if has_bridges or name != SET_UP[0]))

    def stop(self) -> None:
        if self._files.lessons:
            self._files.change_lessons(())

    def lesson_for(self, view: TableView, board: Board) -> str | None:
        """Return the lesson to give at this view, if one is still due and matters now."""
        if not self._files.lessons or view.game_number == self._game_before:
            return None
        self._game = self._game or view.game_number
        if view.game_number != self._game or isinstance(view.mode, GameOver):
            self.stop()
        is_mending = isinstance(view.mode, AwaitingPieces) and not isinstance(view.state.step, Opening)
        if is_mending or isinstance(view.mode, CLOCK_STOPPED):
            return None
        return next((lesson for lesson in _that_matter(view, board) if lesson in self._files.lessons), None)

    def cross_off(self, lesson: str, view: TableView, board: Board) -> str | None:
        """Note that a lesson has been understood, and give any other that bears on the same moment."""
        self._files.change_lessons(tuple(name for name in self._files.lessons if name != lesson))
        return self.lesson_for(replace(view, mode=on_the_board(view.mode)), board)


def pictures_for(lesson: str, view: TableView, board: Board) -> list[str | int]:
    """Give a lesson's icons, and for each pawn its seat, so that they agree with what is on the table."""
    state, step = view.state, view.state.step
    mover = step.seat if isinstance(step, Retreat) else state.active
    passed = {end.path[-2] for end in view.ends.values() if end.path[1:]}
    others = [seat for seat, player in enumerate(state.players) if seat != mover and not player.gone]
    is_plain_roll = isinstance(step, Rolled) and step.second is None and not state.double
    played = (pending.card for pending in reversed(state.agenda) if isinstance(pending, CardPending))
    parts: dict[str, Sequence[str | int | None]] = {
        "DICE": [*(f"die_{pips}" for pips in view.dice), "double" if state.double else None],
        "STEPS": ["light_space"] * (view.dice[0] - 1) if is_plain_roll and view.dice else [],
        "MOVER": [mover],
        "PUPIL": [mover] if mover in view.people else view.people[:1],
        "IN_THE_WAY": [seat for seat in others if state.players[seat].place in passed][:1],
        "TARGET": [shot.target for shot in view.shots[:1]] or ["light_space"],
        "IN_A_PIT": _sent_to(Kind.PIT, view, board),
        "IN_THE_WATER": _sent_to(Kind.WATER, view, board),
        "HOLDER": [state.jewel.holder],
        "PLAYED": [next(played, state.discards[-1] if state.discards else "card")],
    }
    return [part for name in PICTURES[lesson] for part in parts.get(name, [name]) if part is not None]


def _sent_to(kind: Kind, view: TableView, board: Board) -> list[int]:
    """Give the pawns that a fireball has just sent to a pit, or to the water."""
    fallen = view.state.step.pawns if isinstance(view.state.step, Tidy) else ()
    return [seat for seat in fallen if board.kind(view.state.players[seat].place) is kind]


def _that_matter(view: TableView, board: Board) -> Iterator[str]:
    """Give the lessons that bear on this moment, the most pressing first."""
    state, step, mode = view.state, view.state.step, view.mode
    ends = view.ends if state.active in view.people else {}  # a rival's choice is made already
    matter = {
        **dict.fromkeys(SET_UP, isinstance(step, Opening)),
        "goal": isinstance(step, Opening),
        "moving": isinstance(mode, AwaitingMove) and isinstance(step, Rolled) and state.active in view.people,
        "occupied": any(detail.key == "detail.occupied" for detail in view.details),
        "cards": isinstance(step, Ready) and state.turn > len(state.players),
        "cancel": isinstance(step, CardPending),
        "summit": isinstance(step, FireballDue)
        and state.jewel.holder is not None
        and state.players[state.jewel.holder].place == board.summit,
        "fireball": isinstance(step, FireballDue),
        "pit": bool(_sent_to(Kind.PIT, view, board)),
        "water": bool(_sent_to(Kind.WATER, view, board)),
        "dropped": state.jewel.dropped_on is not None,
        "stand_up": isinstance(mode, AwaitingStandUp),
        "leave_cave": isinstance(mode, AwaitingWay),
        "dock": isinstance(step, Ready) and state.jewel.holder == state.active,
        "theft": state.jewel.holder not in (None, state.active) and state.active in view.people,
        "bridge": any(board.kind(place) is Kind.BRIDGE for place in ends),
        "safe": any(place in view.safe for place in ends),
    }
    yield from (lesson for lesson, matters in matter.items() if matters)
    yield from (OF_PRIZES[prize] for end in ends.values() for prize in end.prizes if prize in OF_PRIZES)
