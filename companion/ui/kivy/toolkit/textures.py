"""Text and icons as textures. Most are drawn again and again, so they are kept."""

from functools import lru_cache
from typing import Any, NamedTuple

from kivy.core.text import DEFAULT_FONT
from kivy.core.text import Label as CoreLabel
from kivy.graphics.texture import Texture
from PIL import Image, ImageFont

from companion.ui.art.icons import ICONS
from companion.ui.art.theme import Colour
from companion.ui.kivy.toolkit.pixel_pen import PixelPen

SMALLEST_TEXT = 11  # In grid units. Less fits more words in a box, and is harder to read


class Lettering(NamedTuple):
    """A text, rendered to fit its box."""

    label: Any
    fits: bool


@lru_cache(maxsize=160)
def lettering(
    text: str, size: float, room: tuple[float, float], scale: float, bold: bool, align: str
) -> Lettering:
    """Render a text, wrapped and shrunk until it fits with no word broken. No markup is read in it."""
    width, height = round(room[0] * scale), room[1] * scale
    while True:
        label = CoreLabel(text=text, font_size=size * scale, bold=bold, halign=align, text_size=(width, None))
        label.refresh()
        widest = max(label.get_extents(word)[0] for word in text.replace("\n", " ").split(" "))
        fits = label.texture.height <= height + 1 and widest <= width
        if fits or size <= SMALLEST_TEXT:
            return Lettering(label, fits)
        size -= 1


def can_draw(text: str) -> bool:
    """Say whether the font has every sign of a text. It draws the same box for each that it lacks."""
    font = ImageFont.truetype(CoreLabel._fonts[DEFAULT_FONT][0], 24, layout_engine=ImageFont.Layout.BASIC)
    box, *signs = (bytes(font.getmask(sign)) for sign in "\uffff" + text.replace(" ", ""))
    return box not in signs


@lru_cache(maxsize=160)
def icon_texture(name: str, pixels: int, colour: Colour) -> Any:
    pen = PixelPen(pixels)
    ICONS[name](pen, colour)
    texture = Texture.create(size=(pixels, pixels), colorfmt="rgba")
    texture.blit_buffer(pen.picture().transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes(), colorfmt="rgba")
    return texture
