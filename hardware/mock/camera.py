"""A camera over the simulated table."""

from collections.abc import Callable
from functools import partial

import numpy as np

from hardware.camera.frame import Frame, small_size
from hardware.mock.backdrop import draw_backdrop
from hardware.mock.paint import paint_island
from hardware.mock.room import Room
from hardware.mock.stream import PictureStream
from hardware.mock.table import Table
from hardware.mock.troubles import TroubleSchedule

FRAME_S = 1 / 10
ROLLING_FRAME_S = 1 / 30
METERING_S = 0.6


class MockCamera:
    """A camera that draws the simulated table ten times a second, or thirty while a marble rolls."""

    lens_position: float | None = None

    def __init__(self, table: Table, clock: Callable[[], float], sleep: Callable[[float], None]) -> None:
        self._table = table
        self._clock = clock
        self._sleep = sleep
        self._exposure: float | None = None  # automatic until it is locked
        self._painting = paint_island(table.layout, table.relief, np.random.default_rng(table.room.seed))
        self._schedule = TroubleSchedule(table.room.troubles, table.room.seed, clock())
        self._draw_room(table.room)

    def capture(self) -> Frame:
        interval = ROLLING_FRAME_S if self._table.rolled.under_way else FRAME_S
        self._sleep(interval + ROLLING_FRAME_S * self._schedule.frames_dropped())
        if self._table.room is not self._room:
            self._draw_room(self._table.room)
        now = self._clock()
        exposure = self._exposure or 1 / self._room.brightness
        shot = (self._table.advance(now), exposure, self._schedule.flaws_at(now))
        return Frame(now, self._small.draw(*shot), partial(self._full.draw, *shot))

    def meter(self, mains_hz: int, *, focus: bool = False) -> None:
        self._sleep(METERING_S)
        self._exposure = 1 / self._table.room.brightness

    def unlock(self) -> None:
        self._exposure = None

    def close(self) -> None:
        pass

    def _draw_room(self, room: Room) -> None:
        self._room = room
        backdrop = draw_backdrop(self._painting, self._table.relief, room)
        size = small_size(*room.lens.size)
        self._full = PictureStream(self._table, room.lens, backdrop, room.noise)
        self._small = PictureStream(
            self._table, room.lens.scaled_to(size), backdrop.resized(size), room.noise / 2
        )
