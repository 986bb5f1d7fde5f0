"""One moment of a game, as an immutable value, and what stays fixed throughout the game."""

from enum import StrEnum

from msgspec import Struct

from companion.rules.cards import Card
from companion.rules.chance import Stream
from companion.rules.steps import CardPending, Opening, Ready, Step

SEATS = range(2, 5)


class HouseRules(Struct, frozen=True):
    """The variants that a family can switch on. Each is also a key of the settings."""

    dark_spaces_safe: bool = False


class Token(StrEnum):
    """Where a player's token is."""

    UNCLAIMED = "unclaimed"
    HELD = "held"
    SPENT = "spent"


class Player(Struct, frozen=True):
    """One player's pawn, cards and token."""

    place: str
    lying: bool = False
    hand: tuple[Card, ...] = ()
    token: Token = Token.UNCLAIMED
    extra_turns: int = 0

    @property
    def may_hold_a_card(self) -> bool:
        """Public knowledge only, so that waiting for this player gives nothing away."""
        return bool(self.hand) or self.token is Token.HELD


class Jewel(Struct, frozen=True):
    """Held by a seat, dropped on a place, or (with neither) still the idol's."""

    holder: int | None = None
    dropped_on: str | None = None

    @property
    def with_idol(self) -> bool:
        return self.holder is None and self.dropped_on is None


class State(Struct, frozen=True, kw_only=True):
    """Everything about a game at one moment, secrets included."""

    players: tuple[Player, ...]  # by seat, clockwise
    agenda: tuple[Step, ...]  # the last step is the one awaited
    deck: tuple[Card, ...]  # the first card is drawn next
    dice: Stream
    shuffles: Stream
    picks: Stream
    discards: tuple[Card, ...] = ()
    active: int = 0
    previous: int | None = None  # whose turn ended last
    turn: int = 0
    jewel: Jewel = Jewel()
    double: bool = False
    move_backs: tuple[CardPending, ...] = ()  # played, and waiting for the turn to end

    @property
    def step(self) -> Step:
        return self.agenda[-1]

    @property
    def turn_begun(self) -> bool:
        return not isinstance(self.agenda[0], Ready | Opening)

    def seats_on(self, place: str) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.place == place]
