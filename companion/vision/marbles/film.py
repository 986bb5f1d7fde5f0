"""The frames of a roll, for a replay."""

from collections import deque

from calibration.arrays import Picture
from calibration.plan import Plan

LEAD_IN_FRAMES, MOST_FRAMES = 8, 56


class Film:
    """Frames are kept as the camera gave them, and redrawn from above only if they are shown."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.times: list[float] = []
        self._cuttings: list[Picture] = []
        self._lead_in: deque[tuple[float, Picture]] = deque(maxlen=LEAD_IN_FRAMES)

    def add(self, time: float, small: Picture, *, rolling: bool) -> None:
        """Only the frames of a roll are kept, and the few before it."""
        self._lead_in.append((time, small))
        if rolling:
            self._keep_lead_in()

    def finish(self) -> None:
        if not self.times:
            self._keep_lead_in()
        self._lead_in.clear()

    def picture(self, number: int) -> Picture:
        return self.plan.draw_cutting(self._cuttings[number])

    def _keep_lead_in(self) -> None:
        for time, small in list(self._lead_in)[: MOST_FRAMES - len(self.times)]:
            self.times.append(time)
            self._cuttings.append(self.plan.cut(small).copy())
        self._lead_in.clear()
