"""Pictures of single things with their shadows, ready to be coloured and set on any ground."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array
from companion.vision.pieces.detector import PieceKind
from tests.tools.training.chance import Rng, between, lamp
from tests.tools.training.shapes import shape_of
from tests.tools.training.solids import Solid

HALF_MM = 56  # of the canvas, which is drawn at two pixels to the millimetre
SIDE = 4 * HALF_MM


@dataclass(frozen=True)
class Sprite:
    """It leans towards +x. A pixel is a millimetre."""

    kind: PieceKind
    layers: Array  # 8 bits: cover, light on the first colour, light on the second, shine, shadow
    foot: Array


def sprite_of(kind: PieceKind, lean: float, rng: Rng) -> Sprite:
    solid, towards_lamp = shape_of(kind, rng), lamp(rng, 1.15)
    towards_camera = np.array([-lean, 0, 1], np.float32) / np.hypot(lean, 1)
    zoom = 2 * rng.uniform(0.93, 1.1)  # the plan's scale is true at one height alone
    shadow = np.zeros(SIDE * SIDE, np.float32)
    shadow[_cells(solid.points, towards_lamp, zoom)] = 1

    front = np.flatnonzero(solid.normals @ towards_camera > -0.1)
    front = front[np.argsort(solid.points[front, 2])]
    nearest = np.full(SIDE * SIDE, -1)
    nearest[_cells(solid.points[front], towards_camera, zoom)] = front  # the highest is written last
    cells = np.flatnonzero(nearest >= 0)
    seen = Solid(solid.points[nearest[cells]], solid.normals[nearest[cells]])

    diffuse, shine = _lit(seen, towards_lamp, towards_camera, rng)
    second = _pattern(kind, seen.points, rng)
    layers = np.zeros((SIDE * SIDE, 5), np.float32)
    layers[cells, :4] = np.column_stack([np.ones(len(cells)), diffuse * ~second, diffuse * second, shine])
    soft = cv2.GaussianBlur(shadow.reshape(SIDE, SIDE), (0, 0), between(rng, 0.6, 7))
    layers[:, 4] = soft.ravel()
    halved = cv2.resize(layers.reshape(SIDE, SIDE, 5), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    packed = np.rint(255 * halved.clip(0, 1)).astype(np.uint8)
    left, top, width, height = cv2.boundingRect(cv2.compare(packed.max(axis=2), np.array(4.0), cv2.CMP_GT))
    foot = np.array([HALF_MM - 0.5 - left, HALF_MM - 0.5 - top])
    return Sprite(kind, packed[top : top + height, left : left + width].copy(), foot)


def _cells(points: Array, eye: Array, zoom: float) -> Array:
    """Where the lines from a far eye through the points meet the ground."""
    flat = points[:, :2] - points[:, 2:] * eye[:2] / eye[2]
    x, y = np.clip(SIDE / 2 + zoom * flat, 0, SIDE - 1).astype(int).T
    return np.asarray(y * SIDE + x)


def _lit(seen: Solid, towards_lamp: Array, towards_camera: Array, rng: Rng) -> tuple[Array, Array]:
    ambient, height = rng.uniform(0.12, 0.95), seen.points[:, 2] / max(seen.points[:, 2].max(), 1)
    diffuse = ambient + (1 - ambient) * (seen.normals @ towards_lamp).clip(0)
    diffuse *= 1 - rng.uniform(0, 0.6) * (1 - height)  # less light reaches the foot
    diffuse *= (seen.normals @ towards_camera).clip(0.1) ** rng.uniform(0, 0.6)
    shine = np.zeros_like(diffuse)
    for source in (towards_lamp, lamp(rng, 1.3))[: rng.integers(1, 3)]:
        halfway = (source + towards_camera) / np.linalg.norm(source + towards_camera)
        shine += (seen.normals @ halfway).clip(0) ** between(rng, 15, 250) * rng.random() ** 2
    flat = np.median(shine)  # a whole face that mirrors the lamp is rarer than chance would make it
    return diffuse / max(np.quantile(diffuse, 0.9), 0.4), shine / (1 + 12 * flat)


def _pattern(kind: PieceKind, points: Array, rng: Rng) -> Array:
    """Where a second colour shows: stripes, swirls or spots."""
    if rng.random() > {PieceKind.MARBLE: 0.42, PieceKind.OTHER: 0.4}.get(kind, 0.06):
        return np.zeros(len(points), bool)
    waves = np.sin(points @ rng.normal(0, between(rng, 0.15, 0.8), (3, 3)) + rng.uniform(0, 6, 3))
    level = (np.sin(3 * waves[:, 0] + waves[:, 1]), waves[:, 0], waves.sum(axis=1))[rng.integers(3)]
    return np.asarray(level > np.quantile(level, rng.uniform(0.55, 0.9)))
