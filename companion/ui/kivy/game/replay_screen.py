"""See that again: the latest fireball in slow motion, beside a verdict that one tap can change."""

from functools import partial

from companion.referee.views.table_view import Choice, TableView
from companion.referee.views.tiles import verdict_on
from companion.ui.art import theme
from companion.ui.art.grid import FINGER, GAP
from companion.ui.art.island import IslandMap
from companion.ui.art.replay import SlowMotion
from companion.ui.kivy.game.sidebar import draw_player_button
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.page import BODY, Page
from hardware.buttons import Button, Key

FILM, COLUMN = BODY.columns([..., 250], 8)


class ReplayScreen(Page):
    """Replays the latest fireball, or shows the map if it has no film. Play waits meanwhile."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        view, self._began = context.view, context.host.clock()
        self._film = (
            view and view.replay and SlowMotion(view.replay, [seat.pawn for seat in view.seats], FILM)
        )

    def watches(self) -> object:
        return self.context.view, self._frame()

    def pressed(self, button: Button) -> None:
        self.context.go(Goto.GAME)
        if button is Key.ROLL:
            self.context.click(button)

    def draw(self) -> None:
        view, words = self.context.view, self.words
        self.title(words("button.see_again" if self._film else "button.who_was_hit"), self.going(Goto.GAME))
        if not (view and (verdict := verdict_on(view))):
            return
        if self._film:
            self._film.draw(self, self._frame())
            self.caption(FILM, words("screen.slow_motion"))
        else:
            island = IslandMap(self.context.host.ground(), FILM.middle(FILM.width, 365))
            island.draw_ground(self)
            island.draw_game(self, view)
        marks = view.verdict_marks
        said, how, buttons = COLUMN.rows([..., 60 * bool(marks), (FINGER + GAP) * len(marks) - GAP])
        self.heading(said, words(verdict), 28, theme.GOLD)
        self.label(how, words("screen.change_verdict") * bool(marks), 18)
        for mark, box in zip(marks, buttons.rows(len(marks)), strict=True):
            draw_player_button(self, self.context, view, mark, box, 22)
            self.on_tap(box, words(mark.label), partial(self._change, view, mark))

    def _frame(self) -> int:
        return self._film.frame_at(self.context.host.clock() - self._began) if self._film else 0

    def _change(self, view: TableView, mark: Choice) -> None:
        """Go back to the game, whose map shows where the pawn must now be put."""
        self.context.go(Goto.GAME)
        self.context.choose(view, mark.command)
