"""The one widget that every screen is made of.

A screen is a function of a view, so it is drawn afresh, not kept as a tree of widgets to be updated. Kivy's
Label and Button cannot shrink a text until it fits, nor say when it does not, which the tests check.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import cv2
from kivy.graphics import (
    Color,
    Ellipse,
    Line,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Rotate,
    RoundedRectangle,
)
from kivy.graphics.texture import Texture
from kivy.uix.widget import Widget

from calibration.arrays import Picture
from companion.ui.art import theme
from companion.ui.art.grid import SCREEN, Box, Point
from companion.ui.art.marks import draw_pawn
from companion.ui.art.theme import Colour
from companion.ui.kivy.toolkit.double_taps import DoubleTaps
from companion.ui.kivy.toolkit.textures import icon_texture, lettering

WHOLE = Box(0, 0, 1, 1)
SIGNS = ("then", "undo", "redo", "cross")  # icons that join two pictures, and are drawn at half their size
_DOUBLE_TAPS = DoubleTaps()


class TouchArea(NamedTuple):
    """A box that does something when it is tapped."""

    box: Box
    label: str
    action: Callable[[], object]
    is_a_key: bool = False  # of a keyboard, which may be tapped twice in quick succession


class Offer(NamedTuple):
    """A button that has not been given its box yet. With no action, it is greyed out."""

    label: str
    action: Callable[[], object] | None
    colour: Colour = theme.RAISED
    icon: str | None = None


class Panel(Widget):
    """A surface that is drawn on a fixed grid and scaled to fit the window. Subclasses give `draw`."""

    def __init__(self, grid: tuple[int, int] = SCREEN) -> None:
        super().__init__()
        self.grid = grid
        self.touch_areas: list[TouchArea] = []
        self.texts: list[str] = []
        self.clipped: list[str] = []  # the texts that did not fit
        self._textures: dict[int, tuple[Picture, Any]] = {}  # kept from one drawing to the next, in order
        self._pictures_drawn = 0
        self._watched: object = None
        self.bind(pos=self.redraw, size=self.redraw)

    def draw(self) -> None:
        raise NotImplementedError

    def watches(self) -> object:
        """Give whatever the drawing depends on. The panel is drawn again whenever that changes."""
        return None

    def tick(self) -> None:
        """Draw again if what the panel `watches` has changed. The window calls this for every frame."""
        if (watched := self.watches()) != self._watched:
            self._watched = watched
            self.redraw()

    def add_layer(self, layer: "Panel") -> None:
        """Lay another panel over this one, to be drawn at its own pace."""
        self.add_widget(layer)
        self.bind(pos=layer.setter("pos"), size=layer.setter("size"))

    def redraw(self, *_: object) -> None:
        self.canvas.before.clear()
        self.touch_areas, self.texts, self.clipped, self._pictures_drawn = [], [], [], 0
        if self.width >= self.grid[0] / 4:  # not before it has been laid out
            with self.canvas.before:
                self.draw()

    def on_touch_down(self, touch: Any) -> bool:
        if touch.is_mouse_scrolling or not self.collide_point(*touch.pos):
            return False
        point = self.to_grid(touch.pos)
        area = next((area for area in reversed(self.touch_areas) if area.box.holds(point)), None)
        repeated = _DOUBLE_TAPS.repeats(touch, self.scale)
        if area and (area.is_a_key or not repeated):
            area.action()
            self.acted()
        return bool(area or super().on_touch_down(touch) or (not repeated and self.touched(point)))

    def on_touch_move(self, touch: Any) -> None:
        self.dragged(self.to_grid(touch.pos))
        super().on_touch_move(touch)

    def on_touch_up(self, touch: Any) -> None:
        self.released(self.to_grid(touch.pos))
        super().on_touch_up(touch)

    def acted(self) -> None:
        """React after one of the buttons has been tapped."""

    def touched(self, point: Point) -> bool:
        """Handle a touch that no button took, and say whether it was used."""
        return False

    def dragged(self, point: Point) -> None:
        pass

    def released(self, point: Point) -> None:
        pass

    @property
    def scale(self) -> float:
        return float(min(self.width / self.grid[0], self.height / self.grid[1]))

    def to_pixels(self, point: Point) -> Point:
        x, y = point[0] - self.grid[0] / 2, point[1] - self.grid[1] / 2
        return self.center_x + x * self.scale, self.center_y - y * self.scale

    def to_grid(self, pixels: Point) -> Point:
        x, y = (pixels[0] - self.center_x) / self.scale, (self.center_y - pixels[1]) / self.scale
        return x + self.grid[0] / 2, y + self.grid[1] / 2

    def placement(self, box: Box) -> dict[str, Point]:
        size = (box.width * self.scale, box.height * self.scale)
        return {"pos": self.to_pixels((box.x, box.y + box.height)), "size": size}

    def fill(self, box: Box, colour: Colour, corner: float = 8) -> None:
        Color(*colour)
        RoundedRectangle(**self.placement(box), radius=[corner * self.scale])

    def frame(self, box: Box, edge: Colour, inside: Colour = theme.PANEL, corner: float = 8) -> None:
        self.fill(box, edge, corner)
        self.fill(box.inset(corner // 4), inside, corner - corner // 4)

    def on_tap(self, box: Box, label: str, action: Callable[[], object]) -> None:
        """Make a box act as a button, whatever is drawn in it."""
        self.touch_areas.append(TouchArea(box, label, action))

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        Color(*colour)
        Ellipse(**self.placement(Box.around(centre, radius)), segments=32)

    def ring(self, centre: Point, radius: float, colour: Colour, width: float = 2) -> None:
        Color(*colour)
        Line(circle=(*self.to_pixels(centre), radius * self.scale), width=width * self.scale / 2)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        Color(*colour)
        Line(
            points=[value for point in points for value in self.to_pixels(point)],
            width=width * self.scale / 2,
        )

    def picture(self, box: Box, picture: Picture, part: Box = WHOLE) -> None:
        """Stretch a picture over a box, or only a `part` of it, which is given in fractions."""
        # Shrinking by much on the graphics card would skip pixels, and make fine lines sparkle.
        shrink = max(1, int(picture.shape[1] * part.width / (box.width * self.scale)))
        size = (picture.shape[1] // shrink, picture.shape[0] // shrink)
        before, texture = self._textures.get(self._pictures_drawn, (None, None))
        if texture is None or tuple(texture.size) != size:
            before, texture = None, Texture.create(size=size, colorfmt="rgba")
        if picture is not before:
            small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA) if shrink > 1 else picture
            texture.blit_buffer(cv2.cvtColor(small, cv2.COLOR_BGR2RGBA).ravel(), colorfmt="rgba")
            self._textures[self._pictures_drawn] = picture, texture
        self._pictures_drawn += 1
        left, top, right, bottom = part.x, part.y, part.x + part.width, part.y + part.height
        Color(1, 1, 1)
        corners = (left, bottom, right, bottom, right, top, left, top)
        Rectangle(texture=texture, **self.placement(box)).tex_coords = corners

    def text(
        self,
        box: Box,
        text: str,
        size: float = 17,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        align: str = "center",
        top: bool = False,
    ) -> float:
        """Wrap the text, shrinking it until it fits. Returns the height that it took."""
        if not text:
            return 0
        self.texts.append(text)
        label, fits = lettering(text, size, (box.width, box.height), self.scale, bold, align)
        if not fits:
            self.clipped.append(text)
        height = float(label.texture.height / self.scale)
        x, y = self.to_pixels((box.x, box.y + height if top else box.centre[1] + height / 2))
        Color(*colour)
        Rectangle(texture=label.texture, pos=(round(x), round(y)), size=label.texture.size)
        return height

    def label(self, box: Box, text: str, size: float = 17, colour: Colour = theme.TEXT) -> None:
        """Write plain text from the left of its box."""
        self.text(box, text, size, colour, align="left")

    def heading(self, box: Box, text: str, size: float = 24, colour: Colour = theme.TEXT) -> None:
        """Write bold text from the left of its box."""
        self.text(box, text, size, colour, bold=True, align="left")

    def caption(self, picture: Box, text: str) -> None:
        """Write a few words over the top left corner of a picture."""
        box = picture.inset(6).top(30).left(40 + 8 * len(text))
        self.fill(box, theme.faded(theme.INK, 0.8))
        self.text(box, text, bold=True)

    def tick_mark(self, centre: Point, radius: float) -> None:
        self.disc(centre, radius, theme.GOOD)
        self.icon("tick", centre, 1.4 * radius, theme.INK)

    def icon(
        self,
        name: str,
        centre: Point,
        side: float,
        colour: Colour = theme.TEXT,
        *,
        degrees: float = 0,
        opacity: float = 1,
    ) -> None:
        pixels = max(4, round(side * self.scale))
        x, y = self.to_pixels(centre)
        PushMatrix()
        Rotate(angle=-degrees, origin=(x, y))
        Color(1, 1, 1, opacity)
        corner = (round(x - pixels / 2), round(y - pixels / 2))
        Rectangle(texture=icon_texture(name, pixels, colour), pos=corner, size=(pixels, pixels))
        PopMatrix()

    def letter(self, centre: Point, letter: str, size: float, colour: Colour) -> None:
        self.text(Box.around(centre, max(size, 10)), letter, size, colour, bold=True)

    def pawn(self, centre: Point, seat: int, pawn: str, side: float = 24) -> None:
        draw_pawn(self, centre, seat, pawn, side)

    def pictures(self, box: Box, pictures: Sequence[str | int], pawns: Sequence[str]) -> None:
        """Draw a sentence in pictures across the middle of a box. Each is an icon, or a pawn's seat."""
        row = box.middle(min(box.width, 1.1 * box.height * len(pictures)), box.height)
        for picture, slot in zip(pictures, row.columns(len(pictures), 0), strict=True):
            side = slot.width / 1.1
            if isinstance(picture, int):
                self.pawn(slot.centre, picture, pawns[picture], 0.9 * side)
            else:
                self.icon(picture, slot.centre, side / 2 if picture in SIGNS else side)

    def paragraphs(self, box: Box, paragraphs: Sequence[tuple[str, Colour]], size: float) -> float:
        """Write texts one under another, sharing the room by their length. Returns the height they took."""
        left, used = [paragraph for paragraph in paragraphs if paragraph[0]], 0.0
        while left:
            share = (len(left[0][0]) + 30) / sum(len(text) + 30 for text, _ in left)
            text, colour = left.pop(0)
            room = box.bottom(box.height - used).top((box.height - used) * share)
            used += self.text(room, text, size, colour, align="left", top=True) + 8
        return used

    def button(
        self,
        box: Box,
        label: str,
        action: Callable[[], object] | None,
        colour: Colour = theme.RAISED,
        size: float = 18,
        *,
        icon: str | None = None,
        is_a_key: bool = False,
    ) -> None:
        """Draw a button, greyed out if it has no action. An icon goes above the label."""
        if action:
            self.fill(box, theme.mix(colour, theme.INK, 0.45))
            self.fill(box.top(box.height - 3), colour)
            self.touch_areas.append(TouchArea(box, label, action, is_a_key))
        else:
            self.fill(box, theme.PANEL)
        ink = theme.DIM if not action else theme.TEXT if sum(colour[:3]) < 1.2 else theme.INK
        words = box.top(box.height - 3).inset(4, 2)
        if icon:
            picture, words, _ = box.inset(2, 0).rows([0.56 * box.height, 0.38 * box.height, ...], 0)
            self.icon(icon, picture.bottom(0.46 * box.height).centre, 0.44 * box.height, ink)
        self.text(words, label, size, ink, bold=True)

    def buttons(self, box: Box, offers: Sequence[Offer], size: float = 18, across: int = 0) -> None:
        """Fill a box with equal buttons: in one row, or in a grid that is `across` buttons wide."""
        for offer, cell in zip(offers, box.cells(len(offers), across or len(offers) or 1), strict=True):
            self.button(cell, offer.label, offer.action, offer.colour, size, icon=offer.icon)
