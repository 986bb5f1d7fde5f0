"""Everything around the board that differs from one home to the next."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.arrays import Array
from calibration.layout import Layout
from calibration.model import Bgr
from hardware.mock.box import GameBox
from hardware.mock.optics import Z_DOWN, Optics
from hardware.mock.troubles import Troubles

FULL_SIZE = (2304, 1296)  # a Camera Module 3's whole view
FOCAL_PX, WIDE_FOCAL_PX = 1770.0, 930.0
PERFECT = Troubles()
SKINS: list[Bgr] = [(165, 190, 235), (115, 150, 205), (75, 110, 160), (45, 62, 95)]


@dataclass(frozen=True)
class Room:
    """One home's camera, light, table and pieces."""

    seed: int
    lens: Optics
    cloth: Bgr
    skin: Bgr
    sleeve: Bgr
    lamp_tint: Bgr
    shadow_slant: tuple[float, float]  # how far east and south a shadow falls for each millimetre of height
    relief_error_mm: float  # how much this board's heights differ from the board file's
    noise: float
    box: GameBox
    harshness: float  # the share of the light that comes straight from the lamp
    glare: float  # the most that the board mirrors of it, as a share of white
    blur_px: float
    metering: float  # how much brighter than it should this camera makes its pictures
    shutter_s: float  # in a bright room
    brightness: float = 1.0
    spotted_cloth: bool = False
    overhung: tuple[str, ...] = ()  # places over which a ridge juts out
    troubles: Troubles = PERFECT

    @classmethod
    def random(
        cls, layout: Layout, seed: int, *, max_turn_deg: float = 8, max_tilt_deg: float = 15
    ) -> "Room":
        rng = np.random.default_rng(seed)
        turn = np.radians(rng.uniform(-max_turn_deg, max_turn_deg))
        tilt, towards, lamp = np.radians(rng.uniform([0, 0, 0], [max_tilt_deg, 360, 360]))
        warmth, slant = rng.uniform(-0.04, 0.12), np.random.default_rng([seed, 5]).uniform(0.2, 1.2)
        return cls(
            seed=seed,
            lens=_lens_over(layout, turn, tilt, towards, barrel=rng.uniform(-0.08, 0)),
            cloth=tuple(rng.uniform(30, 170, 3)),
            skin=SKINS[rng.integers(len(SKINS))],
            sleeve=tuple(rng.uniform(20, 220, 3)),
            lamp_tint=(1 - warmth, 1.0, 1 + warmth / 2),
            shadow_slant=(slant * np.cos(lamp), slant * np.sin(lamp)),
            relief_error_mm=rng.uniform(5, 15),
            noise=rng.uniform(2, 4),
            box=GameBox.random(seed),
            harshness=rng.uniform(0.35, 0.7),
            glare=0.3 * rng.random() ** 2,
            blur_px=rng.uniform(0.6, 1.5),
            metering=rng.uniform(0.65, 1.35),
            shutter_s=rng.uniform(1 / 200, 1 / 60),
        )

    @classmethod
    def anywhere(cls, layout: Layout, seed: int) -> "Room":
        """Return a room from the whole range of set-ups that calibration promises to cope with."""
        rng = np.random.default_rng([seed, 1])
        focal, barrel = (WIDE_FOCAL_PX, rng.uniform(-0.12, 0)) if rng.random() < 0.4 else (FOCAL_PX, 0.0)
        while True:
            turn, tilt, towards = np.radians(rng.uniform(0, [360, 25, 360]))
            lens = _lens_over(layout, turn, tilt, towards, barrel, focal, px_per_mm=rng.uniform(1.3, 3))
            lens = _slid(lens, layout, rng.uniform(-60, 60), rng.uniform(-60, 60), turn=0)
            pixels = lens.project(layout.points)
            if (
                lens.px_per_mm(layout.points).min() >= 1.3
                and pixels.min() > 30
                and (pixels + 30 < FULL_SIZE).all()
            ):
                break
        return replace(
            cls.random(layout, seed),
            lens=lens,
            cloth=tuple(rng.uniform(10, 245, 3)),
            spotted_cloth=rng.random() < 0.25,
            relief_error_mm=rng.uniform(0, 25),
        )

    def troubled(self) -> "Room":
        """Return the room with a cheap camera, whose lens also has faults that calibration does not model."""
        rng = np.random.default_rng([self.seed, 10])
        distortion = (self.lens.distortion[0], rng.uniform(-0.01, 0.01), *rng.uniform(-0.001, 0.001, 2))
        lens = replace(self.lens, distortion=distortion, off_centre=tuple(rng.uniform(-0.005, 0.005, 2)))
        return replace(self, lens=lens, troubles=Troubles.random(self.seed))

    def shoved(self, layout: Layout, east_mm: float, south_mm: float, degrees: float) -> "Room":
        """Return the room after the board has slid and turned: seen from it, camera and lamp have moved."""
        turn = np.radians(degrees)
        east, south = np.array(self.shadow_slant) @ _turning(turn)[:2, :2]
        return replace(
            self, lens=_slid(self.lens, layout, east_mm, south_mm, turn), shadow_slant=(east, south)
        )

    def with_lamp_moved(self, degrees: float, slant: float) -> "Room":
        """Return the room with its lamp moved round the table, and shadows `slant` times a thing's height."""
        east, south = np.array(self.shadow_slant) @ _turning(np.radians(degrees))[:2, :2]
        scale = slant / np.hypot(east, south)
        return replace(self, shadow_slant=(scale * east, scale * south))

    def at_night(self, brightness: float = 0.1) -> "Room":
        """Return the room under a dim, warm lamp on another side of the table."""
        east, south = self.shadow_slant
        return replace(
            self, brightness=brightness, lamp_tint=(0.7, 0.95, 1.1), shadow_slant=(-1.4 * south, 1.4 * east)
        )


def _lens_over(
    layout: Layout,
    turn: float,
    tilt: float,
    towards: float,
    barrel: float,
    focal: float = FOCAL_PX,
    px_per_mm: float = 0,
) -> Optics:
    """Return a camera aimed at the board's middle, by default from just far enough to keep it in view."""
    width, depth = layout.size_mm
    rotation = _turning(turn) @ cv2.Rodrigues(tilt * np.array([np.cos(towards), np.sin(towards), 0]))[0]
    across = width * abs(np.sin(turn)) + depth * abs(np.cos(turn))
    distance = focal / (px_per_mm or FULL_SIZE[1] / (1.08 * across))
    tvec = np.array([0, 0, distance]) - rotation @ (np.array([width / 2, depth / 2, 30]) * Z_DOWN)
    return Optics(FULL_SIZE, focal, tuple(cv2.Rodrigues(rotation)[0].ravel()), tuple(tvec), (barrel, 0, 0, 0))


def _slid(lens: Optics, layout: Layout, east: float, south: float, turn: float) -> Optics:
    middle = np.array([*layout.size_mm, 0]) / 2
    tvec = lens.tvec + lens.rotation @ (middle + np.array([east, south, 0]) - _turning(turn) @ middle)
    return replace(
        lens, rvec=tuple(cv2.Rodrigues(lens.rotation @ _turning(turn))[0].ravel()), tvec=tuple(tvec)
    )


def _turning(angle: float) -> Array:
    return cv2.Rodrigues(np.array([0.0, 0.0, angle]))[0]
