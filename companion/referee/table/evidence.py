"""One settled sighting, in the terms of the game's seats."""

from collections.abc import Collection, Iterable, Sequence

from companion.referee.commands import Seat
from companion.rules.board import Board
from companion.rules.state import State
from companion.vision.sighting import LIKELY, PawnSighting, Sighting

UNSEEN = PawnSighting()
EXPECTED = 3  # how much likelier a pawn is to be where it should be, when it stands between two places
POSSIBLE = 0.15  # a probability that is not to be ruled against
POSSIBLE_POSE = 0.08
BLIND_STEPS = 1  # a pawn that is half hidden can seem to be this far from where it is


class Evidence:
    """A sighting, with its pawns by seat, to be weighed against where they are expected."""

    def __init__(self, seats: Sequence[Seat], sighting: Sighting) -> None:
        self.sighting = sighting
        self.pawns = [sighting.pawns.get(seat.pawn, UNSEEN) for seat in seats]

    def place_of(self, seat: int, expected: Collection[str]) -> str | None:
        """Where a pawn is. If it stands between an expected place and another, the expected one.

        If two things could be the pawn, neither is chosen for being where it was expected.
        """
        pawn = self.pawns[seat]
        likely = sorted((place for place in pawn.places if place in expected), key=pawn.places.__getitem__)
        if pawn.is_contested or not likely:
            return pawn.place
        weights = {
            place: chance * (EXPECTED if place in expected else 1) for place, chance in pawn.places.items()
        }
        unplaced = max(0.0, 1 - sum(pawn.places.values()))
        return likely[-1] if weights[likely[-1]] > LIKELY * (sum(weights.values()) + unplaced) else pawn.place

    def may_be(self, seat: int, *, lying: bool) -> bool:
        """Whether the pawn can be in the pose that is expected of it. From above the two are much alike."""
        upright = self.pawns[seat].upright
        return (1 - upright if lying else upright) > POSSIBLE_POSE

    def may_be_back(self, seat: int, state: State) -> bool:
        """Whether the pawn can be as the game has it.

        One that should lie can be, in any pose: if it points away from the camera, it looks upright.
        One that is not seen at all can be lying against another pawn on the same place.
        """
        player, pawn = state.players[seat], self.pawns[seat]
        merged = not pawn.outline and len(state.seats_on(player.place)) > 1
        there = merged or pawn.places.get(player.place, 0) > POSSIBLE
        return there and (player.lying or self.may_be(seat, lying=False))

    def likeliest(self, seat: int) -> str | None:
        places = self.pawns[seat].places
        return max(places, key=places.__getitem__, default=None)

    def blind_to(self, places: Iterable[str]) -> tuple[str, ...]:
        return tuple(place for place in places if place not in self.sighting.watched)

    def may_be_hidden_on(self, seat: int, place: str, board: Board) -> bool:
        """Whether what is seen of a pawn, if anything, is what a pawn on this hidden place would show."""
        seen = self.likeliest(seat) if self.pawns[seat].outline else None
        near = seen is None or board.distances(place).get(seen, BLIND_STEPS + 1) <= BLIND_STEPS
        return near and place not in self.sighting.watched

    def covers(self, places: Iterable[str | None]) -> bool:
        return not self.sighting.covered.isdisjoint(places)
