"""The demo's table."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random

from calibration.layout import Layout
from companion.referee.commands import Seat, Source
from companion.referee.views.table_view import TableView
from companion.setup.wizard.page import WizardPage, WizardStage
from companion.simulation.players import Controls, Script
from companion.simulation.scenes import staged
from companion.simulation.table_players import TablePlayers
from companion.simulation.tally import Tally
from hardware.mock.box import BOXED_PAWNS
from hardware.mock.room import Room
from hardware.mock.scene import JEWEL
from hardware.mock.table import Table

AT_SEA = (40, 440)  # for a jewel that is held: out of the way, yet in the demo's picture
THINKING_S = 0.5  # so that a person can follow the scripted players


def demo_room(layout: Layout) -> Room:
    """Always the same, with the camera nearly overhead so that the table is easy to play on."""
    return replace(Room.random(layout, seed=3, max_turn_deg=1, max_tilt_deg=8), cloth=(48, 66, 92))


class DemoTable:
    """Lays the pieces out for each new game and for the wizard, and for phones after every move.

    With `auto`, scripted players play.
    """

    def __init__(
        self,
        controls: Controls,
        table: Table,
        wizard_page: Callable[[], WizardPage | None],
        *,
        auto: bool,
        has_phones: Callable[[], bool] = lambda: False,
    ) -> None:
        self._controls = controls
        self._table = table
        self._wizard_page = wizard_page
        self._auto = auto
        self._lesson: Mapping[str, str] | None = None
        self._game_number: int | None = None
        self._has_phones = has_phones
        self._followed: object = None
        self._script: Script = iter(())
        self._next_thought = 0.0
        table.set_up(dict.fromkeys(BOXED_PAWNS, controls.game.board.start))

    def step(self) -> None:
        view, now = self._controls.referee.view(), self._controls.clock()
        if view and view.game_number != self._game_number:
            self._game_number = view.game_number
            self._lay_out(view)
            if self._auto:
                self._script = TablePlayers(self._controls, Random(), Tally(), self._table).play()
        if view and not self._auto and self._has_phones():
            self._follow_the_game(view)
        self._help_wizard(view)
        if now >= self._next_thought:
            self._next_thought = now + THINKING_S
            next(self._script, None)

    def jump_to(self, scene: str) -> None:
        """See `scenes`. The table is laid out for it at the next step."""
        referee = self._controls.referee
        seats = view.seats if (view := referee.view()) else tuple(map(Seat, BOXED_PAWNS))
        referee.submit(Source.APPLICATION, None, staged(self._controls.game, seats, scene))

    def _follow_the_game(self, view: TableView) -> None:
        """Nobody on a phone can reach the simulated pieces."""
        state, table = view.state, self._table
        wanted = [(player.place, player.lying) for player in state.players], state.jewel
        if wanted == self._followed:
            return
        self._followed = wanted
        for seat, (place, lying) in zip(view.seats, wanted[0], strict=True):
            if seat.pawn in table.pieces and (table.place_of(seat.pawn), table.pieces[seat.pawn].lying) != (
                place,
                lying,
            ):
                table.let_go(seat.pawn, table.room_on(place, seat.pawn), lying=lying)
        if place_of_jewel := state.jewel.dropped_on:
            table.let_go(JEWEL, table.layout.by_id[place_of_jewel].mm)
        elif not state.jewel.with_idol:
            table.let_go(JEWEL, AT_SEA)

    def _help_wizard(self, view: TableView | None) -> None:
        """Clear the board and stand the pawns as the wizard asks, and put the game back afterwards."""
        page = self._wizard_page()
        if page is None:
            if self._lesson is not None and view:
                self._lay_out(view)
            self._lesson = None
        elif page.stage not in (WizardStage.BLIND, WizardStage.TRIAL) and page.pawns != self._lesson:
            self._lesson = page.pawns
            self._table.set_up({pawn: place for pawn, place in page.pawns.items() if pawn in BOXED_PAWNS})

    def _lay_out(self, view: TableView) -> None:
        places = zip(view.seats, view.state.players, strict=True)
        self._table.set_up({seat.pawn: player.place for seat, player in places if not player.gone})
        self._followed = None
        self._follow_the_game(view)
