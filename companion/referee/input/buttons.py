"""Turning the presses and releases of the seven buttons into the commands that they mean."""

import math
from collections.abc import Callable

from companion.referee.commands import Confirm, CoverCards, GameCommand, ShowCards, TakeBack, Undo
from companion.referee.input.keys import KeyFilter
from companion.referee.match import Match
from companion.referee.mode import AwaitingAnswer, viewing_in
from companion.referee.options import Options
from companion.rules.actions import Roll
from companion.rules.situation import roller
from hardware.buttons import Button, Key

# Two releases of Undo this close are one. Raising it forgives a worse switch, and slows repeated undos.
BOUNCE_S = 0.08
# A player's own button rolls if it is let go this soon, and otherwise shows their cards. Raising it
# forgives a slow click, and makes the cards appear later.
CLICK_S = 0.45


class Buttons:
    """Turns the seven buttons into commands, whether they are on the box, the screen or the keyboard."""

    def __init__(
        self,
        clock: Callable[[], float],
        obey: Callable[[GameCommand | TakeBack], None],
        shut_down: Callable[[], None],
    ) -> None:
        self._clock = clock
        self._obey = obey
        self._shut_down = shut_down
        self._keys = KeyFilter(clock)
        self._undo_is_ours = False  # it went down while the game was on the screen
        self._before_ok: int | None = None  # actions, in case that press turns out to be half of "shut down"
        self._click: tuple[int, float] | None = None  # a seat's press that may yet be a roll

    def step(self) -> bool:
        """Act on the buttons that are being held, and say whether that did something to the game."""
        if self._keys.ask_for_shutdown():
            self._shut_down()
        if not (self._click and self._clock() >= self._click[1] + CLICK_S):
            return False
        (seat, _), self._click = self._click, None
        self._obey(ShowCards(seat, held=True))
        return True

    def press(self, button: Button, options: Options, match: Match | None) -> bool:
        """Act on a press. Return False if no `match` is on the screen, so that another page may use it."""
        before_ok, self._before_ok = self._before_ok, None
        if isinstance(button, Key):
            acts = self._keys.press(button, options.mashing_s)
            if button is Key.UNDO:
                self._undo_is_ours = match is not None
            if not match:
                self._keys.spend(button)
            elif acts:
                self._use(button, match)
            elif before_ok is not None and before_ok < len(match.position.history) and self._keys.is_a_chord:
                self._obey(TakeBack(before_ok))
        elif match and _is_to_roll(button, match):
            self._click = button, self._clock()
        elif match:
            self._obey(ShowCards(button, held=True))
        return match is not None

    def release(self, button: Button, options: Options, match: Match | None) -> None:
        self._before_ok = None
        if isinstance(button, Key):
            # Undo may be pressed quickly many times, but not so as to answer its own warning.
            asked = match and isinstance(match.mode, AwaitingAnswer)
            if (
                self._keys.release(button, min(options.mashing_s, math.inf if asked else BOUNCE_S))
                and self._undo_is_ours
            ):
                self._obey(Undo())
        elif self._click and self._click[0] == button:
            self._click = None
            self.press(Key.ROLL, options, match)
        else:
            self._obey(CoverCards(button))

    def _use(self, key: Key, match: Match) -> None:
        before, actions = (match.position.revision, match.mode), len(match.position.history)
        self._obey(Roll() if key is Key.ROLL else Confirm())
        self._before_ok = actions if key is Key.OK else None
        if (match.position.revision, match.mode) != before:
            self._keys.spend(key)


def _is_to_roll(seat: int, match: Match) -> bool:
    if (
        not match.position.options.own_button_rolls
        or match.position.options.real_die
        or viewing_in(match.mode)
    ):
        return False
    return seat == roller(match.position.state) and not match.position.game.refusal(
        match.position.state, Roll()
    )
