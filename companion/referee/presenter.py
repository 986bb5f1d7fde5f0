"""Putting a match on display."""

from companion.referee.display import Choice, Display, Hand, HandCard, Replay
from companion.referee.errands import errands_of, jewel_errand, marble_errand
from companion.referee.match import Match, Objection
from companion.referee.news import last_roll, latest_news, overruled_place
from companion.referee.pauses import UNTIL_OK
from companion.referee.progress import Progress, Stage
from companion.referee.prompts import ok_label, prompt_for
from companion.rules.actions import Move, Overrule, Roll, TradeToken
from companion.rules.cards import Card
from companion.rules.game import plays_of
from companion.rules.refusals import Rule
from companion.rules.situation import mover
from companion.rules.steps import MarbleRolled, Over, Ready, Tidy
from companion.rules.view import view_of
from companion.text import Message, say
from companion.vision.sighting import Gaze


def present(match: Match) -> Display:
    state, objection, linesman = match.state, match.objection, match.linesman
    ends = () if match.out_of_step else tuple(dict.fromkeys(route.end for route in match.game.routes(state)))
    prompt = prompt_for(match)
    counting = (
        match.deadline not in (None, UNTIL_OK) and not match.floor and not isinstance(state.step, Ready)
    )
    may_roll = match.deadline is None and not match.game.refusal(state, Roll())
    flight = match.verdict.flight if isinstance(state.step, MarbleRolled) else None
    return Display(
        revision=match.revision,
        seats=match.seats,
        view=view_of(state),
        gaze=linesman.gaze,
        prompt=prompt.line,
        addressee=prompt.seat,
        details=prompt.details + _how_to_move(match, ends),
        warnings=_objected(objection, ends) if objection else _reminders(match),
        choices=_ways_out(match, objection) if objection and objection.place and ends else prompt.choices,
        ok=ok_label(match),
        can_roll=not match.out_of_step and (may_roll or bool(ends and linesman.gaze is not Gaze.OFF)),
        can_undo=len(match.history) > 0,
        die=last_roll(match.history),
        ends=ends,
        refused=objection.place if objection and objection.rule is not Rule.WHICH_PATH else None,
        overruled=overruled_place(match.history),
        errands=errands_of(match),
        empty_perches=linesman.empty_perches,
        jewel_astray=linesman.jewel_astray,
        hand_in_the_way=linesman.hand_in_the_way,
        replay=Replay(flight, tuple(sorted(match.verdict.doubtful))) if flight and flight.film else None,
        insisted_at=linesman.insisted_at,
        deadline=match.deadline if counting else None,
        hand=_hand(match, match.floor.waiting[0]) if match.floor else None,
        news=latest_news(match.history),
        lit=frozenset(match.floor.waiting[:1] or ([] if prompt.seat is None else [prompt.seat])),
    )


def _how_to_move(match: Match, ends: tuple[str, ...]) -> tuple[Message, ...]:
    linesman = match.linesman
    if not ends or linesman.is_asking:
        return ()
    if linesman.gaze in (Gaze.OFF, Gaze.LOST):
        return (say("detail.tap_end", places=ends),)
    seat, listed = mover(match.state), say("detail.ends", places=ends)
    match linesman.progress:
        case Progress(Stage.UNSURE):
            return (say("detail.unseen", who=seat),)
        case Progress(Stage.FALLEN, place):
            return say("detail.stand_pawn", who=seat, place=place), listed
    return (listed,)


def _objected(objection: Objection, ends: tuple[str, ...]) -> tuple[Message, ...]:
    reason = say(f"rule.{objection.rule}")
    if objection.place and ends and objection.rule is not Rule.WHICH_PATH:
        return say("detail.not_there", place=objection.place), reason
    return (reason,)


def _ways_out(match: Match, objection: Objection) -> tuple[Choice, ...]:
    assert objection.place
    if objection.rule is Rule.WHICH_PATH:
        routes = [route for route in match.game.routes(match.state) if route.end == objection.place]
        return tuple(
            Choice(say("button.path", gains=route.gains), Move(route.end, route.gains)) for route in routes
        )
    overrule = Overrule(objection.place)
    return () if match.game.refusal(match.state, overrule) else (Choice(say("button.allow"), overrule),)


def _reminders(match: Match) -> tuple[Message, ...]:
    """What is amiss on the table, but does not hold up play."""
    linesman, state = match.linesman, match.state
    if linesman.gaze is Gaze.LOST:
        return (say("detail.lost"),)
    if linesman.hand_in_the_way:
        return (say("detail.covered"),)
    if linesman.insisted_at is not None and linesman.progress and linesman.progress.stage is Stage.NOT_YET:
        return (say(f"rule.{Rule.MOVE_FIRST}"),)
    if match.out_of_step or isinstance(state.step, Tidy | Over):
        return ()
    return (marble_errand(match),) * bool(linesman.empty_perches) + (
        jewel_errand(match),
    ) * linesman.jewel_astray


def _hand(match: Match, seat: int) -> Hand:
    if not match.floor.shown:
        return Hand(seat, cards=None, trade=None)
    trade = TradeToken(seat)
    return Hand(
        seat,
        cards=tuple(_hand_card(match, seat, card) for card in view_of(match.state, seat).hand),
        trade=None if match.game.refusal(match.state, trade) else Choice(say("button.trade"), trade),
    )


def _hand_card(match: Match, seat: int, card: Card) -> HandCard:
    refusals = {play: match.game.refusal(match.state, play) for play in plays_of(match.state, seat, card)}
    plays = tuple(
        Choice(say("button.play") if play.target is None else say("button.player", who=play.target), play)
        for play, rule in refusals.items()
        if not rule
    )
    return HandCard(card, plays, None if plays else next(iter(refusals.values())))
