"""A fireball in slow motion, with its path drawn and a ring round each pawn that is hit or in doubt."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from calibration.chart import Mark
from companion.referee.views.table_view import Replay
from companion.ui.art import theme
from companion.ui.art.grid import Box, Point
from companion.ui.art.marks import draw_ring
from companion.ui.art.surface import Surface
from companion.ui.art.viewport import Viewport

SLOWER = 6  # times than life
ZOOM = 2.4  # the greatest. The film has one pixel to the millimetre, so more only blurs it
MARGIN_MM = 60  # of board that is shown round the marble's path
BEFORE_S, AFTER_S = 0.15, 0.3  # of film that is shown on either side of the moments that matter


class SlowMotion:
    """Plays a fireball in a loop. With one pawn in doubt, it closes in on the moment the marble went by."""

    def __init__(self, replay: Replay, pawns: Sequence[str], box: Box) -> None:
        self._flight = flight = replay.flight
        self._box = box
        assert flight.film
        self._film, self._times = flight.film, flight.film.times
        self._picture = lru_cache(1)(self._film.picture)
        feet = {seat: flight.pawns[pawn].foot for seat, pawn in enumerate(pawns) if pawn in flight.pawns}
        self._doubted = [feet[seat] for seat in replay.doubtful if seat in feet]
        self._hit = [feet[seat] for seat in replay.hit if seat in feet and seat not in replay.doubtful]
        path = [
            (at, time)
            for streak in flight.streaks
            for at, time in zip(streak.path, streak.times, strict=True)
        ]
        self._is_close_up = bool(path) and len(self._doubted) == len(replay.doubtful) == 1
        if self._is_close_up:
            _, nearest = min(path, key=lambda moment: math.dist(moment[0], self._doubted[0]))
            times, self._window = [nearest], (ZOOM, self._mark(self._doubted[0]))
        else:
            times = [time for _, time in path] or self._times
            self._window = self._framing(
                [*(at for at, _ in path), *self._doubted, *self._hit] * flight.was_followed
            )
        self._span = min(times) - BEFORE_S, max(times) + AFTER_S

    def frame_at(self, seconds: float) -> int:
        first, last = self._span
        return max(0, bisect_right(self._times, first + seconds / SLOWER % (last - first)) - 1)

    def draw(self, surface: Surface, frame: int) -> None:
        view = Viewport(self._box, self._picture(frame), *self._window)
        surface.fill(self._box, theme.INK)
        view.draw(surface)
        for streak in self._flight.streaks:
            corners = np.array([view.point(self._mark(at)) for at in streak.path])
            for start, end in pairwise(corners):
                for x, y in np.linspace(start, end, 2 + int(np.linalg.norm(end - start) / 12))[1:]:
                    if view.box.inset(3).holds((x, y)):
                        surface.disc((x, y), 2.5, theme.GOLD)
        radius = 15 * self._window[0]
        for foot in self._doubted:
            surface.ring(view.point(self._mark(foot)), radius, theme.TEXT, 2)
        for x, y in filter(view.box.holds, (view.point(self._mark(foot)) for foot in self._hit)):
            draw_ring(surface, (x, y), radius, theme.EMBER)
            surface.icon("fireball", (x + radius, y - radius), 26)

    def _framing(self, points: Sequence[Point]) -> tuple[float, Mark]:
        """Give the zoom and the centre that just hold these points, or with none the whole board."""
        if not points:
            return 1, (0.5, 0.5)
        low, high = np.min(points, axis=0) - MARGIN_MM, np.max(points, axis=0) + MARGIN_MM
        zoom = np.clip(min(self._film.plan.size / (high - low)), 1, ZOOM)
        return float(zoom), self._mark((low + high) / 2)

    def _mark(self, at: Point) -> Mark:
        columns, rows = self._film.plan.size
        return at[0] / columns, at[1] / rows
