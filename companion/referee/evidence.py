"""Weighing a sighting against what the rules say could have happened."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from companion.referee.intents import Seat
from companion.rules.state import Player, State
from companion.vision.sighting import CLEAR_LEAD, PawnSighting, Sighting

UNSEEN = PawnSighting()


class Verdict(Struct, frozen=True):
    """Who seems to have been hit. It is `sure` only if every other pawn was seen untouched."""

    hit: frozenset[int] = frozenset()
    sure: bool = False


class Evidence:
    """A settled table, seen after something was asked of the players; `before` is how it looked then."""

    def __init__(self, seats: Sequence[Seat], sighting: Sighting, before: Sighting | None) -> None:
        self._sighting = sighting
        self._before = before or sighting
        self._pawns = [sighting.pawns.get(seat.pawn, UNSEEN) for seat in seats]
        self._pawns_before = [before.pawns.get(seat.pawn, UNSEEN) if before else UNSEEN for seat in seats]

    def place_of(self, seat: int, expected: Collection[str]) -> str | None:
        """Where a pawn is. Between an expected place and another that fits as well, the expected one."""
        pawn = self._pawns[seat]
        if pawn.place:
            return pawn.place
        likely = PawnSighting(
            {place: score for place, score in pawn.scores.items() if place in expected}
        ).place
        return likely if likely and pawn.scores[likely] * CLEAR_LEAD >= max(pawn.scores.values()) else None

    def blind_to(self, places: Iterable[str]) -> tuple[str, ...]:
        return tuple(place for place in places if place not in self._sighting.watched)

    def is_upright(self, seat: int) -> bool:
        return self._pawns[seat].standing is True

    def confirms(self, seat: int, player: Player) -> bool:
        """Seen on its place, and not seen in the wrong pose."""
        there = self.place_of(seat, {player.place}) == player.place
        return there and self._pawns[seat].standing is not player.lying

    def contradicts(self, seat: int, player: Player) -> bool:
        if self.blind_to([player.place]):
            return False
        return self.place_of(seat, {player.place}) is not None and not self.confirms(seat, player)

    def marbles_are_back(self) -> bool:
        return not self._a_marble_left()

    def fireball(self, state: State) -> Verdict | None:
        """None while nothing shows that a marble has rolled."""
        hit = frozenset(seat for seat, player in enumerate(state.players) if self._knocked(seat, player))
        if not hit and not self._a_marble_left():
            return None
        spared = [(seat, player) for seat, player in enumerate(state.players) if seat not in hit]
        return Verdict(hit, sure=all(self._untouched(seat, player) for seat, player in spared))

    def _untouched(self, seat: int, player: Player) -> bool:
        now, before = self._pawns[seat], self._pawns_before[seat]
        stirred = now.stirred_since(before)
        if stirred is False:
            return True
        # In a crowd a toppled pawn can pass for a standing one, so one that stirred on its place is in doubt.
        has_just_arrived = before.place != player.place
        return self.confirms(seat, player) and now.standing is not None and (has_just_arrived or not stirred)

    def _knocked(self, seat: int, player: Player) -> bool:
        now, before = self._pawns[seat], self._pawns_before[seat]
        changed = now.place != before.place or now.standing not in (None, before.standing)
        return changed and now.stirred_since(before) is not False and self.contradicts(seat, player)

    def _a_marble_left(self) -> bool:
        now, before = self._sighting, self._before
        emptied = any(was and now.marbles.get(perch) is False for perch, was in before.marbles.items())
        return emptied or now.loose_marbles > before.loose_marbles
