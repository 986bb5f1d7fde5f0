"""Who played last time."""

from companion.referee.commands import Seat
from companion.storage.config.yaml_file import FORMAT, Section
from companion.text import tidy_name


class PlayerEntry(Section):
    """One player of the last game."""

    pawn: str
    name: str | None = None


class PlayersFile(Section):
    """The content of players.yaml."""

    format: int = FORMAT
    players: tuple[PlayerEntry, ...] = ()

    @classmethod
    def of(cls, seats: tuple[Seat, ...]) -> "PlayersFile":
        return cls(players=tuple(PlayerEntry(pawn=seat.pawn, name=seat.name or None) for seat in seats))

    def seats(self) -> tuple[Seat, ...]:
        return tuple(Seat(player.pawn, tidy_name(player.name or "")) for player in self.players)
