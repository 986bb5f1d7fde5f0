"""Scripted players at the simulated table: they move its pieces, and tap only when the referee is stuck."""

from collections.abc import Callable
from itertools import islice
from random import Random

from companion.referee.referee import Referee
from companion.rules.actions import Move
from companion.rules.board import Lane
from companion.rules.events import Moved
from companion.rules.routes import Route
from companion.rules.situation import mover
from companion.simulation.players import Players, Script
from companion.simulation.tally import Tally
from hardware.buttons import Button, Key
from hardware.mock.table import JEWEL, Shape, Table

PATIENCE_S = 2.0
BESIDE_THE_BOARD = (-60.0, 240.0)


class TablePlayers(Players):
    def __init__(
        self, referee: Referee, press: Callable[[Button], None], luck: Random, tally: Tally, table: Table
    ) -> None:
        super().__init__(referee, press, luck, tally)
        self._table = table
        self._jewel_on: str | None = None  # None on the idol, "" in somebody's hand

    def _move(self, route: Route) -> Script:
        seat, revision, done = mover(self._state), self._match.revision, len(self._match.history)
        if wrong := self._miscounted(route):
            self._tally.illegal_made += 1
            self._carry_pawn(seat, wrong)
            yield from self._await_referee(revision, lambda: self._display.refused is not None)
            self._tally.illegal_caught += self._display.refused is not None
        if self._match.revision == revision:
            self._tally.moves += 1
            if route.end == self._jewel_on or (
                self._jewel_on is None and route.end == self._match.game.board.summit
            ):
                self._carry_jewel("")  # it is in the pawn's way
            self._carry_pawn(seat, route.end)
            yield from self._await_referee(revision)
        if self._match.revision == revision:
            self._tally.asked += 1
            self._tally.false_refusals += self._display.refused is not None
            yield from self._tap(Move(route.end, route.gains))
        else:
            *_, entry = islice(self._match.history.newest_first(), len(self._match.history) - done)
            self._tally.wrong += Moved(seat, route.end) not in entry.events
        yield from self._match_the_game(seat)

    def _roll_marble(self, lane: Lane) -> Script:
        revision = self._match.revision
        self._table.roll(lane.marble, lane.places)
        yield from self._await_referee(revision)
        self._hit = [
            seat for seat, sitter in enumerate(self._match.seats) if sitter.pawn in self._table.toppled
        ]
        if self._match.revision == revision:
            yield from self._press(Key.OK)

    def _tidy(self) -> Script:
        revision = self._match.revision
        for name, piece in self._table.pieces.items():
            if piece.shape is Shape.MARBLE and not self._table.at_home(piece):
                self._table.carry(name, self._table.homes[name])
        yield from self._match_the_game(*range(len(self._match.seats)))
        yield from self._ok_unless_seen(revision)

    def _stand_up(self) -> Script:
        revision, pawn = self._match.revision, self._match.seats[self._state.active].pawn
        self._table.carry(pawn, self._table.room_on(self._table.place_of(pawn), pawn))
        yield from self._ok_unless_seen(revision)

    def _match_the_game(self, *seats: int) -> Script:
        """Put these pawns, and the jewel, where the referee has them."""
        jewel = self._state.jewel
        self._carry_jewel("" if jewel.holder is not None else jewel.dropped_on)
        for seat in seats:
            player, pawn = self._state.players[seat], self._match.seats[seat].pawn
            if (self._table.place_of(pawn), self._table.pieces[pawn].lying) != (player.place, player.lying):
                yield from self._hands_off()  # so that room is found among the pawns already moved
                self._carry_pawn(seat, player.place, lying=player.lying)
        yield from self._hands_off()

    def _carry_jewel(self, place: str | None) -> None:
        if place != self._jewel_on:
            self._jewel_on = place
            self._table.carry(JEWEL, self._table.layout.by_id[place].mm if place else BESIDE_THE_BOARD)

    def _carry_pawn(self, seat: int, place: str, *, lying: bool = False) -> None:
        pawn = self._match.seats[seat].pawn
        self._table.carry(pawn, self._table.room_on(place, pawn), lying=lying)

    def _ok_unless_seen(self, revision: int) -> Script:
        yield from self._await_referee(revision)
        if self._match.revision == revision:
            yield from self._press(Key.OK)

    def _await_referee(self, revision: int, answered: Callable[[], bool] = lambda: False) -> Script:
        yield from self._hands_off()
        give_up = self._referee.clock() + PATIENCE_S
        while self._match.revision == revision and not answered() and self._referee.clock() < give_up:
            yield

    def _hands_off(self) -> Script:
        while self._table.busy:
            yield
