"""What the referee says in each mode, and the buttons that it offers."""

from msgspec.structs import replace

from companion.referee.commands import Claim, Decline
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
)
from companion.referee.options import UNTIL_OK
from companion.referee.permissions import can_confirm
from companion.referee.snapshot import Snapshot
from companion.referee.table.move_detection import MoveStage, Progress
from companion.referee.table.phase import RestoreCause
from companion.referee.undo import UndoQuestion, stop_before
from companion.referee.views.answer_prompts import countdown, go_on_choices, how_to_answer
from companion.referee.views.event_lines import told
from companion.referee.views.fireball_prompts import (
    BOARD_IS_RIGHT,
    put_the_pieces_back,
    roll_a_marble,
    who_was_hit,
)
from companion.referee.views.move_ends import ends_of
from companion.referee.views.prompt import Prompt
from companion.referee.views.restore_instructions import (
    marble_instruction,
    pawn_instructions,
)
from companion.referee.views.rival_prompts import marble_for_a_rival, move_for_a_rival, rival_choosing
from companion.referee.views.table_view import Choice
from companion.rules.actions import Declare, Move, Overrule, Roll, TradeToken
from companion.rules.board import Lane
from companion.rules.game import Game
from companion.rules.refusals import Rule
from companion.rules.situation import count_of, mover, walk_due, way_of_roll
from companion.rules.state import State
from companion.rules.steps import (
    FACES,
    Advance,
    Opening,
    Retreat,
    RollDue,
    Rolled,
    Theft,
    Way,
)
from companion.text import Message, say
from companion.vision.sighting import CameraState

FORGOTTEN_ACTIONS = 24  # About three rounds. More reminds a young player of their cards less often
ROLLS = tuple(Choice(say("button.face", pips=pips), Roll(pips)) for pips in FACES)
WAYS = tuple(Choice(say(f"button.by_{way}"), Declare(way)) for way in Way)


def prompt_for(mode: Mode, snapshot: Snapshot) -> Prompt:  # noqa: C901  (one case for each mode)
    """Return what the referee says in this mode."""
    match mode:
        case Paused(under):
            return prompt_for(under, snapshot)
        case AwaitingAnswer(question):
            return _question(question, snapshot)
        case ViewingCards():
            return _viewing(mode, snapshot)
        case AwaitingPieces(cause):
            return _pieces(cause, snapshot)
        case AwaitingRival():
            return rival_choosing(mode, snapshot)
        case AwaitingRoll(seat) if snapshot.options.real_die:
            prompt = _roll(seat, snapshot)
            return replace(prompt, details=(*prompt.details, say("detail.tap_face")), choices=ROLLS)
        case AwaitingRoll(seat):
            return _roll(seat, snapshot)
        case BetweenTurns(until, then):
            prompt = prompt_for(then, snapshot)
            if snapshot.is_tumbling:
                prompt = replace(prompt, details=(say("detail.tumbling"),), choices=())
            return replace(prompt, choices=prompt.choices or go_on_choices(snapshot) * (until == UNTIL_OK))
        case AwaitingWay(seat):
            return Prompt(seat, say("prompt.declare", who=seat), choices=WAYS)
        case AwaitingStandUp(seat):
            key = "prompt.stand_up" if seat == snapshot.state.active else "prompt.stand_up_for"
            return Prompt(seat, say(key, who=seat, other=snapshot.state.active))
        case AwaitingMove():
            return _move(mode, snapshot)
        case Countdown():
            return countdown(mode, snapshot)
        case AwaitingMarble(seat, Lane() as lane):
            return marble_for_a_rival(seat, lane, snapshot.state)
        case AwaitingMarble(seat):
            return roll_a_marble(seat, snapshot)
        case AwaitingVerdict():
            return who_was_hit(mode, snapshot.state)
        case AwaitingTidy(step=step):
            return put_the_pieces_back(step, snapshot)
        case GameOver(winner):
            team = snapshot.state.team_of(winner)
            return Prompt(
                winner,
                say("prompt.winners", who=team[0], other=team[1])
                if team[1:]
                else say("prompt.winner", who=winner),
            )


def ok_label(mode: Mode, snapshot: Snapshot) -> Message | None:
    """Return the words on the OK button, or None if it would do nothing."""
    findings = snapshot.findings
    match mode:
        case Paused(under):
            return ok_label(under, snapshot)
        case AwaitingAnswer() | AwaitingMove(asking=True, guess=str()):
            return say("button.yes")
        case ViewingCards(shown=shown):
            return say("button.put_away" if shown else "button.go_on")
        case AwaitingPieces() if findings.misplaced or findings.empty_perches:
            return say("button.skip")
        case Countdown(step=Theft()):
            return say("button.let_go")
        case Countdown(asked=int()):
            return say("button.no_card")
        case AwaitingMarble():
            return say("button.rolled")
    return say("button.ok") if can_confirm(mode) else None


def trade_choice(game: Game, state: State, seat: int) -> tuple[Choice, ...]:
    """Return the button that trades this player's token, if they may."""
    return () if game.refusal(state, TradeToken(seat)) else (Choice(say("button.trade"), TradeToken(seat)),)


def _question(question: Claim | UndoQuestion, snapshot: Snapshot) -> Prompt:
    no = (Choice(say("button.no"), Decline()),)
    if isinstance(question, Claim):
        line = say("prompt.claim", who=question.play.seat, card=question.play.card)
        return Prompt(None, line, (say("detail.claim"),), no)
    history = snapshot.history
    first = told(*history.entries[question.actions : question.actions + 2])
    is_one = question.actions == stop_before(history, len(history))
    warning = (say(f"undo_warning.{question.warning}"),) if question.warning else ()
    return Prompt(None, say("prompt.undo" if is_one else "prompt.go_back"), (first, *warning), no)


def _viewing(mode: ViewingCards, snapshot: Snapshot) -> Prompt:
    """Say who is being waited for. A player who looks at their cards on their own turn keeps its prompt."""
    seat, prompt = mode.seat, prompt_for(mode.under, snapshot)
    if seat != prompt.seat or mode.queue[1:]:
        line = say("prompt.viewing_cards" if mode.shown else "prompt.thinking", who=seat)
        may_roll = isinstance(mode.under, AwaitingRoll | BetweenTurns)
        details: tuple[Message, ...] = (
            (say("detail.others_wait"),) if may_roll and not mode.shown else (prompt.line,)
        )
        if isinstance(mode.under, AwaitingMove):
            details += _how_to_move(mode.under, snapshot)
        prompt = Prompt(seat, line, details, shots=prompt.shots)
    return replace(prompt, choices=trade_choice(snapshot.game, snapshot.state, seat) if mode.shown else ())


def _pieces(cause: RestoreCause | None, snapshot: Snapshot) -> Prompt:
    details, undone = pawn_instructions(snapshot), snapshot.undone
    choices = (BOARD_IS_RIGHT,) * bool(details)
    match cause:
        case RestoreCause.UNDO:
            line = say("prompt.undone", what=told(*undone)) if undone else say("prompt.resume")
            return Prompt(None, line, details or (say("detail.undone"),), choices)
        case RestoreCause.RESUME:
            details += (marble_instruction(snapshot),) * bool(snapshot.findings.empty_perches)
            return Prompt(None, say("prompt.resume"), details or (say("detail.undone"),), choices)
        case RestoreCause.ACCIDENT:
            return Prompt(None, say("prompt.accident"), (*details, marble_instruction(snapshot)), choices)
    return Prompt(None, say("prompt.misplaced"), details, choices)


def _roll(who: int, snapshot: Snapshot) -> Prompt:
    state = snapshot.state
    if isinstance(state.step, Opening):
        return Prompt(who, say("prompt.opening", who=who))
    if way_of_roll(snapshot.game.board, state) is Way.CAVE:
        return Prompt(who, say("prompt.roll_cave", who=who))
    if isinstance(state.step, RollDue) and state.step.first:
        return Prompt(who, say("prompt.roll_second", who=who))
    left = state.players[who].extra_turns
    owed = (say("detail.turns_left", count=left),) * bool(left)
    key = "prompt.roll_both" if state.variants.two_dice and not snapshot.options.real_die else "prompt.roll"
    details = (say("detail.double"),) * state.double + owed + how_to_answer(snapshot)
    if (
        snapshot.camera_state is CameraState.OFF
        and (verdict := snapshot.standing_verdict)
        and not verdict.hit
    ):
        details += (marble_instruction(snapshot),)
    return Prompt(who, say(key, who=who), details + _remember_your_cards(who, snapshot))


def _remember_your_cards(seat: int, snapshot: Snapshot) -> tuple[Message, ...]:
    """Nudge a young player whose hand is out of sight, and has been for a while. It tells of no card."""
    options, actions = snapshot.options, len(snapshot.history)
    is_out_of_sight = not (options.open_hands or seat in options.phones)
    is_forgotten = seat not in snapshot.looked or actions - snapshot.looked[seat] > FORGOTTEN_ACTIONS
    holds_one = snapshot.state.players[seat].may_hold_a_card
    is_due = snapshot.seats[seat].is_young and holds_one and is_out_of_sight and is_forgotten
    return (say("detail.look_at_cards", how=options.how_to_play),) * is_due


def _move(mode: AwaitingMove, snapshot: Snapshot) -> Prompt:
    pawn, progress = mover(snapshot.state), mode.progress
    if mode.chosen_by is not None:
        return move_for_a_rival(mode, mode.chosen_by, snapshot)
    if mode.asking and mode.guess:
        marker = ends_of(snapshot.game, snapshot.state, mode.routes)[mode.guess].marker
        prompt = Prompt(pawn, say("prompt.is_it", who=pawn, marker=marker), (say("detail.if_not"),))
    elif mode.asking:
        prompt = Prompt(pawn, say("prompt.where", who=pawn), (say("detail.tap_where"),))
    elif progress and progress.stage is MoveStage.MIDWAY and not snapshot.objection:
        prompt = Prompt(pawn, say("prompt.more", who=pawn, count=progress.steps_left))
    else:
        prompt = _move_due(mode, snapshot.state, snapshot.options.how_to_play)
    details = (*_occupied(mode, snapshot), *prompt.details, *_how_to_move(mode, snapshot))
    if not (mode.asking or snapshot.objection):
        details += how_to_answer(snapshot)
    return replace(prompt, details=details, choices=_ways_out(mode, snapshot))


def _occupied(mode: AwaitingMove, snapshot: Snapshot) -> tuple[Message, ...]:
    """Return the line that explains why a path is longer than the count, if one is."""
    walk = walk_due(snapshot.game.board, snapshot.state)
    hops = walk and any(route.end in route.path[walk.count :] for route in mode.routes)
    return (say("detail.occupied"),) if hops and not snapshot.objection else ()


def _move_due(mode: AwaitingMove, state: State, how: str) -> Prompt:
    who, step = mode.seat, state.step
    match step:
        case Retreat(other, count):
            return Prompt(who, say("prompt.move_back", who=who, other=other, count=count))
        case Advance(count):
            return Prompt(who, say("prompt.move", who=who, count=count))
        case Rolled(Way.TRAIL):
            line = say("prompt.move", who=who, count=count_of(state, step))
            return Prompt(who, line, (say("detail.reroll", how=how),) * bool(mode.until))
    assert isinstance(step, Rolled)
    return Prompt(who, say("prompt.go_to", who=who, number=step.pips))


def _how_to_move(mode: AwaitingMove, snapshot: Snapshot) -> tuple[Message, ...]:
    if mode.asking or snapshot.objection:
        return ()
    if snapshot.camera_state in (CameraState.OFF, CameraState.LOST):
        return (say("detail.tap_end"),)
    match mode.progress:
        case Progress(MoveStage.UNSURE):
            return (say("detail.unseen", who=mover(snapshot.state)),)
        case Progress(MoveStage.FALLEN):
            return (say("detail.fallen", who=mover(snapshot.state)),)
    return ()


def _ways_out(mode: AwaitingMove, snapshot: Snapshot) -> tuple[Choice, ...]:
    """Return the choices that the table is offered after a move has been refused."""
    objection = snapshot.objection
    if not (objection and objection.place):
        return ()
    if objection.rule is Rule.WHICH_PATH:
        routes = [route for route in mode.routes if route.end == objection.place]
        return tuple(
            Choice(say("button.path", gains=route.gains), Move(route.end, route.gains)) for route in routes
        )
    overrule = Overrule(objection.place)
    return () if snapshot.game.refusal(snapshot.state, overrule) else (Choice(say("button.allow"), overrule),)
