"""Putting a match on display."""

from companion.referee.display import Choice, Display, Hand, HandCard
from companion.referee.match import Match, Objection
from companion.referee.news import last_roll, latest_news, overruled_place
from companion.referee.pauses import UNTIL_OK
from companion.referee.prompts import Prompt, errand, ok_label, prompt_for
from companion.rules.actions import Move, Overrule, Roll, TradeToken
from companion.rules.cards import Card
from companion.rules.game import plays_of
from companion.rules.refusals import Rule
from companion.rules.situation import fireball_under_way, mover
from companion.rules.steps import Over, Ready
from companion.rules.view import view_of
from companion.text import Message, say
from companion.vision.sighting import Gaze


def present(match: Match) -> Display:
    state, objection = match.state, match.objection
    ends = tuple(dict.fromkeys(route.end for route in match.game.routes(state)))
    prompt = (
        Prompt(None, say("prompt.undone"), (say("detail.undone"),)) if match.undone else prompt_for(match)
    )
    counting = (
        match.deadline not in (None, UNTIL_OK) and not match.floor and not isinstance(state.step, Ready)
    )
    return Display(
        revision=match.revision,
        seats=match.seats,
        view=view_of(state),
        gaze=match.gaze,
        prompt=prompt.line,
        addressee=prompt.seat,
        details=prompt.details + _how_to_move(match, ends),
        warnings=_objected(objection, ends) if objection else _out_of_place(match, ends),
        choices=_ways_out(match, objection) if objection and objection.place and ends else prompt.choices,
        ok=ok_label(match),
        can_roll=match.deadline is None and not match.game.refusal(state, Roll()),
        can_undo=len(match.history) > 0,
        die=last_roll(match.history),
        ends=ends,
        refused=objection.place if objection and objection.rule is not Rule.WHICH_PATH else None,
        overruled=overruled_place(match.history),
        deadline=match.deadline if counting else None,
        hand=_hand(match, match.floor.waiting[0]) if match.floor else None,
        news=latest_news(match.history),
        lit=frozenset(match.floor.waiting[:1] or ([] if prompt.seat is None else [prompt.seat])),
    )


def _how_to_move(match: Match, ends: tuple[str, ...]) -> tuple[Message, ...]:
    if not ends or match.undone:
        return ()
    seat, evidence = mover(match.state), match.evidence
    if evidence and (blind := evidence.blind_to(ends)):
        return say("detail.ends", places=ends), say("detail.blind", places=blind)
    if evidence and not evidence.place_of(seat, {match.state.players[seat].place, *ends}):
        return (say("detail.unseen", who=seat),)
    return (say("detail.tap_end" if match.gaze in (Gaze.OFF, Gaze.LOST) else "detail.ends", places=ends),)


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


def _out_of_place(match: Match, ends: tuple[str, ...]) -> tuple[Message, ...]:
    """Pawns that have no business moving, and are seen elsewhere than the game has them."""
    state, evidence = match.state, match.evidence
    if match.gaze is Gaze.LOST:
        return (say("detail.lost"),)
    if not evidence or fireball_under_way(state) or isinstance(state.step, Over):
        return ()
    about_to_move = (ends or state.players[state.active].lying) and not match.undone
    return tuple(
        errand(match, seat)
        for seat, player in enumerate(state.players)
        if evidence.contradicts(seat, player) and not (about_to_move and seat == mover(state))
    )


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
