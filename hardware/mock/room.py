"""Everything around the board that differs from one home to the next."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.layout import Layout
from calibration.lens import UP_TO_DOWN, Lens

Colour = tuple[float, float, float]  # blue, green, red

FULL_SIZE = (2304, 1296)  # a Camera Module 3's whole view
FOCAL_PX = 1770.0
SKINS: list[Colour] = [(165, 190, 235), (115, 150, 205), (75, 110, 160), (45, 62, 95)]


@dataclass(frozen=True)
class Room:
    seed: int
    lens: Lens
    cloth: Colour
    skin: Colour
    sleeve: Colour
    lamp_tint: Colour
    shadow_slant: tuple[float, float]  # how far east and south a shadow falls for each millimetre of height
    relief_error_mm: float  # how much this board's heights differ from the board file's
    noise: float

    @classmethod
    def random(
        cls, layout: Layout, seed: int, *, max_turn_deg: float = 8, max_tilt_deg: float = 15
    ) -> "Room":
        luck = np.random.default_rng(seed)
        turn = np.radians(luck.uniform(-max_turn_deg, max_turn_deg))
        tilt, towards, lamp = np.radians(luck.uniform([0, 0, 0], [max_tilt_deg, 360, 360]))
        warmth = luck.uniform(-0.04, 0.12)
        return cls(
            seed=seed,
            lens=_lens_over(layout, turn, tilt, towards, barrel=luck.uniform(-0.08, 0)),
            cloth=tuple(luck.uniform(30, 170, 3)),
            skin=SKINS[luck.integers(len(SKINS))],
            sleeve=tuple(luck.uniform(20, 220, 3)),
            lamp_tint=(1 - warmth, 1.0, 1 + warmth / 2),
            shadow_slant=(0.5 * np.cos(lamp), 0.5 * np.sin(lamp)),
            relief_error_mm=luck.uniform(5, 15),
            noise=luck.uniform(2, 4),
        )


def _lens_over(layout: Layout, turn: float, tilt: float, towards: float, barrel: float) -> Lens:
    """Aimed at the middle of the board, from just far enough to keep it in view."""
    width, depth = layout.size_mm
    leaning = cv2.Rodrigues(tilt * np.array([np.cos(towards), np.sin(towards), 0]))[0]
    rotation = cv2.Rodrigues(np.array([0, 0, turn]))[0] @ leaning
    across = width * abs(np.sin(turn)) + depth * abs(np.cos(turn))
    distance = 1.08 * across * FOCAL_PX / FULL_SIZE[1]
    tvec = np.array([0, 0, distance]) - rotation @ (np.array([width / 2, depth / 2, 30]) * UP_TO_DOWN)
    return Lens(FULL_SIZE, FOCAL_PX, tuple(cv2.Rodrigues(rotation)[0].ravel()), tuple(tvec), barrel)
