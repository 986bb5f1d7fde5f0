"""Examples for the network of arms: a whole table, coarsely, before and after somebody reached in."""

from collections.abc import Iterator
from itertools import count

import cv2
import numpy as np

from calibration.arrays import Array
from companion.vision.network import layers_of
from tests.tools.training import bodies, grounds
from tests.tools.training.chance import Rng, between, direction, noise, paint, plastic
from tests.tools.training.echoes import Example, echoed
from tests.tools.training.photography import misaligned, photographed, room_light

SIZE = 64
MM_PER_PX = (6.5, 9.5)
GROUNDS = 80


def examples(rng: Rng, stock: float = 1.0) -> Iterator[Example]:
    """Without end. A smaller `stock` starts sooner, with less variety."""
    return echoed(_fresh(rng, stock), rng)


def _fresh(rng: Rng, stock: float) -> Iterator[Example]:
    lands = [_coarse_ground(rng) for _ in range(int(stock * GROUNDS) + 1)]
    for number in count():
        if number % 200 == 199:
            lands = [*lands[1:], _coarse_ground(rng)]
        yield _example(rng, lands[rng.integers(len(lands))], rng.uniform(*MM_PER_PX))


def _coarse_ground(rng: Rng) -> list[Array]:
    """One picture for each lamp."""
    ground, side = grounds.ground_of(rng), int(rng.integers(SIZE, 2 * SIZE))
    lit = ground.paint * ground.lights + ground.glares
    return [cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA) for picture in lit]


def _example(rng: Rng, lit: list[Array], mm_per_px: float) -> Example:
    top, left = rng.integers(len(lit[0]) - SIZE + 1, size=2)
    lamps = rng.integers(len(lit), size=2) if rng.random() < 0.5 else [rng.integers(len(lit))] * 2
    before, now = (lit[lamp][top : top + SIZE, left : left + SIZE].copy() for lamp in lamps)
    if rng.random() < 0.7:
        _lay_cloth(rng, before, now)
    if rng.random() < 0.6:
        bodies.lay_idol((before, now), rng, mm_per_px)
    for canvas in (before, now):
        _strew_pieces(rng, canvas, mm_per_px)
        if rng.random() < 0.2:
            bodies.arm_shadow(canvas, rng, mm_per_px)
    if rng.random() < 0.08:  # an arm that has gone
        _reach_in(rng, before, mm_per_px)
    arms = np.zeros((SIZE, SIZE, 1), np.float32)
    for _ in range(rng.choice(3, p=[0.22, 0.6, 0.18])):
        arms = np.maximum(arms, _reach_in(rng, now, mm_per_px))

    blur, exposure = between(rng, 0.25, 0.6), between(rng, 0.12, 0.4) / float(before.mean())
    before = misaligned(before * room_light(rng, SIZE, 22) * exposure, rng, between(rng, 0.02, 0.9))
    now *= room_light(rng, SIZE, 22) * (exposure * between(rng, 0.4, 2))
    return layers_of(photographed(now, rng, blur), photographed(before, rng, blur)), arms.transpose(2, 0, 1)


def _lay_cloth(rng: Rng, *canvases: Array) -> None:
    """Plain or patterned, beyond one or two edges of the board. It stays behind when the board slides."""
    cells, beyond = np.dstack(np.meshgrid(*[np.arange(SIZE) - SIZE / 2] * 2)), np.zeros((SIZE, SIZE), bool)
    for _ in range(rng.integers(1, 3)):
        beyond |= cells @ direction(rng.uniform(0, 2 * np.pi)) > rng.uniform(0.2, 0.5) * SIZE
    pattern = noise(rng, SIZE, between(rng, 2, 12)) > (rng.random() if rng.random() < 0.35 else np.inf)
    cloth = np.where(pattern, plastic(rng), paint(rng))
    for canvas in canvases:
        cloth = misaligned(cloth, rng, 1.2) if rng.random() < 0.2 else cloth
        canvas[beyond] = cloth[beyond]
        if rng.random() < 0.4:  # the board's own shadow
            shaded = canvas.copy()
            bodies.cast_shadow(shaded, (~beyond).astype(np.float32), rng, 5)
            canvas[beyond] = shaded[beyond]


def _strew_pieces(rng: Rng, canvas: Array, mm_per_px: float) -> None:
    at = rng.uniform(0, SIZE, 2)
    for _ in range(rng.integers(12)):
        at = at + rng.normal(0, 14 / mm_per_px, 2) if rng.random() < 0.4 else rng.uniform(0, SIZE, 2)
        ends = np.array([at, at + rng.normal(0, 11 / mm_per_px, 2)]).astype(np.int32)
        width = max(1, round(rng.uniform(8, 17) / mm_per_px))
        cv2.polylines(canvas, [ends], False, (plastic(rng) * rng.uniform(0.4, 1)).tolist(), width)


def _reach_in(rng: Rng, canvas: Array, mm_per_px: float) -> Array:
    tip = rng.uniform(0, SIZE, 2)
    outward = np.arctan2(*(tip - SIZE / 2)[::-1])
    return bodies.lay_arm(canvas, rng, tip, outward + rng.normal(0, 1.6), mm_per_px)
