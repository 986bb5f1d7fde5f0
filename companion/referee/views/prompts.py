"""What the referee asks of the players at each step."""

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.commands import BoardIsRight, Claim, Decline, MarkHit
from companion.referee.match import Match
from companion.referee.options import UNTIL_OK
from companion.referee.table.move_detection import MoveStage, Progress
from companion.referee.table.observer import RestoreCause
from companion.referee.undo import UndoWarning
from companion.referee.views.event_log import told
from companion.referee.views.restore_instructions import errands_of, in_words, jewel_errand, marble_errand
from companion.referee.views.table_view import Choice
from companion.rules.actions import Declare, Move, Roll
from companion.rules.fireballs import penalty
from companion.rules.situation import count_of, mover, roller, way_of_roll
from companion.rules.steps import (
    Advance,
    CardPending,
    FireballDue,
    MarbleRolled,
    Opening,
    Over,
    Ready,
    Retreat,
    RollDue,
    Rolled,
    Theft,
    Tidy,
    Way,
)
from companion.text import Message, say


class Prompt(Struct, frozen=True):
    seat: int | None  # who is being spoken to
    line: Message
    details: tuple[Message, ...] = ()
    choices: tuple[Choice, ...] = ()
    shots: tuple[tuple[str, int], ...] = ()


BOARD_IS_RIGHT = Choice(say("button.board_is_right"), BoardIsRight())


def prompt_for(match: Match) -> Prompt:
    if match.query:
        return _query(match, match.query)
    if match.out_of_step:
        return _out_of_step(match)
    if match.observer.is_asking:
        return _question(match)
    match match.observer.progress:
        case Progress(MoveStage.MIDWAY, steps_left=count) if not match.objection:
            return Prompt(mover(match.state), say("prompt.more", who=mover(match.state), count=count))
    if match.options.real_die and match.may_roll:
        faces = tuple(Choice(say("button.face", pips=pips), Roll(pips)) for pips in range(1, 7))
        prompt = _for_step(match)
        return replace(prompt, details=(*prompt.details, say("detail.tap_face")), choices=faces)
    return _for_step(match)


def _for_step(match: Match) -> Prompt:
    state = match.state
    who = state.active
    match state.step:
        case Opening():
            return Prompt(roller(state), say("prompt.opening", who=roller(state)))
        case Ready() | RollDue():
            return _before_roll(match)
        case Rolled() as roll:
            return _after_roll(match, roll)
        case Advance(count):
            return Prompt(who, say("prompt.move", who=who, count=count))
        case Retreat(seat, count, chooser):
            return Prompt(chooser, say("prompt.move_back", who=chooser, other=seat, count=count))
        case Theft(thief, victim):
            return Prompt(victim, say("prompt.theft", who=victim, other=thief), (say("detail.theft"),))
        case CardPending(seat, card, target):
            key = "prompt.card" if target in (None, seat) else "prompt.card_on"
            return Prompt(None, say(key, who=seat, card=card, other=target), (say("detail.cancel"),))
        case FireballDue(seat):
            return _fireball(match, seat)
        case MarbleRolled(seat):
            return _verdict(match, seat)
        case Tidy() as tidy:
            return _tidy(match, tidy)
        case Over(winner):
            return Prompt(winner, say("prompt.winner", who=winner))


def looking_at_cards(seat: int, waiting: Prompt) -> Prompt:
    return Prompt(seat, say("prompt.viewing_cards", who=seat), (waiting.line,), shots=waiting.shots)


def ok_label(match: Match) -> Message | None:
    if match.query:
        return say("button.yes")
    if match.floor:
        return say("button.put_away")
    if match.out_of_step:
        return say("button.skip" if match.observer.strays or match.observer.empty_perches else "button.ok")
    if match.observer.is_asking and match.confirmable():
        return say("button.yes")
    if isinstance(match.state.step, Theft):
        return say("button.let_go")
    if match.deadline != UNTIL_OK and not match.confirmable():
        return None
    rolled = isinstance(match.state.step, FireballDue) and match.deadline is None
    return say("button.rolled" if rolled else "button.ok")


def _query(match: Match, query: Claim | UndoWarning) -> Prompt:
    no = (Choice(say("button.no"), Decline()),)
    if isinstance(query, Claim):
        line = say("prompt.claim", who=query.play.seat, card=query.play.card)
        return Prompt(None, line, (say("detail.claim"),), no)
    return Prompt(None, say("prompt.undo"), (told(match.history.latest), say(f"undo_warning.{query}")), no)


def _out_of_step(match: Match) -> Prompt:
    observer = match.observer
    details = tuple(map(in_words, errands_of(match)))
    choices = (BOARD_IS_RIGHT,) * bool(details)
    match observer.restoring:
        case RestoreCause.UNDO:
            line = say("prompt.undone", what=told(match.undone)) if match.undone else say("prompt.resume")
            return Prompt(None, line, details or (say("detail.undone"),), choices)
        case RestoreCause.RESUME:
            details += (marble_errand(match),) * bool(observer.empty_perches)
            return Prompt(None, say("prompt.resume"), details or (say("detail.undone"),), choices)
        case RestoreCause.ACCIDENT:
            return Prompt(None, say("prompt.accident"), (*details, marble_errand(match)), choices)
    return Prompt(None, say("prompt.out_of_step"), details, choices)


def _question(match: Match) -> Prompt:
    who, guess = mover(match.state), match.confirmable()
    if isinstance(guess, Move):
        return Prompt(who, say("prompt.is_it", who=who, place=guess.end), (say("detail.if_not"),))
    return Prompt(who, say("prompt.where", who=who), (say("detail.tap_where"),))


def _before_roll(match: Match) -> Prompt:
    state = match.state
    who = state.active
    if state.players[who].lying:
        return Prompt(who, say("prompt.stand_up", who=who))
    match way_of_roll(match.game.board, state):
        case None:
            ways = tuple(Choice(say(f"button.by_{way}"), Declare(way)) for way in Way)
            return Prompt(who, say("prompt.declare", who=who), choices=ways)
        case Way.CAVE:
            return Prompt(who, say("prompt.roll_cave", who=who))
    left = state.players[who].extra_turns
    owed = (say("detail.turns_left", count=left),) * bool(left)
    return Prompt(who, say("prompt.roll", who=who), (say("detail.double"),) * state.double + owed)


def _after_roll(match: Match, roll: Rolled) -> Prompt:
    who, count = match.state.active, count_of(match.state, roll)
    routes = match.game.routes(match.state)
    if not routes:
        return Prompt(
            who, say("prompt.one" if count == 1 else "prompt.stay", who=who), (say("detail.reroll"),)
        )
    if roll.way is Way.CAVE:
        return Prompt(who, say("prompt.go_to", who=who, place=routes[0].end))
    return Prompt(
        who, say("prompt.move", who=who, count=count), (say("detail.reroll"),) * bool(match.deadline)
    )


def _fireball(match: Match, seat: int) -> Prompt:
    if match.deadline is not None:
        return Prompt(None, say("prompt.fireball_coming", who=seat), (say("detail.talisman"),))
    board = match.game.board
    reach = {
        other: marbles
        for other, player in enumerate(match.state.players)
        if penalty(board, match.game.house, player.place)
        and (marbles := match.aim.marbles_for(player.place, board.lanes))
    }
    advice = tuple(say("detail.in_reach", who=other, marbles=marbles) for other, marbles in reach.items())
    shots = tuple((marbles[0], other) for other, marbles in reach.items())
    return Prompt(
        seat, say("prompt.fireball", who=seat), advice or (say("detail.nobody_in_reach"),), shots=shots
    )


def _verdict(match: Match, seat: int) -> Prompt:
    hit = match.verdict.hit
    marks = tuple(
        Choice(say("button.player", who=other), MarkHit(other, other not in hit), selected=other in hit)
        for other in range(len(match.seats))
    )
    if match.verdict.flight and (doubtful := tuple(sorted(match.verdict.doubtful))):
        return Prompt(seat, say("prompt.touched", seats=doubtful), (say("detail.mark_hits"),), marks)
    if not match.verdict.sure:
        return Prompt(seat, say("prompt.who_was_hit"), (say("detail.mark_hits"),), marks)
    line = say("prompt.hit", seats=tuple(sorted(hit))) if hit else say("prompt.missed")
    return Prompt(seat, line, (say("detail.correct_hits"),), marks)


def _tidy(match: Match, tidy: Tidy) -> Prompt:
    details = list(map(in_words, errands_of(match)))
    if tidy.jewel:
        details.append(jewel_errand(match))
    if tidy.marbles:
        details.append(marble_errand(match))
    return Prompt(None, say("prompt.tidy"), tuple(details), (BOARD_IS_RIGHT,) * bool(match.observer.strays))
