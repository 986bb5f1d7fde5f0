"""From buttons and touches to what the match is asked to do."""

import math
from collections.abc import Callable
from functools import partial

from companion.referee import requests
from companion.referee.commands import Guarded, Peek, Press, PutAway, Release, Tap, Unlock
from companion.referee.input.keys import Keys
from companion.referee.input.parental_lock import Lock, rewrites_the_game
from companion.referee.match import Match
from companion.referee.options import Options
from companion.rules.actions import Roll
from companion.rules.situation import roller
from hardware.buttons import Key

BOUNCE_S = 0.08
CLICK_S = 0.45  # a player's own button rolls if it is let go this soon, and otherwise shows their cards

Touch = Press | Release | Peek | PutAway | Tap | Unlock | Guarded


class Controls:
    def __init__(self, options: Options, clock: Callable[[], float]) -> None:
        self.options = options
        self.when_held_to_shut_down: Callable[[], None] = lambda: None
        self.elsewhere: Callable[[Press], bool] = lambda press: False  # true if another screen takes it
        self._clock = clock
        self._keys = Keys(clock)
        self._lock = Lock(clock)
        self._undo_is_ours = False
        self._before_ok = 0  # actions, in case that press was the start of the chord that shuts down
        self._click: tuple[int, float] | None = None  # a seat's press that may yet be a roll

    @property
    def asks_for_code(self) -> bool:
        return self._lock.held is not None

    def guard(self, deed: Callable[[], None]) -> None:
        self._lock.guard(deed, self.options.adult_code)

    def step(self, match: Match | None) -> bool:
        """True if a held button has now done something."""
        if self._keys.ask_for_shutdown():
            self.when_held_to_shut_down()
        if not (match and self._click and self._clock() >= self._click[1] + CLICK_S):
            return False
        (seat, _), self._click = self._click, None
        requests.show_cards(match, seat, held=True)
        return True

    def receive(self, touch: Touch, match: Match | None) -> None:
        if isinstance(touch, Press):
            self._lock.held = None  # play has gone on without the adult
            taken = self.elsewhere(touch)
            self._press(touch, None if taken else match)
            if taken and isinstance(touch.button, Key):
                self._keys.spend(touch.button)
        elif isinstance(touch, Release):
            self._release(touch, match)
        elif isinstance(touch, Unlock):
            self._lock.attempt(touch.code, self.options.adult_code)
        elif isinstance(touch, Guarded):
            self.guard(touch.deed)
        elif match and isinstance(touch, Tap):
            tap = partial(_tap, match, touch)
            if rewrites_the_game(touch.choice):
                self.guard(tap)
            else:
                tap()
        elif match and isinstance(touch, Peek):
            requests.show_cards(match, touch.seat, held=False)
        elif match and isinstance(touch, PutAway):
            requests.put_cards_away(match, touch.seat)

    def _press(self, press: Press, match: Match | None) -> None:
        button = press.button
        if button is Key.OK:
            self._before_ok = len(match.history) if match else 0
        if isinstance(button, Key):
            if button is Key.UNDO:
                self._undo_is_ours = match is not None
            if self._keys.press(button, self.options.mashing_s) and match:
                self._use(button, match)
            elif match and self._keys.is_a_chord and button is Key.UNDO and self._before_ok:
                requests.forget_since(match, self._before_ok)
        elif match and self._is_to_roll(button, match):
            self._click = button, self._clock()
        elif match:
            requests.show_cards(match, button, held=True)

    def _release(self, release: Release, match: Match | None) -> None:
        button = release.button
        if isinstance(button, Key):
            # Undo may be pressed quickly many times, but not so as to answer its own warning.
            quiet_s = min(self.options.mashing_s, math.inf if match and match.query else BOUNCE_S)
            if self._keys.release(button, quiet_s) and match and self._undo_is_ours:
                self.guard(partial(requests.undo, match))
        elif self._click and self._click[0] == button:
            self._click = None
            self._press(Press(Key.ROLL), match)
        elif match:
            requests.cover_cards(match, button)

    def _use(self, key: Key, match: Match) -> None:
        before = (match.revision, match.query, match.deadline, bool(match.floor))
        (requests.roll if key is Key.ROLL else requests.confirm)(match)
        if (match.revision, match.query, match.deadline, bool(match.floor)) != before:
            self._keys.spend(key)

    def _is_to_roll(self, seat: int, match: Match) -> bool:
        if not self.options.own_button_rolls or self.options.real_die or match.floor:
            return False
        return seat == roller(match.state) and not match.game.refusal(match.state, Roll())


def _tap(match: Match, tap: Tap) -> None:
    if tap.revision == match.revision:
        requests.answer(match, tap.choice)
