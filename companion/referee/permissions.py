"""Who may send which command, and in which mode. The rules of the game are asked afterwards."""

from collections.abc import Sequence

from companion.referee.commands import (
    Aim,
    Answer,
    Arm,
    BoardIsRight,
    CardCommand,
    ChangeGame,
    Claim,
    Command,
    Confirm,
    Decline,
    GameCommand,
    GoBack,
    GoOn,
    MarkHit,
    NewGame,
    Notice,
    Press,
    PutCardsAway,
    Reason,
    Release,
    Reseat,
    Resume,
    SawCards,
    Seat,
    Sender,
    ShowCards,
    Source,
    TurnCommand,
    ViewingCommand,
    Wait,
)
from companion.referee.mode import (
    AwaitingAnswer,
    AwaitingMarble,
    AwaitingMove,
    AwaitingPieces,
    AwaitingRival,
    AwaitingRoll,
    AwaitingStandUp,
    AwaitingTidy,
    AwaitingVerdict,
    AwaitingWay,
    BetweenTurns,
    Countdown,
    GameOver,
    Mode,
    Paused,
    ViewingCards,
    actor_in,
    on_the_board,
    rival_in,
    wait_in,
)
from companion.referee.options import UNTIL_OK, Options
from companion.rules.actions import Correction, Declare, Move, Play, Roll, StandUp, TradeToken
from companion.rules.refusals import Rule
from companion.vision.marbles.flight import Flight
from companion.vision.sighting import Sighting


def may_send(sender: Sender, command: Command | Notice) -> bool:
    """Say whether this sender may ever send this command, whatever the state of the game."""
    match sender, command:
        case Source.SCREEN, NewGame(seed=seed):
            return seed is None
        case Source.SCREEN, _:
            return isinstance(command, Command)
        case Source.BUTTONS, _:
            return isinstance(command, Press | Release)
        case Source.CAMERA, _:
            return isinstance(command, Sighting | Flight)
        case Source.APPLICATION, _:
            return isinstance(command, NewGame | Resume | ChangeGame | Options)
        case int(), Play(seat) | Answer(Play(seat)) | TradeToken(seat) | Claim(Play(seat)) | Arm(seat):
            return seat == sender
        case int(), Wait(seat) | SawCards(seat) | PutCardsAway(seat) | GoOn(seat):
            return seat == sender
    return isinstance(sender, int) and isinstance(
        command, Roll | Declare | StandUp | Move | Aim | Confirm | Decline | MarkHit
    )


def needs_revision(command: Command) -> bool:
    """Say whether the command was chosen on one view, and so means nothing once play has moved on."""
    return isinstance(command, GameCommand) and not isinstance(command, ViewingCommand | Answer | Arm)


def refusal_in(mode: Mode, options: Options, sender: Sender, command: GameCommand) -> Reason | Rule | None:
    """Return the reason why this mode does not allow the command from this sender, if there is one."""
    if isinstance(command, Roll) and command.pips is not None and not options.real_die:
        return Reason.NO_REAL_DIE
    rival = rival_in(mode)
    if rival and (isinstance(command, TurnCommand | Aim) or _lets_the_jewel_go(mode, command)):
        return _for_a_rival(mode, command) if sender == rival.seat else Reason.RIVAL_IS_CHOOSING
    reason = _for_anyone(mode, command)
    return reason or (_for_a_seat(mode, sender, command) if isinstance(sender, int) else None)


def touches_a_rivals_cards(seats: Sequence[Seat], sender: Sender, command: GameCommand) -> bool:
    """Say whether the command would show or play a rival's cards for someone else."""
    match command:
        case Play(seat) | TradeToken(seat) | Claim(Play(seat)) | ShowCards(seat):
            pass
        case Answer(Play(seat)) | Arm(seat) | GoOn(seat):
            pass
        case _:
            return False
    return sender != seat and seat in range(len(seats)) and seats[seat].rival is not None


def can_confirm(mode: Mode) -> bool:
    """Say whether OK does anything. It never cuts short a countdown, which is for other people's cards."""
    if _lets_the_jewel_go(mode, Confirm()):
        return False
    if isinstance(mode, AwaitingMove) and mode.guess:
        return True
    waiting_for_ok = AwaitingStandUp | AwaitingMarble | AwaitingVerdict | AwaitingTidy | AwaitingPieces
    return isinstance(mode, waiting_for_ok | ViewingCards | AwaitingAnswer) or wait_in(mode) == UNTIL_OK


def _lets_the_jewel_go(mode: Mode, command: GameCommand) -> bool:
    """Say whether the command is the OK by which a robbed rival gives up the jewel."""
    return (
        isinstance(command, Confirm) and isinstance(mode, AwaitingRival) and isinstance(mode.under, Countdown)
    )


def _for_a_rival(mode: Mode, command: GameCommand) -> Reason | None:
    answers = {
        AwaitingRoll: Roll,
        AwaitingWay: Declare,
        AwaitingMove: Move,
        AwaitingMarble: Aim,
        Countdown: Confirm,
    }
    is_due = isinstance(mode, AwaitingRival) and answers.get(type(mode.under)) is type(command)
    names_its_roll = isinstance(command, Roll) and command.pips is not None
    return None if is_due and not names_its_roll else Reason.NOT_NOW


def _for_anyone(mode: Mode, command: GameCommand) -> Reason | Rule | None:
    board = on_the_board(mode)
    if isinstance(mode, Paused) and not isinstance(
        command, Correction | Reseat | GoBack | Arm | ViewingCommand
    ):
        return Reason.PAUSED
    if isinstance(board, AwaitingAnswer) and isinstance(
        command, TurnCommand | CardCommand | ShowCards | Wait | GoOn | MarkHit
    ):
        return Reason.ANSWER_FIRST
    if isinstance(command, TurnCommand):
        return _for_a_turn(mode, command)
    suits = {
        Confirm: can_confirm(mode),
        Aim: False,
        Wait: not isinstance(mode, Paused) and not isinstance(board, GameOver),
        Decline: isinstance(board, AwaitingAnswer),
        Arm: not isinstance(board, GameOver),
        BoardIsRight: isinstance(board, AwaitingPieces | AwaitingTidy),
    }
    return None if suits.get(type(command), True) else Reason.NOT_NOW


def _for_a_turn(mode: Mode, command: TurnCommand) -> Reason | Rule | None:
    match mode, command:
        case ViewingCards(under=AwaitingRoll() | BetweenTurns()), Roll():
            return None  # the die tumbles until the others have finished
        case ViewingCards(interrupts=True), _:
            return Reason.LOOKING_AT_CARDS
        case ViewingCards(under=under), _:
            return _for_a_turn(under, command)
        case GameOver(), _:
            return Reason.NOT_NOW
        # Roll is left to the match: after an undo it means "the pieces are back".
        case AwaitingPieces(), _ if not isinstance(command, Roll):
            return Rule.PIECES_FIRST
    return None


def _for_a_seat(mode: Mode, seat: int, command: GameCommand) -> Reason | Rule | None:
    """Cards are for any seat, as is an OK that the whole table is asked for. All else is for one seat."""
    board = on_the_board(mode)
    match command, board:
        case Confirm(), _ if isinstance(mode, ViewingCards):
            is_allowed = False  # each player puts their own cards away
        case Confirm(), AwaitingAnswer(Claim(play)):
            is_allowed = play.seat != seat
        case Confirm() | Decline(), AwaitingAnswer() | AwaitingPieces() | AwaitingTidy():
            is_allowed = True
        case Confirm(), _ if wait_in(board) == UNTIL_OK:
            is_allowed = not isinstance(board, Countdown) or board.asked in (None, seat)
        case MarkHit(other), AwaitingVerdict(verdict=verdict):  # the camera is only corrected at the table
            is_allowed = actor_in(board) == seat and other in (verdict.doubtful or [other])
        case MarkHit(), _:
            is_allowed = False
        case _ if isinstance(command, CardCommand | ViewingCommand | Arm | GoOn):
            is_allowed = True
        case _, AwaitingPieces():
            return Rule.PIECES_FIRST
        case _:
            is_allowed = actor_in(board) == seat
    return None if is_allowed else Reason.NOT_YOURS
