"""What a game can be waiting for. Steps stack up: a card interrupts a roll, a Cancel that card."""

from enum import StrEnum

from msgspec import Struct

from companion.rules.cards import Card

FACES = range(1, 7)  # of the die


class Way(StrEnum):
    """What a roll is for: counting spaces, or naming a cave."""

    TRAIL = "trail"
    CAVE = "cave"


class Opening(Struct, frozen=True, tag=True):
    """The roll for first player. `rolls` holds those made so far, in the contenders' order."""

    contenders: tuple[int, ...]
    rolls: tuple[int, ...] = ()


class Ready(Struct, frozen=True, tag=True):
    """Between turns: the active player has yet to roll or stand up."""

    declared: Way | None = None


class RollDue(Struct, frozen=True, tag=True):
    """A roll inside a turn: on entering a cave, after a Reroll, or the second of two with a real die."""

    way: Way
    on_entering: bool = False
    first: int | None = None


class Rolled(Struct, frozen=True, tag=True):
    """The die shows `pips` and has not been acted on."""

    way: Way
    pips: int
    on_entering: bool = False
    second: int | None = None  # the other die, in a game with two


class Advance(Struct, frozen=True, tag=True):
    """A Move Ahead stands in for the roll."""

    count: int


class Retreat(Struct, frozen=True, tag=True):
    """A Move Back: `chooser` moves the pawn of `seat`."""

    seat: int
    count: int
    chooser: int


class Theft(Struct, frozen=True, tag=True):
    """The victim may answer with Fake Jewel. The thief already stands at the end of the move."""

    thief: int
    victim: int
    origin: str
    end_if_foiled: str


class CardPending(Struct, frozen=True, tag=True):
    """A card has been played and has not acted yet."""

    seat: int
    card: Card
    target: int | None = None


class FireballDue(Struct, frozen=True, tag=True):
    """A player is to roll a marble."""

    seat: int


class MarbleRolled(Struct, frozen=True, tag=True):
    """Too late for a Talisman; who was hit is still to be said."""

    seat: int


class Tidy(Struct, frozen=True, tag=True):
    """Real pieces that must be carried to where the state already has them."""

    pawns: tuple[int, ...]
    jewel: bool = False
    marbles: bool = False


class Over(Struct, frozen=True, tag=True):
    """The game is won."""

    winner: int


Step = (
    Opening
    | Ready
    | RollDue
    | Rolled
    | Advance
    | Retreat
    | Theft
    | CardPending
    | FireballDue
    | MarbleRolled
    | Tidy
    | Over
)
