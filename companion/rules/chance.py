"""Random streams that are plain values, so that undo and resume bring the same luck."""

from collections.abc import Iterable
from hashlib import sha256
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")


class Stream(Struct, frozen=True):
    """SHA-256 of a secret key and a counter: past draws say nothing of the next, on any Python."""

    key: str
    drawn: int = 0

    @classmethod
    def seeded(cls, seed: int, purpose: str) -> "Stream":
        return cls(sha256(f"{purpose}/{seed}".encode()).hexdigest())

    def below(self, bound: int) -> tuple[int, "Stream"]:
        # Reducing 256 bits leaves a bias far too small to be measured.
        bits = int.from_bytes(sha256(f"{self.key}/{self.drawn}".encode()).digest())
        return bits % bound, Stream(self.key, self.drawn + 1)

    def shuffled(self, items: Iterable[T]) -> tuple[tuple[T, ...], "Stream"]:
        left, order, stream = list(items), [], self
        while left:
            index, stream = stream.below(len(left))
            order.append(left.pop(index))
        return tuple(order), stream
