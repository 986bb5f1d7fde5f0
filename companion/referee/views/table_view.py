"""All that the screen and the LEDs show, as one immutable value with nothing left to decide."""

from collections.abc import Mapping
from enum import StrEnum, auto

from msgspec import Struct, field

from companion.referee.commands import Answer, Fault, Seat
from companion.referee.cues import Moment
from companion.referee.views.story import Story
from companion.rules.cards import Card
from companion.rules.refusals import Rule
from companion.rules.view import View
from companion.text import Message
from companion.vision.marbles.flight import Flight
from companion.vision.sighting import CameraState


class Choice(Struct, frozen=True):
    label: Message
    choice: Answer
    selected: bool = False


class HandCard(Struct, frozen=True):
    card: Card
    plays: tuple[Choice, ...]  # several when a target must be picked; if it is refused, at most a late claim
    refusal: Rule | None = None


class Hand(Struct, frozen=True):
    seat: int
    cards: tuple[HandCard, ...] | None  # None while they are covered


class Prize(StrEnum):
    WIN = auto()
    THEFT = auto()
    JEWEL = auto()
    TOKEN = auto()
    CAVE = auto()
    CARD = auto()


class End(Struct, frozen=True):
    path: tuple[str, ...]  # from where the pawn stands
    prizes: tuple[Prize, ...]


class PawnToRestore(Struct, frozen=True):
    """A pawn to be carried to its place."""

    seat: int
    seen: str | None
    place: str
    lying: bool


class Replay(Struct, frozen=True):
    flight: Flight
    doubtful: tuple[int, ...]  # the seats to look at


class TableView(Struct, frozen=True, kw_only=True):
    revision: int
    seats: tuple[Seat, ...]
    view: View  # the public one
    camera_state: CameraState
    prompt: Message
    addressee: int | None  # the seat that the prompt speaks to
    details: tuple[Message, ...] = ()
    warnings: tuple[Message, ...] = ()
    choices: tuple[Choice, ...] = ()
    ok: Message | None = None  # what OK would do, if anything
    can_roll: bool = False
    can_undo: bool = False
    can_redo: bool = False
    die: int | None = None
    ends: Mapping[str, End] = field(default_factory=dict)
    rule: Rule | None = None  # the one behind a refusal
    refused: str | None = None  # the place of a move that was refused
    overruled: str | None = None  # where the latest move ended, if the table had to allow it
    errands: tuple[PawnToRestore, ...] = ()
    shots: tuple[tuple[str, int], ...] = ()  # the likeliest marble for each seat in reach
    empty_perches: tuple[str, ...] = ()
    jewel_astray: bool = False
    hand_in_the_way: bool = False
    replay: Replay | None = None
    insisted_at: float | None = None  # when Roll was pressed with a move still unseen
    deadline: float | None = None  # of a countdown, on the referee's clock
    hand: Hand | None = None  # of the player who has the floor
    news: tuple[Message, ...] = ()
    lit: frozenset[int] = frozenset()
    blinking: frozenset[int] = frozenset()  # the player who has the floor
    open_hands: tuple[tuple[Card, ...], ...] = ()  # by seat, if the table plays that way
    moments: tuple[Moment, ...] = ()  # since the display before
    story: Story | None = None
    asks_for_code: bool = False
    faults: tuple[Fault, ...] = ()
    doubts: int = 0  # how many of the camera's calls have been in doubt, or corrected
