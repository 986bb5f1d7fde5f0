"""A shaded volcanic island, grown round the board file's places and heights."""

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array, Picture
from calibration.layout import Layout
from companion.ui.art import theme

MARGIN_MM = 30
CELL = 4  # heights are worked out once in every 4 x 4 pixels
# Colours by height in millimetres, as red, green and blue.
COLOUR_AT_HEIGHT = {
    -60: (14, 44, 78),
    -22: (22, 78, 116),
    -5: (52, 142, 160),
    0: (190, 226, 220),
    3: (220, 192, 134),
    9: (176, 156, 98),
    15: (62, 118, 68),
    48: (36, 84, 56),
    70: (84, 72, 70),
    125: (52, 38, 46),
}
FLOOR = {
    "start": theme.CLAY,
    "pit": theme.mix(theme.LAVA, theme.INK, 0.4),
    "water": theme.mix(theme.SKY, theme.SEA, 0.55),
    "bridge": theme.WOOD,
    "dock": theme.WOOD,
}


class Projection:
    """Maps the board's millimetres to a picture of this size, turned clockwise by `degrees`."""

    def __init__(self, layout: Layout, size: tuple[float, float], degrees: int) -> None:
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        self._turn = np.array([[cos, sin], [-sin, cos]])
        turned = layout.points[:, :2] @ self._turn
        low, high = turned.min(axis=0) - MARGIN_MM, turned.max(axis=0) + MARGIN_MM
        self.scale = float(min(np.array(size) / (high - low)))
        self._shift = np.divide(size, 2) - self.scale * (low + high) / 2

    def __call__(self, mm: ArrayLike) -> Array:
        return np.asarray(np.asarray(mm)[..., :2] @ self._turn * self.scale + self._shift)

    def reverse(self, points: Array) -> Array:
        return np.asarray((points - self._shift) / self.scale @ self._turn.T)


@lru_cache(maxsize=2)
def terrain(layout: Layout, size: tuple[int, int], degrees: int) -> Picture:
    project = Projection(layout, size, degrees)
    height = _heights(layout, project, size)
    levels = np.arange(-128, 128)
    palette = np.column_stack(
        [
            np.interp(levels, list(COLOUR_AT_HEIGHT), channel)
            for channel in np.array([*COLOUR_AT_HEIGHT.values()]).T
        ]
    )
    picture = palette.astype(np.float32)[np.clip(height + 128, 0, 255).astype(np.uint8)]
    south, east = np.gradient(np.maximum(height, 0), 1 / project.scale)
    picture *= np.clip(1 + 0.3 * (south + east), 0.6, 1.35)[..., None]
    canvas = np.ascontiguousarray(picture.clip(0, 255)[..., ::-1], np.uint8)
    _draw_lava(canvas, layout, project)
    _draw_trails(canvas, layout, project)
    return canvas


def _heights(layout: Layout, project: Projection, size: tuple[int, int]) -> Array:
    cells = (np.dstack(np.meshgrid(*(np.arange(side // CELL) for side in size))) + 0.5).astype(
        np.float32
    ) * CELL
    weights, total = np.zeros(cells.shape[:2]), np.zeros(cells.shape[:2])
    for at, known in zip(project(layout.points), layout.points[:, 2], strict=True):
        weight = (1 + ((cells - at) ** 2).sum(axis=2) / (30 * project.scale) ** 2) ** -3.0
        weights, total = weights + weight, total + weight * known
    from_idol = np.linalg.norm(cells - project(layout.idol), axis=2) / project.scale
    land = cv2.resize((total / weights + 12 + 40 * np.exp(-from_idol / 55)).astype(np.float32), size)

    dry = project([place.mm for place in layout.places if place.kind not in ("water", "dock")])
    inside = cv2.fillConvexPoly(np.zeros(size[::-1], np.uint8), cv2.convexHull(dry.astype(np.int32)), (1,))
    inland = cv2.distanceTransform(inside, cv2.DIST_L2, 5) - cv2.distanceTransform(1 - inside, cv2.DIST_L2, 5)
    rng, rough = np.random.default_rng(1986), np.zeros(size[::-1], np.float32)
    for across in (9, 22, 55, 130):
        noise = rng.normal(size=(across * size[1] // size[0] + 1, across)).astype(np.float32)
        rough += cv2.resize(noise, size, interpolation=cv2.INTER_CUBIC) * 9 / across**0.9 * 4
    coast = 1.3 * (cv2.GaussianBlur(inland, (0, 0), 6) / project.scale + 19) + rough
    return np.asarray(np.minimum(land + 1.5 * rough, coast))


def _draw_lava(canvas: Picture, layout: Layout, project: Projection) -> None:
    """Draw lava that creeps from the idol towards each marble's perch."""
    rng, glow, source = np.random.default_rng(7), np.zeros_like(canvas), project(layout.idol)
    for perch in layout.perches.values():
        course = source + np.linspace(0, 0.42, 9)[:, None] * (project(perch) - source)
        course[1:] += rng.normal(0, 3.5 * project.scale, (8, 2))
        for step in range(8):
            _stroke(glow, course[step : step + 2], theme.EMBER, (8 - step) * 0.6 * project.scale)
    canvas[:] = cv2.add(cv2.add(canvas, cv2.GaussianBlur(glow, (0, 0), 7 * project.scale)), glow // 4 * 3)


def _draw_trails(canvas: Picture, layout: Layout, project: Projection) -> None:
    mm = project.scale
    for colour, width in ((theme.PATH, 19), (theme.TRACK, 14)):
        for link in layout.links:
            _stroke(canvas, project([layout.by_id[end].mm for end in link]), colour, width * mm)
    for place in sorted(layout.places, key=lambda place: -place.radius_mm):
        slab = theme.DARK_SLAB if place.shade == "dark" else theme.LIGHT_SLAB
        across = 1.7 * place.radius_mm or (15 if place.shade else 20)
        for colour, extra in ((theme.PATH, 3), (FLOOR.get(place.kind, slab), 0)):
            _stroke(canvas, project([place.mm] * 2), colour, (across + extra) * mm)


def _stroke(canvas: Picture, ends: Array, colour: theme.Colour, width: float) -> None:
    one, other = np.rint(ends * 16).astype(int).tolist()
    cv2.line(
        canvas, one, other, [255 * value for value in colour[2::-1]], max(1, round(width)), cv2.LINE_AA, 4
    )
