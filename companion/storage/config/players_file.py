"""players.yaml: who played last time, with which variants, and how far their lessons had got."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated

from msgspec.structs import asdict, replace
from pydantic import AfterValidator, Field

from companion.referee.commands import Level, Seat
from companion.rules.state import PLAIN, SEATS, Variants
from companion.storage.config.fields import YesOrNo
from companion.storage.config.yaml_file import FORMAT, Section
from companion.text import LANGUAGES, Catalogue, english_by_key, tidy_name


@cache
def pawn_colours() -> dict[str, str]:
    """Map each pawn's name, in every language and in lower case, to its colour, such as "red"."""
    colours = [key.removeprefix("pawn.") for key in english_by_key() if key.startswith("pawn.")]
    return {Catalogue(language).pawn(colour).lower(): colour for language in LANGUAGES for colour in colours}


def colour_of(pawn: str) -> str:
    """Return the colour that a typed name means: Red and rouge are both red. Any other name is kept."""
    return pawn_colours().get(pawn.strip().lower(), pawn)


def with_pawns(seats: Sequence[Seat], pawns: Sequence[str]) -> list[Seat]:
    """Seat these players with the pawns on offer. Whoever's pawn is absent or taken is given a free one."""
    free = {colour_of(pawn).lower(): pawn for pawn in pawns}
    own = [free.pop(colour_of(seat.pawn).lower(), None) for seat in seats]
    spare = iter(free.values())
    given = [pawn or next(spare, None) for pawn in own]
    return [replace(seat, pawn=pawn) for seat, pawn in zip(seats, given, strict=True) if pawn]


class PlayerEntry(Section):
    """One player of the last game."""

    pawn: Annotated[str, AfterValidator(colour_of)]
    name: str | None = None
    rival: Level | None = None
    young: YesOrNo = False
    head_start: YesOrNo = False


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
    players: tuple[PlayerEntry, ...] = Field((), max_length=SEATS[-1])
    variants: VariantsEntry = VariantsEntry()
    lessons: tuple[str, ...] = ()  # those that a guided game has still to give

    @classmethod
    def of(cls, seats: tuple[Seat, ...], variants: Variants = PLAIN) -> "PlayersFile":
        players = (
            PlayerEntry(
                pawn=seat.pawn,
                name=seat.name or None,
                rival=seat.rival,
                young=seat.young,
                head_start=seat.head_start,
            )
            for seat in seats
        )
        return cls(players=tuple(players), variants=VariantsEntry(**asdict(variants)))

    def seats(self) -> tuple[Seat, ...]:
        return tuple(
            Seat(player.pawn, tidy_name(player.name or ""), player.rival, player.young, player.head_start)
            for player in self.players
        )
