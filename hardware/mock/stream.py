"""Drawing the simulated camera's pictures, at one size."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from itertools import cycle

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.layout import as_point
from hardware.mock import figures
from hardware.mock.backdrop import Backdrop
from hardware.mock.draw import draw_figures
from hardware.mock.optics import Optics
from hardware.mock.scene import Light, Piece, SimulatedScene
from hardware.mock.table import Table
from hardware.mock.troubles import Flaws

GAMMA = 1.8
NOISE_SHIFTS = 64
REPEATED_FRAMES = 6  # while nothing changes, this many noisy frames are drawn and then shown in turn
LONGEST_SHUTTER_S = 1 / 30
BLUR_STEPS = 7
SHADOW_MM, SHADOW_DEPTH = 130, 0.4
GLOW_MM = 170
EVEN = 128  # in a map of the light


class PictureStream:
    """Draws the frames of one size. What is at rest is drawn once, and only what moves is drawn anew."""

    def __init__(self, table: Table, lens: Optics, backdrop: Backdrop, noise: float) -> None:
        self._table = table
        self._lens = lens
        self._backdrop, self._terrain = backdrop
        self._still = self._backdrop
        self._resting: SimulatedScene | None = None
        self._lit_by: tuple[Light, Picture | None] = Light(), None
        rng = np.random.default_rng(table.room.seed)
        # One tall sheet of noise, read from a different row each time.
        sheet = rng.standard_normal((lens.size[1] + NOISE_SHIFTS, lens.size[0], 3), np.float32)
        self._noise = np.clip(128 + noise * sheet, 0, 255).astype(np.uint8)
        self._shifts = cycle(rng.permutation(NOISE_SHIFTS))
        self._px_per_mm = float(np.median(lens.px_per_mm(table.layout.points)))
        self._shot: tuple[SimulatedScene, float, Flaws] | None = None
        self._repeats: deque[Picture] = deque()

    def draw(self, scene: SimulatedScene, exposure: float, flaws: Flaws) -> Picture:
        if (scene, exposure, flaws) != self._shot:
            self._shot, self._repeats = (scene, exposure, flaws), deque()
        if len(self._repeats) < REPEATED_FRAMES:
            self._repeats.append(self._draw(scene, exposure, flaws))
        else:
            self._repeats.rotate(-1)
        return self._repeats[-1]

    def _draw(self, scene: SimulatedScene, exposure: float, flaws: Flaws) -> Picture:
        room = self._table.room
        resting = replace(scene, pieces=tuple(piece for piece in scene.pieces if not piece.moving), hands=())
        if resting != self._resting:
            self._resting, self._still = resting, self._draw_resting(resting)
        picture = self._still
        if flying := [piece for piece in scene.pieces if piece.velocity]:
            picture = self._blurred(flying, min(room.shutter_s * max(exposure, 1), LONGEST_SHUTTER_S))
        held = [piece for piece in scene.pieces if piece.moving and not piece.velocity]
        if held or scene.hands:
            picture = picture.copy()
            self._add(picture, held, map(figures.hand, scene.hands))
        picture, shift = flaws.through_the_lens(picture, self._px_per_mm), next(self._shifts)
        # Pixels follow light through a gamma, and clip. Part of a long exposure is gain, which adds noise.
        level, grain = (room.brightness * exposure * room.metering) ** (1 / GAMMA), max(1, exposure) ** 0.3
        noise = self._noise[shift : shift + len(picture)]
        return flaws.compressed(cv2.addWeighted(picture, level, noise, grain, -128 * grain))

    def _draw_resting(self, scene: SimulatedScene) -> Picture:
        table, picture = self._table, self._backdrop.copy()
        idol = figures.idol(as_point(table.relief.ground(table.layout.idol)), scene.idol_heading)
        self._add(picture, scene.pieces, [idol, *(figures.crag(*crag) for crag in table.crags)])
        blur = table.room.blur_px * self._lens.size[0] / table.room.lens.size[0]
        picture = cv2.GaussianBlur(picture, (0, 0), blur)
        if scene.light != self._lit_by[0]:
            self._lit_by = scene.light, None if scene.light == Light() else self._map_of(scene.light)
        light = self._lit_by[1]
        return picture if light is None else cv2.multiply(picture, light, scale=1 / EVEN)

    def _add(self, picture: Picture, pieces: Iterable[Piece], others: Iterable[figures.Figure] = ()) -> None:
        room = self._table.room
        drawn = [*(figures.of(piece, room.box) for piece in pieces), *others]
        draw_figures(picture, drawn, self._lens, room, self._terrain)

    def _blurred(self, flying: list[Piece], shutter_s: float) -> Picture:
        blend = self._still
        for count, ago in enumerate(np.linspace(0, shutter_s, BLUR_STEPS), start=1):
            instant = self._still.copy()
            then = [replace(p, at=as_point(p.at - ago * np.array([*(p.velocity or ()), 0]))) for p in flying]
            self._add(instant, then)
            blend = cv2.addWeighted(blend, 1 - 1 / count, instant, 1 / count, 0)
        return blend

    def _map_of(self, light: Light) -> Picture:
        coarse = self._lens.scaled_to((96, 54))
        pixels = np.dstack(np.meshgrid(*map(np.arange, coarse.size)))
        at = coarse.point_under(pixels, np.zeros(pixels.shape[:2]))[..., :2]
        width, depth = self._table.layout.size_mm
        from_screen = np.linalg.norm(at - (width / 2, depth + 60), axis=2, keepdims=True)
        level = 1 + np.array(light.glow) * np.exp(-from_screen / GLOW_MM)
        if light.shadow:
            inside = SHADOW_MM - np.linalg.norm(at - light.shadow, axis=2, keepdims=True)
            level *= 1 - SHADOW_DEPTH * np.clip(inside / 40, 0, 1)
        return np.asarray(cv2.resize(np.clip(EVEN * level, 0, 255).astype(np.uint8), self._lens.size))
