"""Telling systemd that the app is up, and still alive."""

import logging
import math
import os
import socket

log = logging.getLogger(__name__)

FEEDS_PER_TIMEOUT = 4  # so that a late message or two do not get the app restarted


class Watchdog:
    """Tells systemd that the app is alive, so that it restarts a frozen one. Outside systemd it is idle."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._interval = int(os.environ.get("WATCHDOG_USEC") or 0) / 1e6 / FEEDS_PER_TIMEOUT or math.inf
        self._fed_at: float | None = None

    def feed(self, now: float) -> None:
        """Call this often, with the time in seconds. The first call says that the app is ready."""
        if self._fed_at is None:
            self._send("READY=1")
        elif now - self._fed_at >= self._interval:
            self._send("WATCHDOG=1")
        else:
            return
        self._fed_at = now

    def _send(self, message: str) -> None:
        if not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.setblocking(False)
                channel.sendto(message.encode(), self._address)
        except OSError as error:
            log.warning("systemd cannot be told %s: %s", message, error)
