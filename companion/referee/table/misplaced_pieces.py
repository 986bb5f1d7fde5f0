"""The pieces that are not where the game has them."""

from collections.abc import Collection

from msgspec import Struct

from companion.referee.table.evidence import POSSIBLE, UNSEEN, Evidence
from companion.rules.board import Board
from companion.rules.state import Player, State
from companion.vision.sighting import PawnSighting, Sighting

CONVINCING = 0.85  # a thing that is this likely to be the pawn is believed even off the trails


class MisplacedPawn(Struct, frozen=True):
    """A pawn that is seen somewhere else than the game has it, or in the other pose."""

    seat: int
    seen: str | None  # None when it is on no place
    lying: bool


class MisplacedPieces:
    """Decides which pieces are misplaced. One that has not stirred since it was last in order is in order."""

    def __init__(self) -> None:
        self._in_order: dict[int, tuple[str, bool, PawnSighting]] = {}
        self._lost_marbles: set[str] = set()
        self._loose_marbles: int | None = None  # things that pass for marbles when none is loose

    def as_last_seen(self, seat: int, player: Player) -> PawnSighting:
        """How a pawn looked when it was last in order, if the game still has it there."""
        place, lying, pawn = self._in_order.get(seat, ("", False, UNSEEN))
        return pawn if (place, lying) == (player.place, player.lying) else UNSEEN

    def pawns(
        self, board: Board, state: State, evidence: Evidence, exempt: Collection[int]
    ) -> tuple[MisplacedPawn, ...]:
        found = []
        for seat, player in enumerate(state.players):
            pawn, seen = evidence.pawns[seat], evidence.place_of(seat, {player.place})
            if seat in exempt or player.gone or evidence.covers([player.place, seen]):
                continue
            if self.confirms(state, evidence, seat):
                self._in_order[seat] = player.place, player.lying, pawn
            elif not evidence.may_be_hidden_on(seat, player.place, board):
                off_the_trails = pawn.confidence > CONVINCING and pawn.places.get(player.place, 0) < POSSIBLE
                if seen or off_the_trails:
                    found.append(MisplacedPawn(seat, seen, pawn.standing is False))
        return tuple(found)

    def confirms(self, state: State, evidence: Evidence, seat: int) -> bool:
        """Whether the pawn is seen on the place, and in the pose, that the game gives it."""
        player, pawn = state.players[seat], evidence.pawns[seat]
        if pawn.moved_since(self.as_last_seen(seat, player)) is False and not self._flipped(seat, pawn):
            return True
        crowded = len(state.seats_on(player.place)) > 1  # outlines merge, and the pose cannot be told
        there = pawn.places.get(player.place, 0) > POSSIBLE and not pawn.is_contested
        return there and (crowded or evidence.may_be(seat, lying=player.lying))

    def marbles(self, sighting: Sighting) -> tuple[str, ...]:
        """The empty perches."""
        self._lost_marbles -= {perch for perch, there in sighting.marbles.items() if there}
        empty = (perch for perch, there in sighting.marbles.items() if there is False)
        return tuple(perch for perch in empty if perch not in self._lost_marbles)

    def a_marble_is_loose(self, sighting: Sighting) -> bool:
        return self._loose_marbles is not None and sighting.loose_marbles > self._loose_marbles

    def note_calm(self, sighting: Sighting) -> None:
        self._loose_marbles = sighting.loose_marbles

    def excuse_pawn(self, state: State, pawn: PawnSighting, seat: int) -> None:
        """Take a pawn that looks like this to be where the game has it, until it moves."""
        self._in_order[seat] = state.players[seat].place, state.players[seat].lying, pawn

    def excuse_all(self, state: State, evidence: Evidence) -> None:
        for seat in range(len(state.players)):
            self.excuse_pawn(state, evidence.pawns[seat], seat)
        self._lost_marbles |= set(self.marbles(evidence.sighting))
        self.note_calm(evidence.sighting)

    def _flipped(self, seat: int, pawn: PawnSighting) -> bool:
        """Stood up or laid down without being moved."""
        before = self._in_order[seat][2]
        return {pawn.standing, before.standing} == {True, False} and bool(pawn.stirred_since(before))


def jewel_is_astray(board: Board, state: State, evidence: Evidence) -> bool:
    """A held jewel may be anywhere but with the idol. A dropped one cannot be seen under a pawn."""
    seen, jewel = evidence.sighting.jewel, state.jewel
    if seen is None or jewel.dropped_on in seen.beside:
        return False
    if jewel.dropped_on is None:
        return seen.with_idol is (not jewel.with_idol)
    near = [jewel.dropped_on, *board.neighbours[jewel.dropped_on]]
    obscured = evidence.blind_to(near[:1]) or evidence.covers(near) or any(map(state.seats_on, near))
    return bool(seen.beside or seen.with_idol or not obscured)
