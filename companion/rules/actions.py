"""Everything that players, or the table as a whole, can do."""

from enum import StrEnum

from msgspec import Struct

from companion.rules.cards import Card
from companion.rules.state import Jewel, Token
from companion.rules.steps import Way


class Gain(StrEnum):
    """What a pawn collects on its way."""

    THEFT = "theft"
    PICK_UP = "pick_up"
    TOKEN = "token"


class Roll(Struct, frozen=True, tag=True, omit_defaults=True):
    """`pips` is given when the players throw a real die."""

    pips: int | None = None


class Declare(Struct, frozen=True, tag=True):
    """Say how a pawn will leave its cave."""

    way: Way


class StandUp(Struct, frozen=True, tag=True):
    """Spend the turn standing a lying pawn up."""


class Move(Struct, frozen=True, tag=True):
    """Move the pawn that is due to move. `gains` is needed only where paths to `end` differ."""

    end: str
    gains: tuple[Gain, ...] | None = None


class Overrule(Struct, frozen=True, tag=True):
    """Allow a move that the map does not, since the map may be wrong."""

    end: str


class Play(Struct, frozen=True, tag=True):
    """Play a card. Only Take a Card needs a `target`."""

    seat: int
    card: Card
    target: int | None = None


class TradeToken(Struct, frozen=True, tag=True):
    """Give up a token to fill a hand."""

    seat: int


class Proceed(Struct, frozen=True, tag=True):
    """Nobody answers: the card or roll acts, the theft succeeds, the marble rolls, the pieces are back."""


class Strike(Struct, frozen=True, tag=True):
    """Say whose pawns the marble hit."""

    seats: tuple[int, ...] = ()


class Placing(Struct, frozen=True):
    """Where one pawn is said to be."""

    seat: int
    place: str
    lying: bool = False


class Reposition(Struct, frozen=True, tag=True):
    """Put pawns where the players say that they are. Nothing is collected on the way."""

    pawns: tuple[Placing, ...]


class SetJewel(Struct, frozen=True, tag=True):
    """Correct where the jewel is."""

    jewel: Jewel


class SetToken(Struct, frozen=True, tag=True):
    """Correct a player's token."""

    seat: int
    token: Token


class SetTurn(Struct, frozen=True, tag=True):
    """Drop what is left of this turn, and begin one for `seat`."""

    seat: int


class Leave(Struct, frozen=True, tag=True):
    """Drop a player: their cards are discarded, and the jewel stays where they stood."""

    seat: int


Correction = Reposition | SetJewel | SetToken | SetTurn | Leave
Action = Roll | Declare | StandUp | Move | Overrule | Play | TradeToken | Proceed | Strike | Correction
