"""The title that each player earns in a game, from what they did most of."""

from collections.abc import Sequence

from msgspec import Struct

from companion.book.deeds import Deeds
from companion.text import Message, say

# The deeds that earn a title, each with a count that is about as remarkable as the others'.
# Raising one makes its title rarer.
REMARKABLE = {
    "best_shot": 1.5,
    "felled": 5,
    "thefts": 2,
    "parries": 1.5,
    "summits": 1,
    "rounds_with_jewel": 9,
    "times_hit": 5,
    "cards": 11,
    "caves": 6,
    "sixes": 8,
    "fireballs": 9,
}
LEAST = {"best_shot": 2}  # one pawn with one marble is an ordinary hit
FOR_ANYONE = "rounds"  # the title of whoever has earned no other


class Title(Struct, frozen=True):
    """One player's title. Its texts are `honour.DEED` and `honour.DEED_for`."""

    seat: int
    deed: str  # a field of `Deeds`
    count: int

    @property
    def name(self) -> Message:
        return say(f"honour.{self.deed}")

    @property
    def reason(self) -> Message:
        return say(f"honour.{self.deed}_for", count=self.count)

    @property
    def announcement(self) -> Message:
        return say("honour.announced", who=self.seat, what=self.name)


def titles_for(deeds: Sequence[Deeds]) -> tuple[Title, ...]:
    """Give each seat a title, and no two the same. Whoever did a thing most has the first claim to it."""

    def claim(title: Title) -> tuple[bool, float]:
        most = max(getattr(own, title.deed) for own in deeds)
        return title.count == most, title.count / REMARKABLE[title.deed]

    earned = (Title(seat, deed, getattr(own, deed)) for seat, own in enumerate(deeds) for deed in REMARKABLE)
    given: dict[int, Title] = {}
    for title in sorted(earned, key=claim, reverse=True):
        is_free = title.seat not in given and all(other.deed != title.deed for other in given.values())
        if is_free and title.count >= LEAST.get(title.deed, 1):
            given[title.seat] = title
    return tuple(given.get(seat, Title(seat, FOR_ANYONE, own.rounds)) for seat, own in enumerate(deeds))


class Honours(Struct, frozen=True):
    """What the end of a game awards: a title for each seat, and the family's records that fell."""

    titles: tuple[Title, ...]
    broken_records: tuple[Message, ...]

    @property
    def announcements(self) -> tuple[Message, ...]:
        """The sentences to say aloud."""
        return *self.broken_records, *(title.announcement for title in self.titles)
