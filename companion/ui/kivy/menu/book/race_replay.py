"""A whole game played again on the map, in a minute or two."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

import numpy as np

from companion.book.race import legs_of
from companion.referee.commands import Seat
from companion.rules.history import History
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import FINGER, Box, Point
from companion.ui.art.ground import SIZE, Ground
from companion.ui.art.island import IslandMap
from companion.ui.art.marks import draw_figure, draw_path, spread_out
from companion.ui.art.viewport import Viewport
from companion.ui.kivy.menu.book.book_page import BookPage
from companion.ui.kivy.toolkit.panel import Offer

MOVE_S = 0.5  # for one move. Longer is easier to follow, and makes a game of 200 moves drag.
NEWS_S = 1.5  # the pause after a move that has something to read
FRAME_RATE = 20


class RaceReplay:
    """Plays a game's moves on the map. It can be paused, and can skip from one piece of news to the next."""

    def __init__(self, page: BookPage, history: History, seats: Sequence[Seat], ground: Ground) -> None:
        self._page, self._seats, self._ground = page, seats, ground
        self._clock, self._legs = page.context.host.clock, legs_of(history)
        *self._starts, self._length = accumulate(
            (MOVE_S + NEWS_S * bool(leg.news) for leg in self._legs), initial=0.0
        )
        self._offset, self._playing_since = 0.0, math.inf  # infinite while paused

    @property
    def frame(self) -> int:
        return int(self._seconds * FRAME_RATE)

    def play_from(self, seconds: float) -> None:
        self._offset, self._playing_since = seconds, self._clock()

    def draw(self, box: Box) -> None:
        seconds = self._seconds
        number = bisect_right(self._starts, seconds) - 1
        picture, side = box.columns([box.height * SIZE[0] / SIZE[1], ...], 8)
        self._draw_map(picture, number, min((seconds - self._starts[number]) / MOVE_S, 1))
        self._draw_side(side, number, seconds)

    @property
    def _seconds(self) -> float:
        return min(self._offset + max(self._clock() - self._playing_since, 0), self._length)

    def _pause(self) -> None:
        self._offset, self._playing_since = self._seconds, math.inf

    def _draw_map(self, box: Box, reached: int, share: float) -> None:
        """Draw the leg that has been reached, with this share of its moves made."""
        page, island, leg = self._page, IslandMap(self._ground, box), self._legs[reached]
        gem = Viewport(box, self._ground.picture).point(self._ground.jewel)
        island.draw_ground(page)
        paths = [[island.places.get(place, gem) for place in path] for path in leg.paths]
        for path, seat in zip(paths, self._seats, strict=True):
            if len(path) > 1:
                draw_path(page, path, theme.pawn_colour(seat.pawn), 4)
        points = spread_out([_along(path, share) for path in paths])
        for number, (at, player) in enumerate(zip(points, leg.after.players, strict=True)):
            if not player.gone:
                draw_figure(page, at, number, self._seats[number].pawn, 31, lying=player.lying and share == 1)
        jewel = (leg if share == 1 else self._legs[max(reached - 1, 0)]).after.jewel
        if jewel.holder is not None:
            gem = points[jewel.holder][0] + 13, points[jewel.holder][1] - 13
        page.icon("jewel", island.places.get(jewel.dropped_on or "", gem), 21)

    def _draw_side(self, box: Box, number: int, seconds: float) -> None:
        page, (story, bar, keys) = self._page, box.rows([..., 8, FINGER + 4])
        turn, players, news = story.inset(10, 6).rows([34, 60, ...], 4)
        page.fill(story, theme.PANEL)
        page.heading(turn, page.words(say("screen.turn", count=self._legs[number].turn)), 24, theme.GOLD)
        names = page.context.catalogue.names(self._seats)
        for seat, (name, cell) in enumerate(zip(names, players.cells(4, 2, 2), strict=False)):
            pawn, label = cell.columns([26, ...], 2)
            page.pawn(pawn.centre, seat, self._seats[seat].pawn, 24)
            page.label(label, name, 16)
        latest = next((leg.news for leg in reversed(self._legs[: number + 1]) if leg.news), ())
        page.text(news, "\n".join(page.worded(line, self._seats) for line in latest), 20, align="left")
        page.fill(bar, theme.RAISED, corner=0)
        page.fill(bar.left(bar.width * seconds / self._length), theme.GOLD, corner=0)
        page.buttons(keys, self._offers(number, seconds), 16)

    def _offers(self, number: int, seconds: float) -> list[Offer]:
        words, told = self._page.words, [each for each, leg in enumerate(self._legs) if leg.news]
        earlier = max((each for each in told if each < number), default=0)
        later = min((each for each in told if each > number), default=None)
        if seconds == self._length or self._playing_since == math.inf:
            middle = Offer(words("book.play"), partial(self.play_from, seconds % self._length), theme.GOLD)
        else:
            middle = Offer(words("book.pause"), self._pause)
        return [
            Offer(words("book.earlier"), partial(self.play_from, self._starts[earlier])),
            middle,
            Offer(
                words("book.later"), None if later is None else partial(self.play_from, self._starts[later])
            ),
        ]


def _along(path: Sequence[Point], share: float) -> Point:
    x, y = (
        float(np.interp(share * (len(path) - 1), range(len(path)), axis)) for axis in zip(*path, strict=True)
    )
    return x, y
