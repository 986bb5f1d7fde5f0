"""What happened as a result of an action. A card of None is one that the reader may not see."""

from msgspec import Struct

from companion.rules.cards import Card
from companion.rules.state import Token
from companion.rules.steps import Way


class DieRolled(Struct, frozen=True, tag=True):
    seat: int
    pips: int


class TurnPassed(Struct, frozen=True, tag=True):
    """The next turn belongs to `seat`."""

    seat: int
    extra: bool = False


class Declared(Struct, frozen=True, tag=True):
    seat: int
    way: Way


class StoodUp(Struct, frozen=True, tag=True):
    seat: int


class Moved(Struct, frozen=True, tag=True):
    seat: int
    place: str
    overruled: bool = False


class Stayed(Struct, frozen=True, tag=True):
    seat: int


class CardDrawn(Struct, frozen=True, tag=True):
    seat: int
    card: Card | None


class Reshuffled(Struct, frozen=True, tag=True):
    pass


class CardPlayed(Struct, frozen=True, tag=True):
    seat: int
    card: Card
    target: int | None = None


class CardCancelled(Struct, frozen=True, tag=True):
    seat: int
    card: Card


class CardFizzled(Struct, frozen=True, tag=True):
    """By the time it acted, the card could do nothing, and was discarded."""

    seat: int
    card: Card


class CardReturned(Struct, frozen=True, tag=True):
    seat: int
    card: Card


class CardTaken(Struct, frozen=True, tag=True):
    seat: int
    victim: int
    card: Card | None


class TokenGained(Struct, frozen=True, tag=True):
    seat: int


class TokenTraded(Struct, frozen=True, tag=True):
    seat: int


class JewelTaken(Struct, frozen=True, tag=True):
    """From the idol."""

    seat: int


class JewelStolen(Struct, frozen=True, tag=True):
    seat: int
    victim: int


class TheftFoiled(Struct, frozen=True, tag=True):
    seat: int
    victim: int


class JewelDropped(Struct, frozen=True, tag=True):
    seat: int
    place: str


class JewelPickedUp(Struct, frozen=True, tag=True):
    seat: int


class FireballStopped(Struct, frozen=True, tag=True):
    seat: int


class FireballMissed(Struct, frozen=True, tag=True):
    seat: int


class Hit(Struct, frozen=True, tag=True):
    """The pawn is sent to `place`: a pit or the water."""

    seat: int
    place: str


class Spared(Struct, frozen=True, tag=True):
    """The pawn was hit on a safe place."""

    seat: int


class Repositioned(Struct, frozen=True, tag=True):
    seat: int
    place: str


class JewelHanded(Struct, frozen=True, tag=True):
    """This and the next four are corrections."""

    seat: int


class JewelLaid(Struct, frozen=True, tag=True):
    place: str


class JewelRestored(Struct, frozen=True, tag=True):
    """To the idol."""


class TokenSet(Struct, frozen=True, tag=True):
    seat: int
    token: Token


class TurnSet(Struct, frozen=True, tag=True):
    seat: int


class MapMended(Struct, frozen=True, tag=True):
    pass


class Won(Struct, frozen=True, tag=True):
    seat: int


Event = (
    DieRolled
    | TurnPassed
    | Declared
    | StoodUp
    | Moved
    | Stayed
    | CardDrawn
    | Reshuffled
    | CardPlayed
    | CardCancelled
    | CardFizzled
    | CardReturned
    | CardTaken
    | TokenGained
    | TokenTraded
    | JewelTaken
    | JewelStolen
    | TheftFoiled
    | JewelDropped
    | JewelPickedUp
    | FireballStopped
    | FireballMissed
    | Hit
    | Spared
    | Repositioned
    | JewelHanded
    | JewelLaid
    | JewelRestored
    | TokenSet
    | TurnSet
    | MapMended
    | Won
)
