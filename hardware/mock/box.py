"""The pieces that one family owns. Their sizes and colours are its own, and the camera must learn them."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from calibration.model import Bgr

BOXED_PAWNS: dict[str, Bgr] = {
    "red": (40, 32, 200),
    "blue": (215, 160, 55),
    "orange": (28, 125, 235),
    "pink": (185, 95, 225),
}
SPARE_PAWNS: dict[str, Bgr] = {
    "green": (60, 120, 35),
    "yellow": (45, 205, 235),
    "purple": (150, 50, 105),
    "white": (222, 230, 234),
    "black": (34, 31, 31),
}
RED_MARBLE: Bgr = (25, 45, 205)
SPARE_MARBLES: list[Bgr] = [(190, 90, 20), (60, 170, 40), (40, 200, 235)]
STRIPES: list[Bgr] = [(40, 170, 245), (215, 220, 235)]


class Form(Enum):
    """What a set of pawns is shaped like."""

    EXPLORER = auto()
    CONE = auto()
    MEEPLE = auto()


@dataclass(frozen=True)
class GameBox:
    """The pawns, marbles and jewel of one simulated family. Sizes are in millimetres."""

    form: Form
    pawn_height: float
    base_radius: float
    pawns: dict[str, Bgr]
    gloss: float  # from 0, wood, to 1
    marble_radius: float
    marble: Bgr
    stripe: Bgr | None
    replaced: dict[str, Bgr]  # marbles, by the name of their perch
    jewel_radius: float
    firm_mm: float  # a marble that overlaps a pawn by less does not move it

    @classmethod
    def random(cls, seed: int, perches: tuple[str, ...] = ()) -> "GameBox":
        """Return a box by seed. Given the names of the `perches`, pawns and a marble may be replacements."""
        rng = np.random.default_rng([seed, 3])

        def faded(colour: Bgr) -> Bgr:
            vivid = np.mean(colour) + np.subtract(colour, np.mean(colour)) * rng.uniform(0.8, 1.05)
            blue, green, red = np.clip(vivid * rng.uniform(0.85, 1.05) * rng.uniform(0.95, 1.05, 3), 0, 255)
            return blue, green, red

        boxed = [*BOXED_PAWNS]
        spares = rng.choice([*SPARE_PAWNS], rng.choice(4, p=[0.4, 0.25, 0.2, 0.15]), replace=False).tolist()
        names = rng.permutation(boxed).tolist()[len(spares) :] + spares if perches else boxed
        lost = [perches[rng.integers(len(perches))]] if perches and rng.random() < 0.2 else []
        return cls(
            form=list(Form)[rng.choice(3, p=[0.5, 0.3, 0.2])],
            pawn_height=rng.uniform(20, 40),
            base_radius=rng.uniform(5.8, 8.2),
            pawns={name: faded((BOXED_PAWNS | SPARE_PAWNS)[name]) for name in names},
            gloss=rng.random(),
            marble_radius=rng.uniform(7.6, 9.6),
            marble=faded(RED_MARBLE),
            stripe=STRIPES[rng.integers(len(STRIPES))] if rng.random() < 0.25 else None,
            replaced={perch: SPARE_MARBLES[rng.integers(len(SPARE_MARBLES))] for perch in lost},
            jewel_radius=rng.uniform(6, 8.2),
            firm_mm=rng.uniform(0.5, 2.2),
        )
