"""Choosing a character's line. The texts `TOPIC.1`, `TOPIC.2` and so on are the lines on one topic."""

from collections.abc import Set
from functools import cache
from itertools import count, takewhile

from companion.text import english_by_key


@cache
def lines_on(topic: str) -> tuple[str, ...]:
    """List the keys of a topic's lines. Adding the next number to the texts is all that a new line needs."""
    return tuple(takewhile(english_by_key().__contains__, (f"{topic}.{number}" for number in count(1))))


def unsaid_line(topic: str, said: Set[str], seed: int) -> str | None:
    """Pick by `seed` the key of a line that is not yet `said`, or None: silence is better than a repeat."""
    left = [key for key in lines_on(topic) if key not in said]
    return left[seed % len(left)] if left else None
