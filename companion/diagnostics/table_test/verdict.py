"""The table test's verdict: what the owner should mend, given how each task went."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress

import cv2
import numpy as np
from msgspec import Struct

from calibration.model import Calibration
from companion.diagnostics.doctor import MOST_HIDDEN, SLOWEST_RATE
from companion.diagnostics.table_test.tasks import Task, Topic
from companion.referee.table.call_record import ASK, CallAnswer
from companion.text import Message, say
from companion.vision.pieces.looks import too_alike
from companion.vision.scene.alignment import LinedUp
from companion.vision.scene.picture_faults import faults_in, washed_out

# A place has glare if this share of a square this wide is burnt out. A larger share warns less often.
GLARE_MM, GLARE_SHARE = 21, 0.3


class TaskResult(Struct, frozen=True):
    """How one task went."""

    task: Task
    said: CallAnswer | None  # None if it was skipped

    @property
    def misread(self) -> list[str]:
        said = self.said
        return [name for name, right in self.task.expected.items() if said and said.get(name, ASK) != right]


class Trouble(Struct, frozen=True):
    """Something to mend, and where."""

    remedy: Message
    places: frozenset[str] = frozenset()


def troubles_in(
    results: Sequence[TaskResult], calibration: Calibration, board: LinedUp | None, frame_rate: float
) -> list[Trouble]:
    """List what to mend, causes before their effects. `board` is the latest picture with no hand in it."""
    if board is None:
        return [Trouble(say("trouble.lost"))]
    standing = {
        place
        for result in results
        for place in result.task.pawns.values()
        if result.said and not result.misread
    }
    glaring = _glaring(board, calibration) - standing  # a white pawn is no glare
    faults = [fault for fault in faults_in(board.picture) if fault != "glare"]
    troubles = [Trouble(say(f"problem.{fault}")) for fault in faults]
    if glaring:
        troubles.append(Trouble(say("trouble.glare"), glaring))
    alike = too_alike(calibration.pawns) or list(dict.fromkeys(_swapped(results)))
    troubles += [Trouble(say("trouble.alike", pawns=pair)) for pair in alike]
    explained = {pawn for pair in alike for pawn in pair}
    misses = [
        (result.task.topic, pawn, result.task.pawns[pawn])
        for result in results
        for pawn in result.misread
        if pawn in result.task.pawns and pawn not in explained and result.task.pawns[pawn] not in glaring
    ]
    return [*troubles, *_of_pawns(misses, calibration.hidden - glaring), *_of_movement(results, frame_rate)]


def _of_pawns(misses: Sequence[tuple[Topic, str, str]], hidden: frozenset[str]) -> Iterator[Trouble]:
    counts = Counter(pawn for _, pawn, _ in misses)
    lost = [pawn for pawn, count in counts.items() if count >= 3]
    if lost:
        yield Trouble(say("trouble.pawn", pawns=lost))

    def missed(*topics: Topic) -> frozenset[str]:
        return frozenset(place for topic, pawn, place in misses if topic in topics and pawn not in lost)

    out_of_sight = missed(Topic.IDOL, Topic.CROWDED)
    if out_of_sight or len(hidden) > MOST_HIDDEN:
        yield Trouble(say("trouble.low"), out_of_sight | hidden)
    if places := missed(Topic.CORNERS):
        yield Trouble(say("trouble.corners"), places)
    if len(places := missed(Topic.LYING)) > 1:  # one happens on any table, and costs a press of OK
        yield Trouble(say("trouble.lying"), places)


def _of_movement(results: Sequence[TaskResult], frame_rate: float) -> Iterator[Trouble]:
    failed = [result.task for result in results if result.misread]
    if any(task.topic is Topic.HAND for task in failed):
        yield Trouble(say("trouble.hand"))
    if marbles := [task.marble for task in failed if task.marble]:
        slow = frame_rate < SLOWEST_RATE
        yield Trouble(
            say("trouble.slow" if slow else "trouble.marble", rate=round(frame_rate)), frozenset(marbles)
        )


def _swapped(results: Sequence[TaskResult]) -> Iterator[tuple[str, str]]:
    for result in results:
        owners = {right: pawn for pawn, right in result.task.expected.items()}
        for pawn in result.misread:
            if other := owners.get((result.said or {}).get(pawn, ASK)):
                yield min(pawn, other), max(pawn, other)


def _glaring(board: LinedUp, calibration: Calibration) -> frozenset[str]:
    shares = cv2.blur(washed_out(board.picture).astype(np.float32), (GLARE_MM, GLARE_MM))
    columns, rows = np.clip(board.plan.locate(calibration.points), 0, np.subtract(board.plan.size, 1)).T
    return frozenset(
        compress(calibration.places, shares[rows.astype(int), columns.astype(int)] > GLARE_SHARE)
    )
