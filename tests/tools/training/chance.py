"""Random colours and textures. Colours are linear light, in the order blue, green, red."""

from colorsys import hsv_to_rgb

import cv2
import numpy as np

from calibration.arrays import Array

Rng = np.random.Generator


def noise(rng: Rng, size: int, grain: float, channels: int = 1) -> Array:
    """A square of about unit strength, with features `grain` pixels across."""
    side = int(size / grain) + 2
    coarse = rng.standard_normal((side, side, channels), np.float32)
    return cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC).reshape(size, size, channels)


def between(rng: Rng, low: float, high: float) -> float:
    """Even on a logarithmic scale."""
    return float(low * (high / low) ** rng.random())


def colour(
    rng: Rng, saturation: tuple[float, float], value: tuple[float, float], hue: tuple[float, float] = (0, 1)
) -> Array:
    rgb = hsv_to_rgb(rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value))
    return np.asarray(np.array(rgb[::-1], np.float32) ** 2.2)


def paint(rng: Rng) -> Array:
    """Of a board: mostly muted."""
    return colour(rng, (0.5, 0.95), (0.3, 1)) if rng.random() < 0.16 else colour(rng, (0, 0.6), (0.15, 0.95))


def red(rng: Rng, value: tuple[float, float] = (0.5, 0.95)) -> Array:
    return colour(rng, (0.7, 0.98), value, (-0.04, 0.04))


def plastic(rng: Rng) -> Array:
    """Of a piece: vivid, pastel, deep, red, white to ivory, wooden, grey or black."""
    makers = (
        lambda: colour(rng, (0.55, 1), (0.55, 1)),
        lambda: colour(rng, (0.25, 0.6), (0.55, 1)),
        lambda: colour(rng, (0.4, 0.95), (0.2, 0.5)),
        lambda: red(rng),
        lambda: colour(rng, (0, 0.25), (0.78, 1), (0.05, 0.2)),
        lambda: colour(rng, (0.3, 0.65), (0.4, 0.9), (0.06, 0.12)),
        lambda: colour(rng, (0, 0.15), (0.3, 0.7)),
        lambda: colour(rng, (0, 0.4), (0.04, 0.2)),
    )
    return makers[rng.choice(len(makers), p=[0.33, 0.1, 0.11, 0.1, 0.14, 0.07, 0.03, 0.12])]()


def direction(angle: float) -> Array:
    return np.array([np.cos(angle), np.sin(angle)])


def lamp(rng: Rng, lowest: float) -> Array:
    """A unit vector towards a lamp, at most `lowest` radians from overhead."""
    slant = rng.uniform(0.05, lowest)
    return np.array([*np.sin(slant) * direction(rng.uniform(0, 2 * np.pi)), np.cos(slant)], np.float32)
