"""One settled sighting, in the terms of the game's seats."""

from collections.abc import Collection, Iterable, Sequence

from companion.referee.intents import Seat
from companion.rules.board import Board
from companion.vision.sighting import PawnSighting, Sighting

UNSEEN = PawnSighting()
BENEFIT_OF_THE_DOUBT = 1.25  # an expected place wins over one that scores no more than this much better
BLIND_STEPS = 1  # a pawn that is half hidden can seem to be this far from where it is


class Evidence:
    def __init__(self, seats: Sequence[Seat], sighting: Sighting) -> None:
        self.sighting = sighting
        self.pawns = [sighting.pawns.get(seat.pawn, UNSEEN) for seat in seats]

    def place_of(self, seat: int, expected: Collection[str]) -> str | None:
        """Where a pawn is. Between an expected place and another that fits as well, the expected one."""
        pawn = self.pawns[seat]
        if pawn.place:
            return pawn.place
        likely = PawnSighting(
            {place: score for place, score in pawn.scores.items() if place in expected}
        ).place
        fits = likely and pawn.scores[likely] * BENEFIT_OF_THE_DOUBT >= max(pawn.scores.values())
        return likely if fits else None

    def likeliest(self, seat: int) -> str | None:
        scores = self.pawns[seat].scores
        return max(scores, key=scores.__getitem__, default=None)

    def blind_to(self, places: Iterable[str]) -> tuple[str, ...]:
        return tuple(place for place in places if place not in self.sighting.watched)

    def may_be_hidden_on(self, seat: int, place: str, board: Board) -> bool:
        """Whether what is seen of a pawn, if anything, is what a pawn on this hidden place would show."""
        seen = self.likeliest(seat)
        near = seen is None or board.distances(place).get(seen, BLIND_STEPS + 1) <= BLIND_STEPS
        return near and place not in self.sighting.watched

    def covers(self, places: Iterable[str | None]) -> bool:
        return not self.sighting.covered.isdisjoint(places)
