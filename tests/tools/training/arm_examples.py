"""Examples for the network of arms: a whole table, coarsely, before and after somebody reached in."""

from collections.abc import Iterator
from itertools import count

import cv2
import numpy as np

from calibration.arrays import Array
from companion.vision.network import layers_of
from tests.tools.training import bodies, grounds
from tests.tools.training.chance import Luck, between, direction, noise, paint, plastic
from tests.tools.training.echoes import Example, echoed
from tests.tools.training.photography import misaligned, photographed, room_light

SIZE = 64
MM_PER_PX = (6.5, 9.5)
GROUNDS = 80


def examples(luck: Luck, stock: float = 1.0) -> Iterator[Example]:
    """Without end. A smaller `stock` starts sooner, with less variety."""
    return echoed(_fresh(luck, stock), luck)


def _fresh(luck: Luck, stock: float) -> Iterator[Example]:
    lands = [_coarse_ground(luck) for _ in range(int(stock * GROUNDS) + 1)]
    for number in count():
        if number % 200 == 199:
            lands = [*lands[1:], _coarse_ground(luck)]
        yield _example(luck, lands[luck.integers(len(lands))], luck.uniform(*MM_PER_PX))


def _coarse_ground(luck: Luck) -> list[Array]:
    """One picture for each lamp."""
    ground, side = grounds.ground_of(luck), int(luck.integers(SIZE, 2 * SIZE))
    lit = ground.paint * ground.lights + ground.glares
    return [cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA) for picture in lit]


def _example(luck: Luck, lit: list[Array], mm_per_px: float) -> Example:
    top, left = luck.integers(len(lit[0]) - SIZE + 1, size=2)
    lamps = luck.integers(len(lit), size=2) if luck.random() < 0.5 else [luck.integers(len(lit))] * 2
    before, now = (lit[lamp][top : top + SIZE, left : left + SIZE].copy() for lamp in lamps)
    if luck.random() < 0.7:
        _lay_cloth(luck, before, now)
    if luck.random() < 0.6:
        bodies.lay_idol((before, now), luck, mm_per_px)
    for canvas in (before, now):
        _strew_pieces(luck, canvas, mm_per_px)
        if luck.random() < 0.2:
            bodies.arm_shadow(canvas, luck, mm_per_px)
    if luck.random() < 0.08:  # an arm that has gone
        _reach_in(luck, before, mm_per_px)
    arms = np.zeros((SIZE, SIZE, 1), np.float32)
    for _ in range(luck.choice(3, p=[0.22, 0.6, 0.18])):
        arms = np.maximum(arms, _reach_in(luck, now, mm_per_px))

    blur, exposure = between(luck, 0.25, 0.6), between(luck, 0.12, 0.4) / float(before.mean())
    before = misaligned(before * room_light(luck, SIZE, 22) * exposure, luck, between(luck, 0.02, 0.9))
    now *= room_light(luck, SIZE, 22) * (exposure * between(luck, 0.4, 2))
    return layers_of(photographed(now, luck, blur), photographed(before, luck, blur)), arms.transpose(2, 0, 1)


def _lay_cloth(luck: Luck, *canvases: Array) -> None:
    """Plain or patterned, beyond one or two edges of the board. It stays behind when the board slides."""
    cells, beyond = np.dstack(np.meshgrid(*[np.arange(SIZE) - SIZE / 2] * 2)), np.zeros((SIZE, SIZE), bool)
    for _ in range(luck.integers(1, 3)):
        beyond |= cells @ direction(luck.uniform(0, 2 * np.pi)) > luck.uniform(0.2, 0.5) * SIZE
    pattern = noise(luck, SIZE, between(luck, 2, 12)) > (luck.random() if luck.random() < 0.35 else np.inf)
    cloth = np.where(pattern, plastic(luck), paint(luck))
    for canvas in canvases:
        cloth = misaligned(cloth, luck, 1.2) if luck.random() < 0.2 else cloth
        canvas[beyond] = cloth[beyond]
        if luck.random() < 0.4:  # the board's own shadow
            shaded = canvas.copy()
            bodies.cast_shadow(shaded, (~beyond).astype(np.float32), luck, 5)
            canvas[beyond] = shaded[beyond]


def _strew_pieces(luck: Luck, canvas: Array, mm_per_px: float) -> None:
    at = luck.uniform(0, SIZE, 2)
    for _ in range(luck.integers(12)):
        at = at + luck.normal(0, 14 / mm_per_px, 2) if luck.random() < 0.4 else luck.uniform(0, SIZE, 2)
        ends = np.array([at, at + luck.normal(0, 11 / mm_per_px, 2)]).astype(np.int32)
        width = max(1, round(luck.uniform(8, 17) / mm_per_px))
        cv2.polylines(canvas, [ends], False, (plastic(luck) * luck.uniform(0.4, 1)).tolist(), width)


def _reach_in(luck: Luck, canvas: Array, mm_per_px: float) -> Array:
    tip = luck.uniform(0, SIZE, 2)
    outward = np.arctan2(*(tip - SIZE / 2)[::-1])
    return bodies.lay_arm(canvas, luck, tip, outward + luck.normal(0, 1.6), mm_per_px)
