"""The pieces that players are asked to move, in words and for the map."""

from companion.referee.match import Match
from companion.referee.table.observer import RestoreCause
from companion.referee.views.table_view import PawnToRestore
from companion.rules.steps import Tidy
from companion.text import Message, say


def errands_of(match: Match) -> tuple[PawnToRestore, ...]:
    observer, step = match.observer, match.state.step
    seen = {stray.seat: stray.seen for stray in observer.strays}
    ordered = step.pawns if isinstance(step, Tidy) and observer.restoring is not RestoreCause.UNDO else ()
    return tuple(
        PawnToRestore(seat, seen.get(seat), player.place, player.lying)
        for seat, player in enumerate(match.state.players)
        if seat in seen or seat in ordered
    )


def in_words(errand: PawnToRestore) -> Message:
    return say(
        "detail.lay_pawn" if errand.lying else "detail.stand_pawn", who=errand.seat, place=errand.place
    )


def marble_errand(match: Match) -> Message:
    perches = match.observer.empty_perches
    return say("detail.put_back", marbles=perches) if perches else say("detail.put_marbles")


def jewel_errand(match: Match) -> Message:
    jewel = match.state.jewel
    if jewel.dropped_on:
        return say("detail.put_jewel", place=jewel.dropped_on)
    return say("detail.jewel_to_idol") if jewel.with_idol else say("detail.take_jewel", who=jewel.holder)
