"""Playing on the simulated table with a mouse. It moves pieces; the referee learns of it by looking."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from calibration.arrays import Array, Picture
from calibration.chart import Mark
from companion.rules.board import Lane
from hardware.camera.frame import small_size
from hardware.mock.scene import IDOL, Piece, Shape
from hardware.mock.table import Table

SHOWN = (500, 366)  # the middle of the small frame, where the island is
GRAB_MM = {IDOL: 26.0}
USUAL_GRAB_MM = 15.0
EDGE = 0.04  # how far inside the picture a stray pawn is put, as a share of its size
CLICK_MM = 5  # a shorter drag is a click


class Mouse:
    """Turns drags on the demo's picture into moves of the simulated pieces."""

    def __init__(
        self, table: Table, lanes: Sequence[Lane], latest_frame: Callable[[], Picture | None]
    ) -> None:
        self._table = table
        self._lanes = lanes
        self._latest_frame = latest_frame
        self._lens = table.room.lens.scaled_to(small_size(*table.room.lens.size))
        self._corner = np.subtract(self._lens.size, SHOWN) // 2
        self._frame: Picture | None = None
        self._shown: Picture | None = None
        self._grabbed: Piece | None = None
        self._grabbed_at = np.zeros(2)
        self._dragging = False

    def picture(self) -> Picture | None:
        frame = self._latest_frame()
        if frame is not None and frame is not self._frame:
            left, top = self._corner
            self._frame, self._shown = frame, frame[top : top + SHOWN[1], left : left + SHOWN[0]]
            self._fetch_strays()
        return self._shown

    def point_of(self, mm: Sequence[float]) -> Mark:
        """Return where a position on the table is in the picture."""
        x, y = (self._lens.project(self._table.relief.ground(mm)) - self._corner) / SHOWN
        return x, y

    def press(self, point: Mark) -> None:
        at = self._on_table(point)

        def gap(piece: Piece) -> float:
            return math.dist(piece.at[:2], at) / GRAB_MM.get(piece.name, USUAL_GRAB_MM)

        nearest = min(self._table.pieces.values(), key=gap)
        self._grabbed = nearest if gap(nearest) < 1 and not nearest.moving else None
        self._grabbed_at, self._dragging = at, False

    def drag(self, point: Mark) -> None:
        if piece := self._grabbed:
            at = self._on_table(point)
            self._dragging |= math.dist(at, self._grabbed_at) > CLICK_MM
            if self._dragging and not self._is_ready_to_roll(piece):
                self._table.hold(piece.name, at)

    def release(self, point: Mark) -> None:
        self.drag(point)
        piece, self._grabbed, at = self._grabbed, None, self._on_table(point)
        if piece is None:
            return
        if self._is_ready_to_roll(piece):
            if self._dragging:
                self._flick(piece, at - self._grabbed_at)
        elif piece.shape is Shape.MARBLE:
            self._table.let_go(piece.name, self._table.homes[piece.name])
        elif not self._dragging:
            self._table.let_go(piece.name, piece.at, lying=not piece.lying)
        else:
            self._drop(piece, at)

    def _fetch_strays(self) -> None:
        """Bring back to the picture's edge any pawn that was knocked out of the mouse's reach."""
        for piece in list(self._table.pieces.values()):
            if piece.shape is Shape.PAWN and not piece.moving and not self._grabbed:
                point = np.array(self.point_of(piece.at))
                if ((point < 0) | (point > 1)).any():
                    x, y = point.clip(EDGE, 1 - EDGE)
                    self._table.let_go(piece.name, self._on_table((x, y)), lying=piece.lying)

    def _drop(self, piece: Piece, at: Array) -> None:
        place = self._table.layout.by_id[self._table.nearest_place(at)]
        # A mouse is clumsier than fingers, so a pawn let go near a place settles on it.
        if piece.shape is Shape.PAWN and math.dist(at, place.mm[:2]) < USUAL_GRAB_MM + place.radius_mm:
            at = self._table.room_on(place.id, piece.name)
        self._table.let_go(piece.name, at, lying=piece.lying and place.kind == "pit")

    def _flick(self, marble: Piece, push: Array) -> None:
        def aim(lane: Lane) -> float:
            """Return the cosine between the push and the start of the lane."""
            towards = (
                np.mean([self._table.layout.by_id[place].mm for place in lane.places[:5]], axis=0) - marble.at
            )
            return float(push @ towards[:2] / np.linalg.norm(towards[:2]))

        if lanes := [lane for lane in self._lanes if lane.marble == marble.name]:
            self._table.roll(marble.name, max(lanes, key=aim).places)

    def _is_ready_to_roll(self, piece: Piece) -> bool:
        return piece.shape is Shape.MARBLE and self._table.at_home(piece)

    def _on_table(self, point: Mark) -> Array:
        pixel, ground = self._corner + np.multiply(point, SHOWN), np.zeros(3)
        for _ in range(6):
            ground = self._table.relief.ground(self._lens.point_under(pixel, ground[2]))
        return ground[:2]
