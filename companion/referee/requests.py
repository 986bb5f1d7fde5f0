"""What each thing that players ask for does to a match."""

from msgspec.structs import replace

from companion.referee.commands import Answer, BoardIsRight, Claim, Decline, MarkHit, Redo
from companion.referee.cues import Cue, Moment
from companion.referee.input.card_viewing import HOLD_S, PEEK_S
from companion.referee.match import Match, Objection
from companion.referee.options import UNTIL_OK
from companion.referee.table.observer import RestoreCause
from companion.referee.undo import crossing
from companion.rules.actions import (
    Move,
    Overrule,
    Placing,
    Reposition,
    Roll,
    StandUp,
    Strike,
)
from companion.rules.refusals import Rule
from companion.rules.situation import mover
from companion.rules.steps import MarbleRolled, Over, Ready, Tidy


def roll(match: Match) -> None:
    if match.floor.waiting == [match.state.active]:
        put_cards_away(match, match.state.active)
    deaf = isinstance(match.state.step, Ready) and match.deadline is not None
    if match.floor or match.query or deaf or isinstance(match.state.step, Over):
        return
    if match.out_of_step and match.observer.restoring is not RestoreCause.UNDO:
        match.raise_objection(Objection(Rule.PIECES_FIRST))
    elif match.game.routes(match.state):
        match.observer.insist()
    elif match.options.real_die and match.may_roll:
        match.raise_objection(Objection(Rule.TAP_THE_DIE))
    else:
        match.attempt(Roll())


def confirm(match: Match) -> None:
    if isinstance(match.query, Claim):
        _honour(match, match.query)
    elif match.query:
        undo(match)
    elif match.floor:
        put_cards_away(match, match.floor.waiting[0])
    elif match.out_of_step:
        match.observer.skip(match.state)
        match.resume()
    elif match.deadline == UNTIL_OK and not isinstance(match.state.step, MarbleRolled):
        match.deadline = None
    elif action := match.confirmable():
        if isinstance(match.state.step, Tidy):
            match.observer.skip(match.state)
        match.act(action)


def undo(match: Match) -> None:
    if isinstance(match.query, Claim) or not len(match.history):
        _decline(match)
        return
    looked = (
        dict.fromkeys(range(len(match.seats)), len(match.history))
        if match.options.open_hands
        else match.looked
    )
    match.query = None if match.query else crossing(match.history, looked)
    if not match.query:
        undone = match.history.latest
        match.doubts += isinstance(undone.action, Move | Strike | StandUp)
        match.wind_back(len(match.history) - 1, RestoreCause.UNDO)
        match.undone = undone
        match.moments.append(Moment(Cue.UNDO))


def answer(match: Match, choice: Answer) -> None:
    match.doubts += isinstance(choice, Move | Overrule | MarkHit | BoardIsRight | Reposition)
    match choice:
        case MarkHit(seat, hit):
            if isinstance(match.state.step, MarbleRolled) and seat in range(len(match.seats)):
                marked = match.verdict.hit | {seat} if hit else match.verdict.hit - {seat}
                match.verdict, match.deadline = replace(match.verdict, hit=marked, sure=False), None
        case BoardIsRight():
            _adopt_board(match)
        case Claim(play):
            match.floor.leave(play.seat)
            match.query = choice
        case Decline():
            _decline(match)
        case Redo():
            if match.history.can_redo:
                match.history.redo()
                match.pick_up()
        case Move() | Overrule() | Roll() if match.is_interrupted:
            pass
        case Roll() if match.deadline is not None:
            pass  # a real die waits for the others' cards, as Roll does
        case action:
            match.act(action)


def show_cards(match: Match, seat: int, *, held: bool) -> None:
    if seat in range(len(match.seats)) and not match.query:
        match.floor.ask(seat, HOLD_S if held or match.options.open_hands else PEEK_S)
        match.looked[seat] = len(match.history)
        match.observer.close_the_move()  # what its pawn drew may now have been seen


def cover_cards(match: Match, seat: int) -> None:
    if not match.options.open_hands and match.floor:
        match.floor.cover(seat, thinking=match.is_counting)
        match.begin_pause_again()


def put_cards_away(match: Match, seat: int) -> None:
    if seat in match.floor.waiting:
        match.floor.leave(seat)
        match.begin_pause_again()


def forget_since(match: Match, actions: int) -> None:
    """A press turns out to have meant something else."""
    if len(match.history) > actions:
        match.wind_back(actions, None)
        match.pick_up()


def _decline(match: Match) -> None:
    if match.query:
        match.query = None
        match.begin_pause_again()


def _honour(match: Match, claim: Claim) -> None:
    before = match.state
    match.wind_back(claim.actions, None)
    match.attempt(claim.play)
    match.guide_pieces_home(before)


def _adopt_board(match: Match) -> None:
    """A pawn that is due to move, and is on one of its ends, has simply made its move."""
    ends = [route.end for route in match.game.routes(match.state)]
    placings = tuple(
        Placing(stray.seat, stray.seen, stray.lying)
        for stray in match.observer.strays
        if stray.seen and not (stray.seat == mover(match.state) and stray.seen in ends)
    )
    moved = [stray.seen for stray in match.observer.strays if stray.seat == mover(match.state)]
    if placings and (rule := match.game.refusal(match.state, Reposition(placings))):
        match.raise_objection(Objection(rule))
        return
    if placings:
        match.attempt(Reposition(placings))
    match.observer.skip(match.state)
    match.resume()
    if moved and moved[0] in ends:
        match.act(Move(moved[0]))
