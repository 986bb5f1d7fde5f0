"""What a real camera does to its pictures: it hunts for focus, wobbles, compresses and drops frames."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from calibration.arrays import Picture

CALM_START_S = 2.0  # an owner would take a spoilt calibration picture again
HUNT_S, WOBBLE_S, WOBBLE_HZ = (0.5, 1.5), (0.4, 1.2), (4, 9)


@dataclass(frozen=True)
class Troubles:
    """How badly one camera behaves. By default it is perfect. Millimetres are measured on the board."""

    hunt_every_s: float = math.inf  # the mean time between two hunts for focus
    hunt_blur_mm: float = 0.0  # the standard deviation of the blur at the height of the worst hunt
    wobble_every_s: float = math.inf  # the mean time between two jolts of the camera's stand
    wobble_mm: float = 0.0  # the first swing after the worst jolt
    jpeg_quality: int | None = None  # None for a camera that does not compress
    dropped_share: float = 0.0  # the chance that a frame never arrives

    @classmethod
    def random(cls, seed: int) -> "Troubles":
        """Return a camera's troubles by seed. Each afflicts six cameras in ten."""
        rng = np.random.default_rng([seed, 6])
        hunts, wobbles, compresses, drops = rng.random(4) < 0.6
        return cls(
            hunt_every_s=rng.uniform(15, 60) if hunts else math.inf,
            hunt_blur_mm=rng.uniform(1, 3),
            wobble_every_s=rng.uniform(15, 60) if wobbles else math.inf,
            wobble_mm=rng.uniform(0.5, 2.5),
            jpeg_quality=int(rng.integers(55, 90)) if compresses else None,
            dropped_share=rng.uniform(0.02, 0.15) if drops else 0.0,
        )


class Flaws(NamedTuple):
    """What is wrong with one frame."""

    blur_mm: float = 0.0
    shift_mm: tuple[float, float] = (0.0, 0.0)  # across and down the picture
    jpeg_quality: int | None = None

    def through_the_lens(self, picture: Picture, px_per_mm: float) -> Picture:
        """Return the picture blurred and shifted, which happens before the sensor adds its noise."""
        if self.blur_mm:
            picture = cv2.GaussianBlur(picture, (0, 0), self.blur_mm * px_per_mm)
        if any(self.shift_mm):
            move = np.column_stack([np.eye(2), np.multiply(self.shift_mm, px_per_mm)])
            picture = cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        return picture

    def compressed(self, picture: Picture) -> Picture:
        if self.jpeg_quality:
            jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, self.jpeg_quality])[1]
            picture = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
        return picture


class TroubleSchedule:
    """Decides by seed when a camera's troubles strike."""

    def __init__(self, troubles: Troubles, seed: int, now: float) -> None:
        self._troubles = troubles
        self._rng = np.random.default_rng([seed, 7])
        self._hunts = _Episodes(troubles.hunt_every_s, HUNT_S, now, np.random.default_rng([seed, 8]))
        self._wobbles = _Episodes(troubles.wobble_every_s, WOBBLE_S, now, np.random.default_rng([seed, 9]))
        self._wobble_hz = self._rng.uniform(*WOBBLE_HZ)

    def frames_dropped(self) -> int:
        """Return how many frames are lost before the next one arrives."""
        return int(self._rng.geometric(1 - self._troubles.dropped_share)) - 1

    def flaws_at(self, now: float) -> Flaws:
        """Return the flaws of the frame taken now. Time must not go back between calls."""
        troubles, hunt, wobble = self._troubles, self._hunts, self._wobbles
        flaws = Flaws(jpeg_quality=troubles.jpeg_quality)
        if done := hunt.share_done(now):
            blur = troubles.hunt_blur_mm * hunt.strength * min(1.0, 2 * math.sin(math.pi * done))
            flaws = flaws._replace(blur_mm=blur)
        if done := wobble.share_done(now):
            swing = math.sin(math.tau * self._wobble_hz * done * wobble.seconds)
            swing *= troubles.wobble_mm * wobble.strength * (1 - done)
            flaws = flaws._replace(shift_mm=(swing * math.cos(wobble.angle), swing * math.sin(wobble.angle)))
        return flaws


class _Episodes:
    """Something that happens now and then, each time with its own length, strength and direction."""

    def __init__(
        self, every_s: float, lasting_s: tuple[float, float], now: float, rng: np.random.Generator
    ) -> None:
        self._every_s, self._lasting_s, self._rng = every_s, lasting_s, rng
        self._plan_one_after(now + CALM_START_S)

    def share_done(self, now: float) -> float:
        """Return how far the episode under way has got, or 0 between two."""
        while now >= self._start + self.seconds:
            self._plan_one_after(self._start + self.seconds)
        return max(0.0, (now - self._start) / self.seconds)

    def _plan_one_after(self, time: float) -> None:
        self._start = time + self._every_s * self._rng.exponential()
        self.seconds = self._rng.uniform(*self._lasting_s)
        self.strength, self.angle = self._rng.uniform(0.5, 1), self._rng.uniform(0, math.tau)
