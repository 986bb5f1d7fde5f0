"""Before a game: who plays, under which names, and whether the pieces are in place."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import astuple, replace

from companion.referee.commands import Level, Seat
from companion.rules.state import SEATS, Variants
from companion.setup.checklist import checklist
from companion.text import say
from companion.ui.art import theme
from companion.ui.art.grid import FINGER, Box
from companion.ui.art.theme import Colour
from companion.ui.kivy.menu.menu_screen import draw_languages
from companion.ui.kivy.setup.start_choices import draw_colours, draw_rivals, draw_variants
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.keyboard import NameKeyboard
from companion.ui.kivy.toolkit.page import Page
from companion.ui.kivy.toolkit.panel import TouchArea
from companion.ui.kivy.toolkit.textures import can_draw
from hardware.buttons import Button, Key


class StartScreen(Page):
    """Chooses the players of a new game."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        camera, files = context.host.camera, context.host.files
        self._colours = [*camera.pawns, *camera.spare_pawns]
        self._players = {pawn: Seat(pawn) for pawn in self._colours}
        last_time = [seat for seat in files.players if seat.pawn in self._colours][: SEATS[-1]]
        self._players |= {
            seat.pawn: replace(seat, name=seat.name * can_draw(seat.name)) for seat in last_time
        }
        self._seated = list(dict.fromkeys(seat.pawn for seat in last_time))
        self._variants = files.variants
        self._start_place = files.game().board.start
        self._sheet: Callable[[], None] | None = None  # draws what is open in place of the pawns

    def watches(self) -> object:
        return self.context.host.camera.sighting

    def pressed(self, button: Button) -> None:
        if self._keyboard:
            super().pressed(button)
        elif self._sheet:
            self._open(None)
        elif isinstance(button, int) and button < len(self._pawns):
            self._toggle(self._pawns[button])
        elif button in (Key.ROLL, Key.OK):
            self._start()
        self.redraw()

    def draw(self) -> None:
        if self._keyboard:
            self._keyboard.draw(self)
            return
        if self._sheet:
            self._sheet()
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
        self._draw_keys()

    @property
    def _pawns(self) -> list[str]:
        """Those on show: the usual ones, less any that a spare colour has pushed out."""
        usual = self.context.host.camera.pawns
        shown = list(dict.fromkeys([*self._seated, *usual]))[: max(len(usual), len(self._seated))]
        return [pawn for pawn in self._colours if pawn in shown]

    @property
    def _seats(self) -> tuple[Seat, ...]:
        return tuple(self._players[pawn] for pawn in self._seated)

    @property
    def _possible_variants(self) -> Variants:
        return (
            self._variants if self._variants.suit(len(self._seated)) else replace(self._variants, teams=False)
        )

    def _draw_keys(self) -> None:
        words, ready, count = self.words, len(self._seated) in SEATS, sum(astuple(self._possible_variants))
        keys: list[tuple[str, Callable[[], None] | None, Colour]] = [
            (words("button.menu"), partial(self.context.go, Goto.MENU), theme.RAISED),
            (
                words("button.variants") + f" ({count})" * bool(count),
                partial(self._open, self._draw_variants),
                theme.RAISED,
            ),
        ]
        if self.context.host.camera.spare_pawns:
            keys.append((words("button.colours"), partial(self._open, self._draw_colours), theme.RAISED))
        is_new = not self.context.host.files.players
        keys.append(
            (
                words("button.guided"),
                partial(self._start, guided=True) if ready else None,
                theme.GOOD if is_new else theme.RAISED,
            )
        )
        for (label, action, colour), box in zip(keys, Box(6, 414, 574, 60).columns(len(keys)), strict=True):
            self.button(box, label, action, colour)
        self.button(
            Box(586, 414, 208, 60), words("button.start"), self._start if ready else None, theme.GOLD, 26
        )

    def _draw_pawn(self, pawn: str, box: Box) -> None:
        catalogue, centre, seated = self.context.catalogue, (box.centre[0], box.y + 48), pawn in self._seated
        self.fill(box, theme.pawn_colour(pawn) if seated else theme.PANEL, corner=14)
        self.fill(box.inset(3), theme.PANEL, corner=11)
        name = catalogue.names(self._seats)[self._seated.index(pawn)] if seated else catalogue.pawn(pawn)
        self.text(Box(box.x + 8, box.y + 90, box.width - 16, 34), name, 25, bold=True)
        self.touch_areas.append(TouchArea(box, catalogue.pawn(pawn), partial(self._toggle, pawn)))
        if not seated:
            self.ring(centre, 30, theme.pawn_colour(pawn), 6)
            return
        seat, rival, variants = self._seated.index(pawn), self._players[pawn].rival, self._possible_variants
        self.pawn(centre, seat, pawn, 78)
        role = say(f"level.{rival}") if rival else say("screen.seat", count=seat + 1)
        role = say("screen.team", count=variants.side_of(seat) + 1) if variants.teams else role
        self.text(Box(box.x, box.y + 122, box.width, 22), self.words(role), 15, theme.FAINT)
        if rival:
            self.icon(rival, (box.x + box.width - 30, box.y + 30), 46)
        left, right = Box(box.x + 8, box.y + box.height - FINGER - 8, box.width - 16, FINGER).columns(2, 4)
        self.button(left, self.words("button.name"), partial(self._ask_name, pawn))
        self.button(right, self.words("button.rival"), partial(self._open, partial(self._draw_rivals, pawn)))

    def _draw_rivals(self, pawn: str) -> None:
        def choose(rival: Level | None) -> None:
            self._players[pawn], self._sheet = replace(self._players[pawn], rival=rival), None

        self.title(self.words(say("screen.name_of", pawns=[pawn])), partial(self._open, None))
        draw_rivals(self, self._players[pawn].rival, choose)

    def _draw_variants(self) -> None:
        self.title(self.words("button.variants"), partial(self._open, None))
        players = max(len(self._seated), SEATS[0])
        draw_variants(self, self._possible_variants, players, partial(setattr, self, "_variants"))

    def _draw_colours(self) -> None:
        self.title(self.words("screen.colours"), partial(self._open, None))
        draw_colours(self, self._colours, self._seated, self._toggle)

    def _draw_confirmation(self, deal: Callable[[], None]) -> None:
        self.text(Box(40, 60, 720, 110), self.words("screen.abandons"), 40, theme.GOLD, bold=True)
        self.text(Box(40, 190, 720, 110), self.words("screen.kept"), 26)
        no, yes = Box(40, 340, 720, 90).columns(2, 20)
        self.button(no, self.words("button.carry_on"), partial(self.context.go, Goto.GAME), size=26)
        self.button(yes, self.words("button.new_game"), deal, theme.GOLD, 26)

    def _open(self, sheet: Callable[[], None] | None) -> None:
        self._sheet = sheet

    def _toggle(self, pawn: str) -> None:
        if pawn in self._seated:
            self._seated.remove(pawn)
        elif len(self._seated) < SEATS[-1]:
            self._seated.append(pawn)

    def _ask_name(self, pawn: str) -> None:
        def named(name: str) -> None:
            self._players[pawn], self._keyboard = Seat(pawn, name), None

        self._keyboard = NameKeyboard(self.context.catalogue, pawn, self._players[pawn].name, named)

    def _start(self, *, guided: bool = False) -> None:
        def deal() -> None:
            if guided:
                self.context.teacher.guide_the_game_after(self.context.view)
            self.context.host.new_game(self._seats, variants=self._possible_variants)
            self.context.go(Goto.GAME)

        if len(self._seated) not in SEATS:
            return
        if self.context.is_in_mid_game:
            self._open(partial(self._draw_confirmation, deal))
        else:
            deal()
