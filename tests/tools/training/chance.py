"""Random colours and textures. Colours are linear light, in the order blue, green, red."""

from colorsys import hsv_to_rgb

import cv2
import numpy as np

from calibration.arrays import Array

Luck = np.random.Generator


def noise(luck: Luck, size: int, grain: float, channels: int = 1) -> Array:
    """A square of about unit strength, with features `grain` pixels across."""
    side = int(size / grain) + 2
    coarse = luck.standard_normal((side, side, channels), np.float32)
    return cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC).reshape(size, size, channels)


def between(luck: Luck, low: float, high: float) -> float:
    """Even on a logarithmic scale."""
    return float(low * (high / low) ** luck.random())


def colour(
    luck: Luck, saturation: tuple[float, float], value: tuple[float, float], hue: tuple[float, float] = (0, 1)
) -> Array:
    rgb = hsv_to_rgb(luck.uniform(*hue) % 1, luck.uniform(*saturation), luck.uniform(*value))
    return np.asarray(np.array(rgb[::-1], np.float32) ** 2.2)


def paint(luck: Luck) -> Array:
    """Of a board: mostly muted."""
    return (
        colour(luck, (0.5, 0.95), (0.3, 1)) if luck.random() < 0.16 else colour(luck, (0, 0.6), (0.15, 0.95))
    )


def red(luck: Luck, value: tuple[float, float] = (0.5, 0.95)) -> Array:
    return colour(luck, (0.7, 0.98), value, (-0.04, 0.04))


def plastic(luck: Luck) -> Array:
    """Of a piece: vivid, pastel, deep, red, white to ivory, wooden, grey or black."""
    makers = (
        lambda: colour(luck, (0.55, 1), (0.55, 1)),
        lambda: colour(luck, (0.25, 0.6), (0.55, 1)),
        lambda: colour(luck, (0.4, 0.95), (0.2, 0.5)),
        lambda: red(luck),
        lambda: colour(luck, (0, 0.25), (0.78, 1), (0.05, 0.2)),
        lambda: colour(luck, (0.3, 0.65), (0.4, 0.9), (0.06, 0.12)),
        lambda: colour(luck, (0, 0.15), (0.3, 0.7)),
        lambda: colour(luck, (0, 0.4), (0.04, 0.2)),
    )
    return makers[luck.choice(len(makers), p=[0.33, 0.1, 0.11, 0.1, 0.14, 0.07, 0.03, 0.12])]()


def direction(angle: float) -> Array:
    return np.array([np.cos(angle), np.sin(angle)])


def lamp(luck: Luck, lowest: float) -> Array:
    """A unit vector towards a lamp, at most `lowest` radians from overhead."""
    slant = luck.uniform(0.05, lowest)
    return np.array([*np.sin(slant) * direction(luck.uniform(0, 2 * np.pi)), np.cos(slant)], np.float32)
