"""Things too large to be pieces: arms, and the idol. They are drawn as rounded outlines."""

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.plan import shrunk
from tests.tools.training.chance import Rng, between, colour, direction, noise, plastic

Limb = tuple[Array, Array, float]  # two ends and a width, in millimetres


def lay_arm(canvas: Array, rng: Rng, tip: Array, heading: float, mm_per_px: float) -> Array:
    """Paint an arm whose shoulder lies along `heading`, with its shadow. Returns how much it covers."""
    size, scale = len(canvas), rng.uniform(0.65, 1.35) / mm_per_px
    along, across = direction(heading), direction(heading + np.pi / 2) * rng.choice([-1, 1])
    hand, sleeve = (
        _cover(limbs, size, np.array([across, along]) * scale, tip, scale) for limbs in _limbs(rng)
    )
    if rng.random() < 0.35:  # on the move
        reach = between(rng, 5, 45) / mm_per_px
        streak = np.zeros((2 * int(reach / 2) + 3,) * 2, np.float32)
        ends = np.rint(
            len(streak) // 2 + np.outer([-0.5, 0.5], direction(heading + rng.normal(0, 0.6))) * reach
        )
        cv2.polylines(streak, [ends.astype(np.int32)], False, (1,))
        hand, sleeve = (cv2.filter2D(part, -1, streak / streak.sum())[..., None] for part in (hand, sleeve))
    cover = np.maximum(hand, sleeve)
    cast_shadow(canvas, cover, rng, 45 / mm_per_px)
    skin = colour(rng, (0.15, 0.72), (0.2, 1), (0.01, 0.1)) if rng.random() < 0.93 else plastic(rng)
    cloth = plastic(rng)
    if rng.random() < 0.45:
        pattern = noise(rng, size, max(1.5, between(rng, 5, 40) / mm_per_px)) > rng.uniform(0, 1)
        cloth = np.where(pattern, plastic(rng), cloth)
    level = (canvas.mean() / 0.2) ** 0.5 * between(rng, 0.4, 1.2)
    for part, tone, creases in ((hand, skin, 0.12), (sleeve, cloth, 0.35)):
        folds = np.exp(noise(rng, size, between(rng, 10, 40) / mm_per_px) * rng.uniform(0, creases))
        canvas += (tone * level * folds * _rounded(part, rng, 10 / mm_per_px) - canvas) * part
    return cover


def lay_idol(canvases: tuple[Array, Array], rng: Rng, mm_per_px: float) -> Array:
    """Paint a dark, glossy, horned figure, turned between the two pictures. Returns its later cover."""
    size = len(canvases[0])
    at, lean, tone = rng.uniform(0, size, 2), rng.normal(0, 14, 2), colour(rng, (0, 0.3), (0.06, 0.28))
    lumps = [(rng.normal(0, 16, 2), rng.normal(0, 16, 2), rng.uniform(9, 24)) for _ in range(4)]
    girth, heading, rough = rng.uniform(36, 60), 0.0, between(rng, 3, 25) / mm_per_px
    for canvas in canvases:
        turn = np.array([direction(heading), direction(heading + np.pi / 2)])
        limbs = [(np.zeros(2), lean, girth), *((a @ turn + lean, b @ turn + lean, w) for a, b, w in lumps)]
        cover = _cover(limbs, size, np.eye(2) / mm_per_px, at, 1 / mm_per_px)
        cast_shadow(canvas, cover, rng, 30 / mm_per_px)
        gleams = (noise(rng, size, max(rough, 1.5)) - rng.uniform(0.8, 2)).clip(0) ** 2 * rng.uniform(0, 0.6)
        canvas += (tone * _rounded(cover, rng, 8 / mm_per_px) + gleams - canvas) * cover
        heading += rng.uniform(0, 2 * np.pi) * (rng.random() < 0.75)
    return cover


def arm_shadow(canvas: Array, rng: Rng, mm_per_px: float) -> None:
    """Of an arm that is itself out of sight."""
    size, scale, heading = len(canvas), rng.uniform(0.8, 1.8) / mm_per_px, rng.uniform(0, 2 * np.pi)
    axes = np.array([direction(heading), direction(heading + np.pi / 2)]) * scale
    hand, sleeve = _limbs(rng)
    cast_shadow(
        canvas, _cover(hand + sleeve, size, axes, rng.uniform(0, size, 2), scale), rng, 20 / mm_per_px
    )


def cast_shadow(canvas: Array, cover: Array, rng: Rng, reach: float) -> None:
    shift = np.column_stack([np.eye(2), rng.normal(0, reach, 2)])
    fallen = cv2.warpAffine(cover, shift, cover.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    soft = cv2.blur(fallen, (1 + int(reach * between(rng, 0.03, 0.8)),) * 2)[..., None]
    canvas *= 1 - soft * (1 - between(rng, 0.12, 0.9) * rng.uniform(0.88, 1.12, 3).astype(np.float32))


def _limbs(rng: Rng) -> tuple[list[Limb], list[Limb]]:
    """The bare parts and the sleeve. The fingertips are at the origin, and the arm comes in along y."""
    knuckles, palm, spread = rng.uniform(50, 115), rng.uniform(55, 85), rng.uniform(-0.6, 1)
    wrist, bend = np.array([0, knuckles + 85]), direction(np.pi / 2 + rng.normal(0, 0.25))
    pointing = rng.random() < 0.5
    bare: list[Limb] = [
        (np.array([0, knuckles + palm / 3]), np.array([0, knuckles + 45]), palm),
        (wrist - (0, 20), wrist + 900 * bend, palm * rng.uniform(0.55, 0.9)),
        (np.array([-palm / 3, knuckles + 50]), np.array([rng.uniform(-70, -20), rng.uniform(15, 80)]), 19),
    ]
    for number, x in enumerate(np.linspace(-0.36, 0.36, 4) * palm):
        curled = knuckles * (rng.uniform(0.7, 1) if pointing and number else rng.uniform(0, 0.3))
        bare.append((np.array([x * (1 + spread), curled]), np.array([x, knuckles + 15]), rng.uniform(12, 22)))
    cuff = wrist + bend * between(rng, 10, 400) - (0, 20)
    return bare, [(cuff + 40 * bend, cuff + 900 * bend, palm * rng.uniform(0.85, 1.5))]


def _cover(limbs: list[Limb], size: int, axes: Array, origin: Array, scale: float) -> Array:
    fine = 4 if scale < 0.5 else 1  # a finger is two pixels wide in a coarse picture
    cover = np.zeros((fine * size, fine * size), np.uint8)
    for one, other, width in limbs:
        ends = np.rint(8 * fine * (origin + np.array([one, other]) @ axes)).astype(int).tolist()
        cv2.line(cover, ends[0], ends[1], (255,), max(1, round(width * scale * fine - 0.7)), cv2.LINE_AA, 3)
    return shrunk(cover, fine)[..., None] / np.float32(255)


def _rounded(cover: Array, rng: Rng, radius: float) -> Array:
    """Shading that makes a flat outline look round, or at times leaves it flat."""
    dome = cv2.blur(cv2.blur(cover, (2 * int(radius) + 1,) * 2), (3, 3))
    south, east = np.gradient(dome * radius)
    slope = rng.normal(0, 0.9) * east + rng.normal(0, 0.9) * south
    return np.asarray(np.exp(rng.random() * (slope + 1.2 * (dome - 1)))[..., None], np.float32)
