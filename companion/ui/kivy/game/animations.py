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
BANNER = Box(6, 116, 496, 104)
TUMBLE_S, SCENE_S, CONFETTI_S = 0.6, 1.6, 4.0
SCENES = {
    Cue.FIREBALL: "fireball",
    Cue.HIT: "fireball",
    Cue.JEWEL: "jewel",
    Cue.THEFT: "theft",
    Cue.FOILED: "talisman",
}


class Animations(Panel):
    """The die, the countdown, the banners and the confetti."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._rolled_at = self._won_at = -math.inf
        self._scenes: list[tuple[float, Moment]] = []
        self._shown: object = None

    def begin(self, moments: Sequence[Moment]) -> None:
        now = self._context.host.clock()
        for moment in moments:
            if moment.cue is Cue.DIE:
                self._rolled_at = now
            elif moment.cue is Cue.WIN:
                self._won_at = now
            elif moment.cue in SCENES and len(self._scenes) < 2:
                self._scenes.append((self._scenes[-1][0] + SCENE_S if self._scenes else now, moment))

    def tick(self) -> None:
        now, view = self._context.host.clock(), self._context.view
        self._scenes = [(began, moment) for began, moment in self._scenes if now < began + SCENE_S]
        moving = self._scenes or now < max(self._rolled_at + TUMBLE_S, self._won_at + CONFETTI_S)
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
        if self._scenes and not view.replay:
            began, moment = self._scenes[0]
            self._draw_scene(moment, min(max((now - began) / SCENE_S, 0), 1))

    def _draw_scene(self, moment: Moment, share: float) -> None:
        """The icon rushes in from the right, shedding sparks, and comes to rest beside the words."""
        opacity, arrived = min(1.0, 8 * share, 6 * (1 - share)), 1 - (1 - min(1.0, 2.5 * share)) ** 3
        fiery = SCENES[moment.cue] == "fireball"
        self.fill(BANNER, theme.faded(theme.LAVA if fiery else theme.NIGHT, 0.9 * opacity), corner=0)
        x, y = BANNER.x + BANNER.width - 56 - (BANNER.width - 120) * arrived, BANNER.centre[1]
        for spark in range(14):
            age = (3 * share + spark / 14) % 1
            at = (min(x + 30 + 110 * age, BANNER.x + BANNER.width - 8), y + 44 * age * math.sin(2.4 * spark))
            self.disc(at, 6 * (1 - age), theme.faded(theme.GOLD, opacity * (1 - age) * (1.2 - arrived)))
        self.icon(SCENES[moment.cue], (x, y), 92, degrees=8 * math.sin(20 * share), opacity=opacity)
        if moment.caption:
            box, ink = (
                Box(BANNER.x + 126, BANNER.y + 6, 360, 92),
                theme.faded(theme.TEXT, opacity * arrived**4),
            )
            self.text(box, self._context.words(moment.caption), 34, ink, bold=True)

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
