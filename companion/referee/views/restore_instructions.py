"""The pieces that players are asked to put in place, in words and for the map."""

from msgspec import Struct

from companion.referee.snapshot import Snapshot
from companion.referee.table.phase import RestoreCause
from companion.rules.steps import Tidy
from companion.text import Message, say


class PawnToRestore(Struct, frozen=True):
    """A pawn to be carried from where it is `seen` to its `place`."""

    seat: int
    seen: str | None
    place: str
    lying: bool


def pawns_to_restore(snapshot: Snapshot) -> tuple[PawnToRestore, ...]:
    step = snapshot.state.step
    seen = {pawn.seat: pawn.seen for pawn in snapshot.findings.misplaced}
    ordered = step.pawns if isinstance(step, Tidy) and snapshot.restoring is not RestoreCause.UNDO else ()
    return tuple(
        PawnToRestore(seat, seen.get(seat), player.place, player.lying)
        for seat, player in enumerate(snapshot.state.players)
        if seat in seen or seat in ordered or seat in snapshot.spared
    )


def pawn_instructions(snapshot: Snapshot) -> tuple[Message, ...]:
    return tuple(
        say(
            "detail.lay_pawn"
            if pawn.lying
            else "detail.pawn_to_water"
            if pawn.place == snapshot.game.board.water
            else "detail.stand_pawn",
            who=pawn.seat,
        )
        for pawn in pawns_to_restore(snapshot)
    )


def marble_instruction(snapshot: Snapshot) -> Message:
    perches = snapshot.findings.empty_perches
    return say("detail.put_back", count=len(perches)) if perches else say("detail.put_marbles")


def jewel_instruction(snapshot: Snapshot) -> Message:
    jewel = snapshot.state.jewel
    if jewel.dropped_on:
        return say("detail.put_jewel")
    return say("detail.jewel_to_idol") if jewel.with_idol else say("detail.take_jewel", who=jewel.holder)
