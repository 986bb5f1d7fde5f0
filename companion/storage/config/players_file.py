"""Who played last time, and how."""

from msgspec.structs import asdict

from companion.referee.commands import Level, Seat
from companion.rules.state import PLAIN, Variants
from companion.storage.config.fields import YesOrNo
from companion.storage.config.yaml_file import FORMAT, Section
from companion.text import tidy_name


class PlayerEntry(Section):
    """One player of the last game."""

    pawn: str
    name: str | None = None
    rival: Level | None = None


class VariantsEntry(Section):
    """The variants of the last game."""

    teams: YesOrNo = False
    two_dice: YesOrNo = False
    must_fall: YesOrNo = False

    def chosen(self) -> Variants:
        return Variants(**dict(self))


class PlayersFile(Section):
    """The content of players.yaml."""

    format: int = FORMAT
    players: tuple[PlayerEntry, ...] = ()
    variants: VariantsEntry = VariantsEntry()

    @classmethod
    def of(cls, seats: tuple[Seat, ...], variants: Variants = PLAIN) -> "PlayersFile":
        players = (PlayerEntry(pawn=seat.pawn, name=seat.name or None, rival=seat.rival) for seat in seats)
        return cls(players=tuple(players), variants=VariantsEntry(**asdict(variants)))

    def seats(self) -> tuple[Seat, ...]:
        return tuple(Seat(player.pawn, tidy_name(player.name or ""), player.rival) for player in self.players)
