"""What happened as a result of an action. A card of None is one that the reader may not see."""

from msgspec import Struct

from companion.rules.cards import Card
from companion.rules.refusals import Rule
from companion.rules.state import Token
from companion.rules.steps import Way


class DieRolled(Struct, frozen=True, tag=True):
    """A player rolled."""

    seat: int
    pips: int


class DiceRolled(Struct, frozen=True, tag=True):
    """A player rolled two dice."""

    seat: int
    pips: int
    second: int


class TurnPassed(Struct, frozen=True, tag=True):
    """The next turn belongs to `seat`."""

    seat: int
    extra: bool = False


class Declared(Struct, frozen=True, tag=True):
    """A player chose how to leave a cave."""

    seat: int
    way: Way


class StoodUp(Struct, frozen=True, tag=True):
    """A lying pawn was stood up."""

    seat: int


class Moved(Struct, frozen=True, tag=True):
    """A pawn ended its move on `place`."""

    seat: int
    place: str
    overruled: bool = False


class Stayed(Struct, frozen=True, tag=True):
    """A roll left a pawn where it was."""

    seat: int


class CardDrawn(Struct, frozen=True, tag=True):
    """A player drew. `card` is None for a reader who may not see it."""

    seat: int
    card: Card | None


class Reshuffled(Struct, frozen=True, tag=True):
    """The discards became the deck."""


class CardPlayed(Struct, frozen=True, tag=True):
    """A card was played, and may yet be cancelled."""

    seat: int
    card: Card
    target: int | None = None


class CardQueued(Struct, frozen=True, tag=True):
    """A card was offered while another was about to act, and waits its turn."""

    seat: int
    card: Card


class TokenQueued(Struct, frozen=True, tag=True):
    """A token was offered, and waits for its owner's Take a Card to act."""

    seat: int


class CardCancelled(Struct, frozen=True, tag=True):
    """A Cancel stopped this card."""

    seat: int
    card: Card


class CardFizzled(Struct, frozen=True, tag=True):
    """By the time it acted, the card could do nothing, and was discarded."""

    seat: int
    card: Card


class CardReturned(Struct, frozen=True, tag=True):
    """A card that could not act went back to its owner."""

    seat: int
    card: Card
    rule: Rule = Rule.NO_EFFECT


class CardTaken(Struct, frozen=True, tag=True):
    """Take a Card acted. `card` is None for a reader who may not see it."""

    seat: int
    victim: int
    card: Card | None


class TokenGained(Struct, frozen=True, tag=True):
    """A player passed the Witchlord Step."""

    seat: int


class TokenTraded(Struct, frozen=True, tag=True):
    """A token was given up for cards."""

    seat: int


class JewelTaken(Struct, frozen=True, tag=True):
    """From the idol."""

    seat: int


class JewelStolen(Struct, frozen=True, tag=True):
    """The jewel changed hands."""

    seat: int
    victim: int


class TheftFoiled(Struct, frozen=True, tag=True):
    """A Fake Jewel kept the jewel from the thief."""

    seat: int
    victim: int


class JewelDropped(Struct, frozen=True, tag=True):
    """Its holder was hit."""

    seat: int
    place: str


class JewelPickedUp(Struct, frozen=True, tag=True):
    """A player passed the dropped jewel."""

    seat: int


class FireballStopped(Struct, frozen=True, tag=True):
    """A Talisman stopped it."""

    seat: int


class FireballMissed(Struct, frozen=True, tag=True):
    """A marble hit nobody."""

    seat: int


class Hit(Struct, frozen=True, tag=True):
    """The pawn is sent to `place`: a pit or the water."""

    seat: int
    place: str


class Spared(Struct, frozen=True, tag=True):
    """The pawn was hit on a safe place."""

    seat: int


class Repositioned(Struct, frozen=True, tag=True):
    """A correction put a pawn on `place`."""

    seat: int
    place: str


class JewelHanded(Struct, frozen=True, tag=True):
    """This and the next four are corrections."""

    seat: int


class JewelLaid(Struct, frozen=True, tag=True):
    """A correction put the jewel on `place`."""

    place: str


class JewelRestored(Struct, frozen=True, tag=True):
    """To the idol."""


class TokenSet(Struct, frozen=True, tag=True):
    """A correction changed a token."""

    seat: int
    token: Token


class TurnSet(Struct, frozen=True, tag=True):
    """A correction began a player's turn."""

    seat: int


class Left(Struct, frozen=True, tag=True):
    """A player was dropped from the game."""

    seat: int


class MapMended(Struct, frozen=True, tag=True):
    """The board was corrected in mid-game."""


class Won(Struct, frozen=True, tag=True):
    """A player reached the dock with the jewel."""

    seat: int


Event = (
    DieRolled
    | DiceRolled
    | TurnPassed
    | Declared
    | StoodUp
    | Moved
    | Stayed
    | CardDrawn
    | Reshuffled
    | CardPlayed
    | CardQueued
    | TokenQueued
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
    | Left
    | MapMended
    | Won
)
