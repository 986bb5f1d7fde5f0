"""The warnings under the prompt: a broken rule, or else what is amiss but does not hold up play."""

from companion.referee.mode import AwaitingAnswer, AwaitingMove, AwaitingPieces, AwaitingTidy, GameOver, Mode
from companion.referee.snapshot import Snapshot
from companion.referee.table.move_detection import MoveStage, Progress
from companion.referee.views.restore_instructions import jewel_instruction, marble_instruction
from companion.rules.refusals import Rule
from companion.text import Message, say
from companion.vision.sighting import CameraState


def warnings_for(mode: Mode, snapshot: Snapshot) -> tuple[Message, ...]:
    if not (objection := snapshot.objection):
        return () if isinstance(mode, AwaitingAnswer) else _reminders(mode, snapshot)
    reason = say(f"rule.{objection.rule}")
    if objection.place and isinstance(mode, AwaitingMove) and objection.rule is not Rule.WHICH_PATH:
        return say("detail.not_there"), reason
    return (reason,)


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
