"""The keys that let pages in, and the seat that each one opens."""

import secrets
import threading
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from companion.referee.commands import Seat
from companion.referee.views.table_view import TableView
from companion.storage.links_file import LinksFile, PlayerLink, Presence
from companion.ui.web.seating import reseated

KEY_BYTES = 16
# A spectator sees no secret, and a television has no camera: that key is short enough to be typed.
TYPED_LETTERS, TYPED_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 8


class Links:
    """The keys of the players and of the spectators. Any thread may use it, and each change is saved."""

    def __init__(self, stored: LinksFile, save: Callable[[LinksFile], bool]) -> None:
        """Start from the stored links. `save` returns whether the file could be written."""
        self._saved = self.stored = replace(stored, spectator_key=stored.spectator_key or _typed_key())
        self._save = save
        self._lock = threading.RLock()
        self._followed: TableView | None = None

    def of_key(self, key: str) -> PlayerLink | None:
        return next((link for link in self.stored.links if _same(link.key, key)), None)

    def of_seat(self, seat: Seat) -> PlayerLink | None:
        """Return the link that opens a seat. A rival's seat has none."""
        seated = (link for link in self.stored.links if link.presence is Presence.SEATED)
        return next((link for link in seated if link.seat.pawn == seat.pawn and not seat.rival), None)

    def lets_watch(self, key: str) -> bool:
        return _same(self.stored.spectator_key, key.lower())

    def seat_of(self, key: str, view: TableView) -> int | None:
        """Return the number of the seat that a key opens in this view, if it opens one."""
        with self._lock:
            links = map(self.of_seat, view.seats if self.is_following(view) else ())
            return next((seat for seat, link in enumerate(links) if link and link.key == key), None)

    def free_seats(self, seats: Sequence[Seat]) -> list[int]:
        """Return the numbers of the people's seats that have no phone."""
        links = (None if seat.rival else self.of_seat(seat) for seat in seats)
        return [n for n, link in enumerate(links) if not (seats[n].rival or (link and link.claimed))]

    def is_following(self, view: TableView) -> bool:
        """Say whether the links are those of this view's players. They lag a new game by a moment."""
        return self._followed is not None and _players_of(self._followed) == _players_of(view)

    def follow(self, view: TableView, *, resumed: bool = False) -> None:
        """Move each link to its owner's seat. `resumed` says that this is the game from before a restart."""
        with self._lock:
            if self.is_following(view):
                return
            before = self._followed
            same_game = before.game_number == view.game_number if before else resumed
            kept = [seat.pawn for seat in view.seats if same_game]
            if before and same_game:
                changes = zip(view.seats, before.handovers, view.handovers, strict=True)
                # With no name to go by, any handover to a person may have been to somebody else.
                kept = [seat.pawn for seat, was, now in changes if was == now or seat.name or seat.rival]
            self.change(links=tuple(reseated(self.stored.links, view.seats, kept)))
            self._followed = view

    def invite(self, seats: Sequence[Seat]) -> None:
        """Make a link for each person who has none."""
        with self._lock:
            new = (_new_link(seat) for seat in seats if not (seat.rival or self.of_seat(seat)))
            self.change(links=(*self.stored.links, *new))

    def claim(self, key: str) -> None:
        """Note that a phone has opened this link."""
        with self._lock:
            claimed = (replace(link, claimed=True) if link.key == key else link for link in self.stored.links)
            self.change(links=tuple(claimed))

    def settle(self, key: str, seat: Seat | None) -> None:
        """Take the table's word that a link's owner has this seat, or with None that they are not playing."""
        with self._lock:
            link, displaced = self.of_key(key), self.of_seat(seat) if seat else None
            if not link or link.presence is not Presence.UNSURE or (displaced and displaced.claimed):
                return
            others = [other for other in self.stored.links if other not in (link, displaced)]
            if seat:
                others.append(replace(link, seat=seat, presence=Presence.SEATED))
            else:
                others.append(replace(link, presence=Presence.ABSENT))
            self.change(links=tuple(others))

    def renew(self, seat: Seat | None) -> None:
        """Replace a seat's link, or with None the spectators'. The old one stops working."""
        with self._lock:
            if seat is None:
                self.change(spectator_key=_typed_key())
            elif old := self.of_seat(seat):
                self.change(
                    links=tuple(_new_link(seat) if link is old else link for link in self.stored.links)
                )

    def change(self, **fields: Any) -> None:
        """Change some fields of the file, and save it."""
        with self._lock:
            if (changed := replace(self.stored, **fields)) != self.stored:
                self.stored = changed
                self.save()

    def save(self) -> None:
        """Write the file, if it lacks a change because the disk was full."""
        with self._lock:
            if self._saved is not self.stored and self._save(self.stored):
                self._saved = self.stored


def _players_of(view: TableView) -> object:
    return view.game_number, view.seats, view.handovers


def _new_link(seat: Seat) -> PlayerLink:
    return PlayerLink(seat, secrets.token_urlsafe(KEY_BYTES))


def _typed_key() -> str:
    return "".join(secrets.choice(TYPED_LETTERS) for _ in range(TYPED_LENGTH))


def _same(key: str, given: str) -> bool:
    return secrets.compare_digest(key.encode(), given.encode())
