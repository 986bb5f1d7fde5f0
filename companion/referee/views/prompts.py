"""What the referee says in each mode, and the buttons that it offers."""

from msgspec.structs import replace

from companion.referee.commands import BoardIsRight, Claim, Decline, MarkHit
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
from companion.referee.permissions import can_confirm
from companion.referee.snapshot import Snapshot
from companion.referee.table.move_detection import MoveStage, Progress
from companion.referee.table.phase import RestoreCause
from companion.referee.undo import UndoWarning
from companion.referee.views.event_log import told
from companion.referee.views.move_ends import ends_of, marker_of
from companion.referee.views.prompt import Prompt, cave_theft
from companion.referee.views.restore_instructions import (
    jewel_instruction,
    marble_instruction,
    pawn_instructions,
)
from companion.referee.views.rival_prompts import marble_for_a_rival, move_for_a_rival, rival_choosing
from companion.referee.views.shots import shots_for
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
    CardPending,
    FireballDue,
    Opening,
    Retreat,
    RollDue,
    Rolled,
    Step,
    Theft,
    Tidy,
    Way,
)
from companion.text import Message, say
from companion.vision.sighting import CameraState

BOARD_IS_RIGHT = Choice(say("button.board_is_right"), BoardIsRight())
ROLLS = tuple(Choice(say("button.face", pips=pips), Roll(pips)) for pips in FACES)
WAYS = tuple(Choice(say(f"button.by_{way}"), Declare(way)) for way in Way)


def prompt_for(mode: Mode, snapshot: Snapshot) -> Prompt:  # noqa: C901  (one case for each mode)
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
        case AwaitingRoll(seat) | BetweenTurns(then=AwaitingRoll(seat)):
            return _roll(seat, snapshot)
        case BetweenTurns(then=then):
            return prompt_for(then, snapshot)
        case AwaitingWay(seat):
            return Prompt(seat, say("prompt.declare", who=seat), choices=WAYS)
        case AwaitingStandUp(seat):
            key = "prompt.stand_up" if seat == snapshot.state.active else "prompt.stand_up_for"
            return Prompt(seat, say(key, who=seat, other=snapshot.state.active))
        case AwaitingMove():
            return _move(mode, snapshot)
        case Countdown(step=step):
            return _countdown(step, snapshot)
        case AwaitingMarble(seat, Lane() as lane):
            return marble_for_a_rival(seat, lane, snapshot.state)
        case AwaitingMarble(seat):
            return _marble(seat, snapshot)
        case AwaitingVerdict():
            return _verdict(mode, snapshot)
        case AwaitingTidy(step=step):
            return _tidy(step, snapshot)
        case GameOver(winner):
            team = snapshot.state.team_of(winner)
            return Prompt(
                winner,
                say("prompt.winners", who=team[0], other=team[1])
                if team[1:]
                else say("prompt.winner", who=winner),
            )


def ok_label(mode: Mode, snapshot: Snapshot) -> Message | None:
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
        case AwaitingMarble():
            return say("button.rolled")
    return say("button.ok") if can_confirm(mode) else None


def trade_choice(game: Game, state: State, seat: int) -> tuple[Choice, ...]:
    return () if game.refusal(state, TradeToken(seat)) else (Choice(say("button.trade"), TradeToken(seat)),)


def _question(question: Claim | UndoWarning, snapshot: Snapshot) -> Prompt:
    no = (Choice(say("button.no"), Decline()),)
    if isinstance(question, Claim):
        line = say("prompt.claim", who=question.play.seat, card=question.play.card)
        return Prompt(None, line, (say("detail.claim"),), no)
    return Prompt(
        None, say("prompt.undo"), (told(snapshot.history.latest), say(f"undo_warning.{question}")), no
    )


def _viewing(mode: ViewingCards, snapshot: Snapshot) -> Prompt:
    """A player who looks while they are being spoken to keeps that prompt."""
    seat, prompt = mode.seat, prompt_for(mode.under, snapshot)
    if seat != prompt.seat:
        how = _how_to_move(mode.under, snapshot) if isinstance(mode.under, AwaitingMove) else ()
        line = say("prompt.viewing_cards" if mode.shown else "prompt.thinking", who=seat)
        prompt = Prompt(seat, line, (prompt.line, *how), shots=prompt.shots)
    return replace(prompt, choices=trade_choice(snapshot.game, snapshot.state, seat) if mode.shown else ())


def _pieces(cause: RestoreCause | None, snapshot: Snapshot) -> Prompt:
    details, undone = pawn_instructions(snapshot), snapshot.undone
    choices = (BOARD_IS_RIGHT,) * bool(details)
    match cause:
        case RestoreCause.UNDO:
            line = say("prompt.undone", what=told(undone)) if undone else say("prompt.resume")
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
    return Prompt(who, say(key, who=who), (say("detail.double"),) * state.double + owed)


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
    return replace(prompt, details=details, choices=_ways_out(mode, snapshot))


def _occupied(mode: AwaitingMove, snapshot: Snapshot) -> tuple[Message, ...]:
    """Why a path is longer than the count."""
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
    return Prompt(who, say("prompt.go_to", who=who, marker=marker_of(0)))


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
    """The choices that the table is offered after a move has been refused."""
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


def _countdown(step: Step, snapshot: Snapshot) -> Prompt:
    state, how = snapshot.state, snapshot.options.how_to_play
    match step:
        case Theft(thief, victim):
            return Prompt(
                victim,
                say("prompt.theft", who=victim, other=thief),
                (*cave_theft(victim, snapshot), say("detail.theft", how=how)),
            )
        case CardPending(seat, card, target):
            key = "prompt.card" if target in (None, seat) else "prompt.card_on"
            return Prompt(None, say(key, who=seat, card=card, other=target), (say("detail.cancel", how=how),))
        case FireballDue(seat):
            return Prompt(None, say("prompt.fireball_coming", who=seat), (say("detail.talisman", how=how),))
    who, reroll = state.active, say("detail.reroll", how=how)
    if isinstance(step, Rolled) and count_of(state, step) == 1:
        return Prompt(
            who,
            say("prompt.pair" if step.second else "prompt.one", who=who),
            (reroll, say("detail.talisman_next")),
        )
    return Prompt(who, say("prompt.stay", who=who), (reroll,))


def _marble(seat: int, snapshot: Snapshot) -> Prompt:
    shots = shots_for(seat, snapshot.game, snapshot.state, snapshot.marble_routes)
    advice = tuple(say("detail.in_reach", who=shot.target, marker=shot.marker) for shot in shots)
    return Prompt(
        seat, say("prompt.fireball", who=seat), advice or (say("detail.nobody_in_reach"),), shots=shots
    )


def _verdict(mode: AwaitingVerdict, snapshot: Snapshot) -> Prompt:
    seat, verdict, hit = mode.seat, mode.verdict, mode.verdict.hit
    marks = tuple(
        Choice(say("button.player", who=other), MarkHit(other, other not in hit), selected=other in hit)
        for other in snapshot.state.playing
    )
    fall = snapshot.state.variants.must_fall
    how = (say("detail.mark_falls" if fall else "detail.mark_hits"),)
    if verdict.flight and (doubtful := tuple(sorted(verdict.doubtful))):
        return Prompt(seat, say("prompt.fell" if fall else "prompt.touched", seats=doubtful), how, marks)
    if not verdict.sure:
        return Prompt(seat, say("prompt.who_fell" if fall else "prompt.who_was_hit"), how, marks)
    line = say("prompt.hit", seats=tuple(sorted(hit))) if hit else say("prompt.missed")
    return Prompt(seat, line, (say("detail.correct_hits"),), marks)


def _tidy(step: Tidy, snapshot: Snapshot) -> Prompt:
    others = (jewel_instruction(snapshot),) * step.jewel + (marble_instruction(snapshot),) * step.marbles
    choices = (BOARD_IS_RIGHT,) * bool(snapshot.findings.misplaced)
    return Prompt(None, say("prompt.tidy"), pawn_instructions(snapshot) + others, choices)
