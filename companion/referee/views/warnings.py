"""The warnings under the prompt: a broken rule, or else what is amiss but does not hold up play."""

from companion.referee.mode import AwaitingAnswer, AwaitingMove, AwaitingPieces, AwaitingTidy, GameOver, Mode
from companion.referee.snapshot import Snapshot
from companion.referee.table.move_detection import MoveStage, Progress
from companion.referee.views.restore_instructions import jewel_instruction, marble_instruction
from companion.rules.refusals import Rule
from companion.rules.situation import mover, walk_due
from companion.text import Message, say
from companion.vision.sighting import CameraState

FAR_MISCOUNT = 3  # in spaces. Past this, the pawn is more likely on the wrong trail than miscounted.


def warnings_for(mode: Mode, snapshot: Snapshot) -> tuple[Message, ...]:
    if not (objection := snapshot.objection):
        return () if isinstance(mode, AwaitingAnswer) else _reminders(mode, snapshot)
    reason = say(f"rule.{objection.rule}")
    if objection.place and isinstance(mode, AwaitingMove) and objection.rule is not Rule.WHICH_PATH:
        miscount = objection.rule is Rule.FULL_COUNT and _miscount(objection.place, mode, snapshot)
        return (miscount,) if miscount else (say("detail.not_there"), reason)
    return (reason,)


def _miscount(place: str, mode: AwaitingMove, snapshot: Snapshot) -> Message | None:
    """Say by how many spaces a pawn has stopped short of a legal end, or gone a little past one."""
    board, state = snapshot.game.board, snapshot.state
    walk = walk_due(board, state)
    if walk and (left := walk.steps_left(place)):
        return say("detail.too_short", count=left)
    path = board.shortest_path(state.players[mover(state)].place, place)
    past = [len(path) - 1 - path.index(route.end) for route in mode.routes if route.end in path]
    return say("detail.too_far", count=min(past)) if past and min(past) <= FAR_MISCOUNT else None


def _reminders(mode: Mode, snapshot: Snapshot) -> tuple[Message, ...]:
    findings = snapshot.findings
    if snapshot.camera_state is CameraState.LOST:
        return (say("detail.lost"),)
    if findings.hand_in_the_way:
        return (say("detail.covered"),)
    match mode:
        case AwaitingMove(progress=Progress(MoveStage.NOT_YET)) if snapshot.insisted_at is not None:
            return (say(f"rule.{Rule.MOVE_FIRST}"),)
        case AwaitingPieces() | AwaitingTidy() | GameOver():
            return ()
    marbles = (marble_instruction(snapshot),) * bool(findings.empty_perches)
    return marbles + (jewel_instruction(snapshot),) * findings.jewel_astray
