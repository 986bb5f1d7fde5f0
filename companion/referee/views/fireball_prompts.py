"""What the referee says of a fireball: roll it, whom it hit, and put the pieces back."""

from msgspec.structs import replace

from companion.referee.commands import BoardIsRight, GoBack, MarkHit
from companion.referee.mode import AwaitingVerdict
from companion.referee.snapshot import Snapshot
from companion.referee.table.fireball_hits import Verdict
from companion.referee.undo import has_play_gone_on, standing_strike
from companion.referee.views.answer_prompts import how_to_answer
from companion.referee.views.prompt import Prompt
from companion.referee.views.restore_instructions import (
    jewel_instruction,
    marble_instruction,
    pawn_instructions,
)
from companion.referee.views.shots import shots_for
from companion.referee.views.table_view import Choice
from companion.rules.state import State
from companion.rules.steps import Tidy
from companion.text import Message, say

BOARD_IS_RIGHT = Choice(say("button.board_is_right"), BoardIsRight())


def roll_a_marble(seat: int, snapshot: Snapshot) -> Prompt:
    shots = shots_for(seat, snapshot.game, snapshot.state, snapshot.marble_routes)
    advice = tuple(say("detail.in_reach", who=shot.target, marker=shot.marker) for shot in shots)
    details = (advice or (say("detail.nobody_in_reach"),)) + how_to_answer(snapshot)
    return Prompt(seat, say("prompt.fireball", who=seat), details, shots=shots)


def who_was_hit(mode: AwaitingVerdict, state: State) -> Prompt:
    seat, verdict, fall = mode.seat, mode.verdict, state.variants.must_fall
    marks, how = (
        marks_for(verdict, state),
        (say("detail.mark_falls" if fall else "detail.mark_hits", who=seat),),
    )
    if verdict.flight and (doubtful := tuple(sorted(verdict.doubtful))):
        return Prompt(seat, say("prompt.fell" if fall else "prompt.touched", seats=doubtful), how, marks)
    if not verdict.sure:
        return Prompt(seat, say("prompt.who_fell" if fall else "prompt.who_was_hit"), how, marks)
    return Prompt(seat, _in_words(verdict), (say("detail.correct_hits"),), marks)


def put_the_pieces_back(step: Tidy, snapshot: Snapshot) -> Prompt:
    """After a fireball this is also where the verdict is told, with a button for each pawn to change it."""
    others = (jewel_instruction(snapshot),) * step.jewel + (marble_instruction(snapshot),) * step.marbles
    details, choices = (
        pawn_instructions(snapshot) + others,
        (BOARD_IS_RIGHT,) * bool(snapshot.findings.misplaced),
    )
    if not (step.marbles and (verdict := snapshot.standing_verdict)):
        return Prompt(None, say("prompt.tidy"), details, choices)
    there_is_room = len(details) <= 2
    details += (say("detail.correct_hits"),) * there_is_room
    return Prompt(None, _in_words(verdict), details, ways_to_change(snapshot) + choices)


def ways_to_change(snapshot: Snapshot) -> tuple[Choice, ...]:
    """Offer a button for each pawn in the standing verdict. After further play, each leads back to it."""
    verdict, number = snapshot.standing_verdict, standing_strike(snapshot.history)
    if verdict is None or number is None:
        return ()
    marks = marks_for(verdict, snapshot.state)
    if has_play_gone_on(snapshot.history, number):
        return tuple(replace(mark, command=GoBack(number - 1)) for mark in marks)
    return marks


def marks_for(verdict: Verdict, state: State) -> tuple[Choice, ...]:
    """Return a button for each player, which switches between hit and missed."""
    return tuple(
        Choice(say("button.player", who=seat), MarkHit(seat, seat not in verdict.hit), seat in verdict.hit)
        for seat in state.playing
    )


def _in_words(verdict: Verdict) -> Message:
    return say("prompt.hit", seats=tuple(sorted(verdict.hit))) if verdict.hit else say("prompt.missed")
