"""Who a fireball hit, from its flight and from the table before and after."""

import math
from collections.abc import Sequence

from msgspec import Struct

from calibration.layout import MARBLE_RADIUS_MM, PAWN_BASE_RADIUS_MM
from companion.referee.evidence import Evidence
from companion.referee.intents import Seat
from companion.rules.board import Board
from companion.rules.fireballs import penalty
from companion.rules.game import Game
from companion.rules.state import Player, State
from companion.vision.flight import Fate, Flight, Passage

CONTACT_MM = MARBLE_RADIUS_MM + PAWN_BASE_RADIUS_MM
CLOSE_MM = CONTACT_MM + 6  # allowing for the errors of the path and of the foot
DEAD_ON_MM = CONTACT_MM - 7
NEAR_MM = 60  # an arm can hide a swerve this wide
UNSEEN_CLOSE_MM = CLOSE_MM + 9  # for a pawn whose foot was not seen, or that a hand may have put back
FALLS_MM = 50  # how far a felled pawn can reach
DISPLACED_MM = 3


class Verdict(Struct, frozen=True):
    hit: frozenset[int] = frozenset()  # seem to have been hit
    doubtful: frozenset[int] = frozenset()  # only the players can say
    sure: bool = False
    flight: Flight | None = None


class Inquest:
    def __init__(self, seats: Sequence[Seat], before: Evidence, after: Evidence) -> None:
        self._before, self._after = before, after
        self.flight = flight = after.sighting.flight
        self._passages = [flight.pawns.get(seat.pawn) if flight else None for seat in seats]

    def was_knocked(self, seat: int) -> bool:
        passage = self._passages[seat]
        return passage is not None and passage.fate is Fate.KNOCKED

    def verdict(self, game: Game, state: State) -> Verdict:
        hit, doubtful = set(), set()
        for seat, player in enumerate(state.players):
            exposed = penalty(game.board, game.house, player.place) is not None
            finding = self._finding(seat, player, exposed)
            if finding is False and self._may_have_swerved_to(seat, player, game.board):
                finding = None
            if finding is None:
                doubtful.add(seat)
            if finding or (finding is None and self._was_displaced(seat, player)):
                hit.add(seat)
        return Verdict(frozenset(hit), frozenset(doubtful), sure=not doubtful, flight=self.flight)

    def _finding(self, seat: int, player: Player, exposed: bool) -> bool | None:
        """Hit, missed, or None. A mere touch is not asked about where it would change nothing."""
        if not self.flight:
            return None
        passage, stirred = (
            self._passages[seat],
            self._after.pawns[seat].stirred_since(self._before.pawns[seat]),
        )
        if passage is None:
            return self._finding_unwatched(seat, player, self.flight.gaps.get(player.place, 0))
        if stirred is False and not (exposed or passage.handled or passage.fate is Fate.KNOCKED):
            return False
        if player.place not in self._before.pawns[seat].scores:
            return self._finding_unwatched(
                seat, player, min(passage.gap_mm, self.flight.gaps.get(player.place, 0))
            )
        return self._finding_watched(seat, player, passage, stirred)

    def _finding_watched(
        self, seat: int, player: Player, passage: Passage, stirred: bool | None
    ) -> bool | None:
        close = passage.gap_mm < CLOSE_MM or self._is_beside_a_fall(passage)
        near, displaced = close or passage.gap_mm < NEAR_MM, self._was_displaced(seat, player)
        toppled = displaced and self._after.pawns[seat].standing is False and not player.lying
        if passage.fate is Fate.KNOCKED:
            if (near and displaced) or (close and (passage.handled or stirred is None)):
                return True
            return None if close or stirred is not False else False
        if stirred is False:
            return None if passage.gap_mm < (UNSEEN_CLOSE_MM if passage.handled else CLOSE_MM) else False
        if toppled and near:
            return True
        if passage.fate is Fate.INTACT and passage.handled:  # it is a hand that has moved it
            return None if close or (near and displaced) else False
        if displaced and passage.gap_mm < (DEAD_ON_MM if passage.handled else CLOSE_MM):
            return True
        return None if close or displaced or stirred is None else False

    def _finding_unwatched(self, seat: int, player: Player, gap_mm: float) -> bool | None:
        """For a pawn that was hidden beforehand, or not yet on its place."""
        astray = self._after.pawns[seat].outline and not self._is_in_place(seat, player)
        return None if gap_mm < UNSEEN_CLOSE_MM or (astray and gap_mm < UNSEEN_CLOSE_MM + FALLS_MM) else False

    def _may_have_swerved_to(self, seat: int, player: Player, board: Board) -> bool:
        """An arm hid a pawn that stands in this marble's channel."""
        passage, marbles = (
            self._passages[seat],
            {s.marble for s in self.flight.streaks} if self.flight else (),
        )
        in_channel = any(lane.marble in marbles and player.place in lane.places for lane in board.lanes)
        return bool(passage and passage.fate is Fate.OBSCURED and passage.gap_mm < NEAR_MM and in_channel)

    def _is_beside_a_fall(self, passage: Passage) -> bool:
        others = (other for other in self._passages if other and other is not passage)
        return any(
            other.gap_mm < CLOSE_MM and math.dist(other.foot, passage.foot) < FALLS_MM + CONTACT_MM
            for other in others
        )

    def _is_in_place(self, seat: int, player: Player) -> bool:
        there = self._after.place_of(seat, {player.place}) == player.place
        return there and self._after.pawns[seat].standing is not player.lying

    def _was_displaced(self, seat: int, player: Player) -> bool:
        now, before = self._after.pawns[seat], self._before.pawns[seat]
        stirred = now.stirred_since(before, DISPLACED_MM)
        if stirred is None:
            return bool(now.outline) and not self._is_in_place(seat, player)
        return stirred or bool(now.stirred_since(before) and not self._is_in_place(seat, player))
