"""How much one client may ask. docs/phones.md states these.

Raising one lets an unusual household through, and lets a faulty page take more of the Pi's time.
"""

import time
from collections.abc import Callable

MESSAGE_BYTES = 1024
MESSAGE_BURST, MESSAGES_A_SECOND = 40, 10
BYTE_BURST, BYTES_A_SECOND = 64_000, 16_000  # of anything at all, such as frames that make up no message
CONNECTIONS, CONNECTIONS_OF_A_DEVICE = 64, 24
CONNECTION_BURST, CONNECTIONS_A_SECOND = 100, 20
SPECTATORS = 8
STRANGER_S = 5  # in which to fetch a file, or to show a key
SILENCE_S = 15  # after which a page counts as gone
SENDING_S = 10  # in which a page must take a message


class Allowance:
    """A rate limit that allows `burst` units at once, and then `rate` units a second."""

    def __init__(self, burst: int, rate: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._rate, self._clock = burst, rate, clock
        self._left, self._at = float(burst), clock()

    @property
    def is_full(self) -> bool:
        return self._left + (self._clock() - self._at) * self._rate >= self._burst

    def take(self, units: int = 1) -> bool:
        """Use up so many units if there are enough, and return whether there were."""
        now = self._clock()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._rate), now
        allowed = self._left >= units
        self._left -= units * allowed
        return allowed
