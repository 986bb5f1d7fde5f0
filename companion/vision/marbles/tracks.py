"""Finding a rolling marble in one small plan, and joining what is found into tracks."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.comparison import DARK_FLOOR
from companion.vision.marbles.flight import Position

# Redness is 128 + 40 log(red / green). A marble has about 180, half of one smeared over a slab 148, skin 143.
RED, REDDER = 146, 9
AREA_MM2 = (70, 1100)
FASTEST_MM_PER_S, SLOWEST_MM_PER_S = 1900, 120
SLACK_MM = 14
LOST_S = 0.5  # how long a marble may run unseen, under an arm or behind a ridge
FEWEST_POINTS, SHORTEST_MM = 3, 40
RESTS_WITHIN_MM = 30
LONGEST_TRACK, MOST_TRACKS = 200, 12

_LOG = np.rint(40 * np.log(np.arange(256) / DARK_FLOOR + 1)).astype(np.uint8)
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def redness(plan: Picture) -> Array:
    _, green, red = cv2.split(plan)
    return cv2.addWeighted(cv2.LUT(red, _LOG), 1, cv2.LUT(green, _LOG), -1, 128)


class Spotter:
    """A marble is red, redder than the table at rest, on the move, and no part of a hand."""

    def __init__(self, rest: Picture, px_per_mm: float) -> None:
        self._px_per_mm = px_per_mm
        self._previous = redness(rest)
        self._threshold = np.maximum(cv2.blur(self._previous, (3, 3)), RED - REDDER) + np.uint8(REDDER)

    def spot(self, plan: Picture, hands: Array) -> list[Position]:
        now = cv2.blur(redness(plan), (3, 3))
        previous, self._previous = self._previous, now
        red = cv2.morphologyEx(cv2.compare(now, self._threshold, cv2.CMP_GT), cv2.MORPH_OPEN, _NEIGHBOURS)
        found = []
        for outline in cv2.findContours(red, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            moments = cv2.moments(outline)
            if not AREA_MM2[0] < moments["m00"] / self._px_per_mm**2 < AREA_MM2[1]:
                continue
            left, top, width, height = cv2.boundingRect(outline)
            box = np.s_[top : top + height, left : left + width]
            arrived = (cv2.subtract(now[box], previous[box]) > REDDER) & (red[box] > 0)
            if arrived.sum() > 0.2 * moments["m00"] and not hands[box].any():
                scale = moments["m00"] * self._px_per_mm
                found.append((moments["m10"] / scale, moments["m01"] / scale))
        return found


@dataclass
class Track:
    times: list[float] = field(default_factory=list)
    points: list[Position] = field(default_factory=list)

    @property
    def reach_mm(self) -> float:
        return max(math.dist(self.points[0], point) for point in self.points)

    @property
    def is_a_roll(self) -> bool:
        least = max(SHORTEST_MM, SLOWEST_MM_PER_S * min(self.times[-1] - self.times[0], 0.5))
        return len(self.points) >= FEWEST_POINTS and self.reach_mm > least

    def ends_among(self, marbles: Sequence[Position]) -> bool:
        return any(math.dist(self.points[-1], marble) < RESTS_WITHIN_MM for marble in marbles)

    def surprise(self, time: float, point: Position) -> float:
        """How far this point is from where the marble was heading. Infinite if it could not get there."""
        last, elapsed = np.array(self.points[-1]), time - self.times[-1]
        patience = LOST_S if len(self.points) > 1 else LOST_S / 4
        if not 0 < elapsed < patience or math.dist(last, point) > SLACK_MM + FASTEST_MM_PER_S * elapsed:
            return math.inf
        if len(self.points) == 1:
            return math.dist(last, point) + SLACK_MM
        step = (last - self.points[-2]) / (self.times[-1] - self.times[-2])
        return math.dist(last + step * elapsed, point)


class Tracks:
    def __init__(self) -> None:
        self._tracks: list[Track] = []
        self._glimpses: deque[Track] = deque(maxlen=MOST_TRACKS)  # over, and too short to be sure of

    @property
    def rolls(self) -> list[Track]:
        return [track for track in self._tracks if track.is_a_roll]

    def leading_to(self, marbles: Sequence[Position], time: float) -> list[Track]:
        """The rolls. With none, a glimpse that ended where a marble now lies, or just that marble."""
        glimpses = (track for track in (*self._glimpses, *self._tracks) if track.ends_among(marbles))
        return (
            self.rolls
            or sorted(glimpses, key=lambda track: -len(track.points))[:1]
            or [Track([time], [at]) for at in marbles[:1]]
        )

    def add(self, time: float, points: list[Position]) -> None:
        over = [track for track in self._tracks if time - track.times[-1] >= LOST_S and not track.is_a_roll]
        self._glimpses += over
        self._tracks = [track for track in self._tracks if track not in over][:MOST_TRACKS]
        pairs = [(track.surprise(time, point), track, point) for track in self._tracks for point in points]
        left = set(points)
        for surprise, track, point in sorted(pairs, key=lambda pair: pair[0]):
            if surprise < math.inf and point in left and track.times[-1] < time:
                left.remove(point)
                if len(track.points) < LONGEST_TRACK:
                    track.times.append(time)
                    track.points.append(point)
        self._tracks += [Track([time], [point]) for point in sorted(left)]
