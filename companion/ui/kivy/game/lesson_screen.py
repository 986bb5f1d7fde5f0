"""One rule of a guided game. Play waits until it is put away."""

from functools import partial

from companion.ui.art import theme
from companion.ui.art.grid import PAGE
from companion.ui.art.island import IslandMap
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.page import Page
from companion.ui.lessons import PICTURES, SET_UP
from hardware.buttons import Button, Key

CARD, KEYS = PAGE.rows([..., 60], 8)
STEP = 136  # from one picture to the next


class LessonScreen(Page):
    """A row of pictures, and a sentence that is also spoken."""

    def __init__(self, context: Context, lesson: str) -> None:
        super().__init__(context)
        self._lesson = lesson
        context.speak(f"guide.{lesson}")

    def pressed(self, button: Button) -> None:
        if button in (Key.ROLL, Key.OK):
            self.context.go(Goto.GAME)

    def draw(self) -> None:
        context, sentence = self.context, self.words(f"guide.{self._lesson}")
        pawns = [seat.pawn for seat in context.view.seats] if context.view else []
        self.fill(CARD, theme.PANEL, corner=14)
        if self._lesson == SET_UP:
            picture, words = CARD.inset(6, 21).columns([520, ...], 12)
            island = IslandMap(context.host.ground(), picture)
            island.draw_set_up(self, pawns, context.host.referee.rules.board.start)
            self.heading(words, sentence, 30)
        else:
            self._draw_pictures(pawns)
            self.text(CARD.inset(20, 8).bottom(184), sentence, 38, bold=True)
        again, go_on = KEYS.columns(2)
        self.button(
            again, self.words("button.say_again"), partial(context.speak, f"guide.{self._lesson}"), size=22
        )
        self.button(go_on, self.words("button.understood"), partial(context.go, Goto.GAME), theme.GOOD, 26)

    def _draw_pictures(self, pawns: list[str]) -> None:
        """Seat 0 of a picture is whoever is being taught, and seat 1 another player."""
        pictures, view = PICTURES[self._lesson], self.context.view
        people = view.people if view else []
        pupil = view.state.active if view and view.state.active in people else next(iter(people), 0)
        for number, name in enumerate(pictures):
            at = 400 + STEP * (number - (len(pictures) - 1) / 2), 116
            if name.startswith("seat_"):
                seat = (pupil + int(name[-1])) % len(pawns)
                self.pawn(at, seat, pawns[seat], 112)
            else:
                self.icon(name, at, 64 if name in ("then", "undo", "redo", "cross") else 124)
