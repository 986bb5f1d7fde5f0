"""Drawing figures and their shadows over the backdrop."""

from collections.abc import Iterable

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from hardware.mock.figures import Figure
from hardware.mock.optics import Optics
from hardware.mock.room import Room

SUBPIXEL_BITS = 3


def draw_figures(
    picture: Picture, figures: Iterable[Figure], lens: Optics, room: Room, terrain: Array
) -> None:
    """Paint in place, the farthest figure first so that the near ones hide it.

    `terrain` is the height of the ground that each pixel shows, which hides whatever is lower.
    """
    ordered = sorted(
        figures, key=lambda figure: -np.linalg.norm(figure.ends.mean(axis=(0, 1)) - lens.position)
    )
    ordered.sort(key=lambda figure: figure.gloss is None)  # a hand is above everything
    for figure in ordered:
        _cast_shadow(picture, figure, lens, room)
    for figure in ordered:
        _draw(picture, figure, lens, room, terrain)


def _draw(picture: Picture, figure: Figure, lens: Optics, room: Room, terrain: Array) -> None:
    middles = figure.ends.mean(axis=1)
    ends, widths = lens.project(figure.ends), 2 * figure.radii * lens.px_per_mm(middles)
    towards_lamp = -np.array(room.shadow_slant) @ lens.rotation[:2, :2].T
    towards_lamp /= max(1, 1.6 * np.linalg.norm(towards_lamp))
    left, top = np.clip(ends.min(axis=(0, 1)) - widths.max(), 0, lens.size).astype(int)
    right, bottom = np.clip(ends.max(axis=(0, 1)) + widths.max(), 0, lens.size).astype(int)
    patch, heights = picture[top:bottom, left:right], terrain[top:bottom, left:right]
    behind = None if figure.gloss is None else patch.copy()
    for rod in np.argsort(middles[:, 2]):
        colour, width = np.multiply(figure.colours[rod], room.lamp_tint), widths[rod]
        _rod(picture, ends[rod], width, (0.9 - 0.4 * room.harshness) * colour)
        _rod(picture, ends[rod] + 0.14 * width * towards_lamp, 0.76 * width, 0.92 * colour)
        if figure.gloss and width > 8:
            _rod(
                picture,
                ends[rod] + 0.4 * width * towards_lamp,
                0.16 * width,
                0.85 * colour + 150 * figure.gloss,
            )
        if (
            behind is not None
            and (hidden := heights > figure.ends[rod, :, 2].max() + figure.radii[rod] + 3).any()
        ):
            patch[hidden] = behind[hidden]


def _cast_shadow(picture: Picture, figure: Figure, lens: Optics, room: Room) -> None:
    above = figure.ends[..., 2:] - figure.ground
    fallen = figure.ends + above * np.array([*room.shadow_slant, -1])
    ends, widths = lens.project(fallen), 2 * figure.radii * lens.px_per_mm(fallen[:, 0])
    softness = 2 + widths.max() / 12  # drawn this much smaller, then blurred and enlarged
    margin = widths.max() / 2 + 4 * softness
    left, top = np.clip(ends.min(axis=(0, 1)) - margin, 0, lens.size).astype(int)
    right, bottom = np.clip(ends.max(axis=(0, 1)) + margin, 0, lens.size).astype(int)
    patch = picture[top:bottom, left:right]
    if min(patch.shape[:2]) < 2 * softness:
        return
    light = np.full((round(patch.shape[0] / softness), round(patch.shape[1] / softness), 3), 255, np.uint8)
    for rod, width in zip(ends, widths, strict=True):
        _rod(
            light,
            (rod - (left, top)) / softness,
            width / softness,
            np.full(3, 255 * (1 - 0.75 * room.harshness)),
        )
    patch[:] = cv2.multiply(patch, cv2.resize(cv2.blur(light, (3, 3)), patch.shape[1::-1]), scale=1 / 255)


def _rod(picture: Picture, ends: Array, width: float, colour: Array) -> None:
    one, other = np.rint(ends * 2**SUBPIXEL_BITS).astype(int).tolist()
    cv2.line(picture, one, other, colour.tolist(), max(1, round(width - 0.5)), cv2.LINE_AA, SUBPIXEL_BITS)
