"""Roll, OK and Undo as fingers really press them: mashed, bouncing, held, or two at once."""

import math
from collections.abc import Callable

from hardware.buttons import Key

# OK and Undo pressed this close together may become "shut down". More makes that easier, by accident too.
TOGETHER_S = 1.0
SHUTDOWN_HOLD_S = 3.0


class KeyFilter:
    """A filter that lets each burst of presses of Roll, OK or Undo act once.

    Undo acts when it is let go, so that holding it with OK can mean "shut down" and nothing else.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._down: dict[Key, float] = {}
        self._last = dict.fromkeys(Key, -math.inf)
        self._spent: set[Key] = set()  # those whose present burst of presses has already acted
        self._chord = False

    def press(self, key: Key, mashing_s: float) -> bool:
        """Note a press, and say whether it acts. Presses under `mashing_s` seconds apart are one burst."""
        now = self._down[key] = self._clock()
        if key is not Key.ROLL and {Key.OK, Key.UNDO} <= self._down.keys():
            self._chord = abs(self._down[Key.OK] - self._down[Key.UNDO]) < TOGETHER_S
        if key is Key.UNDO or (key is Key.OK and self._chord):
            return False
        if now - self._last[key] >= mashing_s:
            self._spent.discard(key)
        self._last[key] = now
        return key not in self._spent

    def release(self, key: Key, quiet_s: float) -> bool:
        """Note a release, and say whether it should act: only Undo's does, after `quiet_s` with no other."""
        was_down, chord = self._down.pop(key, None) is not None, self._chord
        self._chord &= Key.UNDO in self._down
        if key is not Key.UNDO or chord or not was_down:
            return False
        since, self._last[key] = self._clock() - self._last[key], self._clock()
        return since >= quiet_s

    @property
    def is_a_chord(self) -> bool:
        return self._chord

    def spend(self, key: Key) -> None:
        """Note that the present burst has acted, so that the rest of it is ignored."""
        self._spent.add(key)

    def ask_for_shutdown(self) -> bool:
        """Say, once for each long hold of OK and Undo, that the machine is to shut down."""
        held = self._chord and Key.OK in self._down
        if not held or self._clock() - self._down[Key.OK] < SHUTDOWN_HOLD_S:
            return False
        del self._down[Key.OK]
        return True
