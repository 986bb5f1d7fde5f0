"""The bare board as the room's camera sees it: painted, lit, and bent by relief and lens."""

from typing import NamedTuple

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from hardware.mock.box import RED_MARBLE
from hardware.mock.paint import PX_PER_MM
from hardware.mock.relief import Relief, clouds
from hardware.mock.room import Room

COARSE = 4  # the geometry is smooth, so one line of sight in every 4 x 4 pixels is traced
CEILING_MM = 110


class Backdrop(NamedTuple):
    """A picture with nothing on the board, and the height of the ground that each of its pixels shows."""

    picture: Picture
    terrain: Array

    def resized(self, size: tuple[int, int]) -> "Backdrop":
        return Backdrop(*(cv2.resize(layer, size, interpolation=cv2.INTER_AREA) for layer in self))


def draw_backdrop(painting: Picture, relief: Relief, room: Room) -> Backdrop:
    light, glare = (cv2.resize(layer, painting.shape[1::-1])[..., None] for layer in _lighting(relief, room))
    lit = cv2.convertScaleAbs(cv2.transform(painting * light + 255 * glare, np.diag(room.lamp_tint)))
    seen, terrain = (cv2.resize(layer, room.lens.size) for layer in _surface_seen(relief, room))
    seen = seen * np.float32(PX_PER_MM)
    picture = cv2.remap(
        lit, seen[..., 0], seen[..., 1], cv2.INTER_LINEAR, _cloth(room), cv2.BORDER_TRANSPARENT
    )
    return Backdrop(picture, terrain.clip(0, 255).astype(np.uint8))


def _cloth(room: Room) -> Picture:
    """Draw the tablecloth: plain, or with spots of just a marble's size and colour."""
    width, height = room.lens.size
    cloth = np.full((height, width, 3), np.clip(np.multiply(room.cloth, room.lamp_tint), 0, 255), np.uint8)
    if room.spotted_cloth:
        for x, y in np.mgrid[40:width:170, 40:height:170].reshape(2, -1).T.tolist():
            cv2.circle(cloth, (x, y), 16, RED_MARBLE, -1, cv2.LINE_AA)
    return cloth


def _lighting(relief: Relief, room: Room) -> tuple[Array, Array]:
    """Return the light and the glare. Slopes that face the lamp are brighter, and ridges cast shadows."""
    south_slope, east_slope = np.gradient(relief.heights)
    east, south = room.shadow_slant
    facing = (1 + east_slope * east + south_slope * south) / np.sqrt(1 + east_slope**2 + south_slope**2)
    sunlit = cv2.GaussianBlur(
        _clear_of_shadows(relief.heights, east, south), (0, 0), 2.5 - 2 * room.harshness
    )
    uneven = 0.9 + 0.15 * np.tanh(clouds(relief.heights.shape, 300, np.random.default_rng([room.seed, 4])))
    light = (1 - room.harshness + room.harshness * sunlit * np.clip(facing, 0, 1.3)) * uneven
    mirroring = np.exp(-((east_slope - east / 2) ** 2 + (south_slope - south / 2) ** 2) / 0.012)
    return light.astype(np.float32), (room.glare * sunlit * mirroring).astype(np.float32)


def _clear_of_shadows(heights: Array, east: float, south: float) -> Array:
    clear = np.ones(heights.shape, bool)
    for climb in range(2, 50, 3):
        towards_lamp = np.array([[1, 0, climb * east], [0, 1, climb * south]])
        clear &= cv2.warpAffine(heights, towards_lamp, heights.shape[::-1]) < heights + climb
    return clear.astype(np.float32)


def _surface_seen(relief: Relief, room: Room) -> tuple[Array, Array]:
    """Return the first point of the table that each pixel's line of sight meets, and its height."""
    lens = room.lens.scaled_to((room.lens.size[0] // COARSE, room.lens.size[1] // COARSE))
    rays = lens.rays(np.dstack(np.meshgrid(*map(np.arange, lens.size)))).astype(np.float32)
    camera = lens.position.astype(np.float32)

    def reached(height: Array) -> Array:
        return np.asarray(camera[:2] + rays * (camera[2] - height)[..., None])

    height = np.full(rays.shape[:2], CEILING_MM, np.float32)
    for _ in range(14):  # half steps come down on a ridge instead of passing through it
        at = reached(height)
        height += 0.5 * (cv2.remap(relief.heights, at[..., 0], at[..., 1], cv2.INTER_LINEAR) - height)
    return reached(height), height
