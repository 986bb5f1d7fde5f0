"""The screen during a game."""

import math
from collections.abc import Callable
from functools import partial

from companion.diagnostics.faults import Fault
from companion.referee.commands import Redo
from companion.referee.views.table_view import TableView
from companion.rules.actions import Move
from companion.text import Message, say
from companion.ui.art import theme
from companion.ui.art.grid import Point
from companion.ui.art.island import IslandMap
from companion.ui.art.replay import SlowMotion
from companion.ui.kivy.game.animations import Animations
from companion.ui.kivy.game.ending import Ending
from companion.ui.kivy.game.game_layout import KEYS, RACE, TOOLS, layout_for
from companion.ui.kivy.game.hand import HandOnScreen
from companion.ui.kivy.game.player_tiles import draw_tiles
from companion.ui.kivy.game.sidebar import draw_sidebar
from companion.ui.kivy.game.stage import Stage
from companion.ui.kivy.game.story_column import draw_strip
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.panel import Offer, Panel
from companion.vision.sighting import CameraState
from hardware.buttons import Key

NOTICE_S, REFUSAL_S = 12, 2.5  # how long a fault and a refused tap are shown
EYE_COLOURS = {CameraState.STILL: theme.GOOD, CameraState.OFF: theme.DIM, CameraState.LOST: theme.EMBER}


class GameScreen(Panel):
    """Four layers: the map's picture, the game as the latest view has it, the story's scenes, and the die."""

    def __init__(self, context: Context, noticed: set[Fault]) -> None:
        """Build the layers. `noticed` holds the faults that have already been shown once."""
        super().__init__()
        self.map = IslandMap(context.host.ground(), layout_for(context).map)
        self.animations = Animations(context)
        self.add_layer(game := _GameLayer(context, self._map_for, noticed))
        self.add_layer(Stage(context, game))
        self.add_layer(self.animations)
        self._context = context

    def draw(self) -> None:
        self.map.draw_ground(self)

    def _map_for(self, view: TableView) -> IslandMap:
        before, self.map = (
            self.map,
            IslandMap.of(view, self._context.host.ground(), layout_for(self._context).map),
        )
        if (before.ground, before.window) != (self.map.ground, self.map.window):
            self.redraw()
        return self.map


class _GameLayer(Panel):
    def __init__(
        self, context: Context, map_for: Callable[[TableView], IslandMap], noticed: set[Fault]
    ) -> None:
        super().__init__()
        self._context = context
        self._map_for = map_for
        self._layout = layout_for(context)
        self._map = IslandMap(context.host.ground(), self._layout.map)
        self._hand = HandOnScreen(context, self)
        self._ending = Ending(context, self)
        self._view: TableView | None = None
        self._connected: frozenset[int] = frozenset()  # the seats whose tile shows a phone
        self._replay: SlowMotion | None = None
        self._frame = 0
        self._noticed = noticed
        self._notice: Fault | Message | None = None
        self._notice_until = -math.inf

    def tick(self) -> None:
        view, now = self._context.view, self._context.host.clock()
        before, is_animated = (self._view, self._frame, self._notice), self._hand.tick()
        if view and view != self._view:
            self._map = self._map_for(view)
            replay, pawns = view.replay, [seat.pawn for seat in view.seats]
            self._replay = SlowMotion(replay, pawns, self._layout.map) if replay and replay.doubtful else None
        self._view, self._frame = view, self._replay.frame_at(now) if self._replay else 0
        self._choose_notice(now)
        is_animated |= bool(view and view.story and self._ending.tick(now))
        were_connected, self._connected = self._connected, self._context.host.phones.connected()
        is_animated |= self._connected != were_connected
        if is_animated or (self._view, self._frame, self._notice) != before:
            self.redraw()

    def draw(self) -> None:
        if not (view := self._view):
            return
        if view.story:
            self._ending.draw(view, view.story)
            return
        if self._replay:
            self._replay.draw(self, self._frame)
            self.caption(self._layout.map, self._context.words("screen.slow_motion"))
        else:
            self._map.draw_game(self, view)
        self._draw_prompt(view)
        notice = say(f"fault.{self._notice}") if isinstance(self._notice, Fault) else self._notice
        draw_sidebar(self, self._context, view, notice)
        draw_strip(self, self._context, view, self._layout.race.bottom(RACE - 4))
        draw_tiles(self, self._context, view)
        self._draw_keys(view)
        self._hand.draw(view)

    def touched(self, point: Point) -> bool:
        view = self._view
        if (
            view
            and view.ends
            and not view.held_end
            and self._map.box.holds(point)
            and (place := self._map.place_at(point, view.ends))
        ):
            self._context.choose(view, Move(place))
        return True

    def _choose_notice(self, now: float) -> None:
        """Pick the one notice to show: a refused tap, or else a fault that has not been shown yet."""
        faults = self._context.host.faults.present
        self._noticed.intersection_update(faults)
        if refusal := self._context.take_refusal():
            self._notice, self._notice_until = refusal, now + REFUSAL_S
            self._context.speak(refusal)
        elif now >= self._notice_until or (isinstance(self._notice, Fault) and self._notice not in faults):
            self._notice = fault = next((fault for fault in faults if fault not in self._noticed), None)
            self._noticed.update(filter(None, [fault]))
            self._notice_until = now + NOTICE_S if fault else -math.inf

    def _draw_prompt(self, view: TableView) -> None:
        seat, banner = view.addressee, self._layout.prompt
        pawn, words, _ = banner.inset(6, 2).columns(
            [0 if seat is None else 48, ..., 44 * bool(view.deadline)]
        )
        self.fill(banner, theme.RAISED if seat is None else theme.banner_colour(view.seats[seat].pawn))
        if seat is not None:
            self.pawn(pawn.centre, seat, view.seats[seat].pawn, 42)
        ink = theme.TEXT if seat is None else theme.INK
        self.heading(words, self._context.words(view.prompt), 42 if self._layout.is_large else 30, ink)

    def _draw_keys(self, view: TableView) -> None:
        context, words = self._context, self._context.words
        can = {Key.UNDO: view.actions > 0, Key.ROLL: view.can_roll, Key.OK: bool(view.ok)}
        press = {key: partial(context.click, key) if can[key] else None for key in Key}
        first, others = TOOLS.columns([90, ...])
        if view.can_redo:
            self.button(
                first, words("button.redo"), partial(context.choose, view, Redo()), size=14, icon="redo"
            )
        else:
            eye, state = first.inset(-4, -1).rows([26, ...], 0)
            self.icon("eye", eye.centre, 26, EYE_COLOURS.get(view.camera_state, theme.GOLD))
            self.text(state, words(f"camera_state.{view.camera_state}"), 13, theme.FAINT)
        undo = Offer(words("button.undo"), press[Key.UNDO], icon="undo")
        self.buttons(
            others, [undo, Offer(words("button.menu"), partial(context.go, Goto.MENU), icon="menu")], 14
        )
        roll, ok = KEYS.columns(2)
        self.button(roll, words("button.roll"), press[Key.ROLL], theme.lit(not view.ends, theme.GOLD), 25)
        self.button(ok, words(view.ok or "button.ok"), press[Key.OK], theme.GOOD, 21)
