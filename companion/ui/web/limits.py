"""How much one client may ask. docs/phones.md states these."""

import time
from collections.abc import Callable

MESSAGE_BYTES = 1024
MESSAGE_BURST, MESSAGES_A_SECOND = 40, 10
CONNECTIONS, CONNECTIONS_OF_A_DEVICE = 64, 24
CONNECTION_BURST, CONNECTIONS_A_SECOND = 100, 20
SPECTATORS = 8
STRANGER_S = 5  # in which to fetch a file, or to show a key
SILENCE_S = 15
SENDING_S = 10


class Allowance:
    """So many at once, and then so many a second."""

    def __init__(self, burst: int, rate: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._rate, self._clock = burst, rate, clock
        self._left, self._at = float(burst), clock()

    @property
    def is_full(self) -> bool:
        return self._left + (self._clock() - self._at) * self._rate >= self._burst

    def take(self) -> bool:
        now = self._clock()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._rate), now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed
