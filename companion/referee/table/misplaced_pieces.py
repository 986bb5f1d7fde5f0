"""Finding the pieces that are not where the game has them."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.table.evidence import POSSIBLE, UNSEEN, Evidence
from companion.rules.board import Board
from companion.rules.state import Player, State
from companion.vision.sighting import PawnSighting, Sighting

# A thing that is this likely to be the pawn is believed even off the trails. Raising it spares the
# players a false "out of place" for a dropped sweet, and lets more pawns lie astray unremarked.
CONVINCING = 0.85


class MisplacedPawn(Struct, frozen=True):
    """A pawn that is seen somewhere else than the game has it, or in the other pose."""

    seat: int
    seen: str | None  # None when it is on no place
    lying: bool


class _InOrder(NamedTuple):
    place: str
    lying: bool
    looked: PawnSighting


class Baseline(Struct, frozen=True):
    """How each piece looked when it was last in order. One that has not stirred since is still in order."""

    pawns: Mapping[int, _InOrder] = {}
    lost_marbles: frozenset[str] = frozenset()  # the perches that the players have chosen to leave empty
    loose_marbles: int | None = None  # how many things pass for marbles when none is loose

    def looks_of(self, seat: int, player: Player) -> PawnSighting:
        """Return how a pawn looked when it was last in order, if the game still has it there."""
        known = self.pawns.get(seat)
        return (
            known.looked if known and (known.place, known.lying) == (player.place, player.lying) else UNSEEN
        )

    def confirms(self, state: State, evidence: Evidence, seat: int) -> bool:
        """Say whether the pawn is seen on the place, and in the pose, that the game gives it."""
        player, pawn = state.players[seat], evidence.pawns[seat]
        before = self.looks_of(seat, player)
        flipped = {pawn.standing, before.standing} == {True, False} and pawn.stirred_since(before)
        if pawn.moved_since(before) is False and not flipped:
            return True
        crowded = len(state.seats_on(player.place)) > 1  # outlines merge, and the pose cannot be told
        there = pawn.places.get(player.place, 0) > POSSIBLE and not pawn.is_contested
        return there and (crowded or evidence.may_be(seat, lying=player.lying))

    def check(
        self, board: Board, state: State, evidence: Evidence, exempt: Collection[int]
    ) -> tuple["Baseline", tuple[MisplacedPawn, ...]]:
        """Return the baseline with the looks of the pawns that are in order, and the pawns that are not."""
        baseline, misplaced = self, []
        for seat, seen in _in_plain_view(state, evidence, exempt):
            pawn, place = evidence.pawns[seat], state.players[seat].place
            off_the_trails = pawn.confidence > CONVINCING and pawn.places.get(place, 0) < POSSIBLE
            if self.confirms(state, evidence, seat):
                baseline = baseline.with_pawn(state, seat, pawn)
            elif (seen or off_the_trails) and not evidence.may_be_hidden_on(seat, place, board):
                misplaced.append(MisplacedPawn(seat, seen, pawn.standing is False))
        return baseline, tuple(misplaced)

    def empty_perches(self, sighting: Sighting) -> tuple[str, ...]:
        empty = (perch for perch, there in sighting.marbles.items() if there is False)
        return tuple(perch for perch in empty if perch not in self.lost_marbles)

    def a_marble_is_loose(self, sighting: Sighting) -> bool:
        return self.loose_marbles is not None and sighting.loose_marbles > self.loose_marbles

    def with_pawn(self, state: State, seat: int, looks: PawnSighting) -> "Baseline":
        """Take a pawn that looks like this to be where the game has it, until it moves."""
        player = state.players[seat]
        return replace(self, pawns={**self.pawns, seat: _InOrder(player.place, player.lying, looks)})

    def with_marbles_found(self, sighting: Sighting) -> "Baseline":
        """Expect a marble again on each perch that has got its own back."""
        found = {perch for perch, there in sighting.marbles.items() if there}
        return replace(self, lost_marbles=self.lost_marbles - found)

    def with_everything(self, state: State, evidence: Evidence) -> "Baseline":
        """Take the whole table to be in order as it is."""
        pawns = zip(state.players, evidence.pawns, strict=True)
        return Baseline(
            {seat: _InOrder(player.place, player.lying, pawn) for seat, (player, pawn) in enumerate(pawns)},
            self.lost_marbles.union(self.empty_perches(evidence.sighting)),
            evidence.sighting.loose_marbles,
        )


def _in_plain_view(
    state: State, evidence: Evidence, exempt: Collection[int]
) -> Iterator[tuple[int, str | None]]:
    """Yield each seat whose pawn no hand covers, with the place on which it is seen."""
    for seat in state.playing:
        place = state.players[seat].place
        seen = evidence.place_of(seat, {place})
        if seat not in exempt and not evidence.covers([place, seen]):
            yield seat, seen


def jewel_is_astray(board: Board, state: State, evidence: Evidence) -> bool:
    """Say whether the jewel is seen somewhere that the game does not have it.

    A held jewel may be anywhere but with the idol. A dropped one cannot be seen under a pawn.
    """
    seen, jewel = evidence.sighting.jewel, state.jewel
    if seen is None or jewel.dropped_on in seen.beside:
        return False
    if jewel.dropped_on is None:
        return seen.with_idol is (not jewel.with_idol)
    near = [jewel.dropped_on, *board.neighbours[jewel.dropped_on]]
    obscured = evidence.blind_to(near[:1]) or evidence.covers(near) or any(map(state.seats_on, near))
    return bool(seen.beside or seen.with_idol or not obscured)
