"""The demo's second half: the camera's picture of the simulated table, for the mouse to play on."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from calibration.arrays import Picture
from companion.text import Catalogue
from companion.ui.art import theme
from companion.ui.art.grid import Box, Point
from companion.ui.kivy.toolkit.panel import Offer, Panel

GRID = (464, 480)  # with the game beside it, the window fits a screen 1280 wide
PICTURE, HELP, KEYS = Box(0, 0, *GRID).inset(6).rows([331, ..., 50], 4)
SCENES = ("fireball", "theft", "finish")


class Tabletop(Protocol):
    """A simulated table that the mouse can play on. Points are fractions of the picture's size."""

    def picture(self) -> Picture | None:
        """Give the camera's picture, which is the same array until there is a new frame."""

    def press(self, point: Point) -> None: ...

    def drag(self, point: Point) -> None: ...

    def release(self, point: Point) -> None: ...


class SimulatedTablePanel(Panel):
    """The demo's picture of the table, with its help."""

    def __init__(
        self, tabletop: Tabletop, catalogue: Catalogue, jump_to: Callable[[str], None] | None
    ) -> None:
        super().__init__(GRID)
        self._catalogue, self._jump_to = catalogue, jump_to
        self.add_layer(_Live(tabletop))

    def draw(self) -> None:
        words, jump = self._catalogue, self._jump_to
        self.text(HELP, words("screen.demo_help"), 14, theme.FAINT)
        self.buttons(
            KEYS, [Offer(words(f"jump.{scene}"), jump and partial(jump, scene)) for scene in SCENES], 16
        )


class _Live(Panel):
    def __init__(self, tabletop: Tabletop) -> None:
        super().__init__(GRID)
        self._tabletop = tabletop
        self._picture: Picture | None = None

    def tick(self) -> None:
        if (picture := self._tabletop.picture()) is not self._picture:
            self._picture = picture
            self.redraw()

    def draw(self) -> None:
        if self._picture is not None:
            self.picture(PICTURE, self._picture)

    def touched(self, point: Point) -> bool:
        if PICTURE.holds(point):
            self._tabletop.press(_fraction(point))
        return PICTURE.holds(point)

    def dragged(self, point: Point) -> None:
        self._tabletop.drag(_fraction(point))

    def released(self, point: Point) -> None:
        self._tabletop.release(_fraction(point))


def _fraction(point: Point) -> Point:
    x, y = (point[0] - PICTURE.x) / PICTURE.width, (point[1] - PICTURE.y) / PICTURE.height
    return min(max(x, 0), 1), min(max(y, 0), 1)
