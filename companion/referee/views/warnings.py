"""What the table is told is wrong: a refusal, or else what is amiss but does not hold up play."""

from companion.referee.match import Match
from companion.referee.mode import AwaitingAnswer, AwaitingMove, AwaitingPieces, AwaitingTidy, GameOver, Mode
from companion.referee.table.move_detection import MoveStage, Progress
from companion.referee.views.restore_instructions import jewel_instruction, marble_instruction
from companion.rules.refusals import Rule
from companion.text import Message, say
from companion.vision.sighting import CameraState


def warnings_for(mode: Mode, match: Match) -> tuple[Message, ...]:
    if not (objection := match.pending.objection):
        return () if isinstance(mode, AwaitingAnswer) else _reminders(mode, match)
    reason = say(f"rule.{objection.rule}")
    if objection.place and isinstance(mode, AwaitingMove) and objection.rule is not Rule.WHICH_PATH:
        return say("detail.not_there"), reason
    return (reason,)


def _reminders(mode: Mode, match: Match) -> tuple[Message, ...]:
    observer, findings = match.observer, match.observer.findings
    if observer.camera_state is CameraState.LOST:
        return (say("detail.lost"),)
    if findings.hand_in_the_way:
        return (say("detail.covered"),)
    match mode:
        case AwaitingMove(progress=Progress(MoveStage.NOT_YET)) if observer.insisted_at is not None:
            return (say(f"rule.{Rule.MOVE_FIRST}"),)
        case AwaitingPieces() | AwaitingTidy() | GameOver():
            return ()
    marbles = (marble_instruction(match),) * bool(findings.empty_perches)
    return marbles + (jewel_instruction(match),) * findings.jewel_astray
