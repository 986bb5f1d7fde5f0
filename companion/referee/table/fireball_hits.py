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
from companion.vision.sighting import Sighting

HIT, MISSED = 0.9, 0.04  # between these probabilities the players are asked
GRAZE = 0.8  # the weight of a touch that moves nothing: it is never enough to call a hit on
FALLS = 0.8  # the share of struck pawns that fall
STOOD_UP_AGAIN = 0.3  # that a quick hand has righted a pawn which was surely struck


class Verdict(Struct, frozen=True):
    """What the camera makes of a fireball, by seat."""

    hit: frozenset[int] = frozenset()  # seem to have been hit
    doubtful: frozenset[int] = frozenset()  # only the players can say
    sure: bool = False
    flight: Flight | None = None
    moot: frozenset[int] = frozenset()  # in doubt too, but on a safe place, where no answer changes anything

    def marked(self, seat: int, *, hit: bool) -> "Verdict":
        """As the players correct it."""
        return replace(self, hit=self.hit | {seat} if hit else self.hit - {seat}, sure=False)


def a_marble_left(before: Sighting, now: Sighting) -> bool:
    """For a marble that was not followed."""
    emptied = any(was and now.marbles.get(perch) is False for perch, was in before.marbles.items())
    return emptied or now.loose_marbles > before.loose_marbles


class MarbleRoll:
    """The table before and after a marble rolled."""

    def __init__(self, seats: Sequence[Seat], before: Evidence, after: Evidence) -> None:
        self._before, self._after = before, after
        self.times = before.sighting.time, after.sighting.time
        self.flight = flight = after.sighting.flight
        self._passages = [flight.pawns.get(seat.pawn) if flight else None for seat in seats]

    @property
    def may_be_a_foreign_object(self) -> bool:
        """Something round has appeared, but nothing was seen to roll, leave a perch or hit a pawn."""
        flight = self.flight
        return bool(
            flight
            and not flight.was_followed
            and all(streak.marble == IDOL for streak in flight.streaks)
            and all(passage.struck < HIT for passage in flight.pawns.values())
        )

    def was_knocked(self, seat: int) -> bool:
        passage = self._passages[seat]
        return passage is not None and passage.fate is Fate.KNOCKED

    def verdict(self, game: Game, players: Sequence[Player | None], *, must_fall: bool = False) -> Verdict:
        """A player is None if nobody knows where that pawn stood."""
        chances = [self._chance_of_a_hit(seat, player, game) for seat, player in enumerate(players)]
        if must_fall:
            chances = [self._chance_of_a_fall(seat, chance) for seat, chance in enumerate(chances)]
        hit = frozenset(seat for seat, chance in enumerate(chances) if chance > 0.5)
        unsure = frozenset(seat for seat, chance in enumerate(chances) if MISSED < chance < HIT)
        moot = frozenset(seat for seat in unsure if not _is_at_risk(players[seat], game))
        sure = unsure == moot and not self.may_be_a_foreign_object
        return Verdict(hit - moot, unsure - moot, sure=sure, flight=self.flight, moot=moot)

    def _chance_of_a_hit(self, seat: int, player: Player | None, game: Game) -> float:
        if player and player.gone:
            return 0
        passage = self._passages[seat]
        before = self._before.pawns[seat]
        if passage and (player is None or before.places.get(player.place, 0) > 1.1 * before.rivals):
            return passage.struck + GRAZE * passage.grazed * _is_at_risk(player, game)
        # It was hidden beforehand, or not yet on its place.
        if player and self._after.pawns[seat].outline and not self._is_in_place(seat, player):
            if not passage and self.flight and self.flight.risks.get(player.place, 0) > 0.5:
                return 0.95  # it was knocked out of hiding
            return 0.6 if not passage or passage.struck > MISSED else self._risk(player)
        return self._risk(player)

    def _chance_of_a_fall(self, seat: int, hit: float) -> float:
        """How the pawn is seen afterwards, weighed with how likely it was to have been struck."""
        passage, pawn = self._passages[seat], self._after.pawns[seat]
        struck = min(hit, passage.struck) if passage else hit
        if struck <= MISSED or not pawn.outline:
            return struck
        fallen, upright = FALLS * struck * (1 - pawn.upright), (1 - FALLS * struck) * pawn.upright
        return max(fallen / (fallen + upright), STOOD_UP_AGAIN * (struck >= HIT))

    def _risk(self, player: Player | None) -> float:
        """It is never enough to call a hit on."""
        return min(self.flight.risks.get(player.place, 1), 0.5) if self.flight and player else 0.5

    def _is_in_place(self, seat: int, player: Player) -> bool:
        there = self._after.place_of(seat, {player.place}) == player.place
        return there and self._after.may_be(seat, lying=player.lying)


def _is_at_risk(player: Player | None, game: Game) -> bool:
    return player is None or penalty(game.board, game.house, player.place) is not None
