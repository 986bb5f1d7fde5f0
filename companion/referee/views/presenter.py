"""Putting a match on display."""

from companion.referee.match import Match, Objection
from companion.referee.table.move_detection import MoveStage, Progress
from companion.referee.views.event_log import last_roll, latest_news, overruled_place, told
from companion.referee.views.move_ends import ends_of
from companion.referee.views.prompts import looking_at_cards, ok_label, prompt_for
from companion.referee.views.restore_instructions import errands_of, jewel_errand, marble_errand
from companion.referee.views.seat_view import hand_on_show
from companion.referee.views.story import story_of
from companion.referee.views.table_view import Choice, Replay, TableView
from companion.rules.actions import Move, Overrule, TradeToken
from companion.rules.refusals import Rule
from companion.rules.situation import mover
from companion.rules.steps import MarbleRolled, Over, Tidy
from companion.rules.view import view_of
from companion.text import Message, say
from companion.vision.sighting import CameraState


def present(match: Match) -> TableView:
    state, objection, observer, floor = match.state, match.objection, match.observer, match.floor
    ends = {} if match.out_of_step or match.query else ends_of(match.game, state)
    asked = prompt_for(match)
    prompt = looking_at_cards(floor.waiting[0], asked) if floor and floor.waiting[0] != asked.seat else asked
    counting = match.is_counting and not (floor or match.query or match.hidden)
    flight = match.verdict.flight if isinstance(state.step, MarbleRolled) else None
    may_insist = bool(ends and observer.camera_state is not CameraState.OFF)
    choices = _ways_out(match, objection) if objection and objection.place and ends else prompt.choices
    return TableView(
        revision=match.revision,
        seats=match.seats,
        view=view_of(state),
        camera_state=observer.camera_state,
        prompt=prompt.line,
        addressee=prompt.seat,
        details=prompt.details + (_how_to_move(match) if ends else ()),
        warnings=_objected(objection, bool(ends)) if objection else _reminders(match),
        rule=objection.rule if objection else None,
        choices=_trade(match) if floor else choices,
        ok=ok_label(match),
        can_roll=not match.is_interrupted and (may_insist or (match.may_roll and not match.options.real_die)),
        can_undo=len(match.history) > 0,
        can_redo=match.history.can_redo,
        die=last_roll(match.history),
        ends=ends,
        refused=objection.place if objection and objection.rule is not Rule.WHICH_PATH else None,
        overruled=overruled_place(match.history),
        shots=prompt.shots,
        errands=errands_of(match),
        empty_perches=observer.empty_perches,
        jewel_astray=observer.jewel_astray,
        hand_in_the_way=observer.hand_in_the_way,
        replay=Replay(flight, tuple(sorted(match.verdict.doubtful)))
        if flight and flight.film and flight.film.times
        else None,
        insisted_at=observer.insisted_at,
        deadline=match.deadline if counting else None,
        hand=hand_on_show(match),
        news=(say("prompt.undone", what=told(match.undone)),)
        if match.undone and not observer.restoring
        else latest_news(match.history),
        lit=frozenset([] if asked.seat is None else [asked.seat]),
        blinking=frozenset(floor.waiting[:1]),
        open_hands=tuple(player.hand for player in state.players) if match.options.open_hands else (),
        moments=tuple(match.moments),
        story=story_of(match.history.entries[: len(match.history) + 1])
        if isinstance(state.step, Over)
        else None,
        doubts=match.doubts,
    )


def _how_to_move(match: Match) -> tuple[Message, ...]:
    observer, seat = match.observer, mover(match.state)
    if observer.is_asking or match.objection:
        return ()
    if observer.camera_state in (CameraState.OFF, CameraState.LOST):
        return (say("detail.tap_end"),)
    match observer.progress:
        case Progress(MoveStage.UNSURE):
            return (say("detail.unseen", who=seat),)
        case Progress(MoveStage.FALLEN, place):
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
    observer, state = match.observer, match.state
    if match.query:
        return ()
    if observer.camera_state is CameraState.LOST:
        return (say("detail.lost"),)
    if observer.hand_in_the_way:
        return (say("detail.covered"),)
    if (
        observer.insisted_at is not None
        and observer.progress
        and observer.progress.stage is MoveStage.NOT_YET
    ):
        return (say(f"rule.{Rule.MOVE_FIRST}"),)
    if match.out_of_step or isinstance(state.step, Tidy | Over):
        return ()
    return (marble_errand(match),) * bool(observer.empty_perches) + (
        jewel_errand(match),
    ) * observer.jewel_astray


def _trade(match: Match) -> tuple[Choice, ...]:
    trade = TradeToken(match.floor.waiting[0])
    return () if match.game.refusal(match.state, trade) else (Choice(say("button.trade"), trade),)
