"""Made-up painted reliefs, each under several lamps. A pixel is a millimetre."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Array
from tests.tools.training.chance import Rng, between, colour, direction, lamp, noise, paint, red

SIZE = 384
LAMPS = 5
_GRID = np.dstack(np.meshgrid(np.arange(SIZE), np.arange(SIZE))).astype(np.float32)


@dataclass(frozen=True)
class LitGround:
    """A patch of board: its paint, and for each lamp the light on it and the glare that it gives back."""

    paint: Array
    lights: Array  # lamps x rows x columns x 1
    glares: Array


def ground_of(rng: Rng) -> LitGround:
    heights = _relief(rng)
    lights, glares = zip(*(_lit(heights, rng) for _ in range(LAMPS)), strict=True)
    painting = _landscape(rng)
    for _ in range(rng.integers(3, 9)):
        _lay_trail(painting, rng)
    for _ in range(rng.integers(8, 30)):
        _add_feature(painting, rng)
    painting = cv2.remap(painting, _GRID + noise(rng, SIZE, 12, 2), _GRID[:0], cv2.INTER_LINEAR, None, 2)
    painting *= np.exp(noise(rng, SIZE, 2, 3) * rng.uniform(0, 0.08) + noise(rng, SIZE, 35) * 0.25)
    if rng.random() < 0.6:  # the painter's own light and shade
        light, glare = _lit(_relief(rng), rng)
        painting = painting * light ** rng.uniform(0.3, 1) + glare * rng.random()
    return LitGround(painting.clip(0.002, 1).astype(np.float32), np.array(lights), np.array(glares))


def _landscape(rng: Rng) -> Array:
    palette = [paint(rng) for _ in range(rng.integers(4, 10))]
    canvas = np.tile(palette[0], (SIZE, SIZE, 1))
    for _ in range(rng.integers(10, 160)):
        corners = rng.normal(0, between(rng, 3, 45), (rng.integers(3, 7), 2)) * (1, rng.uniform(0.08, 1))
        corners = corners @ np.linalg.qr(rng.normal(size=(2, 2)))[0] + rng.uniform(0, SIZE, 2)
        shade = palette[rng.integers(len(palette))] * between(rng, 0.4, 1.8)
        cv2.fillConvexPoly(canvas, cv2.convexHull(corners.astype(np.int32)), shade.tolist())
    swirl = _GRID + rng.uniform(1, 6) * noise(rng, SIZE, 16, 2) + 14 * noise(rng, SIZE, 70, 2)
    canvas = cv2.remap(canvas, swirl, _GRID[:0], cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
    for wash in palette[1:4]:
        share = noise(rng, SIZE, between(rng, 25, 110)) + rng.uniform(0, 0.4) * noise(rng, SIZE, 5) - 0.7
        canvas += (wash - canvas) * (share * between(rng, 1, 8)).clip(0, 1)
    canvas += (cv2.blur(canvas, (7, 7)) - canvas) * (noise(rng, SIZE, 50) + 0.5).clip(0, 1)
    mottle = noise(rng, SIZE, between(rng, 2, 5)) * noise(rng, SIZE, 40).clip(0, 1)
    return np.asarray(canvas * np.exp(rng.uniform(0.1, 0.6) * mottle))


def _lay_trail(canvas: Array, rng: Rng) -> None:
    at, heading, width = rng.uniform(0, SIZE, 2), rng.uniform(0, 2 * np.pi), rng.uniform(13, 24)
    light = colour(rng, (0, 0.25), (0.45, 0.95))
    dark, joint = (
        light * rng.uniform(0.2, 0.6) * rng.uniform(0.75, 1.25, 3),
        light * between(rng, 0.05, 0.5),
    )
    for _ in range(rng.integers(6, 18)):
        length, heading = rng.uniform(11, 28), heading + rng.uniform(-0.4, 0.4)
        at = at + direction(heading) * length / 2
        box = cv2.boxPoints((tuple(at), (length, width), np.degrees(heading))) + rng.normal(0, 1.2, (4, 2))
        cv2.fillConvexPoly(canvas, box.astype(np.int32), (dark if rng.random() < 0.35 else light).tolist())
        cv2.polylines(canvas, [box.astype(np.int32)], True, joint.tolist(), int(rng.integers(1, 3)))
        at = at + direction(heading) * length / 2


def add_embers(canvas: Array, at: Array, rng: Rng) -> None:
    lava, ember = red(rng, (0.35, 0.9)), colour(rng, (0.2, 0.9), (0.7, 1), (0.03, 0.14))
    streak = rng.normal(0, rng.choice([0.3, 4]), 2)
    for speck in at + rng.normal(0, rng.uniform(3, 10, 2), (rng.integers(15, 80), 2)):
        ends = np.array([speck, speck + streak * rng.random()], np.int32)
        cv2.polylines(
            canvas, [ends], False, (lava if rng.random() < 0.6 else ember).tolist(), int(rng.integers(1, 4))
        )


def add_glow(canvas: Array, at: Array, rng: Rng) -> None:
    """A soft, ragged tongue of lava."""
    size, heading = len(canvas), rng.uniform(0, np.pi)
    axes = np.array(
        [direction(heading) / rng.uniform(5, 22), direction(heading + np.pi / 2) / rng.uniform(2, 7)]
    )
    reach = np.linalg.norm((_GRID[:size, :size] - at) @ axes.T, axis=2, keepdims=True)
    share = ((1 - reach + 0.3 * noise(rng, size, 5)) * between(rng, 0.8, 4)).clip(0, rng.uniform(0.4, 1))
    canvas += (red(rng, (0.3, 0.9)) - canvas) * share


def _add_feature(canvas: Array, rng: Rng) -> None:
    """Painted things that might pass for pieces: embers, holes, planks and numbers."""
    at, tone = rng.uniform(0, SIZE, 2), red(rng) if rng.random() < 0.5 else paint(rng)
    match rng.integers(5):
        case 0 | 1:
            add_embers(canvas, at, rng)
        case 2:
            axes = rng.uniform(6, 34, 2)
            cv2.ellipse(
                canvas,
                (tuple(at), tuple(axes), rng.uniform(0, 180)),
                (tone * rng.random() ** 3).tolist(),
                -1,
            )
        case 3:
            along, gap = direction(rng.uniform(0, np.pi)), rng.uniform(3, 7)
            for number in range(rng.integers(4, 12)):
                ends = at + number * gap * along + np.outer([-10, 10], along[::-1] * (1, -1))
                cv2.polylines(canvas, [ends.astype(np.int32)], False, (tone * 0.15).tolist(), 2)
        case _:
            cv2.putText(canvas, str(rng.integers(10)), at.astype(int).tolist(), 0, 0.4, tone.tolist())


def _relief(rng: Rng) -> Array:
    hills = noise(rng, SIZE, 90) * rng.uniform(4, 16) + noise(rng, SIZE, 22) * rng.uniform(0, 4)
    ridges = abs(noise(rng, SIZE, between(rng, 35, 90))).clip(0, rng.uniform(0.2, 0.8))
    crinkles = noise(rng, SIZE, 6) * noise(rng, SIZE, 60).clip(0) * rng.uniform(0, 0.9)
    return np.asarray(cv2.GaussianBlur(hills + ridges * rng.uniform(-35, 35) + crinkles, (0, 0), 1.3))


def _lit(heights: Array, rng: Rng) -> tuple[Array, Array]:
    source = lamp(rng, 1.3)
    south, east = np.gradient(heights)
    steepness = np.sqrt(1 + east**2 + south**2)

    def facing(towards: Array) -> Array:
        return np.asarray(((towards[2] - east * towards[0] - south * towards[1]) / steepness).clip(0))

    horizon = np.full_like(heights, -np.inf)
    for reach in (3, 6, 10, 15, 22, 32, 46):
        shift = np.column_stack([np.eye(2), -reach * source[:2]])
        ahead = cv2.warpAffine(heights, shift, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE)
        horizon = np.maximum(horizon, ahead - reach * source[2])
    unshaded = cv2.GaussianBlur((heights > horizon).astype(np.float32), (0, 0), between(rng, 0.6, 4))
    ambient = between(rng, 0.07, 0.7)
    light = ambient + (1 - ambient) * unshaded * facing(source) / source[2]
    halfway = source + np.array([*rng.uniform(-0.4, 0.4, 2), 1])
    glare = unshaded * facing(halfway / np.linalg.norm(halfway)) ** between(rng, 20, 400)
    glare *= between(rng, 0.01, 0.5) / (1 + 8 * glare.mean())
    return light[..., None].astype(np.float32), glare[..., None].astype(np.float32)
