"""The demo's table: it is laid for each new game and for the wizard, and may seat scripted players at it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random

from calibration.layout import Layout
from companion.app.application import Application
from companion.app.camera_supervisor import briefing_from
from companion.referee.commands import NewGame, Seat
from companion.referee.match import Match
from companion.setup.wizard.page import WizardStage
from companion.simulation.players import Script
from companion.simulation.table_players import TablePlayers
from companion.simulation.tally import Tally
from hardware.buttons import Button
from hardware.mock.box import BOXED_PAWNS
from hardware.mock.room import Room
from hardware.mock.table import Table

THINKING_S = 0.5  # so that a person can follow the scripted players


def demo_room(layout: Layout) -> Room:
    """Always the same, with the camera nearly overhead so that the table is easy to play on."""
    return replace(Room.random(layout, seed=3, max_turn_deg=1, max_tilt_deg=8), cloth=(48, 66, 92))


class DemoTable:
    def __init__(
        self, console: Application, table: Table, press: Callable[[Button], None], *, auto: bool
    ) -> None:
        self._console = console
        self._station = console.station
        self._referee = console.referee
        self._lesson: Mapping[str, str] | None = None
        self._table = table
        self._press = press
        self._auto = auto
        self._match: Match | None = None
        self._script: Script = iter(())
        self._next_thought = 0.0
        table.set_up(dict.fromkeys(BOXED_PAWNS, self._referee.game.board.start))
        if auto:
            self._referee.post(NewGame(tuple(map(Seat, BOXED_PAWNS))))

    def step(self) -> None:
        """Call on the referee's thread, in place of the console's own step."""
        self._console.step()
        match = self._referee.match
        if match and match is not self._match:
            self._match = match
            self._table.set_up({seat.pawn: match.game.board.start for seat in match.seats})
            if self._auto:
                self._script = TablePlayers(self._referee, self._press, Random(), Tally(), self._table).play()
        self._help_wizard()
        if self._referee.clock() >= self._next_thought:
            self._next_thought = self._referee.clock() + THINKING_S
            next(self._script, None)
            self._referee.step()

    def _help_wizard(self) -> None:
        """Clear the board and stand the pawns as the wizard asks, and put the game back afterwards."""
        sheet, display = self._station.sheet, self._referee.display
        if sheet is None:
            if self._lesson is not None and display:
                self._table.set_up(briefing_from(display).pawns)
            self._lesson = None
        elif sheet.stage not in (WizardStage.BLIND, WizardStage.TRIAL) and sheet.pawns != self._lesson:
            self._lesson = sheet.pawns
            self._table.set_up({pawn: place for pawn, place in sheet.pawns.items() if pawn in BOXED_PAWNS})
