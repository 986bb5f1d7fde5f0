"""The bare board as the room's camera sees it: painted, lit, and bent by relief and lens."""

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.layout import Layout
from hardware.mock.figures import MARBLE
from hardware.mock.paint import PX_PER_MM, paint_island
from hardware.mock.relief import Relief, clouds
from hardware.mock.room import Room

COARSE = 4  # the geometry is smooth, so one line of sight in every 4 x 4 pixels is traced
CEILING_MM = 110


def draw_backdrop(layout: Layout, relief: Relief, room: Room) -> Picture:
    luck = np.random.default_rng(room.seed)
    painting = paint_island(layout, relief, luck)
    light = cv2.resize(_lighting(relief, room, luck), painting.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    lit = np.clip(painting * light[..., None] * np.array(room.lamp_tint, np.float32), 0, 255).astype(np.uint8)
    seen = cv2.resize(_surface_seen(relief, room), room.lens.size, interpolation=cv2.INTER_LINEAR) * PX_PER_MM
    picture = cv2.remap(
        lit, seen[..., 0], seen[..., 1], cv2.INTER_LINEAR, _cloth(room), cv2.BORDER_TRANSPARENT
    )
    return cv2.GaussianBlur(picture, (0, 0), 0.7)


def _cloth(room: Room) -> Picture:
    """Plain, or with spots of just a marble's size and colour."""
    width, height = room.lens.size
    cloth = np.full((height, width, 3), np.clip(np.multiply(room.cloth, room.lamp_tint), 0, 255), np.uint8)
    if room.spotted_cloth:
        for x, y in np.mgrid[40:width:170, 40:height:170].reshape(2, -1).T.tolist():
            cv2.circle(cloth, (x, y), 16, MARBLE, -1, cv2.LINE_AA)
    return cloth


def _lighting(relief: Relief, room: Room, luck: np.random.Generator) -> Array:
    """Slopes that face the lamp are brighter, and the lamp does not light the table evenly."""
    south_slope, east_slope = np.gradient(relief.heights)
    facing = 1 + east_slope * room.shadow_slant[0] + south_slope * room.shadow_slant[1]
    direct = np.clip(facing / np.sqrt(1 + east_slope**2 + south_slope**2), 0, None)
    uneven = 0.9 + 0.15 * np.tanh(clouds(relief.heights.shape, 300, luck))
    return np.asarray((0.35 + 0.65 * direct) * uneven, np.float32)


def _surface_seen(relief: Relief, room: Room) -> Array:
    """For each pixel, the first point of the table that its line of sight meets."""
    lens = room.lens.scaled_to((room.lens.size[0] // COARSE, room.lens.size[1] // COARSE))
    rays = lens.rays(np.dstack(np.meshgrid(*map(np.arange, lens.size)))).astype(np.float32)
    camera = lens.position.astype(np.float32)

    def reached(height: Array) -> Array:
        return np.asarray(camera[:2] + rays * (camera[2] - height)[..., None])

    height = np.full(rays.shape[:2], CEILING_MM, np.float32)
    for _ in range(14):  # half steps come down on a ridge instead of passing through it
        at = reached(height)
        height += 0.5 * (cv2.remap(relief.heights, at[..., 0], at[..., 1], cv2.INTER_LINEAR) - height)
    return reached(height)
