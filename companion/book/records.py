"""The feats of which the book keeps the best, and which of them a game has just bettered."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from companion.book.listing import Listing
from companion.text import Message, say


class Record(StrEnum):
    """A feat that can be bettered. Its texts are `record.NAME` and `record.NAME_broken`."""

    QUICKEST_WIN = auto()  # in the winner's own turns, so that games of two and of four compare
    BEST_SHOT = auto()
    FELLED = auto()
    THEFTS = auto()
    COMEBACK = auto()  # the times that the winner was hit


class Best(NamedTuple):
    """One player's figure for a record, and the game in which they made it."""

    record: Record
    figure: int
    game: Listing
    seat: int

    def beats(self, other: "Best") -> bool:
        return (
            self.figure < other.figure if self.record is Record.QUICKEST_WIN else self.figure > other.figure
        )

    @property
    def message(self) -> Message:
        return say(f"record.{self.record}", count=self.figure)


def bests_among(players: Iterable[tuple[Listing, int]]) -> dict[Record, Best]:
    """Find the best figure for each record among these games and seats. Of two equals, the first stands."""
    bests: dict[Record, Best] = {}
    for game, seat in players:
        for attempt in _attempts(game, seat):
            if attempt.record not in bests or attempt.beats(bests[attempt.record]):
                bests[attempt.record] = attempt
    return {record: bests[record] for record in Record if record in bests}


def family_records(games: Iterable[Listing]) -> dict[Record, Best]:
    """Find the best figures of these games, given oldest first. A computer rival holds no record."""
    return bests_among((game, seat) for game in games for seat, who in enumerate(game.seats) if not who.rival)


def records_broken_by(game: Listing, earlier: Iterable[Listing]) -> tuple[Message, ...]:
    """Word each record that a game broke. The first figure of its kind sets a record, and breaks none."""
    standing = family_records(earlier)
    return tuple(
        say(f"record.{record}_broken", who=best.seat, count=best.figure)
        for record, best in family_records([game]).items()
        if record in standing and best.beats(standing[record])
    )


def _attempts(game: Listing, seat: int) -> Iterator[Best]:
    if not game.deeds:
        return
    deeds, won = game.deeds[seat], seat == game.winners[0]
    figures = {
        Record.QUICKEST_WIN: deeds.rounds * won,
        Record.BEST_SHOT: deeds.best_shot,
        Record.FELLED: deeds.felled,
        Record.THEFTS: deeds.thefts,
        Record.COMEBACK: deeds.times_hit * won,
    }
    yield from (Best(record, figure, game, seat) for record, figure in figures.items() if figure)
