"""The phones' server. It has a thread of its own, and reaches the game only by `submit` and `view`."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

import msgspec
from aiohttp import hdrs, web
from aiohttp.http import HttpProcessingError

from companion.referee.referee import Referee
from companion.text import LANGUAGES, Catalogue
from companion.ui.art.ground import Ground
from companion.ui.web import limits
from companion.ui.web.connection import Connection, send
from companion.ui.web.extras import Extras
from companion.ui.web.gate import Gate
from companion.ui.web.links import Links
from companion.ui.web.messages import Bye, Farewell, Hello
from companion.ui.web.page_map import PHONE, TELEVISION, TELEVISION_REPLAY_S, PageMap
from companion.ui.web.site import Site
from companion.ui.web.viewer import Viewer

log = logging.getLogger(__name__)
# What a client sent is quoted in these, and a client could fill the log with them.
log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))

POLL_S = 0.015  # between looks at the referee's view. Longer saves work, and makes the pages lag the table
IDLE_POLL_S = 0.1  # the same, with no page connected
FAREWELL_S = 0.5  # for the pages to be told that phones are being switched off
CLOSING_S = 2
SAVING_AGAIN_S = 2  # between attempts to write the links, while the disk is full


class PhoneServer:
    """Serves the page and its WebSocket, from when it is made until it is closed."""

    def __init__(
        self,
        listener: socket.socket,
        host: str,
        referee: Referee,
        links: Links,
        ground: Callable[[], Ground],
        clock: Callable[[], float],
        extras: Extras,
    ) -> None:
        self.was_reached = False
        self.keys_seen: frozenset[str] = frozenset()  # of the players' pages that have connected
        self._farewell: Farewell | None = None
        self._referee, self._links, self._clock, self._extras = referee, links, clock, extras
        self._seats_map = PageMap(ground, PHONE)
        self._spectators_map = PageMap(ground, TELEVISION, TELEVISION_REPLAY_S)
        self._site = Site(host, self._open_socket)
        self._connections: list[Connection] = []
        self._stop = threading.Event()
        listener.listen()
        self._thread = threading.Thread(
            target=asyncio.run, args=[self._serve(listener)], name="phones", daemon=True
        )
        self._thread.start()

    @property
    def keys_connected(self) -> set[str]:
        """The keys of the pages that are open now."""
        return {connection.viewer.key for connection in self._connections[:]}

    def close(self, farewell: Farewell | None = None) -> None:
        """Stop serving. With no `farewell` the pages are told nothing, and look for the table again."""
        self._farewell = farewell
        self._stop.set()
        self._thread.join(CLOSING_S)

    async def _serve(self, listener: socket.socket) -> None:
        http = web.Server(self._site, access_log=None, logger=log, max_line_size=2048, lingering_time=0)
        self._gate = Gate(http)
        listening = await asyncio.get_running_loop().create_server(self._gate.new_protocol, sock=listener)
        retries = limits.Allowance(1, 1 / SAVING_AGAIN_S)
        while not self._stop.is_set():
            await asyncio.sleep(POLL_S if self._connections else IDLE_POLL_S)
            for connection in self._connections:
                self._look_after(connection)
            if retries.take():
                self._links.save()
        listening.close()
        if self._farewell:
            await self._send_all_away(self._farewell)
        self._gate.close_all()
        await http.shutdown(0.2)

    async def _send_all_away(self, farewell: Farewell) -> None:
        for connection in self._connections:
            connection.send_away(farewell)
        with suppress(TimeoutError):
            async with asyncio.timeout(FAREWELL_S):
                while self._connections:
                    await asyncio.sleep(POLL_S)

    def _look_after(self, connection: Connection) -> None:
        try:
            if self._lets_in(connection.viewer.key):
                connection.wake_if_needed()
            else:
                connection.send_away(Farewell.DROPPED)
        except Exception:
            log.exception("A page cannot be drawn")
            connection.send_away(Farewell.MALFORMED)

    def _lets_in(self, key: str) -> bool:
        return self._links.of_key(key) is not None or self._links.lets_watch(key)

    async def _open_socket(self, request: web.BaseRequest) -> web.StreamResponse:
        page = web.WebSocketResponse(
            timeout=1,
            receive_timeout=limits.SILENCE_S,
            autoping=False,
            compress=False,
            max_msg_size=limits.MESSAGE_BYTES,
        )
        if not ((transport := request.transport) and _is_plain(request) and page.can_prepare(request)):
            return web.Response(status=400)
        self.was_reached = True
        with suppress(TimeoutError, ConnectionError):
            await page.prepare(request)
            await self._talk(page, transport)
            async with asyncio.timeout(1):
                await page.close()
        transport.abort()
        return page

    async def _talk(self, page: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        try:
            hello = msgspec.json.decode((await page.receive()).data, type=Hello)
        except (ValueError, TypeError, RecursionError):
            hello = None
        words = Catalogue(hello.language if hello and hello.language in LANGUAGES else LANGUAGES[0])
        farewell = self._refusal(hello.key) if hello else Farewell.MALFORMED
        if hello and not farewell:
            self._gate.let_stay(transport)
            connection = self._admit(page, hello.key, words)
            try:
                farewell = await connection.serve()
            finally:
                self._connections.remove(connection)
        if farewell:
            await send(page, Bye(farewell, words(f"bye.{farewell}")))

    def _refusal(self, key: str) -> Farewell | None:
        if not self._lets_in(key):
            return Farewell.UNKNOWN if key else Farewell.NO_KEY
        watching = sum(connection.viewer.is_spectator for connection in self._connections)
        return Farewell.FULL if self._links.lets_watch(key) and watching >= limits.SPECTATORS else None

    def _admit(self, page: web.WebSocketResponse, key: str, words: Catalogue) -> Connection:
        """Let a page in. It displaces its seat's older page, which a phone that slept cannot close."""
        if link := self._links.of_key(key):
            self._links.claim(key)
            self.keys_seen |= {key}
            for older in self._connections:
                if older.viewer.key == key:
                    older.send_away(Farewell.ELSEWHERE)
        page_map = self._seats_map if link else self._spectators_map
        viewer = Viewer(key, self._links, self._referee, page_map, words, self._clock, self._extras)
        self._connections.append(Connection(page, viewer))
        return self._connections[-1]


def _is_plain(request: web.BaseRequest) -> bool:
    """Say whether a handshake is like our page's. aiohttp logs a traceback or a warning for these others."""
    headers = request.headers
    return headers.get(hdrs.SEC_WEBSOCKET_KEY, "").isascii() and hdrs.SEC_WEBSOCKET_PROTOCOL not in headers
