"""One settled sighting, in the terms of the game's seats."""

from collections.abc import Collection, Iterable, Sequence

from companion.referee.commands import Seat
from companion.rules.board import Board
from companion.rules.state import State
from companion.vision.sighting import LIKELY, PawnSighting, Sighting

UNSEEN = PawnSighting()
# How much likelier a pawn between two places is to be on the expected one. More asks less often, and lets
# more miscounts through.
EXPECTED = 3
# A place this probable is not ruled out. More catches more misplaced pawns, and accuses more wrongly.
POSSIBLE = 0.15
POSSIBLE_POSE = 0.08  # the same, for standing or lying
BLIND_STEPS = 1  # a pawn that is half hidden can seem to be this far from where it is


class Evidence:
    """A sighting, with its pawns by seat, to be weighed against where they are expected."""

    def __init__(self, seats: Sequence[Seat], sighting: Sighting) -> None:
        self.sighting = sighting
        self.pawns = [sighting.pawns.get(seat.pawn, UNSEEN) for seat in seats]

    def place_of(self, seat: int, expected: Collection[str]) -> str | None:
        """Return the place of a pawn, preferring an expected one if it stands between two.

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
        """Say whether the pawn can be in the pose expected of it. From above the two are much alike."""
        upright = self.pawns[seat].upright
        return (1 - upright if lying else upright) > POSSIBLE_POSE

    def may_be_back(self, seat: int, state: State) -> bool:
        """Say whether the pawn can be on the place, and in the pose, that the game gives it.

        A pawn that should lie passes in any pose, since it looks upright if it points away from the camera.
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
        """Say whether what is seen of a pawn, if anything, is what a pawn on this hidden place would show."""
        seen = self.likeliest(seat) if self.pawns[seat].outline else None
        near = seen is None or board.distances(place).get(seen, BLIND_STEPS + 1) <= BLIND_STEPS
        return near and place not in self.sighting.watched

    def covers(self, places: Iterable[str | None]) -> bool:
        return not self.sighting.covered.isdisjoint(places)
