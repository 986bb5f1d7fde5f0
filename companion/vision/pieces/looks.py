"""How alike two pieces look, allowing for what light does to one piece."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Array
from calibration.model import Look

DARK_FLOOR = 16  # added before taking logarithms, so that noise in the dark is not taken for colour
# Standard deviations. Shade and glare change a colour's lightness and strength far more than its hue.
LIGHTNESS, WIDTH = 0.3, 0.22  # logarithms
HUE, HUE_PER_STRENGTH = 0.04, 0.08
STRENGTH, STRENGTH_PER_STRENGTH = 0.06, 0.14
TAILS = 5  # degrees of freedom: a few pictures are much further off than the rest
ALIKE = 0.25

_HUES = np.exp(2j * np.pi * np.array([2, 1, 0]) / 3)  # of blue, green and red


def likeness(colours: ArrayLike, widths_mm: ArrayLike, look: Look) -> Array:
    """From 1, for a thing that looks just as that piece was taught, down to 0."""
    return np.asarray(likenesses(colours, widths_mm, [look])[0])


def likenesses(colours: ArrayLike, widths_mm: ArrayLike, looks: Sequence[Look]) -> Array:
    """The same for several looks at once, along a new first axis."""
    (lightness, tints), shape = _tone(colours), (len(looks), *[1] * (np.ndim(colours) - 1))
    taught_lightness, tint = _tone(np.reshape([look.colour for look in looks], (*shape, 3)))
    taught_widths = np.reshape([look.width_mm or np.nan for look in looks], shape)
    strength = np.sqrt(abs(tints) * abs(tint))
    errors = [
        (lightness - taught_lightness) / LIGHTNESS,
        (abs(tints) - abs(tint)) / (STRENGTH + STRENGTH_PER_STRENGTH * (abs(tints) + abs(tint)) / 2),
        2 * strength * np.sin(np.angle(tints * tint.conjugate()) / 2) / (HUE + HUE_PER_STRENGTH * strength),
    ]
    wider = np.log(np.maximum(widths_mm, 1) / taught_widths).clip(-0.6, 0.6)
    errors.append(np.where(np.isnan(wider), 0, wider / WIDTH))
    return np.asarray((1 + sum(error**2 for error in errors) / TAILS) ** -(TAILS / 2 + 2))


def _tone(colours: ArrayLike) -> tuple[Array, Array]:
    """The logarithm of the lightness, and the tint as a complex number: its angle is the hue."""
    channels = np.asarray(colours)
    brightest = channels.max(axis=-1, initial=0) + float(DARK_FLOOR)
    return np.log(brightest), channels @ _HUES / brightest


def too_alike(pawns: Mapping[str, Look]) -> list[tuple[str, str]]:
    return [
        (one, other)
        for (one, look), (other, rival) in combinations(pawns.items(), 2)
        if likeness(look.colour, look.width_mm or rival.width_mm or 1, rival) > ALIKE
    ]
