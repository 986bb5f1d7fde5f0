"""The screen during a game."""

import math
from collections.abc import Callable
from functools import partial

from companion.diagnostics.faults import Fault
from companion.referee.commands import PutCardsAway, Redo, ShowCards
from companion.referee.views.table_view import TableView
from companion.rules.actions import Move
from companion.rules.state import Token
from companion.text import Message, say
from companion.ui.art import theme
from companion.ui.art.grid import Box, Point
from companion.ui.art.island import IslandMap
from companion.ui.art.replay import SlowMotion
from companion.ui.kivy.game.animations import Animations
from companion.ui.kivy.game.ending import Ending
from companion.ui.kivy.game.game_layout import KEYS, SEATS, TOOLS
from companion.ui.kivy.game.hand import HandOnScreen
from companion.ui.kivy.game.sidebar import draw_sidebar
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.panel import Panel, TouchArea
from companion.vision.sighting import CameraState
from hardware.buttons import Key

NOTICE_S, REFUSAL_S = 12, 2.5


class GameScreen(Panel):
    """The ground, which seldom changes, under a layer for each view and one for what moves."""

    def __init__(self, context: Context, noticed: set[Fault]) -> None:
        """`noticed` holds the faults that have had their moment on the screen."""
        super().__init__()
        self.map = IslandMap(context.host.ground(), context.layout.map)
        self.animations = Animations(context)
        self.add_layer(_GameLayer(context, self._map_for, noticed))
        self.add_layer(self.animations)
        self._context = context

    def draw(self) -> None:
        self.map.draw_ground(self)

    def _map_for(self, view: TableView) -> IslandMap:
        before, self.map = self.map, IslandMap.of(view, self._context.host.ground(), self._context.layout.map)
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
        self._layout = context.layout
        self._map = IslandMap(context.host.ground(), self._layout.map)
        self._hand = HandOnScreen(context, self)
        self._ending = Ending(context, self)
        self._view: TableView | None = None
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
            label = Box(14, self._layout.map.y + 8, 130, 30)
            self.fill(label, theme.faded(theme.INK, 0.8))
            self.text(label, self._context.words("screen.slow_motion"), bold=True)
        else:
            self._map.draw_game(self, view)
        self._draw_prompt(view)
        notice = say(f"fault.{self._notice}") if isinstance(self._notice, Fault) else self._notice
        draw_sidebar(self, self._context, view, notice)
        playing = [seat for seat, player in enumerate(view.state.players) if not player.gone]
        for seat, box in zip(playing, SEATS.columns(len(playing)), strict=True):
            self._draw_seat(view, seat, box)
        self._draw_keys(view)
        self._hand.draw(view)

    def touched(self, point: Point) -> bool:
        view = self._view
        if (
            view
            and view.ends
            and self._map.box.holds(point)
            and (place := self._map.place_at(point, view.ends))
        ):
            self._context.choose(view, Move(place))
        return True

    def _choose_notice(self, now: float) -> None:
        """A refused tap comes first. Each fault has one turn, for as long as it lasts."""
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
        seat, left, banner = view.addressee, 18, self._layout.prompt
        self.fill(banner, theme.RAISED if seat is None else theme.banner_colour(view.seats[seat].pawn))
        if seat is not None:
            self.pawn((36, banner.centre[1]), seat, view.seats[seat].pawn, 42)
            left = 66
        box = Box(left, 8, (672 if view.deadline else 722) - left, banner.height - 4)
        ink = theme.TEXT if seat is None else theme.INK
        self.text(
            box,
            self._context.words(view.prompt),
            42 if self._layout.is_large else 30,
            ink,
            bold=True,
            align="left",
        )

    def _draw_seat(self, view: TableView, seat: int, box: Box) -> None:
        """The twin of that player's button."""
        player, pawn = view.state.players[seat], view.seats[seat].pawn
        name, right = self._context.catalogue.names(view.seats)[seat], box.x + box.width
        self.fill(box, theme.pawn_colour(pawn) if seat in view.lit | view.blinking else theme.RAISED)
        self.fill(box.inset(2), theme.PANEL, corner=6)
        self.pawn((box.x + 17, box.y + 17), seat, pawn)
        self.text(
            Box(box.x + 31, box.y + 4, box.width - 34, 26),
            name,
            22 if self._layout.is_large else 17,
            bold=True,
            align="left",
        )
        if seat in self._context.host.phones.claimed():
            self.icon("phone", (box.x + 5, box.y + 2), 20, theme.GOOD)
        elif level := view.seats[seat].rival:
            self.icon(level, (box.x + 8, box.y - 1), 24)
        if view.state.variants.teams:
            side = view.state.variants.side_of(seat)
            self.fill(
                Box(box.x + 24, box.y + box.height - 3, box.width - 48, 7), (theme.TEXT, theme.SKY)[side], 3
            )
        faces = view.open_hands[seat] if view.open_hands else ["card"] * player.cards
        for number, face in enumerate(faces):
            self.icon(
                face,
                (box.x + 15 + (18 if view.open_hands else 11) * number, box.y + 44),
                20 if view.open_hands else 24,
            )
        badges = ["jewel"] * (view.state.jewel.holder == seat) + ["token"] * (player.token is Token.HELD)
        for number, badge in enumerate(badges):
            self.icon(badge, (right - 14 - 19 * number, box.y + 44), 20)
        if player.extra_turns:
            self.disc((right - 12, box.y - 1), 12, theme.GOOD)
            self.text(
                Box.around((right - 12, box.y - 1), 12), f"+{player.extra_turns}", 14, theme.INK, bold=True
            )
        showing = self._context.cards_on_show(seat) is not None
        toggle = partial(self._context.choose, view, PutCardsAway(seat) if showing else ShowCards(seat))
        self.touch_areas.append(TouchArea(box, name, toggle))

    def _draw_keys(self, view: TableView) -> None:
        context, words = self._context, self._context.words
        camera_state, undo, menu = TOOLS.columns(3)
        if view.can_redo:
            self.button(
                camera_state,
                words("button.redo"),
                partial(context.choose, view, Redo()),
                size=14,
                icon="redo",
            )
        else:
            colour = {
                CameraState.STILL: theme.GOOD,
                CameraState.OFF: theme.DIM,
                CameraState.LOST: theme.EMBER,
            }.get(view.camera_state, theme.GOLD)
            self.icon("eye", (camera_state.centre[0], camera_state.y + 14), 26, colour)
            self.text(
                Box(camera_state.x - 4, camera_state.y + 24, camera_state.width + 8, 28),
                words(f"camera_state.{view.camera_state}"),
                13,
                theme.FAINT,
            )
        can = {Key.UNDO: view.actions > 0, Key.ROLL: view.can_roll, Key.OK: bool(view.ok)}
        press = {key: partial(context.click, key) if can[key] else None for key in Key}
        self.button(undo, words("button.undo"), press[Key.UNDO], size=14, icon="undo")
        self.button(menu, words("button.menu"), partial(context.go, Goto.MENU), size=14, icon="menu")
        roll, ok = KEYS.columns(2)
        self.button(
            roll, words("button.roll"), press[Key.ROLL], theme.RAISED if view.ends else theme.GOLD, 25
        )
        self.button(ok, words(view.ok or "button.ok"), press[Key.OK], theme.GOOD, 21)
