"""The first screen: who is playing, and in which language."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from companion.referee.intents import Seat
from companion.rules.state import SEATS
from companion.text import Catalogue, say
from companion.ui import icons, theme
from companion.ui.panel import Box, Panel, Target

LANGUAGE_NAMES = {"en": "English", "fr": "Français"}


class StartScreen(Panel):
    def __init__(
        self,
        pawns: Sequence[str],
        catalogue: Catalogue,
        start: Callable[[tuple[Seat, ...]], None],
        set_language: Callable[[str], None],
        other_buttons: Mapping[str, Callable[[], None]],
    ) -> None:
        super().__init__()
        self._pawns = pawns
        self._words = catalogue
        self._start = start
        self._set_language = set_language
        self._other_buttons = other_buttons
        self._seated: list[str] = []

    def draw(self) -> None:
        self.text(Box(20, 14, 520, 64), self._words("title"), 46, theme.GOLD, bold=True, align="left")
        for (language, name), box in zip(
            LANGUAGE_NAMES.items(), Box(560, 20, 220, 52).columns(2), strict=True
        ):
            colour = theme.TEXT if language == self._words.language else theme.RAISED
            self.button(box, name, partial(self._set_language, language), colour)
        self.text(Box(20, 90, 760, 50), self._words("screen.who_plays"), 21, align="left")
        for pawn, box in zip(self._pawns, Box(20, 150, 760, 180).columns(len(self._pawns), 14), strict=True):
            self._draw_pawn(pawn, box)
        ready = len(self._seated) in SEATS
        if ready:
            self.text(Box(20, 342, 760, 40), self._words("screen.pawns_on_start"), 21, align="left")
        for (key, action), box in zip(
            self._other_buttons.items(), Box(20, 396, 530, 64).columns(3, 10), strict=False
        ):
            self.button(box, self._words(key), action)
        self.button(
            Box(560, 396, 220, 64), self._words("button.start"), self.start if ready else None, theme.GOLD, 25
        )

    def toggle(self, index: int) -> None:
        for pawn in self._pawns[index : index + 1]:
            if pawn in self._seated:
                self._seated.remove(pawn)
            elif len(self._seated) < SEATS[-1]:
                self._seated.append(pawn)
        self.redraw()

    def start(self) -> None:
        if len(self._seated) in SEATS:
            self._start(tuple(map(Seat, self._seated)))

    def _draw_pawn(self, pawn: str, box: Box) -> None:
        name, centre = self._words.pawn(pawn), (box.centre[0], box.y + 58)
        seated = pawn in self._seated
        self.fill(box, theme.RAISED if seated else theme.PANEL, corner=14)
        self.text(Box(box.x + 4, box.y + 104, box.width - 8, 34), name, 24, bold=True)
        if seated:
            seat = self._seated.index(pawn)
            icons.pawn(self, centre, pawn, seat, radius=36)
            self.text(
                Box(box.x, box.y + 140, box.width, 28),
                self._words(say("screen.seat", count=seat + 1)),
                17,
                theme.FAINT,
            )
        else:
            self.ring(centre, 33, theme.pawn_colour(pawn), 6)
        self.targets.append(Target(box, name, partial(self.toggle, self._pawns.index(pawn))))
