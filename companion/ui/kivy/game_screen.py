"""The screen during a game."""

import math
from functools import partial

from companion.referee.commands import Fault, Peek, PutAway, Redo
from companion.referee.views.table_view import TableView
from companion.rules.actions import Move
from companion.rules.state import Token
from companion.ui.kivy import theme
from companion.ui.kivy.animations import Animations
from companion.ui.kivy.context import Context, Goto
from companion.ui.kivy.ending import draw_ending
from companion.ui.kivy.hand import HandStrip
from companion.ui.kivy.island import IslandMap
from companion.ui.kivy.panel import Box, Panel, Point, TouchArea
from companion.ui.kivy.replay import SlowMotion
from companion.ui.kivy.sidebar import draw_sidebar
from companion.vision.sighting import CameraState
from hardware.buttons import Key

PROMPT = Box(6, 6, 724, 54)
MAP = Box(6, 66, 496, 342)
NOTICE = Box(14, 74, 480, 56)
SEATS = Box(6, 414, 496, 60)
TOOLS = Box(510, 358, 284, 50)
KEYS = Box(510, 414, 284, 60)
NOTICE_S = 12


def island_of(context: Context, box: Box) -> IslandMap:
    station = context.console.station
    return IslandMap(
        station.layout, box, station.every_place.values(), context.console.settings.screen.map_turn
    )


class GameScreen(Panel):
    """The ground, which never changes, under a layer for each display and one for what moves."""

    def __init__(self, context: Context, noticed: set[Fault]) -> None:
        """`noticed` holds the faults that have had their moment on the screen."""
        super().__init__()
        self.map = island_of(context, MAP)
        self.animations = Animations(context)
        self.add_layer(_GameLayer(context, self.map, noticed))
        self.add_layer(self.animations)

    def draw(self) -> None:
        self.map.draw_ground(self)


class _GameLayer(Panel):
    def __init__(self, context: Context, island: IslandMap, noticed: set[Fault]) -> None:
        super().__init__()
        self._context = context
        self._map = island
        self._strip = HandStrip(context, self)
        self._display: TableView | None = None
        self._replay: SlowMotion | None = None
        self._frame = 0
        self._noticed = noticed
        self._notice: Fault | None = None
        self._notice_until = -math.inf

    def tick(self) -> None:
        display, now = self._context.referee.display, self._context.referee.clock()
        before = (self._display, self._frame, self._notice)
        if display and display != self._display:
            replay, pawns = display.replay, [seat.pawn for seat in display.seats]
            self._replay = SlowMotion(replay, pawns, MAP) if replay and replay.doubtful else None
        self._display, self._frame = display, self._replay.frame_at(now) if self._replay else 0
        self._choose_notice(display.faults if display else (), now)
        if (self._display, self._frame, self._notice) != before:
            self.redraw()

    def draw(self) -> None:
        if not (display := self._display):
            return
        if display.story:
            draw_ending(self, self._context, display, display.story)
            return
        if self._replay:
            self._replay.draw(self, self._frame)
            self.fill(Box(14, 74, 130, 30), theme.faded(theme.INK, 0.8))
            self.text(Box(14, 74, 130, 30), self._context.words("screen.slow_motion"), bold=True)
        else:
            self._map.draw_game(self, display)
        self._draw_prompt(display)
        draw_sidebar(self, self._context, display)
        for seat, box in enumerate(SEATS.columns(len(display.seats))):
            self._draw_seat(display, seat, box)
        self._draw_keys(display)
        self._strip.draw(display)
        if self._notice:
            self.button(NOTICE, self._context.words(f"fault.{self._notice}"), self._dismiss, theme.EMBER, 17)

    def touched(self, point: Point) -> bool:
        display = self._display
        if (
            display
            and display.ends
            and MAP.holds(point)
            and (place := self._map.place_at(point, display.ends))
        ):
            self._context.answer(display, Move(place))
        return True

    def _choose_notice(self, faults: tuple[Fault, ...], now: float) -> None:
        self._noticed.intersection_update(faults)
        if self._notice not in faults or now >= self._notice_until:
            self._notice = next((fault for fault in faults if fault not in self._noticed), None)
            self._noticed.update(filter(None, [self._notice]))
            self._notice_until = now + NOTICE_S

    def _dismiss(self) -> None:
        self._notice_until = -math.inf

    def _draw_prompt(self, display: TableView) -> None:
        seat, left = display.addressee, 18
        self.fill(PROMPT, theme.RAISED if seat is None else theme.pawn_colour(display.seats[seat].pawn))
        if seat is not None:
            self.pawn((36, 33), seat, display.seats[seat].pawn, 42)
            left = 66
        box = Box(left, 8, (672 if display.deadline else 722) - left, 50)
        ink = theme.TEXT if seat is None else theme.INK
        self.text(box, self._context.words(display.prompt), 30, ink, bold=True, align="left")

    def _draw_seat(self, display: TableView, seat: int, box: Box) -> None:
        """The twin of that player's button."""
        player, pawn = display.view.players[seat], display.seats[seat].pawn
        name, right = self._context.catalogue.names(display.seats)[seat], box.x + box.width
        self.fill(box, theme.pawn_colour(pawn) if seat in display.lit | display.blinking else theme.RAISED)
        self.fill(box.inset(2), theme.PANEL, corner=6)
        self.pawn((box.x + 17, box.y + 17), seat, pawn)
        self.text(Box(box.x + 31, box.y + 4, box.width - 34, 26), name, 17, bold=True, align="left")
        faces = display.open_hands[seat] if display.open_hands else ["card"] * player.cards
        for number, face in enumerate(faces):
            self.icon(
                face,
                (box.x + 15 + (18 if display.open_hands else 11) * number, box.y + 44),
                20 if display.open_hands else 24,
            )
        badges = ["jewel"] * (display.view.jewel.holder == seat) + ["token"] * (player.token is Token.HELD)
        for number, badge in enumerate(badges):
            self.icon(badge, (right - 14 - 19 * number, box.y + 44), 20)
        if player.extra_turns:
            self.disc((right - 12, box.y - 1), 12, theme.GOOD)
            self.text(
                Box.around((right - 12, box.y - 1), 12), f"+{player.extra_turns}", 14, theme.INK, bold=True
            )
        showing = display.hand and display.hand.seat == seat and display.hand.cards is not None
        self.touch_areas.append(
            TouchArea(box, name, partial(self._context.referee.post, (PutAway if showing else Peek)(seat)))
        )

    def _draw_keys(self, display: TableView) -> None:
        context, words = self._context, self._context.words
        camera_state, undo, menu = TOOLS.columns(3)
        if display.can_redo:
            self.button(
                camera_state,
                words("button.redo"),
                partial(context.answer, display, Redo()),
                size=14,
                icon="redo",
            )
        else:
            colour = {
                CameraState.STILL: theme.GOOD,
                CameraState.OFF: theme.DIM,
                CameraState.LOST: theme.EMBER,
            }.get(display.camera_state, theme.GOLD)
            self.icon("eye", (camera_state.centre[0], camera_state.y + 14), 26, colour)
            self.text(
                Box(camera_state.x - 4, camera_state.y + 24, camera_state.width + 8, 28),
                words(f"camera_state.{display.camera_state}"),
                13,
                theme.FAINT,
            )
        can = {Key.UNDO: display.can_undo, Key.ROLL: display.can_roll, Key.OK: bool(display.ok)}
        press = {key: partial(context.click, key) if can[key] else None for key in Key}
        self.button(undo, words("button.undo"), press[Key.UNDO], size=14, icon="undo")
        self.button(menu, words("button.menu"), partial(context.go, Goto.MENU), size=14, icon="menu")
        roll, ok = KEYS.columns(2)
        self.button(
            roll, words("button.roll"), press[Key.ROLL], theme.RAISED if display.ends else theme.GOLD, 25
        )
        self.button(ok, words(display.ok or "button.ok"), press[Key.OK], theme.GOOD, 21)
