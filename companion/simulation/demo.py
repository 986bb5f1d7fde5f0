"""The simulated table of the demo, whose pieces move by themselves where the mouse cannot be asked to."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from queue import SimpleQueue
from random import Random

from calibration.layout import Layout
from companion.referee.commands import Accepted, Confirm, GameCommand, Reply, Seat, Source
from companion.referee.mode import AwaitingMove, AwaitingStandUp
from companion.referee.views.table_view import TableView
from companion.rules.actions import Move
from companion.rules.steps import Retreat
from companion.setup.wizard.page import WizardPage, WizardStage
from companion.simulation.players import Controls, Script
from companion.simulation.scenes import staged
from companion.simulation.table_players import TablePlayers
from companion.simulation.tally import Tally
from companion.vision.sighting import CameraState
from hardware.mock.box import BOXED_PAWNS
from hardware.mock.room import Room
from hardware.mock.scene import JEWEL
from hardware.mock.table import Table

AT_SEA = (40, 440)  # for a jewel that is held: out of the way, yet in the demo's picture
THINKING_S = 0.5  # so that a person can follow the scripted players
NOTICING_S = 1  # the longest that a tap waits for the camera to notice its pawn moving


def demo_room(layout: Layout) -> Room:
    """Return a fixed room, with the camera nearly overhead so that the table is easy to play on."""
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
        self._taps: SimpleQueue[Script] = SimpleQueue()
        self._tap: Script = iter(())  # the one being carried out
        table.set_up(dict.fromkeys(BOXED_PAWNS, controls.game.board.start))

    def step(self) -> None:
        view, now = self._controls.referee.view(), self._controls.clock()
        if view and view.game_number != self._game_number:
            self._game_number = view.game_number
            self._lay_out(view)
            if self._auto:
                self._script = TablePlayers(self._controls, Random(), Tally(), self._table).play()
        if next(self._tap, True) and not self._taps.empty():
            self._tap = self._taps.get()
            next(self._tap, None)
        if view and not self._auto and self._has_phones():
            self._follow_the_game(view)
        self._help_wizard(view)
        if now >= self._next_thought:
            self._next_thought = now + THINKING_S
            next(self._script, None)

    def relay(self, seat: int, revision: int, command: GameCommand) -> Future[Reply]:
        """Pass a phone's command to the referee once its pawn has moved, as a player does. Any thread may."""
        reply: Future[Reply] = Future()
        self._taps.put(self._carry_out(seat, revision, command, reply))
        return reply

    def jump_to(self, scene: str) -> None:
        """Resume the game at one of the `scenes`. The table is laid out for it at the next step."""
        referee = self._controls.referee
        seats = view.seats if (view := referee.view()) else tuple(map(Seat, BOXED_PAWNS))
        referee.submit(Source.APPLICATION, None, staged(self._controls.game, seats, scene))

    def _carry_out(self, seat: int, revision: int, command: GameCommand, reply: Future[Reply]) -> Script:
        """Move the pawn, and then submit. A pawn that moved after its tap would be reported out of place."""
        referee, clock = self._controls.referee, self._controls.clock
        own = referee.view(seat)
        is_offered = own and own.table.revision == revision and command in [c.command for c in own.choices]
        if own and is_offered and not self._auto and self._move_pawn_for(command, own.table):
            give_up_at = clock() + NOTICING_S
            while (
                (view := referee.view()) and view.camera_state is CameraState.STILL and clock() < give_up_at
            ):
                if view.revision != revision:  # the camera has seen the whole move
                    reply.set_result(Accepted())
                    return
                yield
        referee.submit(seat, revision, command).add_done_callback(
            lambda done: reply.set_result(done.result())
        )

    def _move_pawn_for(self, command: GameCommand, view: TableView) -> bool:
        """Move or stand up the pawn that a command is about, and return whether there is one."""
        match command, view.mode:
            case Move(place), AwaitingMove():
                step = view.state.step
                moved = step.seat if isinstance(step, Retreat) else view.state.active
            case Confirm(), AwaitingStandUp():
                moved = view.state.active
                place = view.state.players[moved].place
            case _:
                return False
        if (pawn := view.seats[moved].pawn) in self._table.pieces:
            self._table.let_go(pawn, self._table.room_on(place, pawn))
        return pawn in self._table.pieces

    def _follow_the_game(self, view: TableView) -> None:
        """Put the pieces where the game has them, since nobody on a phone can reach them."""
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
