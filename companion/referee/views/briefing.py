"""The briefing: what the game tells the camera about the pawns and the marble that is due."""

from collections.abc import Sequence

from companion.referee.commands import Seat
from companion.rules.steps import FireballDue, Opening, Ready
from companion.rules.view import View
from companion.vision.briefing import Briefing


def briefing_for(
    seats: Sequence[Seat], state: View, *, in_order: bool = True, insisted_at: float | None = None
) -> Briefing:
    return Briefing(
        {
            seat.pawn: player.place
            for seat, player in zip(seats, state.players, strict=True)
            if not player.gone
        },
        holder=None if state.jewel.holder is None else seats[state.jewel.holder].pawn,
        between_turns=isinstance(state.step, Ready | Opening) and in_order,
        fireball_due=FireballDue in map(type, state.agenda),
        insisted_at=insisted_at,
    )
