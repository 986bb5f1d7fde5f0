"""Who each link lets in."""

import secrets
import threading
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from companion.referee.commands import Seat
from companion.storage.links_file import Link, LinksFile

KEY_BYTES = 16
# A spectator sees no secret, and a television has no camera: that key is short enough to be typed.
TYPED_LETTERS, TYPED_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 8


class Links:
    """The keys of the seats and of the spectators. Any thread may use it, and each change is saved."""

    def __init__(self, stored: LinksFile, save: Callable[[LinksFile], None]) -> None:
        self.stored = stored if stored.spectator_key else replace(stored, spectator_key=_typed_key())
        self._save = save
        self._lock = threading.RLock()

    def of_key(self, key: str) -> Link | None:
        return next((link for link in self.stored.links if _same(link.key, key)), None)

    def of_seat(self, seat: Seat) -> Link | None:
        return next((link for link in self.stored.links if link.seat == seat), None)

    def lets_watch(self, key: str) -> bool:
        return _same(self.stored.spectator_key, key.lower())

    def follow(self, seats: Sequence[Seat]) -> None:
        """A newcomer gets a link, and whoever has left the table loses theirs. A rival has none."""
        with self._lock:
            self.change(
                links=tuple(self.of_seat(seat) or _new_link(seat) for seat in seats if not seat.rival)
            )

    def claim(self, key: str) -> None:
        with self._lock:
            claimed = (replace(link, claimed=True) if link.key == key else link for link in self.stored.links)
            self.change(links=tuple(claimed))

    def renew(self, seat: Seat | None) -> None:
        """The old link stops working. None is for the spectators'."""
        with self._lock:
            self.change(
                links=tuple(_new_link(seat) if link.seat == seat else link for link in self.stored.links),
                spectator_key=self.stored.spectator_key if seat else _typed_key(),
            )

    def change(self, **fields: Any) -> None:
        with self._lock:
            if (changed := replace(self.stored, **fields)) != self.stored:
                self.stored = changed
                self._save(changed)


def _new_link(seat: Seat) -> Link:
    return Link(seat, secrets.token_urlsafe(KEY_BYTES))


def _typed_key() -> str:
    return "".join(secrets.choice(TYPED_LETTERS) for _ in range(TYPED_LENGTH))


def _same(key: str, given: str) -> bool:
    return secrets.compare_digest(key.encode(), given.encode())
