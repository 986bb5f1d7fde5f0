"""Scripted players at the simulated table: they move its pieces, and tap only when the referee is stuck."""

import math
from collections.abc import Callable
from random import Random

from calibration.arrays import Array
from companion.referee.mode import AwaitingMove, AwaitingPieces, wait_in
from companion.referee.table.move_detection import MoveStage
from companion.referee.views.event_lines import news_key
from companion.rules.actions import Move
from companion.rules.board import Lane
from companion.rules.events import CardPlayed
from companion.rules.routes import Route
from companion.rules.situation import mover
from companion.simulation.players import Controls, Players, Script
from companion.simulation.tally import Tally
from companion.simulation.timed_players import REACT_S
from companion.vision.timing import Stopwatch
from hardware.buttons import Key
from hardware.mock.scene import JEWEL, Shape
from hardware.mock.table import BESIDE_THE_BOARD, Table

PATIENCE_S = 3.5  # how long the players wait for the camera before they tap
PROMPT_S = 0.5  # a move that is accepted later than this counts as late
READING_THE_SCREEN_S = 1.2  # in which a rival may play a card
ASTRAY_MM = 9  # a pawn this far off its place's centre is put straight


class TablePlayers(Players):
    """Players who move the simulated pieces, and make no mistake but a miscount."""

    def __init__(
        self,
        controls: Controls,
        rng: Random,
        tally: Tally,
        table: Table,
        stopwatch: Stopwatch | None = None,
    ) -> None:
        super().__init__(controls, rng, tally)
        self._table = table
        self._stopwatch = stopwatch or Stopwatch()  # of the vision code, which takes no simulated time
        self._jewel_on: str | None = None  # None on the idol, "" in somebody's hand
        self._lines_read = 0  # of the game's log
        self._pace = Random(0)  # apart from their choices, so that waiting uses up none of those draws

    @property
    def _stage(self) -> MoveStage | None:
        mode = self._mode
        return mode.progress.stage if isinstance(mode, AwaitingMove) and mode.progress else None

    def _get_ready(self, *, moves_a_piece: bool) -> Script:
        """Take a person's time to react. A hand takes its own time to move a piece, unless a card is news."""
        asked, news = self._what_is_asked, self._view.log[self._lines_read :]
        if not moves_a_piece or any(line.message.key == news_key(CardPlayed) for line in news):
            yield from self._await(lambda: self._what_is_asked != asked, self._pace.uniform(*REACT_S))
        if self._what_is_asked == asked:
            self._lines_read = len(self._view.log)

    def _take_next_step(self) -> Script:
        revision = self._view.revision
        if any(seat.rival for seat in self._view.seats):
            yield from self._await(lambda: self._view.revision != revision, seconds=READING_THE_SCREEN_S)
        if isinstance(self._mode, AwaitingPieces):
            yield from self._put_right()
        elif self._view.revision == revision:
            yield from super()._take_next_step()

    def _move(self, route: Route) -> Script:
        seat, done = mover(self._state), self._view.actions

        def is_accepted() -> bool:
            return self._view.actions > done

        self._table.reach_from(self._state.active)
        yield from self._blunder(seat, route)
        if not is_accepted():
            self._tally.moves += 1
            if route.end == (self._jewel_on if self._jewel_on is not None else self._game.board.summit):
                self._carry_jewel("")  # it is in the pawn's way
            yield from self._walk(seat, route)
            yield from self._hands_off()
            left_at, plain = self._clock() + self._stopwatch.total, True
            for _ in self._await(lambda: is_accepted() and self._state.players[seat].place == route.end):
                waits = self._stage in (MoveStage.PASSING, MoveStage.VANISHED) or wait_in(self._mode)
                plain &= not (waits or self._table.has_a_hand_on_it)
                yield
            if not is_accepted():
                yield from self._tell_the_move(route)
            elif self._state.players[seat].place != route.end:
                self._count("wrong", f"a move to {route.end}")
            elif plain and self._clock() + self._stopwatch.total - left_at > PROMPT_S + 1e-6:
                self._count("late", f"a move to {route.end}")
        yield from self._match_the_game(seat)

    def _blunder(self, seat: int, route: Route) -> Script:
        if wrong := self._miscounted(route):
            self._carry_pawn(seat, wrong)
            yield from self._expect_to_be_stopped(f"a move to {wrong}")

    def _expect_to_be_stopped(self, blunder: str) -> Script:
        """Count whether the referee stops an illegal move. The next player, unaware, presses Roll."""

        def is_caught() -> bool:
            return bool(self._view.refused or self._view.pawns_to_restore)

        def is_stopped() -> bool:
            return is_caught() or (isinstance(self._mode, AwaitingMove) and self._mode.asking)

        done = self._view.actions
        self._tally.illegal_made += 1
        yield from self._hands_off()
        yield from self._await(lambda: is_stopped() or self._stage is not None, seconds=1)
        if not is_stopped() and self._view.actions == done:
            yield from self._press(Key.ROLL)
            yield from self._await(is_stopped)
        if is_stopped() and self._view.actions == done:
            if is_caught():
                self._tally.illegal_caught += 1
            else:
                self._count("illegal_asked", blunder)
        else:
            self._count("wrong", f"{blunder}, which is illegal")

    def _walk(self, seat: int, route: Route) -> Script:
        self._carry_pawn(seat, route.end)
        yield

    def _tell_the_move(self, route: Route) -> Script:
        self._count("asked", f"a move to {route.end}")
        if self._view.refused:
            self._count("false_refusals", f"a move to {route.end}")
        yield from self._tap(Move(route.end, route.gains))

    def _roll_marble(self, lane: Lane) -> Script:
        revision = self._view.revision
        yield from self._push(lane)
        yield from self._hands_off()
        yield from self._await(lambda: self._view.revision != revision)
        pawns, rolled = [seat.pawn for seat in self._view.seats], self._table.rolled
        hit = rolled.felled if self._state.variants.must_fall else rolled.touched
        self._hit = [seat for seat, pawn in enumerate(pawns) if pawn in hit]
        self._grazed = [seat for seat in self._hit if pawns[seat] not in rolled.moved]
        if self._view.revision == revision:
            yield from self._press(Key.OK)

    def _push(self, lane: Lane) -> Script:
        self._table.roll(lane.marble, lane.places)
        yield

    def _tidy(self) -> Script:
        revision = self._view.revision
        yield from self._restore_table()
        yield from self._ok_unless(lambda: self._view.revision != revision, "pieces put back")

    def _stand_up(self) -> Script:
        revision, seat = self._view.revision, self._state.active
        self._carry_pawn(seat, self._state.players[seat].place)
        yield from self._ok_unless(lambda: self._view.revision != revision, "a pawn stood up")

    def _put_right(self) -> Script:
        yield from self._restore_table()
        yield from self._ok_unless(lambda: not isinstance(self._mode, AwaitingPieces), "a table in order")

    def _restore_table(self) -> Script:
        for name, piece in self._table.pieces.items():
            if piece.shape is Shape.MARBLE and not self._table.at_home(piece):
                self._table.carry(name, self._table.homes[name])
        yield from self._match_the_game(*self._state.playing)

    def _match_the_game(self, *seats: int) -> Script:
        """Put these pawns, and the jewel, where the referee has them."""
        jewel = self._state.jewel
        self._carry_jewel("" if jewel.holder is not None else jewel.dropped_on)
        for seat in seats:
            if self._is_astray(seat):
                yield from self._hands_off()  # so that room is found among the pawns already moved
                player = self._state.players[seat]
                self._carry_pawn(seat, player.place, lying=player.lying)
        yield from self._hands_off()

    def _is_astray(self, seat: int) -> bool:
        player, pawn = self._state.players[seat], self._table.pieces[self._view.seats[seat].pawn]
        place = self._table.layout.by_id[player.place]
        off_centre = math.dist(pawn.at[:2], place.mm[:2]) > ASTRAY_MM + place.radius_mm / 2
        return off_centre or (self._table.place_of(pawn.name), pawn.lying) != (player.place, player.lying)

    def _carry_jewel(self, place: str | None) -> None:
        if place != self._jewel_on:
            self._jewel_on = place
            self._table.carry(JEWEL, self._table.layout.by_id[place].mm if place else BESIDE_THE_BOARD)

    def _carry_pawn(self, seat: int, place: str, *, lying: bool = False, linger_s: float = 0) -> None:
        pawn = self._view.seats[seat].pawn
        self._table.carry(pawn, self._position_for(pawn, place), lying=lying, linger_s=linger_s)

    def _position_for(self, pawn: str, place: str) -> Array:
        return self._table.room_on(place, pawn)

    def _ok_unless(self, is_seen: Callable[[], bool], what: str) -> Script:
        yield from self._hands_off()
        yield from self._await(is_seen)
        if not is_seen():
            self._count("stalls", what)
            yield from self._press(Key.OK)

    def _await(self, has_happened: Callable[[], bool], seconds: float = PATIENCE_S) -> Script:
        give_up = self._clock() + seconds
        while not has_happened() and self._clock() < give_up:
            yield

    def _hands_off(self) -> Script:
        while self._table.busy:
            yield
