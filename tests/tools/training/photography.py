"""What rooms and cameras do to a square picture."""

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from tests.tools.training.chance import Rng, between, noise

_GAMMA = np.rint(255 * np.linspace(0, 1, 4096) ** (1 / 2.2)).astype(np.float32)
_GRAIN = np.random.default_rng(0).standard_normal(2**20, np.float32)


def room_light(rng: Rng, size: int, grain: float) -> Array:
    """Uneven and tinted, and at times crossed by somebody's shadow, whose features are `grain` across."""
    light = np.exp(noise(rng, size, 2 * grain) * rng.uniform(0, 0.3)) * _tint(rng, 0.08)
    if rng.random() < 0.3:
        edge = (noise(rng, size, grain * rng.uniform(0.5, 2)) - rng.uniform(0, 0.8)) * between(rng, 1.5, 25)
        light *= 1 - edge.clip(0, 1) * (1 - between(rng, 0.15, 0.75) * _tint(rng, 0.12))
    return np.asarray(light)


def photographed(light: Array, rng: Rng, blur: float) -> Picture:
    """Linear light through a lens, a sensor and a compressor."""
    soft = cv2.GaussianBlur(light, (5, 5), blur * rng.uniform(0.85, 1.2))
    picture = _GAMMA.take((soft.clip(0, 1) * 4095).astype(np.intp))
    grain = _GRAIN[rng.integers(len(_GRAIN) - picture.size) :][: picture.size].reshape(picture.shape)
    picture += grain * between(rng, 0.4, 7 if rng.random() < 0.25 else 2.5)
    if rng.random() < 0.2:  # sharpened
        picture += rng.uniform(0.3, 1) * (picture - cv2.blur(picture, (3, 3)))
    levels = picture.clip(0, 255).astype(np.uint8)
    if rng.random() < 0.2:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(65, 96))]
        return np.asarray(cv2.imdecode(cv2.imencode(".jpg", levels, quality)[1], cv2.IMREAD_COLOR))
    return np.asarray(levels)


def misaligned(picture: Array, rng: Rng, error: float) -> Array:
    size = picture.shape[1::-1]
    warp = np.column_stack([np.eye(2) + rng.normal(0, error / size[0] / 2, (2, 2)), rng.normal(0, error, 2)])
    return cv2.warpAffine(picture, warp, size, borderMode=cv2.BORDER_REFLECT)


def _tint(rng: Rng, spread: float) -> Array:
    return np.asarray(np.exp(spread * rng.standard_normal(3, np.float32)))
