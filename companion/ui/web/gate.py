"""The limits on connections, applied before aiohttp reads them. It would take any number by itself."""

import asyncio
from collections.abc import Callable

from companion.ui.web import limits
from hardware.network import is_at_home

FORBIDDEN, BUSY = "403 Forbidden", "503 Service Unavailable"


class Gate:
    """Counts the open connections, and closes those that linger without showing a key."""

    def __init__(self, new_handler: Callable[[], asyncio.Protocol]) -> None:
        self._new_handler = new_handler
        self._devices: dict[asyncio.BaseTransport, str] = {}
        self._deadlines: dict[asyncio.BaseTransport, asyncio.TimerHandle] = {}
        self._allowances: dict[str, limits.Allowance] = {}

    def new_protocol(self) -> asyncio.Protocol:
        return _Guarded(self)

    def enter(self, transport: asyncio.Transport) -> asyncio.Protocol | None:
        """Return the handler for a new connection, or refuse the connection and return None."""
        device, *_ = transport.get_extra_info("peername") or [""]
        if status := self.refusal(device):
            transport.write(f"HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".encode())
            transport.close()
            return None
        self._devices[transport] = device
        self._deadlines[transport] = asyncio.get_running_loop().call_later(limits.STRANGER_S, transport.abort)
        return self._new_handler()

    def refusal(self, device: str) -> str | None:
        """Return the HTTP status with which to refuse one more connection from this address, if any."""
        if not (device and is_at_home(device)):
            return FORBIDDEN
        devices = list(self._devices.values())
        if len(devices) >= limits.CONNECTIONS or devices.count(device) >= limits.CONNECTIONS_OF_A_DEVICE:
            return BUSY
        self._allowances = {known: left for known, left in self._allowances.items() if not left.is_full}
        fresh = limits.Allowance(limits.CONNECTION_BURST, limits.CONNECTIONS_A_SECOND)
        return None if self._allowances.setdefault(device, fresh).take() else BUSY

    def let_stay(self, transport: asyncio.BaseTransport) -> None:
        """Lift the deadline of a connection that has shown its key."""
        if deadline := self._deadlines.pop(transport, None):
            deadline.cancel()

    def leave(self, transport: asyncio.BaseTransport) -> None:
        self.let_stay(transport)
        self._devices.pop(transport, None)

    def close_all(self) -> None:
        for transport in list(self._devices):
            assert isinstance(transport, asyncio.Transport)
            transport.abort()


class _Guarded(asyncio.Protocol):
    """Passes a connection on to aiohttp, if the gate lets it in, and cuts it if it sends too much."""

    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._handler = asyncio.Protocol()  # which ignores everything
        self._bytes = limits.Allowance(limits.BYTE_BURST, limits.BYTES_A_SECOND)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._transport = transport
        self._handler = self._gate.enter(transport) or self._handler
        self._handler.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._gate.leave(self._transport)
        self._handler.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._bytes.take(len(data)):
            self._handler.data_received(data)
        else:
            self._transport.abort()

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()
