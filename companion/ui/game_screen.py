"""The screen during a game."""

import math
from collections.abc import Callable
from functools import partial

from companion.referee.display import Choice, Display
from companion.referee.intents import Press, Tap
from companion.referee.referee import Referee
from companion.rules.actions import Move
from companion.rules.state import Token
from companion.rules.steps import Over
from companion.setup.station import Station
from companion.text import Catalogue, Message, say
from companion.ui import icons, theme
from companion.ui.hand import draw_hand
from companion.ui.island import IslandMap
from companion.ui.panel import Box, Panel, Point, Target
from companion.ui.replay import SlowMotion
from companion.vision.sighting import Gaze
from hardware.buttons import Button, Key

PROMPT = Box(6, 6, 724, 54)
DIE = Box(738, 6, 54, 54)
MAP = Box(6, 66, 496, 342)
SEATS = Box(6, 414, 496, 60)
NOTES = Box(512, 68, 280, 286)
CHOICES = Box(510, 302, 284, 52)
STATUS = Box(510, 360, 284, 48)
KEYS = Box(510, 414, 284, 60)


class GameScreen(Panel):
    """The ground, which never changes. The rest is on a layer above it, drawn again for each display."""

    def __init__(
        self,
        station: Station,
        catalogue: Catalogue,
        open_menu: Callable[[], None],
        open_editor: Callable[[str], None],
    ) -> None:
        super().__init__()
        self.map = IslandMap(station.layout, MAP, station.every_spot.values())
        self.add_layer(_GameLayer(station.referee, self.map, catalogue, open_menu, open_editor))

    def draw(self) -> None:
        self.map.draw_ground(self)


class _GameLayer(Panel):
    def __init__(
        self,
        referee: Referee,
        island: IslandMap,
        catalogue: Catalogue,
        open_menu: Callable[[], None],
        open_editor: Callable[[str], None],
    ) -> None:
        super().__init__()
        self._referee = referee
        self._map = island
        self._catalogue = catalogue
        self._open_menu = open_menu
        self._open_editor = open_editor
        self._display: Display | None = None
        self._seconds_left = 0
        self._replay: SlowMotion | None = None
        self._frame = 0

    def tick(self) -> None:
        display = self._referee.display
        left = math.ceil(display.deadline - self._referee.clock()) if display and display.deadline else 0
        if display and display != self._display:
            replay, pawns = display.replay, [seat.pawn for seat in display.seats]
            self._replay = SlowMotion(replay, pawns, MAP) if replay and replay.doubtful else None
        frame = self._replay.frame_at(self._referee.clock()) if self._replay else 0
        if (display, left, frame) != (self._display, self._seconds_left, self._frame):
            self._display, self._seconds_left, self._frame = display, left, frame
            self.redraw()

    def draw(self) -> None:
        if not (display := self._display):
            return
        self._map.draw_game(self, display)
        if self._replay:
            self._replay.draw(self, self._frame)
            self.text(Box(16, 72, 200, 24), self._words("screen.slow_motion"), bold=True, align="left")
        self._draw_prompt(display)
        self._draw_notes(display)
        self._draw_seats(display)
        self._draw_keys(display)
        if isinstance(display.view.step, Over):
            self._draw_winner(display, display.view.step.winner)
        elif display.hand:
            draw_hand(self, MAP, display.hand, self._words, self._choose)

    def touched(self, point: Point) -> bool:
        display = self._display
        if (
            display
            and display.ends
            and MAP.holds(point)
            and (place := self._map.place_at(point, display.ends))
        ):
            self._referee.post(Tap(display.revision, Move(place)))
        return True

    def _draw_prompt(self, display: Display) -> None:
        seat = display.addressee
        self.fill(PROMPT, theme.RAISED if seat is None else theme.pawn_colour(display.seats[seat].pawn))
        ink = theme.TEXT if seat is None else theme.INK
        self.text(Box(16, 8, 660, 50), self._words(display.prompt), 29, ink, bold=True, align="left")
        if self._seconds_left > 0:
            self.disc((702, 33), 21, theme.INK)
            self.text(Box.around((702, 33), 21), str(self._seconds_left), 26, theme.GOLD, bold=True)
        if display.die:
            icons.die(self, DIE, display.die)

    def _draw_notes(self, display: Display) -> None:
        """Warnings, then instructions, then as much news as there is room for."""
        bottom = CHOICES.y - 4 if display.choices or display.overruled else NOTES.y + NOTES.height
        paragraphs = [
            (self._lines(display.warnings), theme.EMBER),
            (self._lines(display.details), theme.TEXT),
        ]
        y = NOTES.y + self.paragraphs(Box(NOTES.x, NOTES.y, NOTES.width, bottom - NOTES.y), paragraphs, 19)
        if display.overruled and not display.choices:
            self.button(
                CHOICES, self._words("button.mend"), partial(self._open_editor, display.overruled), size=17
            )
        if lines := min(len(display.news), int((bottom - y) // 26)):
            box = Box(NOTES.x, bottom - 26 * lines, NOTES.width, 26 * lines)
            self.text(box, self._lines(display.news[-lines:]), 15, theme.FAINT, align="left")
        for choice, box in zip(display.choices, CHOICES.columns(len(display.choices)), strict=True):
            colour = theme.EMBER if choice.selected else theme.RAISED
            self.button(box, self._words(choice.label), partial(self._choose, choice), colour, 17)

    def _draw_seats(self, display: Display) -> None:
        """Each is the twin of that player's button."""
        for seat, box in enumerate(SEATS.columns(4)[: len(display.seats)]):
            player, pawn = display.view.players[seat], display.seats[seat].pawn
            self.fill(box, theme.pawn_colour(pawn) if seat in display.lit else theme.PANEL)
            self.fill(box.inset(3), theme.PANEL, corner=6)
            icons.pawn(self, (box.x + 19, box.y + 19), pawn, seat)
            name = self._catalogue.pawn(pawn)
            self.text(Box(box.x + 34, box.y + 6, box.width - 38, 25), name, 17, bold=True, align="left")
            counts = self._words(say("screen.cards", count=player.cards))
            if player.extra_turns:
                counts += "\n" + self._words(say("screen.extra_turns", count=player.extra_turns))
            self.text(Box(box.x + 9, box.y + 30, 68, 27), counts, 14, theme.FAINT, align="left")
            if player.token is Token.HELD:
                icons.token(self, (box.x + box.width - 35, box.y + 43))
            if display.view.jewel.holder == seat:
                icons.jewel(self, (box.x + box.width - 16, box.y + 43))
            self.targets.append(Target(box, name, self._press(seat)))

    def _draw_keys(self, display: Display) -> None:
        gaze, undo, menu = STATUS.columns(3)
        self.text(
            gaze,
            self._words(f"gaze.{display.gaze}"),
            14,
            theme.GOOD if display.gaze is Gaze.STILL else theme.FAINT,
        )
        self.button(
            undo, self._words("button.undo"), self._press(Key.UNDO) if display.can_undo else None, size=16
        )
        self.button(menu, self._words("button.menu"), self._open_menu, size=16)
        roll, ok = KEYS.columns(2)
        self.button(
            roll,
            self._words("button.roll"),
            self._press(Key.ROLL) if display.can_roll else None,
            theme.GOLD,
            24,
        )
        self.button(
            ok,
            self._words(display.ok or "button.ok"),
            self._press(Key.OK) if display.ok else None,
            theme.GOOD,
            21,
        )

    def _draw_winner(self, display: Display, winner: int) -> None:
        box = Box(104, 120, 300, 234)
        self.fill(box, theme.pawn_colour(display.seats[winner].pawn), corner=16)
        self.fill(box.inset(4), theme.PANEL, corner=13)
        icons.pawn(self, (254, 176), display.seats[winner].pawn, winner, radius=32)
        icons.jewel(self, (288, 152), 11)
        self.text(Box(114, 218, 280, 56), self._words(display.prompt), 34, theme.GOLD, bold=True)
        self.button(Box(144, 284, 220, 54), self._words("button.new_game"), self._open_menu, theme.GOLD, 20)

    def _press(self, button: Button) -> Callable[[], None]:
        return partial(self._referee.post, Press(button))

    def _choose(self, choice: Choice) -> None:
        if self._display:
            self._referee.post(Tap(self._display.revision, choice.choice))

    def _lines(self, messages: tuple[Message, ...]) -> str:
        return "\n".join(map(self._words, messages))

    def _words(self, message: Message | str) -> str:
        return self._catalogue(message, [seat.pawn for seat in self._display.seats] if self._display else [])
