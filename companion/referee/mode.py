"""What the referee is waiting for. The prompt, the lights and the commands allowed all follow from it.

A mode that has an `under` interrupts that other one, which comes back afterwards.
"""

from msgspec import Struct

from companion.referee.commands import Claim
from companion.referee.options import UNTIL_OK
from companion.referee.table.fireball_hits import Verdict
from companion.referee.table.move_detection import Progress
from companion.referee.table.phase import RestoreCause
from companion.referee.undo import UndoQuestion
from companion.rules.board import Lane
from companion.rules.routes import Route
from companion.rules.steps import Step, Tidy


class AwaitingRoll(Struct, frozen=True):
    """The referee waits for `seat` to roll the die."""

    seat: int


class AwaitingWay(Struct, frozen=True):
    """The referee waits for `seat` to choose how to leave a cave."""

    seat: int


class AwaitingStandUp(Struct, frozen=True):
    """The referee waits for `seat` to stand a pawn up, which may be a rival's."""

    seat: int


class BetweenTurns(Struct, frozen=True):
    """The next turn waits for the others' cards. If Roll has been pressed, the die tumbles meanwhile."""

    until: float
    then: AwaitingRoll | AwaitingWay | AwaitingStandUp


class AwaitingMove(Struct, frozen=True):
    """The referee waits for `seat` to move a pawn: another's, for a Move Back or for a rival."""

    seat: int
    routes: tuple[Route, ...]
    progress: Progress | None  # as the camera sees it
    asking: bool  # only the players can now say where it went
    guess: str | None  # the end that OK stands for
    until: float | None  # the move has been made, or may win, and a card can still stop it
    chosen_by: int | None = None  # the rival that has picked the only route


class Countdown(Struct, frozen=True):
    """A step waits for a card to answer it. There is no clock while one player is being `asked`."""

    until: float
    step: Step
    asked: int | None = None


class AwaitingMarble(Struct, frozen=True):
    """The referee waits for `seat` to roll a marble, along the `lane` if a rival has chosen one."""

    seat: int
    lane: Lane | None = None


class AwaitingVerdict(Struct, frozen=True):
    """The referee asks who was hit. A sure verdict only waits here if the settings ask for a pause."""

    seat: int
    verdict: Verdict
    until: float | None


class AwaitingTidy(Struct, frozen=True):
    """The referee waits for pieces to be carried to where the rules have just sent them."""

    seat: int
    step: Tidy


class GameOver(Struct, frozen=True):
    """The game is won, and the referee waits for nothing."""

    winner: int


class AwaitingRival(Struct, frozen=True):
    """A computer rival is making the choice that a person would make in the mode `under`."""

    seat: int
    under: "Mode"


class AwaitingPieces(Struct, frozen=True):
    """The referee waits for the table to match the game. With no `cause`, a pawn was seen misplaced."""

    cause: RestoreCause | None
    under: "Mode"


class ViewingCards(Struct, frozen=True):
    """A player is looking at their cards on the table's screen, or has asked for a moment."""

    seat: int
    shown: bool
    interrupts: bool  # somebody other than the active player is looking, or waiting to
    under: "Mode"
    queue: tuple[int, ...]  # that player, and those who have asked since
    until: float | None  # when play goes on without them, if their cards are covered


class AwaitingAnswer(Struct, frozen=True):
    """The whole table is asked to say yes or no to a late card or an undo. The clock is stopped."""

    question: Claim | UndoQuestion


class Paused(Struct, frozen=True):
    """Another screen hides the game, or the adult's code is being asked for. The clock is stopped."""

    under: "Mode"


Mode = (
    AwaitingRoll
    | AwaitingWay
    | AwaitingStandUp
    | BetweenTurns
    | AwaitingMove
    | Countdown
    | AwaitingMarble
    | AwaitingVerdict
    | AwaitingTidy
    | GameOver
    | AwaitingRival
    | AwaitingPieces
    | ViewingCards
    | AwaitingAnswer
    | Paused
)
CLOCK_STOPPED = ViewingCards, AwaitingAnswer, Paused


def on_the_board(mode: Mode) -> Mode:
    """Return what the pieces are waiting for, whoever has paused or is looking at cards."""
    return on_the_board(mode.under) if isinstance(mode, Paused | ViewingCards) else mode


def is_stopped(mode: Mode) -> bool:
    """Say whether the clock and the camera are ignored. A player who only thinks may still move."""
    if isinstance(mode, ViewingCards) and not (mode.shown or mode.interrupts):
        return wait_in(mode.under) is not None
    return isinstance(mode, CLOCK_STOPPED)


def rival_in(mode: Mode) -> AwaitingRival | None:
    """Return the mode of the rival that is choosing, under whatever interrupts it."""
    inner = on_the_board(mode)
    inner = inner.under if isinstance(inner, AwaitingPieces) else inner
    return inner if isinstance(inner, AwaitingRival) else None


def viewing_in(mode: Mode) -> ViewingCards | None:
    """Return the look at cards that is under way, even behind a pause."""
    inner = mode.under if isinstance(mode, Paused) else mode
    return inner if isinstance(inner, ViewingCards) else None


def wait_in(mode: Mode) -> float | None:
    """Return when the visible wait for cards will end, which is infinite if only OK can end it."""
    if isinstance(mode, AwaitingPieces | AwaitingRival):
        return wait_in(mode.under)
    return mode.until if isinstance(mode, BetweenTurns | AwaitingMove | Countdown | AwaitingVerdict) else None


def countdown_in(mode: Mode) -> float | None:
    """Return the end of the wait that is shown counting down. A tumbling die is its own sign."""
    if isinstance(mode, ViewingCards):
        return mode.until
    if isinstance(mode, AwaitingPieces | AwaitingRival):
        return countdown_in(mode.under)
    return None if isinstance(mode, BetweenTurns) or wait_in(mode) == UNTIL_OK else wait_in(mode) or None


def actor_in(mode: Mode) -> int | None:
    """Return the one seat that has something to do, or None if it is for the whole table or for nobody."""
    match mode:
        case (
            AwaitingRoll(seat)
            | AwaitingWay(seat)
            | AwaitingStandUp(seat)
            | AwaitingMove(seat)
            | AwaitingMarble(seat)
            | AwaitingTidy(seat)
            | AwaitingRival(seat)
            | AwaitingVerdict(seat, Verdict(sure=False))
        ):
            return seat
        case BetweenTurns(then=then):
            return then.seat
        case Countdown(asked=asked):
            return asked
    return None
