"""Telling systemd that the app is up, and still alive."""

import logging
import math
import os
import socket

log = logging.getLogger(__name__)

FEEDS_PER_TIMEOUT = 4


class Watchdog:
    """It does nothing unless systemd has asked for it."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._interval = int(os.environ.get("WATCHDOG_USEC") or 0) / 1e6 / FEEDS_PER_TIMEOUT or math.inf
        self._fed_at: float | None = None

    def feed(self, now: float) -> None:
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
