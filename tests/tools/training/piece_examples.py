"""Examples for the network of pieces: a patch of ground before and after things were put on it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from calibration.arrays import Array, Picture
from calibration.plan import shrunk
from companion.vision.network import LEAN, layers_of, set_lean
from companion.vision.pieces import outputs
from companion.vision.pieces.detector import PieceKind
from companion.vision.scene.light import CELL, relit
from companion.vision.scene.smudging import smudged
from tests.tools.training import bodies, grounds
from tests.tools.training.chance import Rng, between, colour, direction, noise, plastic, red
from tests.tools.training.echoes import Example, echoed
from tests.tools.training.photography import misaligned, photographed, room_light
from tests.tools.training.sprites import Sprite, sprite_of

SIZE = 128
KINDS = list(PieceKind)
SHARES = [0.39, 0.23, 0.16, 0.07, 0.15]  # in the order of PieceKind
LEANS = [0, 0.08, 0.16, 0.24, 0.32, 0.4, 0.5, 0.62, 0.78, 0.95]
GROUNDS, SPRITES = 60, 300  # kept in stock, the sprites for each lean; the oldest give way to new ones
FEWEST_PIXELS = 22  # a thing that shows fewer is not asked for
WEIGHT, KIND = outputs.FOOT_ERROR, outputs.KINDS.start  # layers of a target that differ from an output's

_CELLS = np.dstack(np.meshgrid(*[np.arange(0.5, SIZE, 2, dtype=np.float32)] * 2))


@dataclass(frozen=True)
class _Thing:
    sprite: Sprite
    foot: Array
    heading: float
    colours: Array  # the first, the second, and the shine's


def examples(rng: Rng, stock: float = 1.0) -> Iterator[Example]:
    """Without end. A smaller `stock` starts sooner, with less variety."""
    vectors = [LEAN], [outputs.TO_MIDDLE.start, outputs.TO_FOOT.start]
    for layers, target in echoed(_fresh(rng, stock), rng, vectors):
        set_lean(layers, layers[LEAN : LEAN + 2, 0, 0] / 3)
        yield layers, target


def _fresh(rng: Rng, stock: float) -> Iterator[Example]:
    def any_sprite(lean: float) -> Sprite:
        return sprite_of(KINDS[rng.choice(len(KINDS), p=SHARES)], lean, rng)

    lands = [grounds.ground_of(rng) for _ in range(int(stock * GROUNDS) + 1)]
    sprites = [[any_sprite(lean) for _ in range(int(stock * SPRITES) + 1)] for lean in LEANS]
    for number in count():
        lean = int(rng.triangular(0, 3, len(LEANS)))
        if number % 150 == 149:
            lands = [*lands[1:], grounds.ground_of(rng)]
        if number % 5 == 4:
            sprites[lean] = [*sprites[lean][1:], any_sprite(LEANS[lean])]
        heading = rng.uniform(0, 2 * np.pi)
        things = _things(rng, sprites[lean], sprites[rng.integers(3)], heading)
        picture, bare, owners = _pictures(rng, lands[rng.integers(len(lands))], things, sprites[lean])
        told = LEANS[lean] * direction(heading) * rng.uniform(0.85, 1.15) + rng.normal(0, 0.04, 2)
        yield layers_of(relit(picture, shrunk(bare, CELL)), bare, told), _target(things, owners)


def _things(rng: Rng, leaning: list[Sprite], upright: list[Sprite], heading: float) -> list[_Thing]:
    """The farthest from the camera first. A few lean less than they should, as on a slope."""
    things: list[_Thing] = []
    for _ in range(rng.integers(1, 11)):
        stock, turn = (leaning, heading) if rng.random() < 0.92 else (upright, rng.uniform(0, 2 * np.pi))
        sprite, foot = stock[rng.integers(len(stock))], rng.uniform(4, SIZE - 4, 2)
        is_carried = sprite.kind in (PieceKind.JEWEL, PieceKind.OTHER) and rng.random() < 0.4
        nearest = 5.5 if is_carried else 12.5
        if things and (is_carried or rng.random() < 0.3):
            foot = things[-1].foot + direction(rng.uniform(0, 2 * np.pi)) * (nearest + rng.uniform(0.1, 8))
        if all(np.linalg.norm(foot - other.foot) >= nearest for other in things):
            things.append(_Thing(sprite, foot, turn + rng.normal(0, 0.1), _colours(rng, sprite.kind)))
    return sorted(things, key=lambda thing: -thing.foot @ direction(heading))


def _colours(rng: Rng, kind: PieceKind) -> Array:
    first = plastic(rng)
    if kind is PieceKind.MARBLE and rng.random() < 0.6:
        first = red(rng)
    elif kind is PieceKind.JEWEL:
        first = red(rng, (0.25, 0.8))
    elif kind is PieceKind.OTHER and rng.random() < 0.2:  # the tokens are black
        first = colour(rng, (0, 0.2), (0.06, 0.2))
    second = plastic(rng) if rng.random() < 0.6 else colour(rng, (0, 0.8), (0.8, 1), (0.05, 0.17))
    return np.array([first, second, np.full(3, between(rng, 0.2, 1.5))], np.float32)


def _pictures(
    rng: Rng, ground: grounds.LitGround, things: list[_Thing], stock: list[Sprite]
) -> tuple[Picture, Picture, Array]:
    """The picture, the bare board, and how much of each pixel each thing fills."""
    top, left = rng.integers(grounds.SIZE - SIZE, size=2)
    patch = np.s_[top : top + SIZE, left : left + SIZE]
    painting = ground.paint[patch][..., rng.permutation(3) if rng.random() < 0.3 else np.s_[:]]
    painting = painting.copy()
    gone = _gone(rng, things, stock)
    for thing in things + gone:  # perches are painted with lava, which must not pass for their marble
        if rng.random() < (0.55 if thing.sprite.kind is PieceKind.MARBLE else 0.06):
            paint_lava = grounds.add_embers if rng.random() < 0.6 else grounds.add_glow
            paint_lava(painting, thing.foot + rng.normal(0, 4, 2), rng)
    lamps = rng.integers(grounds.LAMPS, size=2) if rng.random() < 0.6 else [rng.integers(grounds.LAMPS)] * 2
    bare, now = (painting * ground.lights[lamp][patch] + ground.glares[lamp][patch] for lamp in lamps)
    level = float(now.mean() / 0.2) ** rng.uniform(0.2, 0.7)
    for thing in _there_before(rng, things, stock) + gone:
        _set_down(bare, thing, rng, level)

    owners = np.zeros((len(things), SIZE, SIZE), np.float32)
    for number, thing in enumerate(things):
        box, cover = _set_down(now, thing, rng, level, may_hide=True)
        owners[:number, box[0], box[1]] *= 1 - cover
        owners[number][box] = cover
    if rng.random() < 0.1:
        owners *= 1 - bodies.lay_idol((bare, now), rng, 1)[..., 0]
    if rng.random() < 0.07:
        owners *= 1 - bodies.lay_arm(now, rng, rng.uniform(0, SIZE, 2), rng.uniform(0, 7), 1)[..., 0]

    blur, exposure = between(rng, 0.28, 0.85), between(rng, 0.6, 2) / level
    bare = misaligned(bare * room_light(rng, SIZE, 60) * exposure, rng, between(rng, 0.1, 0.9))
    now *= room_light(rng, SIZE, 60) * (exposure * between(rng, 0.15 if rng.random() < 0.2 else 0.6, 1.8))
    picture, before = photographed(now, rng, blur), photographed(bare, rng, blur * rng.uniform(0.8, 1.4))
    if rng.random() < 0.06:  # nothing is known of the ground
        before = smudged(picture)
    elif rng.random() < 0.15:  # something was rubbed out of it
        near = things[0].foot + rng.normal(0, 6, 2), rng.uniform(0, SIZE, 2)
        before = smudged(before, [(at, rng.uniform(10, 24)) for at in near])
    return picture, before, owners


def _there_before(rng: Rng, things: list[_Thing], stock: list[Sprite]) -> list[_Thing]:
    """Marbles and the jewel are in the set-up picture too, though seldom just as they are now."""
    earlier = []
    for thing in things:
        if thing.sprite.kind in (PieceKind.MARBLE, PieceKind.JEWEL) and rng.random() < 0.55:
            alike = [sprite for sprite in stock if sprite.kind is thing.sprite.kind]
            sprite = alike[rng.integers(len(alike))] if alike and rng.random() < 0.6 else thing.sprite
            foot = thing.foot + rng.normal(0, between(rng, 0.1, 2.5), 2)
            earlier.append(replace(thing, sprite=sprite, foot=foot))
    return earlier


def _gone(rng: Rng, things: list[_Thing], stock: list[Sprite]) -> list[_Thing]:
    """What is in the set-up picture alone. At a table that is nearly always a marble or the jewel."""
    seated, gone = [sprite for sprite in stock if sprite.kind in (PieceKind.MARBLE, PieceKind.JEWEL)], []
    for _ in range(rng.poisson(2.2)):
        among = seated if seated and rng.random() < 0.75 else stock
        sprite, foot = among[rng.integers(len(among))], rng.uniform(4, SIZE - 4, 2)
        if rng.random() < 0.25:
            foot = things[rng.integers(len(things))].foot + direction(rng.uniform(0, 7)) * rng.uniform(0, 25)
        gone.append(_Thing(sprite, foot, things[0].heading, _colours(rng, sprite.kind)))
    return gone


def _set_down(
    canvas: Array, thing: _Thing, rng: Rng, level: float, *, may_hide: bool = False
) -> tuple[tuple[slice, slice], Array]:
    """Paint it. Returns the box that it touched, and its cover there."""
    sprite, turn = thing.sprite, np.array([direction(thing.heading), direction(thing.heading + np.pi / 2)])
    corners = (np.array([(0, 0), (0, 1), (1, 0), (1, 1)]) * sprite.layers.shape[1::-1] - sprite.foot) @ turn
    low = np.clip(thing.foot + corners.min(axis=0), 0, SIZE - 1).astype(int)
    high = np.clip(thing.foot + corners.max(axis=0) + 1, low + 1, SIZE).astype(int)
    warp = np.column_stack([turn.T, thing.foot - low - sprite.foot @ turn])
    layers = cv2.warpAffine(sprite.layers, warp, (high - low).tolist()) / np.float32(255)
    box = np.s_[low[1] : high[1], low[0] : high[0]]
    if may_hide and rng.random() < 0.08:  # behind a ridge, which hides it from the foot up
        at = np.dstack(np.meshgrid(*map(np.arange, low, high))) - thing.foot
        rise = at @ direction(thing.heading + rng.normal(0, 0.7)) - rng.uniform(-6, 5)
        layers *= (rise[..., None] + 1.5 * noise(rng, SIZE, 9)[box]).clip(0, 1)
    cover = layers[..., :1]
    if thing.sprite.kind is PieceKind.JEWEL or rng.random() < 0.04:  # the ground shows through
        cover = cover * rng.uniform(0.85, 1)
    shadow = 1 - layers[..., 4:] * (rng.uniform(0, 0.85) if rng.random() < 0.85 else 0)
    lit = layers[..., 1:4] @ thing.colours * (level * between(rng, 0.3, 1.3))
    canvas[box] = canvas[box] * shadow * (1 - cover) + lit
    return box, layers[..., 0]


def _target(things: list[_Thing], owners: Array) -> Array:
    """Laid out as the outputs are, with each cell's WEIGHT and KIND in place of the last two."""
    target = np.zeros((KIND + 1, SIZE // 2, SIZE // 2), np.float32)
    for thing, cover in zip(things, owners, strict=True):
        half = cv2.resize(cover, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        if (area := half.sum()) < FEWEST_PIXELS / 4:
            continue
        middle = np.tensordot(half, _CELLS, 2) / area
        bump = np.outer(*np.exp(-((_CELLS[0, :, 0] - middle[::-1, None]) ** 2) / (2 * outputs.BUMP_MM**2)))
        target[outputs.CENTRE] = np.maximum(target[outputs.CENTRE], bump)
        target[outputs.SOLID] += half
        own = half > np.maximum(target[outputs.SOLID] - half, 0.25)
        target[outputs.TO_MIDDLE, own] = (middle - _CELLS[own]).T / outputs.UNIT_MM
        target[outputs.TO_FOOT, own] = (thing.foot - _CELLS[own]).T / outputs.UNIT_MM
        target[WEIGHT, own], target[KIND, own] = half[own] / area, KINDS.index(thing.sprite.kind)
    target[outputs.SOLID] = target[outputs.SOLID].clip(0, 1)
    return target
