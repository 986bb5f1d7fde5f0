"""Our own painting of the island, seen from straight above.

It keeps the real board's traps: pits and lava as red as a pawn, orange cliffs, a blue sea, lilac rock.
"""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array, Picture
from calibration.layout import Layout
from calibration.model import Bgr
from hardware.mock.relief import Relief, clouds

PX_PER_MM = 2.5
TRAIL_WIDTH_MM = 18

SEA, SURF, SAND, CLIFF = (170, 100, 45), (225, 200, 175), (135, 190, 235), (55, 120, 205)
JUNGLE, ROCK, LAVA, EMBER = (70, 105, 45), (140, 100, 110), (35, 45, 205), (50, 150, 235)
SLABS = {"light": (190, 165, 168), "dark": (118, 102, 92)}
JOINT, CINDER, CLAY, CAVE, PLANK = (62, 52, 48), (60, 60, 95), (105, 110, 165), (45, 38, 30), (105, 108, 108)


def paint_island(layout: Layout, relief: Relief, rng: np.random.Generator) -> Picture:
    canvas = _landscape(relief, rng)
    for perch in layout.perches.values():
        _speckle(canvas, perch, spread_mm=(20, 7), count=60, rng=rng)
    _speckle(canvas, np.add(layout.idol, (-55, 25, 0)), spread_mm=(28, 7), count=90, rng=rng)
    _lay_slabs(canvas, layout)
    for place in layout.places:
        match place.kind:
            case "start":
                _disc(canvas, place.mm, place.radius_mm + 1, CLAY)
            case "pit":
                _disc(canvas, place.mm, place.radius_mm - 1, CINDER)
                _speckle(canvas, place.mm, spread_mm=(9, 9), count=70, rng=rng)
            case "cave":
                _disc(canvas, place.mm, 8, CAVE)
                corner = _px(np.add(place.mm, (-3, 3, 0)))
                cv2.putText(
                    canvas, place.id[-1], corner, cv2.FONT_HERSHEY_SIMPLEX, 0.75, SAND, 2, cv2.LINE_AA
                )
            case "water":
                _disc(canvas, place.mm, place.radius_mm, SEA)
            case "bridge" | "dock":
                for bank in layout.linked_to(place.id):
                    _planks(canvas, place.mm, bank.mm)
    grain = 1 + 0.035 * clouds(canvas.shape, 3, rng) + 0.04 * clouds(canvas.shape, 25, rng)
    return np.clip(canvas * grain[..., None], 0, 255).astype(np.uint8)


def _landscape(relief: Relief, rng: np.random.Generator) -> Picture:
    shape = relief.inland.shape
    canvas = np.full((*shape, 3), SEA, np.float32)

    def wash(colour: Bgr, strength: Array) -> None:
        canvas[:] += (np.array(colour, np.float32) - canvas) * np.clip(strength, 0, 1)[..., None]

    interior = np.clip(6 * (relief.inland - 0.75), 0, 1)
    wash(SURF, 1.2 - 12 * abs(relief.inland + 0.05) + 0.3 * clouds(shape, 4, rng))
    wash(SAND, 25 * relief.inland)
    wash(CLIFF, np.clip(5 * (relief.inland - 0.25), 0, 1) * (0.9 + 0.3 * clouds(shape, 9, rng)))
    wash(ROCK, interior * (0.7 + 0.7 * clouds(shape, 60, rng)))
    wash(JUNGLE, interior * (0.5 + 1.2 * clouds(shape, 80, rng) + 0.3 * clouds(shape, 5, rng)))
    wash(SEA, interior * np.clip((relief.from_trail - 22) / 8, 0, 1) * 2 * clouds(shape, 110, rng))
    canvas *= 1 + 0.1 * clouds(shape, 4, rng)[..., None]
    size = (round(shape[1] * PX_PER_MM), round(shape[0] * PX_PER_MM))
    return cv2.resize(np.clip(canvas, 0, 255).astype(np.uint8), size, interpolation=cv2.INTER_CUBIC)


def _lay_slabs(canvas: Picture, layout: Layout) -> None:
    """Paint each slab halfway to its neighbours, with a joint wherever two meet."""
    slabs = [place for place in layout.places if place.shade]
    band = np.zeros(canvas.shape[:2], np.uint8)
    seeds = np.full(canvas.shape[:2], 255, np.uint8)
    for place in slabs:
        seeds[_px(place.mm)[::-1]] = 0
        for other in layout.linked_to(place.id):
            reach = other.mm if other.shade else place.mm
            cv2.line(band, _px(place.mm), _px(reach), (1,), round(TRAIL_WIDTH_MM * PX_PER_MM))
    _, nearest = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL)
    palette = np.zeros((int(nearest.max()) + 1, 3), np.uint8)
    for place in slabs:
        palette[nearest[_px(place.mm)[::-1]]] = SLABS[place.shade or "light"]
    canvas[band > 0] = palette[nearest[band > 0].astype(int)]
    cells = (nearest * band).astype(np.float32)
    canvas[cv2.morphologyEx(cells, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > 0] = JOINT


def _planks(canvas: Picture, middle: ArrayLike, bank: ArrayLike) -> None:
    start, span = np.asarray(middle)[:2], np.subtract(bank, middle)[:2]
    length = np.linalg.norm(span)
    along = span / length
    across = 11 * np.array([-along[1], along[0]])
    for distance in np.arange(0, length - 12, 6):
        at = start + distance * along
        for colour, width_mm in ((CAVE, 6), (PLANK, 3.5)):
            cv2.line(
                canvas, _px(at - across), _px(at + across), colour, round(width_mm * PX_PER_MM), cv2.LINE_AA
            )


def _speckle(
    canvas: Picture, at: ArrayLike, spread_mm: tuple[float, float], count: int, rng: np.random.Generator
) -> None:
    for offset in rng.uniform(-1, 1, (count, 2)) * spread_mm:
        _disc(
            canvas,
            np.asarray(at)[:2] + offset,
            rng.uniform(0.6, 1.7),
            LAVA if rng.random() < 0.65 else EMBER,
        )


def _disc(canvas: Picture, at: ArrayLike, radius_mm: float, colour: Bgr) -> None:
    cv2.circle(canvas, _px(at), round(radius_mm * PX_PER_MM), colour, -1, cv2.LINE_AA)


def _px(mm: ArrayLike) -> tuple[int, int]:
    east, south = np.asarray(mm)[:2] * PX_PER_MM
    return round(east), round(south)
