"""The frames of a roll, for a replay."""

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.plan import Plan

# Frames kept before a roll, and in all. More shows a longer replay, and takes more memory.
LEAD_IN_FRAMES, MOST_FRAMES = 8, 56
COMPRESSED_AT_ONCE = 3
JPEG = cv2.IMWRITE_JPEG_QUALITY, 92, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444


class Film:
    """The frames of one roll. They are kept as taken, and redrawn from above only if they are shown."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.times: list[float] = []
        self._cuttings: list[Array] = []  # pictures, or once compressed their bytes
        self._kept = 0  # any frames after these are waiting to see whether a roll follows

    def add(self, time: float, small: Picture, *, rolling: bool) -> None:
        """Take in a frame. Only those of a roll are kept, and the few before it."""
        if self._kept >= MOST_FRAMES:
            return
        if len(self.times) - self._kept == LEAD_IN_FRAMES:
            del self.times[self._kept], self._cuttings[self._kept]
        self.times.append(time)
        self._cuttings.append(self.plan.cut(small).copy())
        if rolling:
            self._kept = len(self.times)

    def finish(self) -> None:
        """Drop the frames after the roll. If no roll was seen, the last few frames stand for it."""
        end = min(self._kept or LEAD_IN_FRAMES, MOST_FRAMES)
        del self.times[end:], self._cuttings[end:]

    def compress_a_little(self) -> None:
        """Compress a few frames, while the table is idle. Other threads may go on showing the film."""
        raw = [number for number, cutting in enumerate(self._cuttings) if cutting.ndim > 1]
        for number in raw[:COMPRESSED_AT_ONCE]:
            self._cuttings[number] = cv2.imencode(".jpg", self._cuttings[number], JPEG)[1]

    def picture(self, number: int) -> Picture:
        kept = self._cuttings[number]
        cutting = cv2.imdecode(kept, cv2.IMREAD_COLOR) if kept.ndim == 1 else kept
        return self.plan.draw_cutting(np.asarray(cutting))
