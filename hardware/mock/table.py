"""The simulated table: where each piece really is, and what hands can do to them."""

import math
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array
from calibration.layout import BoardPoint, Layout, as_point
from calibration.model import Bgr
from hardware.mock.arm import Gesture, SimulatedArm
from hardware.mock.paint import CLIFF, JUNGLE, ROCK
from hardware.mock.relief import Relief
from hardware.mock.rolling import Rolling
from hardware.mock.room import Room
from hardware.mock.scene import IDOL, JEWEL, Light, Piece, Shape, SimulatedScene

GRIP_HEIGHT_MM = 24
LIFT_MM = 15
CRAG_MM = 42  # above the trail, which leaves room for any pawn
STOPS_ON_THE_TRAIL = 0.4
BESIDE_THE_BOARD = (-60.0, 240.0)


class Table:
    """The pieces on the simulated board, and the hands that move them. Any thread may use it.

    What a hand does is queued, and takes as many frames as it would at a real table.
    """

    def __init__(self, layout: Layout, room: Room) -> None:
        self.layout = layout
        self.room = room
        self.light = Light()
        self._rng = np.random.default_rng(room.seed)
        self.relief = Relief(layout, room.relief_error_mm, self._rng)
        self.homes = {**layout.perches, IDOL: layout.idol, JEWEL: layout.jewel}
        self._places = np.array([(*place.mm[:2], place.radius_mm) for place in layout.places])
        self.crags = [self._crag_over(place) for place in room.overhung]
        self._lock = threading.RLock()
        self.set_up({})

    @property
    def busy(self) -> bool:
        return bool(self._arm.gestures) or self.rolled.under_way

    @property
    def has_a_hand_on_it(self) -> bool:
        return bool(self._arm.fingertips or self._idle_arm.fingertips)

    def set_up(self, pawns: Mapping[str, str]) -> None:
        """Put the marbles and the jewel in their places, and each pawn on the place given, with no hand."""
        with self._lock:
            self._arm, self._idle_arm = (SimulatedArm(self.layout.size_mm, self.room) for _ in range(2))
            self._idol_heading = 0.0
            self.pieces = {
                name: Piece(name, Shape.JEWEL if name == JEWEL else Shape.MARBLE, self._ground(home))
                for name, home in self.homes.items()
            }
            self.rolled = Rolling(self.pieces, self.relief, self.room.box, self._rng)  # the latest marble
            for colour, place in pawns.items():
                at = self._ground(self.room_on(place, colour))
                self.pieces[colour] = Piece(colour, Shape.PAWN, at, heading=self._any_heading())

    def advance(self, now: float) -> SimulatedScene:
        with self._lock:
            hands = (self._arm.advance(now), self._idle_arm.advance(now))
            self.rolled.advance(now)
            shown = tuple(piece for piece in self.pieces.values() if not self._is_concealed(piece))
            return SimulatedScene(shown, tuple(filter(None, hands)), self._idol_heading, self.light)

    def place_of(self, name: str) -> str:
        return self.nearest_place(self.pieces[name].at)

    def nearest_place(self, at: ArrayLike) -> str:
        gaps = np.hypot(*(self._places[:, :2] - np.asarray(at)[:2]).T) - self._places[:, 2] / 2
        return self.layout.places[int(gaps.argmin())].id

    def at_home(self, piece: Piece) -> bool:
        return math.dist(piece.at[:2], self.homes[piece.name][:2]) < 1

    def room_on(self, place: str, colour: str) -> Array:
        """Return where a person would put a pawn on this place: not quite centred, and clear of others."""
        here = self.layout.by_id[place]
        options = [np.array(here.mm[:2])]
        others = [p.at[:2] for p in self.pieces.values() if p.shape is Shape.PAWN and p.name != colour]
        if here.radius_mm:
            reach = 0.6 * here.radius_mm
            options = [options[0] + reach * np.array([x, y]) / 2**0.5 for x in (-1, 1) for y in (-1, 1)]
        best = max(options, key=lambda at: min((math.dist(at, other) for other in others), default=0))
        return np.asarray(best + self._rng.uniform(-1.5, 1.5, 2))

    def reach_from(self, side: int) -> None:
        """Have the player on this side make the next gestures: 0 is south, then clockwise."""
        self._queue(self._arm.changing_to(side))

    def carry(self, name: str, to: ArrayLike, *, lying: bool = False, linger_s: float = 0) -> None:
        """Have a hand come and move the piece, and leave unless it has more to do."""
        self._queue(self._carrying(name, to, lying, linger_s))

    def load(self, pawn: str, burden: Shape | None) -> None:
        """Give a pawn the jewel or a token to carry, or take it off."""
        self._queue(self._handling(pawn, burden=burden))

    def drop_sweet(self, name: str, colour: Bgr, at: ArrayLike) -> None:
        with self._lock:
            self.pieces[name] = Piece(name, Shape.SWEET, self._ground(BESIDE_THE_BOARD), colour=colour)
        self.carry(name, at)

    def roll(self, marble: str, places: Sequence[str], *, linger_s: float = 0) -> None:
        """Have a finger push the marble along these places, turning the idol first if the marble is its."""
        with self._lock:
            self.rolled = Rolling(self.pieces, self.relief, self.room.box, self._rng)
        self._queue(self._pushing(marble, places, linger_s))

    def sweep_over(self, *pawns: str) -> None:
        """Have a sleeve brush these pawns, so that they fall."""
        for pawn in pawns:
            to = self.pieces[pawn].at[:2] + self._rng.uniform(-18, 18, 2)
            self._queue(self._handling(pawn, at=self._ground(to), lying=True))

    def rest_a_hand(self, side: int, at: ArrayLike | None) -> None:
        """Have an idle player lay a hand at this position, or with None take it away."""
        arm = self._idle_arm
        with self._lock:
            resting = (
                [arm.leaving()] if at is None else [arm.changing_to(side), arm.reaching(self._ground(at))]
            )
            arm.gestures.extend(resting)

    def hold(self, name: str, at: ArrayLike) -> None:
        """Have a piece in hand above this position, for a mouse that drags it."""
        with self._lock:
            self._arm.fingertips = as_point(np.add(self._ground(at), (0, 0, LIFT_MM + GRIP_HEIGHT_MM)))
            self._hang(name, self._arm.fingertips)

    def let_go(self, name: str, at: ArrayLike, *, lying: bool = False) -> None:
        with self._lock:
            self._put(name, at, lying)
        self._queue(self._arm.leaving())

    def _queue(self, gesture: Gesture) -> None:
        with self._lock:
            self._arm.gestures.append(gesture)

    def _carrying(self, name: str, to: ArrayLike, lying: bool, linger_s: float) -> Gesture:
        yield from self._reaching_for(name)
        while self.pieces[name].velocity:
            yield
        above = np.add(self._ground(to), (0, 0, LIFT_MM + GRIP_HEIGHT_MM))
        yield from self._arm.reaching(above, partial(self._hang, name))
        self._put(name, to, lying)
        yield from self._finishing(linger_s)

    def _handling(self, name: str, **change: object) -> Gesture:
        yield from self._reaching_for(name)
        self.pieces[name] = replace(self.pieces[name], **change)  # type: ignore[arg-type]
        yield from self._finishing(0)

    def _pushing(self, marble: str, places: Sequence[str], linger_s: float) -> Gesture:
        yield from self._reaching_for(marble)
        stops = np.array([self.layout.by_id[place].mm[:2] for place in places])
        if marble == IDOL:
            east, south = stops[0] - self.homes[IDOL][:2]
            self._idol_heading = math.atan2(-east, south)
        self.rolled.push(marble, np.array([*stops, self._run_out(stops[-1])]))
        yield from self._finishing(linger_s)

    def _reaching_for(self, name: str) -> Gesture:
        return self._arm.reaching(np.add(self.pieces[name].at, (0, 0, GRIP_HEIGHT_MM)))

    def _finishing(self, linger_s: float) -> Gesture:
        yield
        yield from self._arm.pausing(linger_s)
        leaving = self._arm.leaving()
        while len(self._arm.gestures) == 1 and next(leaving, StopIteration) is not StopIteration:
            yield

    def _run_out(self, last: Array) -> Array:
        """Return where the marble comes to rest: by the lane's last space, or well off the trail."""
        if self._rng.random() < STOPS_ON_THE_TRAIL:
            return np.asarray(last + self._rng.normal(0, 8, 2))
        options = last + self._rng.uniform(-45, 45, (40, 2))
        options = np.clip(options, 15, np.subtract(self.layout.size_mm, 15))
        taken = np.array([*self.layout.points, *self.homes.values()])[:, :2]
        return np.asarray(max(options, key=lambda at: np.linalg.norm(taken - at, axis=1).min()))

    def _crag_over(self, place: str) -> tuple[BoardPoint, Bgr]:
        ground = self.relief.ground(self.layout.by_id[place].mm)
        towards = self.room.lens.position - ground
        return as_point(ground + CRAG_MM * towards / towards[2]), (CLIFF, JUNGLE, ROCK)[self._rng.integers(3)]

    def _is_concealed(self, piece: Piece) -> bool:
        return piece.name == IDOL and self.at_home(piece)

    def _hang(self, name: str, fingertips: BoardPoint) -> None:
        east, south, height = fingertips
        self.pieces[name] = replace(self.pieces[name], at=(east, south, height - GRIP_HEIGHT_MM), moving=True)

    def _put(self, name: str, at: ArrayLike, lying: bool) -> None:
        self.pieces[name] = replace(
            self.pieces[name], at=self._ground(at), lying=lying, heading=self._any_heading(), moving=False
        )

    def _ground(self, at: ArrayLike) -> BoardPoint:
        return as_point(self.relief.ground(at))

    def _any_heading(self) -> float:
        return self._rng.uniform(0, math.tau)
