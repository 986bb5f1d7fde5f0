"""Who a fireball hit, from the probabilities that its flight gives."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from companion.referee.commands import Seat
from companion.referee.table.evidence import Evidence
from companion.rules.fireballs import penalty
from companion.rules.game import Game
from companion.rules.state import Player
from companion.vision.marbles.flight import IDOL, Fate, Flight
from companion.vision.marbles.hits import MODEL
from companion.vision.sighting import Sighting

# The players are asked about a pawn whose probability of a hit lies between these two. Moving them apart
# makes fewer wrong calls, and asks more questions.
MISSED, HIT = 0.04, 0.98


class Verdict(Struct, frozen=True):
    """What the camera makes of a fireball, by seat."""

    hit: frozenset[int] = frozenset()  # seem to have been hit
    doubtful: frozenset[int] = frozenset()  # only the players can say
    sure: bool = False  # nothing needs to be asked
    flight: Flight | None = None
    moot: frozenset[int] = frozenset()  # in doubt too, but on a safe place, where no answer changes anything

    def marked(self, seat: int, *, hit: bool) -> "Verdict":
        """Return the verdict as the players have corrected it for one seat."""
        return replace(self, hit=self.hit | {seat} if hit else self.hit - {seat}, sure=False)


def a_marble_left(before: Sighting, now: Sighting) -> bool:
    """Say whether a perch has been emptied or one more marble lies loose, which shows even an unseen roll."""
    emptied = any(was and now.marbles.get(perch) is False for perch, was in before.marbles.items())
    return emptied or now.loose_marbles > before.loose_marbles


class MarbleRoll:
    """The table before and after a marble rolled, or may have."""

    def __init__(self, seats: Sequence[Seat], before: Evidence, after: Evidence) -> None:
        self._before, self._after = before, after
        self.times = before.sighting.time, after.sighting.time
        self.flight = flight = after.sighting.flight
        self._passages = [flight.pawns.get(seat.pawn) if flight else None for seat in seats]

    @property
    def may_be_a_foreign_object(self) -> bool:
        """Whether something round has appeared, but nothing was seen to roll, leave a perch or hit a pawn."""
        if not self.flight or self.flight.was_followed:
            return False
        from_a_perch = any(streak.marble != IDOL for streak in self.flight.streaks)
        return not from_a_perch and all(passage.struck < HIT for passage in self.flight.pawns.values())

    def was_knocked(self, seat: int) -> bool:
        passage = self._passages[seat]
        return passage is not None and passage.fate is Fate.KNOCKED

    def verdict(self, game: Game, players: Sequence[Player | None], *, must_fall: bool = False) -> Verdict:
        """Say who was hit, and whom to ask about. A player is None if nobody knows where that pawn stood."""
        safe = {s for s, p in enumerate(players) if p and penalty(game.board, game.house, p.place) is None}
        chances = {
            seat: self._chance(seat, player, must_fall=must_fall, safe=seat in safe)
            for seat, player in enumerate(players)
            if not (player and player.gone)
        }
        hit = frozenset(seat for seat, chance in chances.items() if chance > 0.5)
        unsure = frozenset(seat for seat, chance in chances.items() if MISSED < chance < HIT)
        moot = unsure & safe
        rolled = self.flight is not None or a_marble_left(self._before.sighting, self._after.sighting)
        sure = unsure == moot and rolled and not self.may_be_a_foreign_object
        return Verdict(hit - moot, unsure - moot, sure=sure, flight=self.flight, moot=moot)

    def _chance(self, seat: int, player: Player | None, *, must_fall: bool, safe: bool) -> float:
        """Add up the causes that count. On a safe place a graze does not, since nothing is put back."""
        passage, before, after = self._passages[seat], self._before.pawns[seat], self._after.pawns[seat]
        if passage and (player is None or before.places.get(player.place, 0) > before.rivals):
            return passage.fell if must_fall else passage.struck + (0 if safe else passage.grazed)
        # It was hidden beforehand or not yet on its place, or no marble was followed.
        risk, displaced = MODEL.unfollowed_risk, False
        if player:
            risk = self.flight.risks.get(player.place, risk) if self.flight else risk
            fallen = not self._after.may_be(seat, lying=player.lying)
            away = not must_fall and self._after.place_of(seat, {player.place}) != player.place
            displaced = bool(after.outline) and (fallen or (away and after.moved_since(before) is not False))
        return MODEL.hidden_hit(risk, displaced=displaced)
