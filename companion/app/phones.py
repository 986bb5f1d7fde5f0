"""Switching the phones' server and the hotspot on and off."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.diagnostics import doctor
from companion.referee.commands import Seat
from companion.referee.referee import Referee
from companion.referee.views.table_view import TableView
from companion.storage.links_file import Presence, load_links, save_links
from companion.text import say
from companion.ui.art.ground import Ground
from companion.ui.web.extras import Extras, Relay
from companion.ui.web.invitation import Invitation, UnsurePhone
from companion.ui.web.links import Links
from companion.ui.web.messages import Farewell
from hardware import HardwareError
from hardware.addresses import home_addresses
from hardware.network import EVERY_ADDRESS, Address, Hotspot, reserve

if TYPE_CHECKING:
    from companion.ui.web.server import PhoneServer

log = logging.getLogger(__name__)


class Phones:
    """Runs the phones' server. Nothing listens until it is switched on, and it then outlasts a restart."""

    def __init__(
        self,
        folder: Path,
        referee: Referee,
        ground: Callable[[], Ground],
        clock: Callable[[], float],
        address: Address,
        hotspot: Hotspot | None,
        background: Executor,
        extras: Extras,
    ) -> None:
        self._links = Links(load_links(folder), partial(save_links, folder))
        self._referee, self._ground, self._clock, self._extras = referee, ground, clock, extras
        self._address, self._hotspot, self._background = address, hotspot, background
        self._server: PhoneServer | None = None
        self._error: HardwareError | None = None
        self._password: Future[str] | None = None
        self._is_starting = True  # a game that appears meanwhile is the one from before the restart
        self._asked: set[UnsurePhone] = set()  # since the players last changed

    @property
    def are_on(self) -> bool:
        return self._server is not None

    @property
    def has_hotspot(self) -> bool | None:
        """Whether the hotspot is on, or None if this machine cannot offer one."""
        return self._password is not None if self._hotspot else None

    def start(self) -> None:
        """Switch the phones on again if they were on last time."""
        self._is_starting = False
        if self._links.stored.on:
            self.switch(True)
            self.switch_hotspot(self._links.stored.hotspot)

    def relay_taps(self, relay: Relay) -> None:
        """Send the phones' commands through `relay`, which the demo uses to move its pawns first."""
        self._extras = self._extras._replace(relay=relay)

    def listen(self) -> None:
        """Start the server, for this run alone. Raises HardwareError."""
        from companion.ui.web.server import PhoneServer  # aiohttp takes memory, and most tables do without

        if not self._server:
            listener = reserve(self._address)
            self._address = self._address._replace(port=listener.getsockname()[1])
            self._server = PhoneServer(
                listener,
                self._address.host,
                self._referee,
                self._links,
                self._ground,
                self._clock,
                self._extras,
            )
            self._links.invite(self._seats)

    def switch(self, on: bool) -> None:
        """Switch phones on or off. Any question on who sits where that was put off is then asked again."""
        self._error, self._asked = None, set()
        if on:
            try:
                self.listen()
            except HardwareError as error:
                log.warning("%s", error)
                self._error = error
        else:
            self._stop_serving(Farewell.SWITCHED_OFF)
            self.switch_hotspot(False)
        self._links.change(on=on)

    def switch_hotspot(self, on: bool) -> None:
        if self._hotspot and on != self.has_hotspot:
            self._password = self._background.submit(self._hotspot.start) if on else None
            if not on:
                self._background.submit(self._hotspot.stop)
            self._links.change(hotspot=on)

    def follow(self, view: TableView) -> None:
        """Keep each link with its owner. The referee's thread calls this with each new view."""
        if not self._links.is_following(view):
            self._links.follow(view, resumed=self._is_starting)
            self._asked = set()
            if self._server:
                self._links.invite(view.seats)

    def unsure(self) -> tuple[UnsurePhone, ...]:
        """Return the phones in the room whose owner may have one of the `free_seats`."""
        seen = self._server.keys_seen if self._server and self.free_seats() else ()
        links = (link for link in self._links.stored.links if link.presence is Presence.UNSURE)
        return tuple(UnsurePhone(link.key, link.seat) for link in links if link.key in seen)

    def take_question(self) -> bool:
        """Return whether the table should now ask who sits where. It asks only once about each phone."""
        new = set(self.unsure()) - self._asked
        self._asked |= new
        return bool(new)

    def free_seats(self) -> list[int]:
        """Return the people's seats that have no phone."""
        return self._links.free_seats(self._seats)

    def settle(self, phone: UnsurePhone, seat: int | None) -> None:
        """Give an unsure phone its seat, or with None no seat in this game."""
        self._links.settle(phone.key, None if seat is None else self._seats[seat])

    def renew(self, seat: int | None) -> None:
        """Drop that seat's phone, or with None every spectator, and make a new link."""
        self._links.renew(None if seat is None else self._seats[seat])

    def connected(self) -> frozenset[int]:
        """Return the seats whose page is open now."""
        keys = self._server.keys_connected if self._server else ()
        links = map(self._links.of_seat, self._seats)
        return frozenset(seat for seat, link in enumerate(links) if link and link.key in keys)

    def claimed(self) -> frozenset[int]:
        """Return the seats that have a phone, though it may be asleep."""
        links = map(self._links.of_seat, self._seats if self._server else ())
        return frozenset(seat for seat, link in enumerate(links) if link and link.claimed)

    def invitation(self) -> Invitation:
        """Return what the Phones screen shows now."""
        hosts = home_addresses() if self._address.host == EVERY_ADDRESS else [self._address.host]
        password, wifi = self._password, None
        failure = password.exception() if password and password.done() else None
        if self._hotspot and password and not failure:
            if not password.done():
                return Invitation(doctor.Finding("phones", True, say("doctor.hotspot_starting")))
            wifi = self._hotspot.name, password.result()
        finding = doctor.of_phones(
            hosts if self._server else None,
            self._address.port,
            self._error or failure,
            reached=bool(self._server and self._server.was_reached),
        )
        if not (self._server and hosts):
            return Invitation(finding)
        site = f"http://{hosts[0]}:{self._address.port}/#"
        links = map(self._links.of_seat, self._seats)
        shown = tuple(site + link.key if link and not link.claimed else None for link in links)
        spectators = site + self._links.stored.spectator_key
        return Invitation(finding, shown, self.claimed(), self.connected(), spectators, wifi)

    def close(self) -> None:
        self._stop_serving(None)
        self._links.save()

    def _stop_serving(self, farewell: Farewell | None) -> None:
        server, self._server = self._server, None
        if server:
            server.close(farewell)

    @property
    def _seats(self) -> Sequence[Seat]:
        return view.seats if (view := self._referee.view()) else ()
