"""A fireball in slow motion, with its path drawn, close to the pawns in doubt."""

from bisect import bisect_right
from functools import lru_cache
from itertools import pairwise

import numpy as np

from companion.referee.views.table_view import Replay
from companion.ui.art import theme
from companion.ui.art.grid import Box, Point
from companion.ui.art.surface import Surface
from companion.ui.art.viewport import Viewport

SLOWER, ZOOM = 6, 2.4
BEFORE_S, AFTER_S = 0.15, 0.3  # of the moment at which the marble is nearest


class SlowMotion:
    """A doubtful fireball, played again and again."""

    def __init__(self, replay: Replay, pawns: list[str], box: Box) -> None:
        self._flight = flight = replay.flight
        self._box = box
        assert flight.film
        self._film, self._times = flight.film, flight.film.times
        self._picture = lru_cache(1)(self._film.picture)
        self._feet = [
            flight.pawns[pawns[seat]].foot for seat in replay.doubtful if pawns[seat] in flight.pawns
        ]
        moments = [(at, time) for s in flight.streaks for at, time in zip(s.path, s.times, strict=True)]
        self._close_up = len(self._feet) == len(replay.doubtful) == 1
        if self._close_up:
            _, nearest = min(
                moments, key=lambda moment: np.linalg.norm(np.subtract(moment[0], self._feet[0]))
            )
            self._span = nearest - BEFORE_S, nearest + AFTER_S
        else:
            self._span = (
                min(time for _, time in moments) - BEFORE_S,
                max(time for _, time in moments) + AFTER_S,
            )

    def frame_at(self, seconds: float) -> int:
        """It plays in a loop."""
        first, last = self._span
        return max(0, bisect_right(self._times, first + seconds / SLOWER % (last - first)) - 1)

    def draw(self, surface: Surface, frame: int) -> None:
        picture = self._picture(frame)
        close_up = (ZOOM, self._mark(self._feet[0])) if self._close_up else ()
        view = Viewport(self._box, picture, *close_up)
        surface.fill(self._box, theme.INK)
        view.draw(surface)
        for streak in self._flight.streaks:
            corners = np.array([view.point(self._mark(at)) for at in streak.path])
            for start, end in pairwise(corners):
                for x, y in np.linspace(start, end, 2 + int(np.linalg.norm(end - start) / 12))[1:]:
                    if view.box.inset(3).holds((x, y)):
                        surface.disc((x, y), 2.5, theme.GOLD)
        for foot in self._feet:
            surface.ring(view.point(self._mark(foot)), 36 if self._close_up else 16, theme.TEXT, 2)

    def _mark(self, at: Point) -> Point:
        columns, rows = self._film.plan.size
        return at[0] / columns, at[1] / rows
