"""One moment of a game, as an immutable value, and what stays fixed throughout the game."""

from collections.abc import Collection
from enum import StrEnum

from msgspec import Struct

from companion.rules.cards import Card
from companion.rules.chance import Stream
from companion.rules.steps import CardPending, Opening, Ready, Step

SEATS = range(2, 5)


class HouseRules(Struct, frozen=True):
    """How a family reads the rulebook. Each is also a key of the settings."""

    dark_spaces_safe: bool = False


class Variants(Struct, frozen=True, omit_defaults=True):
    """Other ways to play, chosen for one game."""

    teams: bool = False  # two against two, partners sitting opposite
    two_dice: bool = False  # move their total; two alike count as a 1
    must_fall: bool = False  # a pawn is hit only if it falls

    def suit(self, players: int) -> bool:
        return players == SEATS[-1] or not self.teams

    def side_of(self, seat: int) -> int:
        return seat % 2 if self.teams else seat


PLAIN = Variants()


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
    gone: bool = False  # has left the game: the pawn is off the board, whatever `place` says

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
    queued: tuple[CardPending, ...] = ()  # played, and waiting for another card to act
    trades: tuple[int, ...] = ()  # the seats whose token waits for their Take a Card to act
    variants: Variants = PLAIN
    reserved: tuple[tuple[int, Card], ...] = ()  # draws that were taken back, each kept for whoever saw it

    @property
    def step(self) -> Step:
        return self.agenda[-1]

    @property
    def turn_begun(self) -> bool:
        return not isinstance(self.agenda[0], Ready | Opening)

    @property
    def playing(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.gone]

    def seats_on(self, place: str) -> list[int]:
        return [seat for seat in self.playing if self.players[seat].place == place]

    def seats_along(self, places: Collection[str]) -> tuple[int, ...]:
        return tuple(seat for seat in self.playing if self.players[seat].place in places)

    def are_opposed(self, seat: int, other: int | None) -> bool:
        return other is not None and self.variants.side_of(seat) != self.variants.side_of(other)

    def team_of(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in self.playing if not self.are_opposed(seat, other))
