"""One page's WebSocket, once it has shown a key."""

import asyncio
import time

import msgspec
from aiohttp import WSMsgType, web

from companion.ui.web import limits
from companion.ui.web.messages import Beat, Farewell, FromPage, ToPage
from companion.ui.web.viewer import Viewer

BEAT_S = 3  # shorter finds a dead connection sooner, and costs a phone more battery


async def send(socket: web.WebSocketResponse, message: ToPage) -> None:
    async with asyncio.timeout(limits.SENDING_S):
        await socket.send_frame(msgspec.json.encode(message), WSMsgType.TEXT)


class Connection:
    """Carries taps from a page, and views to it. Only the newest view is sent, so none pile up."""

    def __init__(self, socket: web.WebSocketResponse, viewer: Viewer) -> None:
        self.viewer = viewer
        self._socket = socket
        self._woken = asyncio.Event()
        self._farewell: Farewell | None = None
        self._beaten_at = time.monotonic()

    def wake_if_needed(self) -> None:
        if self.viewer.has_updates or time.monotonic() > self._beaten_at + BEAT_S:
            self._woken.set()

    def send_away(self, reason: Farewell) -> None:
        self._farewell = self._farewell or reason
        self._woken.set()

    async def serve(self) -> Farewell | None:
        """Run until the page goes, or is to be sent away. Raises TimeoutError if it is silent or stuck."""
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._tell())]
        try:
            await next(asyncio.as_completed(tasks))
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        return self._farewell

    async def _listen(self) -> None:
        allowance = limits.Allowance(limits.MESSAGE_BURST, limits.MESSAGES_A_SECOND)
        async for message in self._socket:
            if not allowance.take():
                self.send_away(Farewell.TOO_FAST)
            if self._farewell or message.type is WSMsgType.ERROR:
                return
            if message.type is WSMsgType.PING:
                await self._socket.pong(message.data)
            elif message.type is not WSMsgType.PONG:
                self._take(message.data)

    def _take(self, json: str | bytes) -> None:
        try:
            self.viewer.tap(msgspec.json.decode(json, type=FromPage))
        except (ValueError, RecursionError):
            self.send_away(Farewell.MALFORMED)

    async def _tell(self) -> None:
        while not self._farewell:
            self._woken.clear()
            for message in self.viewer.updates():
                await send(self._socket, message)
            if time.monotonic() > self._beaten_at + BEAT_S:
                self._beaten_at = time.monotonic()
                await send(self._socket, Beat())
                await self._socket.ping()  # a browser answers by itself
            await self._woken.wait()
