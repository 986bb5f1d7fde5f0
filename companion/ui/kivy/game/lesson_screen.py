"""The screen that teaches one rule in a guided game. Play waits until it is put away."""

from functools import partial

from companion.ui.art import theme
from companion.ui.art.grid import PAGE, Point
from companion.ui.art.island import IslandMap
from companion.ui.kivy.toolkit.context import Context, Goto
from companion.ui.kivy.toolkit.page import Page
from companion.ui.kivy.toolkit.panel import Offer
from companion.ui.lessons import SET_UP, pictures_for
from hardware.buttons import Button, Key

CARD, KEYS = PAGE.rows([..., 60], 8)
PICTURE_ROW, SENTENCE = CARD.inset(20, 8).rows([..., 184])


class LessonScreen(Page):
    """Shows a row of pictures or the map, over a sentence that is also spoken."""

    def __init__(self, context: Context, lesson: str) -> None:
        super().__init__(context)
        self._lesson = lesson
        context.speak(f"guide.{lesson}")

    def pressed(self, button: Button) -> None:
        if button in (Key.ROLL, Key.OK):
            self._go_on()

    def draw(self) -> None:
        context, sentence = self.context, self.words(f"guide.{self._lesson}")
        self.fill(CARD, theme.PANEL, corner=14)
        if self._lesson in SET_UP:
            picture, words = CARD.inset(6, 21).columns([520, ...], 12)
            self._draw_set_up(IslandMap(context.host.ground(), picture))
            self.heading(words, sentence, 30)
        else:
            self._draw_pictures()
            self.text(SENTENCE, sentence, 38, bold=True)
        again = Offer(self.words("button.say_again"), partial(context.speak, f"guide.{self._lesson}"))
        self.buttons(KEYS, [again, Offer(self.words("button.understood"), self._go_on, theme.GOOD)], 24)

    def _draw_set_up(self, island: IslandMap) -> None:
        files, view = self.context.host.files, self.context.view
        fixtures = {fixture.kind: island.point(fixture.mm) for fixture in files.board.fixtures}
        bridges = [place.id for place in files.layout.places if place.kind == "bridge"]
        # By lesson: the name under which each piece may be missing, its icon and its spot.
        pieces: dict[str, list[tuple[str, str, Point | None]]] = {
            "set_up_bridges": [(name, "bridge", island.places[name]) for name in bridges],
            "set_up_marbles": [(name, "marble", at) for name, at in island.marbles.items()],
            "set_up_treasures": [
                ("jewel", "jewel", fixtures["jewel"]),
                ("tokens", "token", fixtures.get("token_store")),
            ],
        }
        island.draw_ground(self)
        for name, icon, at in pieces.get(self._lesson, ()):
            if at and name not in (files.equipment.missing or ()):
                island.draw_piece(self, icon, at)
        if view and self._lesson == "set_up_pawns":
            island.draw_pawns_on(
                self, self.context.host.referee.rules.board.start, [seat.pawn for seat in view.seats]
            )

    def _draw_pictures(self) -> None:
        if not (view := self.context.view):
            return
        pictures = pictures_for(self._lesson, view, self.context.host.referee.rules.board)
        self.pictures(PICTURE_ROW.inset(0, 34), pictures, [seat.pawn for seat in view.seats])

    def _go_on(self) -> None:
        context, view = self.context, self.context.view
        if view and (
            lesson := context.teacher.cross_off(self._lesson, view, context.host.referee.rules.board)
        ):
            self._lesson = lesson
            context.speak(f"guide.{lesson}")
            self.redraw()
        else:
            context.go(Goto.GAME)
