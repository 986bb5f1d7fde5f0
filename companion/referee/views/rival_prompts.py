"""What the referee says for a rival: that it is choosing, and then what a person is to do for it."""

from companion.referee.mode import (
    AwaitingMarble,
    AwaitingMove,
    AwaitingRival,
    Countdown,
)
from companion.referee.snapshot import Snapshot
from companion.referee.views.move_ends import Prize, ends_of
from companion.referee.views.prompt import Prompt, cave_theft
from companion.referee.views.shots import shot_along
from companion.rules.board import IDOL, Lane
from companion.rules.situation import mover, walk_due
from companion.rules.state import State
from companion.rules.steps import (
    FireballDue,
    Rolled,
    Theft,
)
from companion.text import say
from companion.vision.sighting import CameraState


def rival_choosing(mode: AwaitingRival, snapshot: Snapshot) -> Prompt:
    who = mode.seat
    match mode.under:
        case Countdown(step=Theft(thief)):
            return Prompt(who, say("prompt.rival_robbed", who=who, other=thief), cave_theft(who, snapshot))
        case AwaitingMove():
            return Prompt(
                who,
                say("prompt.rival_thinks", who=who),
                (say("detail.reroll", how=snapshot.options.how_to_play),)
                * (who == mover(snapshot.state) and isinstance(snapshot.state.step, Rolled)),
            )
        case AwaitingMarble():
            return Prompt(who, say("prompt.rival_aims", who=who))
    return Prompt(who, say("prompt.rival_rolls", who=who), (say("detail.double"),) * snapshot.state.double)


def marble_for_a_rival(helper: int, lane: Lane, state: State) -> Prompt:
    assert isinstance(state.step, FireballDue)
    rival = state.step.seat
    shot = shot_along(lane, rival, state)
    aim = say("detail.along_channel") if shot.target is None else say("detail.aim_at", who=shot.target)
    if shot.target is not None and not state.are_opposed(rival, shot.target):
        aim = say("detail.aim_at_own_side", who=shot.target)
    others = tuple(seat for seat in state.seats_along(lane.places) if seat != shot.target)
    notes = [say("detail.also_in_the_way", seats=others)] * bool(others)
    if helper != rival and shot.target in state.team_of(helper):
        notes += [say("detail.no_cheating" if shot.target == helper else "detail.at_your_partner")]
    key = "prompt.fireball_of" if helper == rival else "prompt.fireball_for"
    marble = say("detail.idols_marble" if lane.marble == IDOL else "detail.marble", marker=shot.marker)
    return Prompt(helper, say(key, who=helper, other=rival, what=marble), (aim, *notes), shots=(shot,))


def move_for_a_rival(mode: AwaitingMove, rival: int, snapshot: Snapshot) -> Prompt:
    pawn, (end,) = mover(snapshot.state), ends_of(snapshot.game, snapshot.state, mode.routes).values()
    walk = walk_due(snapshot.game.board, snapshot.state)
    key = "prompt.rival_sends" if pawn != rival else "prompt.rival_goes" if walk else "prompt.rival_to_cave"
    count = min(walk.count, len(end.path) - 1) if walk else 0  # a bridge or a cave stops it short
    seen = snapshot.camera_state not in (CameraState.OFF, CameraState.LOST) and not mode.asking
    victim = snapshot.state.jewel.holder if Prize.THEFT in end.prizes and pawn == rival else None
    if victim == mode.seat:
        details = [say("detail.robs_you", who=victim, other=rival)]
    else:
        purpose = (
            say("detail.end", traits=end.traits[:1]) if victim is None else say("detail.robs", other=victim)
        )
        details = [purpose] * (pawn == rival and walk is not None)
        details += [say("detail.carry_for", who=mode.seat)] * (mode.seat != rival)
    details += [say("detail.then_ok")] * (not seen and mode.until is None)
    cave = snapshot.game.board.places[end.path[-1]].number
    line = say(key, who=rival, other=pawn, marker=end.marker, count=count, number=cave)
    return Prompt(rival, line, tuple(details))
