"""All that moves on the game's screen. It takes no touches, and play never waits for it."""

import math
from collections.abc import Sequence

from companion.referee.cues import Cue, Moment
from companion.rules.steps import Over
from companion.ui.art import theme
from companion.ui.art.grid import Box
from companion.ui.kivy.toolkit.context import Context
from companion.ui.kivy.toolkit.panel import Panel

DIE, COUNTDOWN = (766, 33), (700, 33)
TUMBLE_S, CONFETTI_S = 0.6, 4.0


class Animations(Panel):
    """The die, the countdown and the confetti."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._rolled_at = self._won_at = -math.inf
        self._shown: object = None

    def begin(self, moments: Sequence[Moment]) -> None:
        now = self._context.host.clock()
        for moment in moments:
            if moment.cue is Cue.DIE:
                self._rolled_at = now
            elif moment.cue is Cue.WIN:
                self._won_at = now

    def tick(self) -> None:
        now, view = self._context.host.clock(), self._context.view
        moving = now < max(self._rolled_at + TUMBLE_S, self._won_at + CONFETTI_S)
        shown = (view, now if moving or (view and view.deadline) else None)
        if shown != self._shown:
            self._shown = shown
            self.redraw()

    def draw(self) -> None:
        now, view = self._context.host.clock(), self._context.view
        if not view:
            return
        if isinstance(view.state.step, Over):
            self._draw_confetti(now - self._won_at)
            return
        left = max(0.0, 1 - (now - self._rolled_at) / TUMBLE_S)
        for pips, shift in zip(view.dice, (-15, 13) if view.dice[1:] else (0,), strict=False):
            face = (pips - 1 + 5 * math.ceil(7 * left)) % 6 + 1
            at = DIE[0] + shift, DIE[1] + 0.9 * shift + 14 * left * abs(math.sin(9 * left))
            self.icon(f"die_{face}", at, 37 if shift else 56, degrees=-500 * left**2)
        if view.state.double:
            self.disc((782, 52), 14, theme.GOLD)
            self.text(Box.around((782, 52), 14), "\N{MULTIPLICATION SIGN}2", 16, theme.INK, bold=True)
        if view.deadline and (seconds := view.deadline - now) > 0:
            self.disc(COUNTDOWN, 23, theme.INK)
            self.ring(COUNTDOWN, 14 + 7 * (seconds % 1), theme.faded(theme.GOLD, seconds % 1), 2)
            self.text(Box.around(COUNTDOWN, 21), str(math.ceil(seconds)), 26, theme.GOLD, bold=True)

    def _draw_confetti(self, seconds: float) -> None:
        colours = list(theme.PAWNS.values())
        for flake in range(60 if seconds < CONFETTI_S else 0):
            x, y = (
                flake * 137.5 % 800 + 18 * math.sin(3 * seconds + flake),
                (190 + flake * 53 % 90) * seconds - flake * 71 % 260,
            )
            if 0 < y < 474:
                self.fill(
                    Box(x, y, 8, 3 + 6 * abs(math.sin(7 * seconds + flake))), colours[flake % len(colours)], 1
                )
