"""The table test's guide, which leads the owner through the tasks on the camera's thread."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct, field

from calibration.arrays import Picture
from calibration.chart import Chart, Mark
from calibration.model import Calibration
from companion.diagnostics.table_test.tasks import Task
from companion.diagnostics.table_test.verdict import TaskResult, Trouble, troubles_in
from companion.referee.table.call_record import ASK, CallAnswer, CallRecord
from companion.referee.table.rejudging import plainly_seen
from companion.text import Message, say
from companion.vision.marbles.flight import IDOL, Flight
from companion.vision.scene.alignment import LinedUp
from companion.vision.sighting import CameraState, Sighting

QUICKEST_S = 1.5  # a tap that comes sooner was meant for the task before


class TableTestPage(Struct, frozen=True, eq=False, kw_only=True):
    """All that the screen shows of the test. With no `task`, it is the verdict."""

    task: Task | None
    done: int
    total: int
    picture: Picture
    marks: Mapping[str, Mark]  # of the places and the marbles
    right: frozenset[str] = frozenset()  # the pawns that are seen as they should be
    note: Message | None = None
    can_insist: bool = False
    troubles: Sequence[Trouble] = field(default_factory=list)
    skipped: bool = False


class TableTestGuide:
    """Sets the tasks in turn. Each ends when the camera sees it done, or when the owner says that it is."""

    def __init__(
        self,
        tasks: Sequence[Task],
        calibration: Calibration,
        *,
        record: Callable[[CallRecord], None],
        learn: Callable[[Flight], object],
        frame_rate: Callable[[], float],
        clock: Callable[[], float],
    ) -> None:
        self._tasks = tasks
        self._record, self._learn, self._frame_rate = record, learn, frame_rate
        self._clock, self._asked_at = clock, clock()
        self._results: list[TaskResult] = []
        self._troubles: list[Trouble] = []
        self._attempt: Sighting | None = None  # the table as the owner has left it, for this task
        self._is_moving = False
        self._board: LinedUp | None = None
        self._adopt(calibration)

    @property
    def task(self) -> Task | None:
        return next(iter(self._tasks[len(self._results) :]), None)

    def page(self, small: Picture | None) -> TableTestPage:
        task, attempt = self.task, self._attempt
        said = plainly_seen(task.kind, attempt, task.expected) if task and attempt else {}
        return TableTestPage(
            task=task,
            done=len(self._results),
            total=len(self._tasks),
            picture=self._chart.picture if small is None or not task else self._chart.live(small),
            marks=self._marks,
            right=frozenset(pawn for pawn in said if task and said[pawn] == task.expected[pawn]),
            note=say("problem.no_camera") if small is None and task else self._note(),
            can_insist=small is not None and not self._is_moving and self._has_had_time,
            troubles=self._troubles,
            skipped=any(result.said is None for result in self._results),
        )

    def see(self, sighting: Sighting, calibration: Calibration, board: LinedUp | None) -> None:
        """Take in a sighting, and go on to the next task if it shows this one done."""
        self._is_moving = sighting.camera_state is CameraState.MOVING
        if self._is_moving or not (task := self.task):
            return
        if calibration.lens is not self._calibration.lens:  # the board has been shoved
            self._adopt(calibration)
        if sighting.camera_state is CameraState.STILL or self._board is None:  # glare can pass for a hand
            self._board = board
        # Fetching a marble back must not hide the roll that was missed.
        if not (task.marble and self._attempt and self._shows_a_roll(self._attempt)) or self._shows_a_roll(
            sighting
        ):
            self._attempt = sighting
        if plainly_seen(task.kind, sighting, task.expected) == task.expected:
            self._attempt = sighting
            self._judge(task)

    def insist(self) -> None:
        """Judge the task now, because the owner says that it is done, whatever the camera has seen."""
        if (task := self.task) and self._has_had_time:
            self._judge(task)

    def skip(self) -> None:
        if task := self.task:
            self._go_on(TaskResult(task, None))

    @property
    def _has_had_time(self) -> bool:
        return self._clock() - self._asked_at >= QUICKEST_S

    def _judge(self, task: Task) -> None:
        said: CallAnswer = dict.fromkeys(task.expected, ASK)
        if attempt := self._attempt:
            said, time = plainly_seen(task.kind, attempt, task.expected), attempt.time
            self._record(
                CallRecord(kind=task.kind, said=said, accepted=task.expected, since=time, until=time)
            )
            if task.marble and attempt.flight and said == task.expected:
                self._learn(attempt.flight)
        self._go_on(TaskResult(task, said))

    def _go_on(self, result: TaskResult) -> None:
        self._results.append(result)
        self._attempt, self._asked_at = None, self._clock()
        if not self.task:
            self._troubles = troubles_in(self._results, self._calibration, self._board, self._frame_rate())

    def _note(self) -> Message | None:
        task, attempt = self.task, self._attempt
        if attempt and attempt.camera_state is CameraState.LOST:
            return say("detail.lost")
        return (
            say("table_test.missed_roll")
            if task and task.marble and attempt and self._shows_a_roll(attempt)
            else None
        )

    def _shows_a_roll(self, sighting: Sighting) -> bool:
        marble = self.task.marble if self.task else None
        return bool(sighting.flight) or sighting.marbles.get(marble or "") is False

    def _adopt(self, calibration: Calibration) -> None:
        self._calibration, self._chart = calibration, Chart.of(calibration)
        marbles = calibration.perches | {IDOL: calibration.idol}
        self._marks = self._chart.marks(calibration) | {
            name: self._chart.mark(at) for name, at in marbles.items()
        }
