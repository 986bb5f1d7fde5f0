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
from companion.vision.marbles.flight import Fate, Flight, Passage
from companion.vision.sighting import STIR_MM

CONTACT_MM = MARBLE_RADIUS_MM + PAWN_BASE_RADIUS_MM
CLOSE_MM = CONTACT_MM + 7  # allowing for the errors of the path and of the foot
DEAD_ON_MM = CONTACT_MM - 7
NEAR_MM = 60
SWERVE_MM = 85  # an arm can hide a bend this wide in a channel
UNSEEN_CLOSE_MM = CLOSE_MM + 6  # from the centre of a place, for a pawn whose foot was not seen
FALLS_MM = 50  # how far a felled pawn can reach
DISPLACED_MM = 3
REPLACED_MM = 0.7  # no hand puts a pawn back this exactly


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
            finding = self._finding(seat, player, game)
            if finding is None:
                doubtful.add(seat)
            if finding or (finding is None and self._was_displaced(seat, player)):
                hit.add(seat)
        return Verdict(frozenset(hit), frozenset(doubtful), sure=not doubtful, flight=self.flight)

    def _finding(self, seat: int, player: Player, game: Game) -> bool | None:
        """Hit, missed, or None. A mere touch is not asked about where it would change nothing."""
        if not self.flight:
            return None
        passage, from_place = self._passages[seat], self.flight.gaps.get(player.place, 0)
        if passage is None:
            return self._finding_unwatched(seat, player, from_place)
        by_mm = REPLACED_MM if passage.handled else STIR_MM
        stirred = self._after.pawns[seat].stirred_since(self._before.pawns[seat], by_mm)
        unmoved = stirred is False and passage.fate is not Fate.KNOCKED
        if unmoved and not penalty(game.board, game.house, player.place):
            return False
        if player.place not in self._before.pawns[seat].scores:
            return self._finding_unwatched(seat, player, min(passage.gap_mm, from_place))
        swerved = self._may_have_swerved_to(passage, player.place, game.board)
        if unmoved:
            return None if passage.gap_mm < CLOSE_MM or (swerved and passage.fate is Fate.OBSCURED) else False
        finding = self._finding_stirred(seat, player, passage, stirred)
        return None if swerved and not finding and passage.gap_mm < NEAR_MM else finding

    def _finding_stirred(
        self, seat: int, player: Player, passage: Passage, stirred: bool | None
    ) -> bool | None:
        close = passage.gap_mm < CLOSE_MM or self._is_beside_a_fall(passage)
        near, displaced = close or passage.gap_mm < NEAR_MM, self._was_displaced(seat, player)
        toppled = displaced and self._after.pawns[seat].standing is False and not player.lying
        if passage.fate is Fate.KNOCKED:
            if (near and displaced) or (close and (passage.handled or stirred is None)):
                return True
            return None if close or stirred is not False else False
        if toppled and near:
            return True
        if passage.fate is Fate.INTACT and passage.handled:  # it is most likely a hand that has moved it
            return None if close or passage.gap_mm < (NEAR_MM if displaced else UNSEEN_CLOSE_MM) else False
        if displaced and passage.gap_mm < (DEAD_ON_MM if passage.handled else CLOSE_MM):
            return True
        seen_wide = passage.handled and self.flight is not None and self.flight.was_followed
        unexplained = toppled or (not seen_wide and (displaced or stirred is None))
        return None if near or unexplained or (displaced and passage.gap_mm < SWERVE_MM) else False

    def _finding_unwatched(self, seat: int, player: Player, gap_mm: float) -> bool | None:
        """For a pawn that was hidden beforehand, or not yet on its place."""
        astray = self._after.pawns[seat].outline and not self._is_in_place(seat, player)
        return None if gap_mm < UNSEEN_CLOSE_MM or (astray and gap_mm < UNSEEN_CLOSE_MM + FALLS_MM) else False

    def _may_have_swerved_to(self, passage: Passage, place: str, board: Board) -> bool:
        """An arm has been over a pawn that stands in one of this marble's channels."""
        marbles = {streak.marble for streak in self.flight.streaks} if self.flight else set()
        in_channel = any(lane.marble in marbles and place in lane.places for lane in board.lanes)
        return passage.handled and passage.gap_mm < SWERVE_MM and in_channel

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
