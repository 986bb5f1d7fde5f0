"""Scripted players who behave like children, in a room that does not keep still for the camera."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

import numpy as np

from calibration.arrays import Array
from companion.referee.mode import AwaitingPieces
from companion.rules.board import Kind, Lane
from companion.rules.routes import Route
from companion.rules.state import State, Token
from companion.simulation.lanes import lanes_on
from companion.simulation.players import Controls, Script
from companion.simulation.table_players import PATIENCE_S, TablePlayers
from companion.simulation.tally import Tally
from companion.vision.timing import Stopwatch
from hardware.buttons import Key
from hardware.mock.scene import Light, Shape
from hardware.mock.table import Table

# Chances for each move...
LINGERS, LETS_GO_MIDWAY, CHANGES_MIND, ROLLS_TOO_SOON, MOVES_WRONG_PAWN = 0.1, 0.12, 0.04, 0.05, 0.01
BETWEEN_TWO_SPACES = 0.02
# ...for each turn...
SLEEVE, STRAY_MARBLE, RESTING_HAND, SWEET, SHADOW = 0.015, 0.008, 0.04, 0.01, 0.05
BUMP, SHOVE, LIGHT_CHANGES, LAMP_MOVES = 0.012, 0.003, 0.012, 0.012
# ...and for each fireball.
JUMPS_THE_CHANNEL, GRABS_A_PAWN = 0.25, 0.25
OFF_CENTRE_MM = 3  # the standard deviation, each way
SWEETS = [(60, 200, 230), (70, 170, 60)]  # and the colours of the pawns and the marbles
GLOW = 0.3  # the screen's light on the board, as a share of the lamp's


class CarelessPlayers(TablePlayers):
    """Players who blunder, and whose room changes round them."""

    def __init__(
        self,
        controls: Controls,
        rng: Random,
        tally: Tally,
        table: Table,
        stopwatch: Stopwatch | None = None,
    ) -> None:
        super().__init__(controls, rng, tally, table, stopwatch)
        self._pawns_carry_things = self._happens(0.5)
        self._first_room = table.room
        self._sweets = 0
        self._resting_side: int | None = None

    def _begin_turn(self, state: State) -> Script:
        yield from self._lift_resting_hand()
        self._disturb_the_room(state)
        self._load_pawns(state)
        if self._happens(SLEEVE):
            self._table.sweep_over(*self._rng.sample([seat.pawn for seat in self._view.seats], 2))
        elif self._happens(STRAY_MARBLE):
            lane = self._rng.choice(lanes_on(self._game.board))
            self._table.roll(lane.marble, lane.places)
        else:
            yield from self._hands_off()
            if not isinstance(self._mode, AwaitingPieces):
                yield from super()._begin_turn(state)
            return
        yield from self._hands_off()
        yield from self._await(lambda: isinstance(self._mode, AwaitingPieces), seconds=1)
        yield from self._put_right()

    def _disturb_the_room(self, state: State) -> None:
        table, rng = self._table, self._rng
        if (shove := self._happens(SHOVE)) or self._happens(BUMP):
            east, south, degrees = (
                rng.uniform(-most, most) for most in ((35, 25, 6) if shove else (8, 8, 1))
            )
            lens = self._first_room.shoved(table.layout, east, south, degrees).lens
            table.room = replace(table.room, lens=lens)
        if self._happens(LIGHT_CHANGES):
            lit = self._first_room.at_night() if self._happens(0.5) else self._first_room
            table.room = replace(lit, lens=table.room.lens, brightness=rng.uniform(0.15, 1))
        if self._happens(LAMP_MOVES):
            table.room = table.room.with_lamp_moved(rng.uniform(0, 360), rng.uniform(0.2, 1.4))
        box = table.room.box
        shadow = self._anywhere() if self._happens(SHADOW) else None
        blue, green, red = GLOW * np.array(box.pawns[self._view.seats[state.active].pawn]) / 255
        table.light = Light(shadow, (blue, green, red))
        if self._happens(SWEET):
            self._sweets += 1
            table.drop_sweet(
                f"sweet {self._sweets % 2}",
                rng.choice([*box.pawns.values(), box.marble, *SWEETS]),
                self._clear_of_pieces(),
            )
        if self._happens(RESTING_HAND):
            side, (width, depth), along = rng.randrange(4), table.layout.size_mm, rng.uniform(0.2, 0.8)
            reach = rng.uniform(40, 110)
            at = [(along * width, depth - reach), (reach, along * depth), (along * width, reach)]
            table.rest_a_hand(side, [*at, (width - reach, along * depth)][side])
            self._resting_side = side

    def _lift_resting_hand(self) -> Script:
        if self._resting_side is not None:
            self._table.rest_a_hand(self._resting_side, None)
            self._resting_side = None
            yield

    def _load_pawns(self, state: State) -> None:
        for seat, player in enumerate(state.players if self._pawns_carry_things else ()):
            token = Shape.TOKEN if player.token is Token.HELD else None
            burden, pawn = Shape.JEWEL if state.jewel.holder == seat else token, self._view.seats[seat].pawn
            if self._table.pieces[pawn].burden is not burden:
                self._table.load(pawn, burden)

    def _blunder(self, seat: int, route: Route) -> Script:
        other = self._rng.choice([other for other in range(len(self._view.seats)) if other != seat])
        free = route.end != self._game.board.start and route.end not in self._table.room.overhung
        if free and self._happens(MOVES_WRONG_PAWN) and self._state.players[other].place != route.end:
            self._carry_pawn(other, route.end)
            yield from self._expect_to_be_stopped(f"the wrong pawn to {route.end}")
            yield from self._match_the_game(other)
        else:
            yield from super()._blunder(seat, route)

    def _walk(self, seat: int, route: Route) -> Script:
        state, board = self._state, self._game.board
        on_the_way = [place for place in route.path[:-1] if place != route.end and not state.seats_on(place)]
        others = [end for end in self._view.ends if end not in (route.end, board.summit, board.dock)]
        stops = on_the_way if self._happens(LETS_GO_MIDWAY) else others if self._happens(CHANGES_MIND) else []
        if stops and not state.move_backs:  # a waiting Move Back acts at once, and so closes the move
            self._carry_pawn(seat, self._rng.choice(stops))
            yield from self._hands_off()
            yield from self._await(lambda: False, seconds=self._rng.uniform(0.4, 3))
            if self._view.refused:
                self._count("false_refusals", f"a pause on the way to {route.end}")
        linger_s = self._rng.uniform(0.4, 2.5) * self._happens(LINGERS)
        if self._happens(BETWEEN_TWO_SPACES) and (at := self._between(route.end)) is not None:
            self._table.carry(self._view.seats[seat].pawn, at, linger_s=linger_s)
        else:
            self._carry_pawn(seat, route.end, linger_s=linger_s)
        if not stops and self._happens(ROLLS_TOO_SOON):
            yield from self._hands_off()
            if self._view.ends:
                yield from self._press(Key.ROLL)

    def _position_for(self, pawn: str, place: str) -> Array:
        """Return a spot that is off centre, but nearer to this place than to any other."""
        middle = super()._position_for(pawn, place)
        others = [p.at[:2] for p in self._table.pieces.values() if p.shape is Shape.PAWN and p.name != pawn]
        at = middle + np.clip([self._rng.gauss(0, OFF_CENTRE_MM) for _ in "xy"], -5, 5)
        clear = all(np.linalg.norm(at - other) > 2 * self._table.room.box.base_radius for other in others)
        return at if clear and self._table.nearest_place(middle + 1.2 * (at - middle)) == place else middle

    def _between(self, place: str) -> Array | None:
        """Return a spot almost halfway to a free neighbouring place, if there is one."""
        layout = self._table.layout
        here = layout.by_id[place]
        free = [other for other in layout.linked_to(place) if not self._state.seats_on(other.id)]
        if here.radius_mm or not free:
            return None
        step = np.subtract(self._rng.choice(free).mm, here.mm)[:2]
        return np.asarray(
            here.mm[:2] + step * self._rng.uniform(0.38, 0.5) * min(1, 30 / np.linalg.norm(step))
        )

    def _push(self, lane: Lane) -> Script:
        table, rng = self._table, self._rng
        places = (
            lane.places[: rng.randint(1, len(lane.places))]
            if self._happens(JUMPS_THE_CHANNEL)
            else lane.places
        )
        table.reach_from(rng.randrange(4))
        table.roll(lane.marble, places, linger_s=rng.uniform(0.2, 0.8) * self._happens(LINGERS))
        if self._happens(GRABS_A_PAWN):
            while (
                table.busy and not table.rolled.moved and (table.rolled.under_way or not table.rolled.marbles)
            ):
                yield
            pawns = [seat.pawn for seat in self._view.seats]
            seat = pawns.index(min(table.rolled.moved, default=rng.choice(pawns)))
            player = self._state.players[seat]
            pit = self._game.board.places[player.place].pit if table.rolled.moved else None
            place = rng.choice([player.place, pit or player.place])
            lying = player.lying or (place == pit and self._game.board.kind(place) is Kind.PIT)
            self._carry_pawn(seat, place, lying=lying)

    def _await(self, has_happened: Callable[[], bool], seconds: float = PATIENCE_S) -> Script:
        """Wait as any player does, but lift a resting hand when the referee says that it is in the way."""
        for _ in super()._await(has_happened, seconds):
            if self._resting_side is not None and self._view.hand_in_the_way:
                yield from self._lift_resting_hand()
                yield from super()._await(has_happened, seconds)
                return
            yield

    def _clear_of_pieces(self) -> tuple[float, float]:
        taken = np.array([piece.at[:2] for piece in self._table.pieces.values()])
        while np.linalg.norm(taken - (at := self._anywhere()), axis=1).min() < 30:
            pass
        return at

    def _anywhere(self) -> tuple[float, float]:
        width, depth = self._table.layout.size_mm
        return self._rng.uniform(0.1, 0.9) * width, self._rng.uniform(0.1, 0.9) * depth

    def _happens(self, chance: float) -> bool:
        return self._rng.random() < chance
