"""What the referee says in each mode, and the buttons that it offers."""

from msgspec.structs import replace

from companion.referee.commands import BoardIsRight, Claim, Decline, MarkHit
from companion.referee.match import Match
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
from companion.referee.table.move_detection import MoveStage, Progress
from companion.referee.table.observer import RestoreCause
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


def prompt_for(mode: Mode, match: Match) -> Prompt:  # noqa: C901  (one case for each mode)
    match mode:
        case Paused(under):
            return prompt_for(under, match)
        case AwaitingAnswer(question):
            return _question(question, match)
        case ViewingCards():
            return _viewing(mode, match)
        case AwaitingPieces(cause):
            return _pieces(cause, match)
        case AwaitingRival():
            return rival_choosing(mode, match)
        case AwaitingRoll(seat) if match.options.real_die:
            prompt = _roll(seat, match)
            return replace(prompt, details=(*prompt.details, say("detail.tap_face")), choices=ROLLS)
        case AwaitingRoll(seat) | BetweenTurns(then=AwaitingRoll(seat)):
            return _roll(seat, match)
        case BetweenTurns(then=then):
            return prompt_for(then, match)
        case AwaitingWay(seat):
            return Prompt(seat, say("prompt.declare", who=seat), choices=WAYS)
        case AwaitingStandUp(seat):
            key = "prompt.stand_up" if seat == match.state.active else "prompt.stand_up_for"
            return Prompt(seat, say(key, who=seat, other=match.state.active))
        case AwaitingMove():
            return _move(mode, match)
        case Countdown(step=step):
            return _countdown(step, match)
        case AwaitingMarble(seat, Lane() as lane):
            return marble_for_a_rival(seat, lane, match.state)
        case AwaitingMarble(seat):
            return _marble(seat, match)
        case AwaitingVerdict():
            return _verdict(mode, match)
        case AwaitingTidy(step=step):
            return _tidy(step, match)
        case GameOver(winner):
            team = match.state.team_of(winner)
            return Prompt(
                winner,
                say("prompt.winners", who=team[0], other=team[1])
                if team[1:]
                else say("prompt.winner", who=winner),
            )


def ok_label(mode: Mode, match: Match) -> Message | None:
    findings = match.observer.findings
    match mode:
        case Paused(under):
            return ok_label(under, match)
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


def _question(question: Claim | UndoWarning, match: Match) -> Prompt:
    no = (Choice(say("button.no"), Decline()),)
    if isinstance(question, Claim):
        line = say("prompt.claim", who=question.play.seat, card=question.play.card)
        return Prompt(None, line, (say("detail.claim"),), no)
    return Prompt(None, say("prompt.undo"), (told(match.history.latest), say(f"undo_warning.{question}")), no)


def _viewing(mode: ViewingCards, match: Match) -> Prompt:
    """A player who looks while they are being spoken to keeps that prompt."""
    seat, prompt = mode.seat, prompt_for(mode.under, match)
    if seat != prompt.seat:
        how = _how_to_move(mode.under, match) if isinstance(mode.under, AwaitingMove) else ()
        line = say("prompt.viewing_cards" if mode.shown else "prompt.thinking", who=seat)
        prompt = Prompt(seat, line, (prompt.line, *how), shots=prompt.shots)
    return replace(prompt, choices=trade_choice(match.game, match.state, seat) if mode.shown else ())


def _pieces(cause: RestoreCause | None, match: Match) -> Prompt:
    details, undone = pawn_instructions(match), match.pending.undone
    choices = (BOARD_IS_RIGHT,) * bool(details)
    match cause:
        case RestoreCause.UNDO:
            line = say("prompt.undone", what=told(undone)) if undone else say("prompt.resume")
            return Prompt(None, line, details or (say("detail.undone"),), choices)
        case RestoreCause.RESUME:
            details += (marble_instruction(match),) * bool(match.observer.findings.empty_perches)
            return Prompt(None, say("prompt.resume"), details or (say("detail.undone"),), choices)
        case RestoreCause.ACCIDENT:
            return Prompt(None, say("prompt.accident"), (*details, marble_instruction(match)), choices)
    return Prompt(None, say("prompt.misplaced"), details, choices)


def _roll(who: int, match: Match) -> Prompt:
    state = match.state
    if isinstance(state.step, Opening):
        return Prompt(who, say("prompt.opening", who=who))
    if way_of_roll(match.game.board, state) is Way.CAVE:
        return Prompt(who, say("prompt.roll_cave", who=who))
    if isinstance(state.step, RollDue) and state.step.first:
        return Prompt(who, say("prompt.roll_second", who=who))
    left = state.players[who].extra_turns
    owed = (say("detail.turns_left", count=left),) * bool(left)
    key = "prompt.roll_both" if state.variants.two_dice and not match.options.real_die else "prompt.roll"
    return Prompt(who, say(key, who=who), (say("detail.double"),) * state.double + owed)


def _move(mode: AwaitingMove, match: Match) -> Prompt:
    pawn, progress = mover(match.state), mode.progress
    if mode.chosen_by is not None:
        return move_for_a_rival(mode, mode.chosen_by, match)
    if mode.asking and mode.guess:
        marker = ends_of(match.game, match.state, mode.routes)[mode.guess].marker
        prompt = Prompt(pawn, say("prompt.is_it", who=pawn, marker=marker), (say("detail.if_not"),))
    elif mode.asking:
        prompt = Prompt(pawn, say("prompt.where", who=pawn), (say("detail.tap_where"),))
    elif progress and progress.stage is MoveStage.MIDWAY and not match.pending.objection:
        prompt = Prompt(pawn, say("prompt.more", who=pawn, count=progress.steps_left))
    else:
        prompt = _move_due(mode, match.state, match.options.how_to_play)
    details = (*_occupied(mode, match), *prompt.details, *_how_to_move(mode, match))
    return replace(prompt, details=details, choices=_ways_out(mode, match))


def _occupied(mode: AwaitingMove, match: Match) -> tuple[Message, ...]:
    """Why a path is longer than the count."""
    walk = walk_due(match.game.board, match.state)
    hops = walk and any(route.end in route.path[walk.count :] for route in mode.routes)
    return (say("detail.occupied"),) if hops and not match.pending.objection else ()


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


def _how_to_move(mode: AwaitingMove, match: Match) -> tuple[Message, ...]:
    if mode.asking or match.pending.objection:
        return ()
    if match.observer.camera_state in (CameraState.OFF, CameraState.LOST):
        return (say("detail.tap_end"),)
    match mode.progress:
        case Progress(MoveStage.UNSURE):
            return (say("detail.unseen", who=mover(match.state)),)
        case Progress(MoveStage.FALLEN):
            return (say("detail.fallen", who=mover(match.state)),)
    return ()


def _ways_out(mode: AwaitingMove, match: Match) -> tuple[Choice, ...]:
    """The choices that the table is offered after a move has been refused."""
    objection = match.pending.objection
    if not (objection and objection.place):
        return ()
    if objection.rule is Rule.WHICH_PATH:
        routes = [route for route in mode.routes if route.end == objection.place]
        return tuple(
            Choice(say("button.path", gains=route.gains), Move(route.end, route.gains)) for route in routes
        )
    overrule = Overrule(objection.place)
    return () if match.game.refusal(match.state, overrule) else (Choice(say("button.allow"), overrule),)


def _countdown(step: Step, match: Match) -> Prompt:
    state, how = match.state, match.options.how_to_play
    match step:
        case Theft(thief, victim):
            return Prompt(
                victim,
                say("prompt.theft", who=victim, other=thief),
                (*cave_theft(victim, match), say("detail.theft", how=how)),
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


def _marble(seat: int, match: Match) -> Prompt:
    shots = shots_for(seat, match.game, match.state, match.marble_routes)
    advice = tuple(say("detail.in_reach", who=shot.target, marker=shot.marker) for shot in shots)
    return Prompt(
        seat, say("prompt.fireball", who=seat), advice or (say("detail.nobody_in_reach"),), shots=shots
    )


def _verdict(mode: AwaitingVerdict, match: Match) -> Prompt:
    seat, verdict, hit = mode.seat, mode.verdict, mode.verdict.hit
    marks = tuple(
        Choice(say("button.player", who=other), MarkHit(other, other not in hit), selected=other in hit)
        for other in match.state.playing
    )
    fall = match.state.variants.must_fall
    how = (say("detail.mark_falls" if fall else "detail.mark_hits"),)
    if verdict.flight and (doubtful := tuple(sorted(verdict.doubtful))):
        return Prompt(seat, say("prompt.fell" if fall else "prompt.touched", seats=doubtful), how, marks)
    if not verdict.sure:
        return Prompt(seat, say("prompt.who_fell" if fall else "prompt.who_was_hit"), how, marks)
    line = say("prompt.hit", seats=tuple(sorted(hit))) if hit else say("prompt.missed")
    return Prompt(seat, line, (say("detail.correct_hits"),), marks)


def _tidy(step: Tidy, match: Match) -> Prompt:
    others = (jewel_instruction(match),) * step.jewel + (marble_instruction(match),) * step.marbles
    choices = (BOARD_IS_RIGHT,) * bool(match.observer.findings.misplaced)
    return Prompt(None, say("prompt.tidy"), pawn_instructions(match) + others, choices)
