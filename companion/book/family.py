"""The book itself: the saved games under their corrected names, and a page for each player."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion.book.listing import Listing
from companion.book.names import Renaming, identity_of, renamed
from companion.book.records import Best, Record, bests_among, family_records
from companion.referee.commands import Seat


class HeadToHead(NamedTuple):
    """How often a player beat one opponent, and was beaten by them."""

    opponent: Seat
    won: int
    lost: int


class Person:
    """One player's page. Only finished games count towards its figures."""

    def __init__(self, appearances: Sequence[tuple[Listing, int]]) -> None:
        """Sum up a player's `appearances`: their games, oldest first, each with the number of their seat."""
        latest, number = appearances[-1]
        self.seat = latest.seats[number]  # with their latest name, pawn and youth
        self._finished = [(game, seat) for game, seat in appearances if game.finished]
        self.games = len({game.id for game, _ in self._finished})
        self.wins = len({game.id for game, seat in self._finished if seat in game.winners})

    def bests(self) -> dict[Record, Best]:
        return bests_among(self._finished)

    def head_to_head(self) -> list[HeadToHead]:
        """List the score against each opponent, most frequent first.

        A third player's win counts for neither.
        """
        opponents: dict[str, Seat] = {}
        results: set[tuple[str, int, bool]] = set()
        for game, seat in self._finished:
            for number, other in enumerate(game.seats):
                if (seat in game.winners) != (number in game.winners):
                    opponents[identity_of(other)] = other
                    results.add((identity_of(other), game.id, seat in game.winners))
        opponents.pop(identity_of(self.seat), None)
        counts = Counter((who, won) for who, _, won in results)
        scores = (
            HeadToHead(other, counts[who, True], counts[who, False]) for who, other in opponents.items()
        )
        return sorted(scores, key=lambda score: score.won + score.lost, reverse=True)


class Book:
    """What the family's games add up to. It never changes: a new one is made when they do."""

    def __init__(
        self, listings: Iterable[Listing], renamings: Sequence[Renaming] = (), *, is_whole: bool = True
    ) -> None:
        """Sum up the games.

        A book that is not whole holds only the newest, while the others are being read.
        """
        self.is_whole, self.renamings = is_whole, renamings
        self.games = [  # oldest first
            replace(game, seats=renamed(game.seats, game.id, renamings))
            for game in sorted(listings, key=lambda game: game.id)
        ]
        appearances: dict[str, list[tuple[Listing, int]]] = defaultdict(list)
        for game in self.games:
            for number, seat in enumerate(game.seats):
                appearances[identity_of(seat)].append((game, number))
        latest_first = sorted(appearances, key=lambda who: appearances[who][-1][0].id, reverse=True)
        self.people = {who: Person(appearances[who]) for who in latest_first}  # by `identity_of`
        self.records = family_records(self.games)

    @property
    def ranking(self) -> list[Person]:
        """Everyone, with the most wins first."""
        return sorted(self.people.values(), key=lambda person: (person.wins, person.games), reverse=True)

    @property
    def known_names(self) -> list[Seat]:
        """The seat that each named person last had, the latest to have played first."""
        return [person.seat for person in self.people.values() if person.seat.name and not person.seat.rival]
