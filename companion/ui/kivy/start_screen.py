"""Before a game: who plays, under which names, and whether the pieces are in place."""

from functools import partial

from companion.referee.commands import Seat
from companion.rules.state import SEATS
from companion.setup.checklist import checklist
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import FINGER, Box
from companion.ui.kivy.context import Context, Goto
from companion.ui.kivy.keyboard import NameKeyboard
from companion.ui.kivy.menu_screen import draw_languages
from companion.ui.kivy.page import Page
from companion.ui.kivy.panel import TouchArea
from hardware.buttons import Button, Key


class StartScreen(Page):
    """Chooses the players of a new game."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._pawns = context.host.camera.pawns
        self._names = {
            seat.pawn: seat.name for seat in context.host.files.players if seat.pawn in self._pawns
        }
        self._seated = list(self._names)[: SEATS[-1]]
        self._start_place = context.host.files.game().board.start
        self._keyboard: NameKeyboard | None = None

    def watches(self) -> object:
        return self.context.host.camera.sighting

    def pressed(self, button: Button) -> None:
        if self._keyboard:
            self._keyboard.pressed(button)
        elif isinstance(button, int) and button < len(self._pawns):
            self._toggle(self._pawns[button])
        elif button in (Key.ROLL, Key.OK):
            self._start()
        self.redraw()

    def typed(self, text: str) -> None:
        if self._keyboard:
            self._keyboard.add(text)
            self.redraw()

    def draw(self) -> None:
        if self._keyboard:
            self._keyboard.draw(self)
            return
        words, host = self.words, self.context.host
        self.text(Box(12, 6, 540, 60), words("title"), 44, theme.GOLD, bold=True, align="left")
        draw_languages(self, Box(574, 10, 220, 52))
        self.text(Box(12, 70, 780, 34), words("screen.who_plays"), 20, align="left")
        for pawn, box in zip(self._pawns, Box(6, 110, 788, 206).columns(len(self._pawns), 10), strict=True):
            self._draw_pawn(pawn, box)
        items = checklist(host.camera.sighting, self._seats, self._start_place)
        for item, (x, y, width, height) in zip(items, Box(10, 324, 780, 82).columns(3, 10), strict=True):
            self.disc((x + 18, y + height / 2), 17, theme.GOOD if item.done else theme.RAISED)
            if item.done:
                self.icon("tick", (x + 18, y + height / 2), 22, theme.INK)
            ink = theme.EMBER if item.done is False else theme.TEXT
            self.text(Box(x + 44, y, width - 44, height), words(item.label), 17, ink, align="left")
        self.button(Box(6, 414, 170, 60), words("button.menu"), partial(self.context.go, Goto.MENU))
        if self.context.is_in_mid_game:
            self.text(Box(186, 414, 340, 60), words("screen.abandons"), 16, theme.FAINT)
        ready = len(self._seated) in SEATS
        self.button(
            Box(534, 414, 260, 60), words("button.start"), self._start if ready else None, theme.GOLD, 26
        )

    @property
    def _seats(self) -> tuple[Seat, ...]:
        return tuple(Seat(pawn, self._names.get(pawn, "")) for pawn in self._seated)

    def _draw_pawn(self, pawn: str, box: Box) -> None:
        colour_name, centre, seated = (
            self.context.catalogue.pawn(pawn),
            (box.centre[0], box.y + 48),
            pawn in self._seated,
        )
        self.fill(box, theme.pawn_colour(pawn) if seated else theme.PANEL, corner=14)
        self.fill(box.inset(3), theme.PANEL, corner=11)
        name = self._names.get(pawn) if seated else None
        self.text(Box(box.x + 8, box.y + 90, box.width - 16, 34), name or colour_name, 25, bold=True)
        self.touch_areas.append(TouchArea(box, colour_name, partial(self._toggle, pawn)))
        if not seated:
            self.ring(centre, 30, theme.pawn_colour(pawn), 6)
            return
        seat = self._seated.index(pawn)
        self.pawn(centre, seat, pawn, 78)
        self.text(
            Box(box.x, box.y + 122, box.width, 22),
            self.words(say("screen.seat", count=seat + 1)),
            15,
            theme.FAINT,
        )
        foot = Box(box.x + 8, box.y + box.height - FINGER - 8, box.width - 16, FINGER)
        self.button(foot, self.words("button.name"), partial(self._ask_name, pawn))

    def _toggle(self, pawn: str) -> None:
        if pawn in self._seated:
            self._seated.remove(pawn)
        elif len(self._seated) < SEATS[-1]:
            self._seated.append(pawn)

    def _ask_name(self, pawn: str) -> None:
        def named(name: str) -> None:
            self._names[pawn], self._keyboard = name, None

        self._keyboard = NameKeyboard(self.context.catalogue, pawn, self._names.get(pawn, ""), named)

    def _start(self) -> None:
        if len(self._seated) in SEATS:
            self.context.host.new_game(self._seats)
            self.context.go(Goto.GAME)
