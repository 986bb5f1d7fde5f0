"""The demo's table: it follows the referee into each new game, and may seat scripted players at it."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from calibration.layout import Layout
from companion.referee.intents import NewGame, Seat
from companion.referee.match import Match
from companion.referee.referee import Referee
from companion.simulation.players import Script
from companion.simulation.table_players import TablePlayers
from companion.simulation.tally import Tally
from hardware.buttons import Button
from hardware.mock.figures import PAWN_COLOURS
from hardware.mock.room import Room
from hardware.mock.table import Table

THINKING_S = 0.5  # so that a person can follow the scripted players


def demo_room(layout: Layout) -> Room:
    """Always the same, with the camera nearly overhead so that the table is easy to play on."""
    return replace(Room.random(layout, seed=3, max_turn_deg=1, max_tilt_deg=8), cloth=(48, 66, 92))


class DemoTable:
    def __init__(
        self, referee: Referee, table: Table, press: Callable[[Button], None], *, auto: bool
    ) -> None:
        self._referee = referee
        self._table = table
        self._press = press
        self._auto = auto
        self._match: Match | None = None
        self._script: Script = iter(())
        self._next_thought = 0.0
        table.set_up({})
        if auto:
            referee.post(NewGame(tuple(map(Seat, PAWN_COLOURS))))

    def step(self) -> None:
        """Call on the referee's thread, in place of the referee's own step."""
        self._referee.step()
        match = self._referee.match
        if match and match is not self._match:
            self._match = match
            self._table.set_up({seat.pawn: match.game.board.start for seat in match.seats})
            if self._auto:
                self._script = TablePlayers(self._referee, self._press, Random(), Tally(), self._table).play()
        if self._referee.clock() >= self._next_thought:
            self._next_thought = self._referee.clock() + THINKING_S
            next(self._script, None)
            self._referee.step()
