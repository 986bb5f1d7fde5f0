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
    """A roll of the die."""

    seat: int


class AwaitingWay(Struct, frozen=True):
    """The choice of how to leave a cave."""

    seat: int


class AwaitingStandUp(Struct, frozen=True):
    """A lying pawn to be stood up by `seat`, which may be doing it for a rival."""

    seat: int


class BetweenTurns(Struct, frozen=True):
    """The others to have had their moment. The die tumbles meanwhile, if Roll has been pressed."""

    until: float
    then: AwaitingRoll | AwaitingWay | AwaitingStandUp


class AwaitingMove(Struct, frozen=True):
    """A pawn to be moved by `seat`. With a Move Back, or for a rival, the pawn is another player's."""

    seat: int
    routes: tuple[Route, ...]
    progress: Progress | None  # as the camera sees it
    asking: bool  # only the players can now say where it went
    guess: str | None  # the end that OK stands for
    until: float | None  # the move has been made, or may win, and a card can still stop it
    chosen_by: int | None = None  # the rival that has picked the only route


class Countdown(Struct, frozen=True):
    """A card that may answer a step, before it acts by itself. There is no clock while someone is `asked`."""

    until: float
    step: Step
    asked: int | None = None


class AwaitingMarble(Struct, frozen=True):
    """A fireball to be rolled, by `seat` for a rival if that has named a `lane`."""

    seat: int
    lane: Lane | None = None


class AwaitingVerdict(Struct, frozen=True):
    """The players' word on who was hit. A sure verdict only waits if the settings ask for a pause."""

    seat: int
    verdict: Verdict
    until: float | None


class AwaitingTidy(Struct, frozen=True):
    """Pieces to be carried to where the rules have just sent them. It is for `seat` to say so."""

    seat: int
    step: Tidy


class GameOver(Struct, frozen=True):
    """Nothing: the game is won."""

    winner: int


class AwaitingRival(Struct, frozen=True):
    """A computer rival to make the choice that a person would make in the mode `under`."""

    seat: int
    under: "Mode"


class AwaitingPieces(Struct, frozen=True):
    """The table to match the game again. With no `cause`, the camera has found a pawn misplaced."""

    cause: RestoreCause | None
    under: "Mode"


class ViewingCards(Struct, frozen=True):
    """A player to finish with their cards on the table's screen, or to finish thinking. The clock stops."""

    seat: int
    shown: bool
    interrupts: bool  # somebody other than the active player is looking, or waiting to
    under: "Mode"
    queue: tuple[int, ...]  # that player, and those who have asked since
    until: float | None  # when play goes on without them, if their cards are covered


class AwaitingAnswer(Struct, frozen=True):
    """The whole table's yes or no to a late card or an undo. The clock is stopped."""

    question: Claim | UndoQuestion


class Paused(Struct, frozen=True):
    """The game's screen to come back, or the adult's code. The clock is stopped."""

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
    """What the pieces are waiting for, whoever has paused or is looking at cards."""
    return on_the_board(mode.under) if isinstance(mode, Paused | ViewingCards) else mode


def is_stopped(mode: Mode) -> bool:
    """Say whether the clock and the camera are ignored. A player who only thinks may still move."""
    if isinstance(mode, ViewingCards) and not (mode.shown or mode.interrupts):
        return wait_in(mode.under) is not None
    return isinstance(mode, CLOCK_STOPPED)


def rival_in(mode: Mode) -> AwaitingRival | None:
    inner = on_the_board(mode)
    inner = inner.under if isinstance(inner, AwaitingPieces) else inner
    return inner if isinstance(inner, AwaitingRival) else None


def viewing_in(mode: Mode) -> ViewingCards | None:
    inner = mode.under if isinstance(mode, Paused) else mode
    return inner if isinstance(inner, ViewingCards) else None


def wait_in(mode: Mode) -> float | None:
    """When the wait for cards that is now running will end. It is infinite if only OK ends it."""
    if isinstance(mode, AwaitingPieces | AwaitingRival):
        return wait_in(mode.under)
    return mode.until if isinstance(mode, BetweenTurns | AwaitingMove | Countdown | AwaitingVerdict) else None


def countdown_in(mode: Mode) -> float | None:
    """The same, for the waits that are shown counting down."""
    if isinstance(mode, ViewingCards):
        return mode.until
    if isinstance(mode, AwaitingPieces | AwaitingRival):
        return countdown_in(mode.under)
    return None if isinstance(mode, BetweenTurns) or wait_in(mode) == UNTIL_OK else wait_in(mode) or None


def actor_in(mode: Mode) -> int | None:
    """The one seat that has something to do. None if it is for the whole table, or for nobody."""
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
