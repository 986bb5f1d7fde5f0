"""What the game tells the pipeline."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Briefing:
    """Where the game has things. It is used to learn from: no piece is reported for being expected."""

    pawns: Mapping[str, str] = field(default_factory=dict)
    between_turns: bool = False
    fireball_due: bool = False
    insisted_at: float | None = None  # when the players last asked for a reading, settled table or not
