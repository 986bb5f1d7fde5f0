"""What can be sent to the referee, by whom, and what comes back. A `Command` decodes from JSON."""

from enum import StrEnum, auto

from msgspec import Struct

from companion.referee.options import Options
from companion.rules.actions import Correction, Declare, Move, Overrule, Play, Roll, StandUp, TradeToken
from companion.rules.board import Lane
from companion.rules.cards import Card
from companion.rules.game import Game
from companion.rules.history import History
from companion.rules.refusals import Rule
from companion.rules.state import PLAIN, Variants
from companion.rules.steps import Step
from companion.text import Message, say
from companion.vision.marbles.flight import Flight
from companion.vision.sighting import Sighting
from hardware.buttons import Button


class Source(StrEnum):
    """A sender that is not one player."""

    SCREEN = auto()  # the table's, with its keyboard
    BUTTONS = auto()
    CAMERA = auto()
    APPLICATION = auto()


Sender = Source | int  # a number is a seat, which acts for that player alone


class Level(StrEnum):
    """How well a computer rival plays."""

    GENTLE = auto()
    CLEVER = auto()
    EXPERT = auto()


class Seat(Struct, frozen=True):
    """A player's pawn and name."""

    pawn: str  # as named in the calibration
    name: str = ""  # of the person, kept while a rival stands in
    rival: Level | None = None
    young: bool = False  # a young player is asked by name, with no clock, about whatever is aimed at them
    head_start: bool = False  # dealt a second card

    @property
    def is_young(self) -> bool:
        """Say whether a young person sits here, with no rival standing in."""
        return self.young and not self.rival


class NewGame(Struct, frozen=True, tag=True):
    """Deal a game. Only the application may give a `seed`, which would tell every card and roll."""

    seats: tuple[Seat, ...]
    seed: int | None = None
    variants: Variants = PLAIN


class Reseat(Struct, frozen=True, tag=True):
    """Hand a seat, with its pawn and cards, to a rival, or with None to a person."""

    seat: int
    rival: Level | None
    name: str = ""
    young: bool | None = None  # None leaves it as it is


class Aim(Struct, frozen=True, tag=True):
    """A rival names the marble that a person is to roll for it, and its lane."""

    lane: Lane


class Press(Struct, frozen=True, tag=True):
    """A button of the box, or its twin on the screen or the keyboard, goes down."""

    button: Button


class Release(Struct, frozen=True, tag=True):
    """A button comes up."""

    button: Button


class Confirm(Struct, frozen=True, tag=True):
    """OK. The view's `ok` says what that would do."""


class Decline(Struct, frozen=True, tag=True):
    """No, to the question on the screen."""


class Undo(Struct, frozen=True, tag=True):
    """Take back the latest action."""


class GoBack(Struct, frozen=True, tag=True):
    """Ask the table whether to go back to when only this number of `actions` had been done."""

    actions: int


class Redo(Struct, frozen=True, tag=True):
    """Bring back the action that was last undone."""


class ShowCards(Struct, frozen=True, tag=True):
    """Show a player's cards on the table's screen: until put away, or while their button is `held`."""

    seat: int
    held: bool = False


class CoverCards(Struct, frozen=True, tag=True):
    """Hide those cards, and keep any countdown stopped while their owner thinks."""

    seat: int


class Wait(Struct, frozen=True, tag=True):
    """Stop the clock while a player thinks, as their button does, but show no card."""

    seat: int


class SawCards(Struct, frozen=True, tag=True):
    """A player's own screen has just shown them a new card, which an undo cannot make them forget."""

    seat: int


class PutCardsAway(Struct, frozen=True, tag=True):
    """Hide those cards, or end that player's `Wait`, and let play go on."""

    seat: int


class GoOn(Struct, frozen=True, tag=True):
    """This player wants to play no card now. A wait ends early once all whom it is for have said so."""

    seat: int


class Answer(Struct, frozen=True, tag=True):
    """Play a Cancel, Reroll, Talisman or Fake Jewel on this very step, which may already have acted."""

    play: Play
    to: Step
    turn: int


class Condition(StrEnum):
    """When an armed card plays itself."""

    IN_REACH = auto()  # of an opponent's marble
    JEWEL_IN_REACH = auto()  # the same, while holding the jewel
    AIMED_AT_ME = auto()
    ROBBED = auto()
    MY_FIREBALL = auto()  # one's own roll moves no pawn
    COULD_ROB_ME = auto()
    COULD_WIN = auto()


class Arm(Struct, frozen=True, tag=True):
    """Let a card play itself, once, `when` its moment comes. None disarms it."""

    seat: int
    card: Card
    when: Condition | None


class MarkHit(Struct, frozen=True, tag=True):
    """Say whether the fireball hit one pawn. It can be said until the next roll."""

    seat: int
    hit: bool


class BoardIsRight(Struct, frozen=True, tag=True):
    """Correct the game to match the pieces, wherever the camera sees them differ."""


class Claim(Struct, frozen=True, tag=True):
    """Ask the table to allow a late card, as if played when this number of `actions` had been done."""

    play: Play
    actions: int


class Pause(Struct, frozen=True, tag=True):
    """Stop play while another screen hides the game, or start it again."""

    paused: bool


class AskForCode(Struct, frozen=True, tag=True):
    """Ask permission for a change outside the game. It is accepted once the adult's lock allows it."""

    setting: str | None = None  # its key in the settings file, if it is a setting that is to change


class EnterCode(Struct, frozen=True, tag=True):
    """Try the adult's code. A wrong one drops the request that was waiting for it."""

    code: str


TurnCommand = Roll | Declare | StandUp | Move | Overrule
CardCommand = Play | Answer | TradeToken | Claim
ViewingCommand = ShowCards | CoverCards | Wait | SawCards | PutCardsAway
GameCommand = (
    TurnCommand
    | CardCommand
    | ViewingCommand
    | Correction
    | Confirm
    | Decline
    | Undo
    | GoBack
    | GoOn
    | Arm
    | Redo
    | MarkHit
    | BoardIsRight
    | Aim
    | Reseat
)
Command = GameCommand | NewGame | Press | Release | Pause | AskForCode | EnterCode


class TakeBack(Struct, frozen=True):
    """Undo what OK has just done, because the press was half of "shut down".

    Nobody can send it. The referee reads it from the buttons.
    """

    actions: int


class DisclosureKind(StrEnum):
    """A way in which cards could be seen by someone other than their owner."""

    HANDS_OPENED = auto()
    HANDS_CLOSED = auto()
    SEAT_TAKEN = auto()  # by a person, from a rival
    HAND_SHOWN = auto()  # on the table's screen, though its owner has a phone


class Disclosure(Struct, frozen=True):
    """An occasion on which cards could be seen by another player. The whole table is told of it."""

    kind: DisclosureKind
    seat: int | None
    actions: int  # how many stood at the time


class Resume(Struct, frozen=True):
    """A game to go on with. The referee has it stored after each change, and is sent it at start-up."""

    seats: tuple[Seat, ...]
    history: History
    hit: frozenset[int] = frozenset()  # marked so far, if a fireball was being judged
    armed: tuple[Arm, ...] = ()
    disclosures: tuple[Disclosure, ...] = ()


class ChangeGame(Struct, frozen=True):
    """The owner's files have changed. The board enters the game under way; the rest waits for the next."""

    game: Game


# From the camera and the application. They hold pictures or a whole board, and never come as JSON.
Notice = Sighting | Flight | Resume | ChangeGame | Options  # a flight alone is one from the table test


class Reason(StrEnum):
    """Why the referee refuses a command before the rules are asked."""

    NO_GAME = auto()
    NOT_YOURS = auto()
    NOT_NOW = auto()
    STALE = auto()
    PAUSED = auto()
    LOCKED = auto()
    ANSWER_FIRST = auto()
    LOOKING_AT_CARDS = auto()
    TOO_LATE = auto()
    NO_REAL_DIE = auto()
    RIVAL_IS_CHOOSING = auto()
    A_RIVALS_CARDS = auto()
    FAILED = auto()


class Accepted(Struct, frozen=True, tag=True):
    """The command was taken, and its result is saved and shown. An act that came too soon is being held."""


class Refused(Struct, frozen=True, tag=True):
    """The command changed nothing in the game."""

    reason: Reason | Rule

    @property
    def message(self) -> Message:
        return say(f"{'rule' if isinstance(self.reason, Rule) else 'refused'}.{self.reason}")


Reply = Accepted | Refused
