"""The die, countdown and confetti of the game's screen. They take no touches, and play never waits."""

import math
from collections.abc import Sequence

from companion.referee.cues import Cue, Moment
from companion.referee.views.table_view import TableView
from companion.rules.steps import Over, Ready, RollDue
from companion.ui.art import theme
from companion.ui.art.grid import PAGE, SCREEN, Box
from companion.ui.kivy.toolkit.context import Context
from companion.ui.kivy.toolkit.panel import Panel

COUNTDOWN, DIE = PAGE.top(54).right(128).columns([..., 58], 14)
LANDING_S, CONFETTI_S = 0.6, 4.0
FACES_A_SECOND = 12  # while the die tumbles
LAST_SECONDS = 5  # of a player's moment to think, in which the countdown turns red as a warning


class Animations(Panel):
    """Draws the die, the countdown and the confetti."""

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
        moving = now < max(self._rolled_at + LANDING_S, self._won_at + CONFETTI_S)
        shown = (view, now if moving or (view and (view.deadline or view.is_tumbling)) else None)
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
        self._draw_dice(view, now)
        if view.deadline and (seconds := view.deadline - now) > 0:
            is_ending = seconds <= LAST_SECONDS and bool(view.blinking)
            ground, ink = (theme.RUBY, theme.TEXT) if is_ending else (theme.INK, theme.GOLD)
            self.disc(COUNTDOWN.centre, 23, ground)
            self.ring(COUNTDOWN.centre, 14 + 7 * (seconds % 1), theme.faded(ink, seconds % 1), 2)
            self.letter(COUNTDOWN.centre, str(math.ceil(seconds)), 26, ink)

    def _draw_dice(self, view: TableView, now: float) -> None:
        """Draw the dice, which tumble from the press of Roll and land once the referee has rolled them."""
        landing = max(0.0, 1 - (now - self._rolled_at) / LANDING_S)  # the share of it that is left
        if view.is_tumbling:
            turns, degrees, bounce = int(FACES_A_SECOND * now), -900 * now % 360, abs(math.sin(15 * now))
            dice: Sequence[int] = (2, 5) if view.state.variants.two_dice else (2,)
        else:
            turns, degrees, bounce = (
                int(4 * landing**2),
                -500 * landing**2,
                landing * abs(math.sin(9 * landing)),
            )
            dice = view.dice
        is_spent = isinstance(view.state.step, Ready | RollDue) and not (view.is_tumbling or landing)
        for pips, shift in zip(dice, (-15, 13) if dice[1:] else (0,), strict=False):
            at = DIE.centre[0] + shift, DIE.centre[1] + 0.9 * shift + 14 * bounce
            self.icon(
                f"die_{(pips - 1 + 5 * turns) % 6 + 1}",
                at,
                37 if shift else 56,
                degrees=degrees,
                opacity=0.35 if is_spent else 1,
            )
        if view.state.double:
            badge = DIE.bottom(16).right(24).centre
            self.disc(badge, 14, theme.GOLD)
            self.letter(badge, "\N{MULTIPLICATION SIGN}2", 16, theme.INK)

    def _draw_confetti(self, seconds: float) -> None:
        colours = list(theme.PAWNS.values())
        for flake in range(60 if seconds < CONFETTI_S else 0):
            x, y = (
                flake * 137.5 % SCREEN[0] + 18 * math.sin(3 * seconds + flake),
                (190 + flake * 53 % 90) * seconds - flake * 71 % 260,
            )
            if 0 < y < PAGE.height:
                self.fill(
                    Box(x, y, 8, 3 + 6 * abs(math.sin(7 * seconds + flake))), colours[flake % len(colours)], 1
                )
