"""Putting a match on display."""

from companion.referee.display import Choice, Display, Replay
from companion.referee.ends import ends_of
from companion.referee.errands import errands_of, jewel_errand, marble_errand
from companion.referee.hands import hand_on_show
from companion.referee.match import Match, Objection
from companion.referee.news import last_roll, latest_news, overruled_place, told
from companion.referee.progress import Progress, Stage
from companion.referee.prompts import looking_at_cards, ok_label, prompt_for
from companion.referee.story import story_of
from companion.rules.actions import Move, Overrule, TradeToken
from companion.rules.refusals import Rule
from companion.rules.situation import mover
from companion.rules.steps import MarbleRolled, Over, Tidy
from companion.rules.view import view_of
from companion.text import Message, say
from companion.vision.sighting import Gaze


def present(match: Match) -> Display:
    state, objection, linesman, floor = match.state, match.objection, match.linesman, match.floor
    ends = {} if match.out_of_step or match.query else ends_of(match.game, state)
    asked = prompt_for(match)
    prompt = looking_at_cards(floor.waiting[0], asked) if floor and floor.waiting[0] != asked.seat else asked
    counting = match.is_counting and not (floor or match.query or match.hidden)
    flight = match.verdict.flight if isinstance(state.step, MarbleRolled) else None
    may_insist = bool(ends and linesman.gaze is not Gaze.OFF)
    choices = _ways_out(match, objection) if objection and objection.place and ends else prompt.choices
    return Display(
        revision=match.revision,
        seats=match.seats,
        view=view_of(state),
        gaze=linesman.gaze,
        prompt=prompt.line,
        addressee=prompt.seat,
        details=prompt.details + (_how_to_move(match) if ends else ()),
        warnings=_objected(objection, bool(ends)) if objection else _reminders(match),
        rule=objection.rule if objection else None,
        choices=_trade(match) if floor else choices,
        ok=ok_label(match),
        can_roll=not match.is_interrupted and (may_insist or (match.may_roll and not match.customs.real_die)),
        can_undo=len(match.history) > 0,
        can_redo=match.history.can_redo,
        die=last_roll(match.history),
        ends=ends,
        refused=objection.place if objection and objection.rule is not Rule.WHICH_PATH else None,
        overruled=overruled_place(match.history),
        shots=prompt.shots,
        errands=errands_of(match),
        empty_perches=linesman.empty_perches,
        jewel_astray=linesman.jewel_astray,
        hand_in_the_way=linesman.hand_in_the_way,
        replay=Replay(flight, tuple(sorted(match.verdict.doubtful)))
        if flight and flight.film and flight.film.times
        else None,
        insisted_at=linesman.insisted_at,
        deadline=match.deadline if counting else None,
        hand=hand_on_show(match),
        news=(say("prompt.undone", what=told(match.undone)),)
        if match.undone and not linesman.upset
        else latest_news(match.history),
        lit=frozenset([] if asked.seat is None else [asked.seat]),
        blinking=frozenset(floor.waiting[:1]),
        open_hands=tuple(player.hand for player in state.players) if match.customs.open_hands else (),
        moments=tuple(match.moments),
        story=story_of(match.history.entries[: len(match.history) + 1])
        if isinstance(state.step, Over)
        else None,
        doubts=match.doubts,
    )


def _how_to_move(match: Match) -> tuple[Message, ...]:
    linesman, seat = match.linesman, mover(match.state)
    if linesman.is_asking or match.objection:
        return ()
    if linesman.gaze in (Gaze.OFF, Gaze.LOST):
        return (say("detail.tap_end"),)
    match linesman.progress:
        case Progress(Stage.UNSURE):
            return (say("detail.unseen", who=seat),)
        case Progress(Stage.FALLEN, place):
            return (say("detail.stand_pawn", who=seat, place=place),)
    return ()


def _objected(objection: Objection, move_due: bool) -> tuple[Message, ...]:
    reason = say(f"rule.{objection.rule}")
    if objection.place and move_due and objection.rule is not Rule.WHICH_PATH:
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
    if match.query:
        return ()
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


def _trade(match: Match) -> tuple[Choice, ...]:
    trade = TradeToken(match.floor.waiting[0])
    return () if match.game.refusal(match.state, trade) else (Choice(say("button.trade"), trade),)
