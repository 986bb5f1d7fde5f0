"""A camera over the simulated table."""

from collections.abc import Callable
from functools import partial
from itertools import cycle

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.layout import Point
from calibration.lens import Lens
from hardware.camera.frame import Frame, small_size
from hardware.mock import figures
from hardware.mock.backdrop import draw_backdrop
from hardware.mock.draw import draw_figures
from hardware.mock.room import Room
from hardware.mock.table import IDOL, Piece, Shape, Table

FRAME_S = 1 / 10
ROLLING_FRAME_S = 1 / 30
METERING_S = 0.6
GAMMA = 1.8
NOISE_SHIFTS = 64


class MockCamera:
    def __init__(self, table: Table, clock: Callable[[], float], sleep: Callable[[float], None]) -> None:
        self._table = table
        self._clock = clock
        self._sleep = sleep
        self._interval = FRAME_S
        self._exposure: float | None = None  # automatic until it is locked
        self._see(table.room)

    def capture(self) -> Frame:
        self._sleep(self._interval)
        if self._table.room is not self._room:
            self._see(self._table.room)
        now = self._clock()
        pieces, fingertips = self._table.advance(now)
        rolling = any(piece.moving and piece.shape is Shape.MARBLE for piece in pieces)
        self._interval = ROLLING_FRAME_S if rolling else FRAME_S
        shot = (pieces, fingertips, self._exposure or 1 / self._room.brightness)
        return Frame(now, self._small.draw(*shot), partial(self._full.draw, *shot))

    def meter(self, mains_hz: int, *, focus: bool = False) -> None:
        self._sleep(METERING_S)
        self._exposure = 1 / self._table.room.brightness

    def unlock(self) -> None:
        self._exposure = None

    def _see(self, room: Room) -> None:
        self._room = room
        backdrop, size = (
            draw_backdrop(self._table.layout, self._table.relief, room),
            small_size(*room.lens.size),
        )
        shrunk = cv2.resize(backdrop, size, interpolation=cv2.INTER_AREA)
        self._full = _Stream(self._table, room.lens, backdrop, room.noise)
        self._small = _Stream(self._table, room.lens.scaled_to(size), shrunk, room.noise / 2)

    def close(self) -> None:
        pass


class _Stream:
    """One size of picture. What is at rest is drawn once, and only what moves is drawn for each frame."""

    def __init__(self, table: Table, lens: Lens, backdrop: Picture, noise: float) -> None:
        self._table = table
        self._lens = lens
        self._backdrop = backdrop
        self._resting: tuple[Piece, ...] | None = None
        self._still = backdrop
        luck = np.random.default_rng(table.room.seed)
        # One tall sheet of noise, read from a different row each time.
        sheet = luck.standard_normal((lens.size[1] + NOISE_SHIFTS, lens.size[0], 3), np.float32)
        self._noise = np.clip(128 + noise * sheet, 0, 255).astype(np.uint8)
        self._shifts = cycle(luck.permutation(NOISE_SHIFTS))

    def draw(self, pieces: tuple[Piece, ...], fingertips: Point | None, exposure: float) -> Picture:
        table, room = self._table, self._table.room
        resting = tuple(piece for piece in pieces if not piece.moving)
        if resting != self._resting:
            self._resting, self._still = resting, self._backdrop.copy()
            east, south, height = table.relief.ground(table.layout.idol)
            shown = [_figure(piece) for piece in resting if not self._inside_idol(piece)]
            draw_figures(self._still, [figures.idol((east, south, height)), *shown], self._lens, room)
        picture = self._still
        moving = [_figure(piece) for piece in pieces if piece.moving]
        if fingertips:
            moving.append(
                figures.hand(fingertips, (fingertips[0] / table.layout.size_mm[0] - 0.5) * 0.6, room)
            )
        if moving:
            picture = picture.copy()
            draw_figures(picture, moving, self._lens, room)
        shift = next(self._shifts)
        # Pixels follow light through a gamma, and clip. Part of a long exposure is gain, which adds noise.
        level, grain = (room.brightness * exposure) ** (1 / GAMMA), max(1, exposure) ** 0.3
        return cv2.addWeighted(picture, level, self._noise[shift : shift + len(picture)], grain, -128 * grain)

    def _inside_idol(self, piece: Piece) -> bool:
        return piece.name == IDOL and self._table.at_home(piece)


def _figure(piece: Piece) -> figures.Figure:
    if piece.shape is Shape.PAWN:
        return figures.pawn(piece.name, piece.at, piece.heading, lying=piece.lying)
    return figures.marble(piece.at) if piece.shape is Shape.MARBLE else figures.jewel(piece.at)
