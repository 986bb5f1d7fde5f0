"""What the game tells the pipeline."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Briefing:
    """Where the game has things. No piece is reported on a place for being expected there."""

    pawns: Mapping[str, str] = field(default_factory=dict)
    holder: str | None = None  # the pawn that has the jewel
    between_turns: bool = False
    fireball_due: bool = False
    insisted_at: float | None = None  # when the players last asked for a reading, settled table or not
